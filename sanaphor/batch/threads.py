"""Work on the next few documents while the caller uses this one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from sanaphor.cores import usable_cores

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def map_ahead(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """Like `map`, but takes a few items ahead: the model runs without the GIL while Python does the rest.

    Results and errors come in the order in which `map` would give them.
    """
    ahead = usable_cores() + 1
    pending: deque[Future[_Result]] = deque()
    threads = ThreadPoolExecutor(ahead, "sanaphor-document")
    try:
        for taken, future in enumerate(_submitted(threads, work, items)):
            pending.append(future)
            # The first results do not wait for later input.
            if len(pending) > min(ahead, taken // 2):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        threads.shutdown(cancel_futures=True)


def _submitted(
    threads: ThreadPoolExecutor, work: Callable[[_Item], _Result], items: Iterable[_Item]
) -> Iterator[Future[_Result]]:
    try:
        for item in items:
            yield threads.submit(work, item)
    except Exception as error:
        failed: Future[_Result] = Future()
        failed.set_exception(error)
        yield failed
