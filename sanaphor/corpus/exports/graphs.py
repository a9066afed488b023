"""The identities as a table, and as a graph in which two are joined if they share a sentence."""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from itertools import combinations, groupby

from sanaphor.corpus.directory import Directory
from sanaphor.corpus.profile import Identity
from sanaphor.views.cells import as_text
from sanaphor.views.printable import one_line

_MOST_IN_SENTENCE = 30
"""A "sentence" with more identities is a list or a table, and says nothing of any pair."""

Row = dict[str, str | int | bool | list[str]]


def row_of(identity: Identity) -> Row:
    return {
        "iri": str(identity.iri),
        "label": identity.label,
        "type": identity.type,
        "linked": identity.is_linked,
        "mentions": identity.mention_count,
        "documents": identity.document_count,
        "names": list(identity.names),
        "roles": list(identity.roles),
    }


def as_csv(identities: Iterable[Identity], delimiter: str = ",") -> Iterator[str]:
    """Yield a table with a row for each identity. No spreadsheet runs one of its cells as a formula."""
    yield _line("iri label type linked mentions documents names roles".split(), delimiter)
    for identity in identities:
        yield _line((as_text(str(_flat(value))) for value in row_of(identity).values()), delimiter)


def as_json(identities: Iterable[Identity]) -> Iterator[str]:
    yield "["
    for number, identity in enumerate(identities):
        yield f"{',' * bool(number)}\n{json.dumps(row_of(identity), ensure_ascii=False)}"
    yield "\n]\n"


def edges(directory: Directory) -> Iterator[tuple[str, str, int, int]]:
    """Yield each pair of named identities that share a sentence, with how many, and in how many documents."""
    sentences, documents = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    with directory.keeper.opened() as (index, _):
        rows = index.run(
            "SELECT document, identity, sentences FROM records JOIN bundles ON bundles.id = bundle "
            "JOIN identities ON iri = identity WHERE is_named ORDER BY document"
        )
        for _document, records in groupby(rows, lambda row: row[0]):
            present = defaultdict(set)
            for _document, identity, numbers in records:
                for number in numbers.split():
                    present[number].add(identity)
            groups = (sorted(group) for group in present.values() if len(group) <= _MOST_IN_SENTENCE)
            pairs = [pair for group in groups for pair in combinations(group, 2)]
            sentences.update(pairs)
            documents.update(set(pairs))
    return ((*pair, sentences[pair], documents[pair]) for pair in sorted(sentences))


def as_graph_file(directory: Directory, format: str) -> bytes:
    """Return the graph as "graphml" or "gexf". An edge's weight is its number of sentences."""
    import networkx

    graph = networkx.Graph()
    for identity in directory.ranked():
        # XML cannot hold control characters.
        values = ((name, _flat(value)) for name, value in row_of(identity).items())
        graph.add_node(str(identity.iri), **{n: _xml_safe(v) if isinstance(v, str) else v for n, v in values})
    for a, b, sentences, documents in edges(directory):
        graph.add_edge(a, b, weight=sentences, documents=documents)
    content = BytesIO()
    (networkx.write_gexf if format == "gexf" else networkx.write_graphml)(graph, content)
    # Without today's date, one store always gives the same bytes.
    return re.sub(rb'<meta lastmodifieddate="[^"]*"', b"<meta", content.getvalue(), count=1)


def as_neo4j_files(directory: Directory) -> dict[str, Iterator[str]]:
    """Return the files for `neo4j-admin database import`, by their names. Only Neo4j is to read them."""

    def identities() -> Iterator[Iterable[object]]:
        counts, lists = ("mentions:int", "documents:int"), ("names:string[]", "roles:string[]")
        yield "iri:ID", "label", "type", "linked:boolean", *counts, *lists, ":LABEL"
        for identity in directory.ranked():
            values = (_neo4j_cell(value) for value in row_of(identity).values())
            yield (*values, f"Identity;{identity.type.capitalize()}")

    def documents() -> Iterator[Iterable[object]]:
        yield "iri:ID(Document)", ":LABEL"
        yield from ((iri, "Document") for iri in directory.store.iris())

    def appears_with() -> Iterator[Iterable[object]]:
        yield ":START_ID", ":END_ID", "sentences:int", "documents:int", ":TYPE"
        yield from ((*edge, "APPEARS_WITH") for edge in edges(directory))

    def mentioned_in() -> Iterator[Iterable[object]]:
        yield ":START_ID", ":END_ID(Document)", "mentions:int", ":TYPE"
        with directory.keeper.opened() as (index, _):
            yield from index.rows(
                "SELECT identity, documents.iri, SUM(records.mentions), 'MENTIONED_IN' FROM records "
                "JOIN bundles ON bundles.id = bundle JOIN documents ON documents.id = document "
                "JOIN identities ON identities.iri = identity WHERE is_named GROUP BY 1, 2"
            )

    tables = (identities, documents, appears_with, mentioned_in)
    return {f"{table.__name__}.csv": map(_line, table()) for table in tables}


def _neo4j_cell(value: str | int | bool | list[str]) -> str:
    """Neo4j cuts an array at each semicolon, and by default refuses a cell of several lines."""
    if isinstance(value, list):
        return ";".join(one_line(item).replace(";", ",") for item in value)
    return str(value).lower() if isinstance(value, bool) else one_line(str(value))


def _xml_safe(text: str) -> str:
    return one_line(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def _flat(value: str | int | bool | list[str]) -> str | int | bool:
    return " | ".join(value) if isinstance(value, list) else value


def _line(cells: Iterable[object], delimiter: str = ",") -> str:
    line = StringIO()
    csv.writer(line, delimiter=delimiter, lineterminator="\r\n" if delimiter == "," else "\n").writerow(cells)
    return line.getvalue()
