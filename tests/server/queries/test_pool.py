import asyncio
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest

from sanaphor.server.limits import Limits
from sanaphor.server.queries.pool import QueryPool


def test_a_query_that_is_cancelled_while_its_copy_is_made_gives_the_copy_back():
    started, may_finish, given_back = Event(), Event(), Event()

    @contextmanager
    def slow_copy():
        started.set()
        may_finish.wait(10)
        yield Path("unused")
        given_back.set()

    async def cancel():
        asking = asyncio.ensure_future(QueryPool(slow_copy, Limits()).ask(None))
        await asyncio.to_thread(started.wait, 10)
        asking.cancel()
        with pytest.raises(asyncio.CancelledError):
            await asking
        may_finish.set()
        return await asyncio.to_thread(given_back.wait, 10)

    assert asyncio.run(cancel())
