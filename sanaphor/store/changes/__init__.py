"""One change of a store: what it holds, whether it is allowed, how it is written and taken back."""
