"""How long work on a KB reports its stages."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], object]
"""Hears a stage's name, how much of it is done, and how much there is if that is known."""


def silent(*_: object) -> None:
    """Report nothing."""
