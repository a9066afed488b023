"""A process that answers users' queries. pyoxigraph has no time limit, but a process can be killed.

Each line of its input holds a database's folder and a `Query`. It answers "STATUS LENGTH MEDIA-TYPE", then
that many bytes.
"""

import faulthandler
import json
import os
import sys
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import pyoxigraph as ox

from sanaphor.rdf.terms import with_index_type
from sanaphor.rdf.xml_text import faithful_xml
from sanaphor.server.limits import MEGABYTE, Limits
from sanaphor.store.sparql.query import Answer, run_query
from sanaphor.views.answers import answer_text
from sanaphor.vocabulary import PREFIXES

ROW_TYPES = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
    "application/json",
    "application/xml",
)
TRIPLE_TYPES = ("text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json")
_TSV = ox.QueryResultsFormat.TSV
_GRACE_SECONDS = 5


class Query(NamedTuple):
    sparql: str
    row_type: str | None = ROW_TYPES[0]
    """The media type for rows or a yes or no, if the client accepts one. Likewise for triples."""
    triple_type: str | None = None
    default_graphs: list[str] | None = None
    named_graphs: list[str] | None = None


class _TooLarge(ValueError):
    pass


class _LimitedAnswer(BytesIO):
    """Collects an answer, one row per line. It raises an error past a limit, and never cuts the answer."""

    def __init__(self, limits: Limits, header_lines: int) -> None:
        super().__init__()
        self._limits, self._rows = limits, -header_lines

    def write(self, chunk: Any) -> int:
        self._rows += chunk.count(b"\n")
        if self._rows > self._limits.rows:
            raise _TooLarge(
                f"the answer has more than {self._limits.rows:,} rows; use LIMIT and OFFSET, "
                "or start the server with a higher --max-rows"
            )
        if self.tell() + len(chunk) > self._limits.answer_megabytes * MEGABYTE:
            raise _TooLarge(f"the answer is larger than {self._limits.answer_megabytes:g} MB; select less")
        return super().write(chunk)


def _reply(database: ox.Store, query: Query, limits: Limits) -> tuple[int, str, bytes]:
    try:
        answer = _run(database, query)
        media_type = query.triple_type if isinstance(answer, ox.QueryTriples) else query.row_type
        if media_type is None:
            offers = TRIPLE_TYPES if isinstance(answer, ox.QueryTriples) else ROW_TYPES
            return 406, "text/plain", " ".join(offers).encode()
        body = _serialized(answer, media_type, limits)
        if media_type.endswith("xml"):
            body = faithful_xml(body.decode(), "the answer", "accept JSON or Turtle").encode()
        return 200, media_type, body
    except (ValueError, RuntimeError) as error:
        return 422 if isinstance(error, _TooLarge) else 400, "text/plain", str(error).encode()


def _run(database: ox.Store, query: Query) -> Answer:
    if not (query.default_graphs or query.named_graphs):
        return run_query(database, query.sparql)
    # Check the query on an empty store. Then run it with the request's graphs in place of its own.
    run_query(ox.Store(), query.sparql)
    return database.query(
        query.sparql.removeprefix("\ufeff"),
        prefixes=PREFIXES,
        default_graph=[_graph(iri) for iri in query.default_graphs or ()],
        named_graphs=[_graph(iri) for iri in query.named_graphs or ()],
    )


def _graph(iri: str) -> ox.NamedNode:
    try:
        return ox.NamedNode(iri)
    except ValueError:
        raise ValueError(f"the graph {iri!r} is no absolute IRI; give the IRI of a stored document") from None


def _serialized(answer: Answer, media_type: str, limits: Limits) -> bytes:
    if isinstance(answer, ox.QueryTriples):
        answer.serialize(lines := _LimitedAnswer(limits, header_lines=0), ox.RdfFormat.N_TRIPLES)
        quads = ox.parse(lines.getvalue(), ox.RdfFormat.N_TRIPLES)
        triples = sorted((with_index_type(quad.triple) for quad in quads), key=str)
        prefixes = PREFIXES if media_type == "text/turtle" else None
        return (
            ox.serialize(triples, format=ox.RdfFormat.from_media_type(media_type), prefixes=prefixes) or b""
        )
    answer.serialize(lines := _LimitedAnswer(limits, header_lines=1), _TSV)
    rows = ox.parse_query_results(lines.getvalue(), _TSV)
    if media_type == "text/csv":
        return "".join(answer_text(rows, "csv")).encode()
    return rows.serialize(format=ox.QueryResultsFormat.from_media_type(media_type)) or b""


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MEGABYTE, megabytes * MEGABYTE))


def main(limits: Limits) -> None:
    opened, output = lru_cache(maxsize=1)(ox.Store.read_only), sys.stdout.buffer
    _limit_memory(limits.query_megabytes)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        # Ends a runaway query even if the server is gone and cannot.
        faulthandler.dump_traceback_later(limits.query_seconds + _GRACE_SECONDS, exit=True, file=nowhere)
        folder, query = json.loads(line)
        status, media_type, body = _reply(opened(folder), Query(*query), limits)
        faulthandler.cancel_dump_traceback_later()
        output.write(f"{status} {len(body)} {media_type}\n".encode() + body)
        output.flush()


if __name__ == "__main__":
    main(Limits(**json.loads(sys.argv[1])))
