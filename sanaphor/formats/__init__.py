"""File formats. Each module declares its `FORMATS`, and `registry` finds them."""
