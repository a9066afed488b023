"""Progress bars, shown only where standard error is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar while the block runs. The block reports how much of `total` is done."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _done: None
        return

    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(description, total=total)
        yield lambda done: bars.update(task, completed=done)


def tracked(items: Iterable[_Item], description: str, sizes: list[int]) -> Iterator[_Item]:
    """Yield the items, which have these sizes, under a bar.

    Where results go to the terminal as well, use the items as they are: the bar would be drawn over them.
    """
    done = 0
    with progress(description, sum(sizes)) as reach:
        for item, size in zip(items, sizes, strict=True):
            yield item
            done += size
            reach(done)
