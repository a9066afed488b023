"""Write lines of Turtle to a store in chunks, since the memory of one bulk load grows with its input."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice

import pyoxigraph as ox

from sanaphor.vocabulary import PREFIXES

LINES_AT_ONCE = 300_000
"""More take more memory. Fewer take longer, as RocksDB merges its files after every second write."""

_HEADER = "".join(f"PREFIX {name}: <{PREFIXES[name]}>\n" for name in ("sana", "rdfs"))


def append(database: ox.Store, lines: Iterable[str], graph: ox.NamedNode | None = None) -> None:
    """Add the lines to a graph. They are not checked again, as their terms were parsed strictly."""
    write = partial(database.bulk_load, format=ox.RdfFormat.TURTLE, to_graph=graph, lenient=True)
    # Each chunk is written while the next is made.
    with ThreadPoolExecutor(1) as thread:
        pending: list[Future[None]] = []
        for chunk in _chunks(lines, LINES_AT_ONCE):
            if pending:
                pending.pop().result()
            pending.append(thread.submit(write, _HEADER + chunk))
        if pending:
            pending.pop().result()


def remove(database: ox.Store, lines: Iterable[str]) -> None:
    for chunk in _chunks(lines, 10_000):
        database.update(f"{_HEADER} DELETE DATA {{ {chunk} }}")


def _chunks(lines: Iterable[str], size: int) -> Iterator[str]:
    rest = iter(lines)
    while chunk := "\n".join(islice(rest, size)):
        yield chunk
