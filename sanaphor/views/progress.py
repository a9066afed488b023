"""Progress bars, shown only where standard error is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

_Item = TypeVar("_Item")


@contextmanager
def stages() -> Iterator[Callable[[str, float, float | None], None]]:
    """Yield a function that takes a stage's name, the amount done and the total, and shows its bar."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _stage, _done, _total: None
        return

    from rich.console import Console
    from rich.progress import Progress, TaskID, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    bars = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}

    def report(stage: str, done: float, total: float | None) -> None:
        if stage not in tasks:
            for earlier in tasks.values():
                bars.update(earlier, completed=1, total=1)
            tasks[stage] = bars.add_task(stage, total=total)
        bars.update(tasks[stage], completed=done)

    with bars:
        yield report


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show one bar while the block runs. The block reports how much of `total` is done."""
    with stages() as report:
        report(description, 0, total)
        yield lambda done: report(description, done, total)


def tracked(items: Iterable[_Item], description: str, sizes: list[int]) -> Iterator[_Item]:
    """Yield the items, and advance a bar by the size of each."""
    done = 0
    with progress(description, sum(sizes)) as reach:
        for item, size in zip(items, sizes, strict=True):
            yield item
            done += size
            reach(done)
