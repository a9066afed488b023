"""A process that calls functions for its parent. It ignores Ctrl-C, and never outlives the parent.

`ProcessPoolExecutor` would do, but that it cannot end a busy process before Python 3.14.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar, cast

from sanaphor.cores import use_one_core

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class ProcessDied(Exception):
    """The process ended before it gave its result."""


class WorkerProcess:
    """Starts at the first call, and again after it has died. Call it from any thread but the main one."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._is_closed = False
        self._changing = threading.Lock()

    def call(self, work: Callable[[_Item], _Result], item: _Item) -> _Result:
        """Return `work(item)`, or raise its error. Raises ProcessDied if the process ends meanwhile."""
        task = pickle.dumps((work, item))
        with self._changing:
            if self._is_closed:
                raise ProcessDied
            _, pipe = self._running = self._running or _started()
        try:
            pipe.send_bytes(task)
            reply = pipe.recv_bytes()
        except (EOFError, OSError):
            self._end()
            raise ProcessDied from None
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return cast(_Result, result)

    def close(self) -> None:
        """End the process for good. Any thread may call this."""
        self._is_closed = True
        self._end()

    def _end(self) -> None:
        with self._changing:
            if self._running:
                (process, _), self._running = self._running, None
                process.kill()
                process.join()


def _started() -> tuple[BaseProcess, Connection]:
    if os.name == "posix":
        from multiprocessing import resource_tracker

        # The new process inherits this thread's mask, and so is deaf to Ctrl-C while Python starts in it.
        # Starting the tracker would clear the mask, so that comes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    # A fork would inherit the threads and the locks of an open store.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
    return process, ours


def _serve(pipe: Connection) -> None:
    use_one_core()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_reply(pipe.recv_bytes()))


def _reply(task: bytes) -> bytes:
    """Return the pickled result and error of a pickled task."""
    try:
        work, item = pickle.loads(task)
        return pickle.dumps((work(item), None))
    except BaseException as error:
        error.add_note("In the worker process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps((None, error))


def _end_with_parent() -> None:
    """Exit when the parent does, even in the middle of a task."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
