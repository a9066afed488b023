"""The processes that answer users' queries."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from fastapi import HTTPException

from sanaphor.cores import usable_cores
from sanaphor.server.admission import Admission
from sanaphor.server.limits import Limits
from sanaphor.server.negotiation import not_acceptable
from sanaphor.server.queries import worker as worker_process


class QueryPool:
    """Processes for queries. Each starts when it is needed, and ends when its query has to be stopped.

    `database` lends the folder of the database that a query is to see. It is entered off the event loop.
    """

    def __init__(self, database: Callable[[], AbstractContextManager[Path]], limits: Limits) -> None:
        # Two at least, so that one runaway query holds up no other.
        self._size = size = max(2, usable_cores())
        self._database, self._limits = database, limits
        self._admission, self._turns = Admission(size + limits.queue), asyncio.Semaphore(size)
        self._idle: list[Process] = []

    async def ask(self, query: worker_process.Query) -> tuple[str, bytes]:
        """Return the answer's media type and its bytes. Raises HTTPException."""
        with self._admission.place():
            async with self._turns, _entered_on_a_thread(self._database()) as database:
                self._idle = [process for process in self._idle if process.returncode is None]
                process = self._idle.pop() if self._idle else await self._started()
                try:
                    status, media_type, body = await self._exchange(process, database, query)
                except BaseException:
                    await _kill(process)
                    raise
                self._idle.append(process)
        if status != 200:
            raise HTTPException(
                status, not_acceptable(body.decode().split()) if status == 406 else body.decode()
            )
        return media_type, body

    async def close(self) -> None:
        """Wait for the queries under way, which uvicorn has cancelled by now, and end the processes."""
        for _ in range(self._size):
            await self._turns.acquire()
        while self._idle:
            await _kill(self._idle.pop())

    async def _started(self) -> Process:
        # -P keeps the current folder off the import path, and a new session keeps Ctrl-C for the server.
        command = ("-P", "-m", worker_process.__name__, json.dumps(asdict(self._limits)))
        process = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        assert process.stdout
        try:
            if not await process.stdout.readline():
                raise HTTPException(500, "the process for queries did not start; see the server's errors")
        except BaseException:
            await _kill(process)
            raise
        return process

    async def _exchange(
        self, process: Process, database: Path, query: worker_process.Query
    ) -> tuple[int, str, bytes]:
        assert process.stdin and process.stdout
        limits = self._limits
        try:
            async with asyncio.timeout(limits.query_seconds):
                process.stdin.write(json.dumps([str(database), query]).encode() + b"\n")
                status, length, media_type = (await process.stdout.readuntil()).decode().split()
                return int(status), media_type, await process.stdout.readexactly(int(length))
        except TimeoutError:
            advice = "narrow it, or start the server with a higher --query-seconds"
            raise HTTPException(
                504, f"the query was stopped after {limits.query_seconds:g} s; {advice}"
            ) from None
        except asyncio.IncompleteReadError:
            cause = f"it needs more than {limits.query_megabytes:,} MB, or is nested too deeply"
            raise HTTPException(422, f"the query ended its process: {cause}; simplify it") from None


@asynccontextmanager
async def _entered_on_a_thread(database: AbstractContextManager[Path]) -> AsyncIterator[Path]:
    loan = ExitStack()
    lending = asyncio.ensure_future(asyncio.to_thread(loan.enter_context, database))
    try:
        yield await asyncio.shield(lending)
    finally:
        # A query may be cancelled while the thread still makes its copy, which must be given back too.
        if lending.done():
            loan.close()
        else:
            lending.add_done_callback(lambda _: loan.close())


async def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    # Not just `wait`, which never returns while a pipe holds unread output.
    await process.communicate()
