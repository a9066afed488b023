"""A user's correction of one document."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Correction:
    span: tuple[int, int]
    words: str
    """The text at `span` when the correction was made."""
