"""Works on the next few items in threads, while the caller uses the current result."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from sanaphor.cores import usable_cores

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_ahead(
    work: Callable[[_Item], _Result], items: Iterable[_Item], per_thread: int = 1
) -> Iterator[_Result]:
    """Like `map`, but takes a few items ahead: the model runs without the GIL while Python does the rest.

    Results and errors come in the order in which `map` would give them. Up to `per_thread` items are
    taken ahead for each thread.
    """
    count = usable_cores() + 1
    threads, ahead = ThreadPoolExecutor(count, "sanaphor-document"), count * per_thread
    is_interrupted = False
    try:
        yield from in_order(lambda item: threads.submit(work, item).result, items, ahead, ease_in=True)
    except KeyboardInterrupt:
        is_interrupted = True
        raise
    finally:
        # A thread cannot be stopped, and after Ctrl-C nobody wants to wait for it to finish a book.
        threads.shutdown(wait=not is_interrupted, cancel_futures=True)


def in_order(
    submit: Callable[[_Item], Callable[[], _Result]],
    items: Iterable[_Item],
    ahead: int,
    *,
    ease_in: bool = False,
) -> Iterator[_Result]:
    """Keep `ahead` items running, and yield their results in order.

    `submit` starts an item, and returns a function that waits for its result. With `ease_in`, fewer items run
    ahead at the start, so that the first results do not wait for later input.
    """
    pending: deque[Callable[[], _Result]] = deque()
    for taken, wait in enumerate(_submitted(submit, items)):
        pending.append(wait)
        if len(pending) > (min(ahead, taken // 2) if ease_in else ahead):
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()


def _submitted(
    submit: Callable[[_Item], Callable[[], _Result]], items: Iterable[_Item]
) -> Iterator[Callable[[], _Result]]:
    try:
        yield from map(submit, items)
    except Exception as error:
        failed: Future[_Result] = Future()
        failed.set_exception(error)
        yield failed.result
