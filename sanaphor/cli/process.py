"""Sets up a process that runs one command: it starts and ends quickly, and Ctrl-C ends it quietly."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

_RETRY_SECONDS = 0.02
# Imports make many objects and no garbage. By default, Python looks for garbage after each 700.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000

_is_interrupted = False


def as_whole_process(command: Callable[[], int]) -> int:
    """Run the command and return its status. After Ctrl-C, the process ends as soon as the command has."""
    # A shell starts a job in the background with Ctrl-C ignored, and that must stay so.
    handles_ctrl_c = os.name == "posix" and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    status = INTERRUPTED
    try:
        if handles_ctrl_c:
            signal.signal(signal.SIGALRM, _interrupt)
            signal.signal(signal.SIGINT, _interrupt)
            sys.unraisablehook = _retry_if_interrupt_is_lost
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        # Documents and windows have threads of their own, so those of NumPy would only compete with them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        status = command()
        if handles_ctrl_c:
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            signal.signal(signal.SIGINT, signal.SIG_DFL)
    except BaseException:
        if not _is_interrupted:
            raise
    if _is_interrupted:
        # Python would first wait for the threads to finish their documents.
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        os._exit(status)
    if status:
        _drop_unwritable_output()
    # This spares Python a last search for garbage among all that was imported.
    gc.freeze()
    return status


def _drop_unwritable_output() -> None:
    """Python would try again to write it when it exits, and report the same error a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_interrupted() -> bool:
    """Whether Ctrl-C was pressed. A native library may have turned the interrupt into an error of its own."""
    return _is_interrupted


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Raise KeyboardInterrupt, so that the command cleans up. A second Ctrl-C kills the process at once."""
    global _is_interrupted
    _is_interrupted = True
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Native modules turn an interrupt during their import into an ImportError, print it, or crash.
    if _is_importing(frame):
        signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)
    else:
        raise KeyboardInterrupt


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


def _retry_if_interrupt_is_lost(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python prints and drops an exception that is raised in a destructor or in a callback from C."""
    if unraisable.exc_type is KeyboardInterrupt:
        signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)
    elif not _is_interrupted:
        sys.__unraisablehook__(unraisable)
