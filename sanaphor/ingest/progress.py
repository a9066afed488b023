"""How long work on a KB reports its stages."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], object]
"""A callback that gets a stage's name, how much of it is done, and its total if that is known."""


def silent(*_: object) -> None:
    """Report nothing."""
