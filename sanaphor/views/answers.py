"""The answer to a query, as a table or in a standard format."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import chain
from typing import TYPE_CHECKING

import pyoxigraph as ox

from sanaphor.rdf.terms import abbreviated, with_index_type
from sanaphor.views.cells import as_text, is_formula
from sanaphor.views.printable import one_line
from sanaphor.vocabulary import PREFIXES

if TYPE_CHECKING:
    from rich.table import Table

_TSV_LITERAL = re.compile(r'(?<![^\t\n])"([-+=@][^"\t\n]*+)')


def answer_text(answer: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples, format: str) -> Iterator[str]:
    """Yield the answer in SPARQL's "csv", "tsv" or "json", or as "turtle" if it is triples."""
    if isinstance(answer, ox.QueryTriples):
        if format != "turtle":
            raise ValueError(f"this query gives triples, which {format} cannot hold; use --to turtle")
        yield _turtle(answer)
    elif format == "turtle":
        raise ValueError("only CONSTRUCT and DESCRIBE give Turtle; use --to table, csv, tsv or json")
    elif isinstance(answer, ox.QuerySolutions) and format == "csv":
        yield from _csv(answer)
    else:
        syntax = ox.QueryResultsFormat.JSON if format == "json" else ox.QueryResultsFormat.TSV
        text = (answer.serialize(format=syntax) or b"").decode().removesuffix("\n") + "\n"
        yield text if format == "json" else _TSV_LITERAL.sub(_without_formula, text)


def _without_formula(literal: re.Match[str]) -> str:
    """Escape a formula's first character. It means the same in SPARQL, and no spreadsheet runs it."""
    value = literal[1]
    return f'"\\u{ord(value[0]):04X}{value[1:]}' if is_formula(value) else literal[0]


def answer_table(solutions: ox.QuerySolutions) -> Table:
    from rich.box import SIMPLE_HEAD
    from rich.table import Table
    from rich.text import Text

    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for variable in solutions.variables:
        table.add_column(Text(variable.value), overflow="fold")
    for solution in solutions:
        cells = (abbreviated(t.value) if isinstance(t, ox.NamedNode) else _plain(t) for t in solution)
        table.add_row(*(Text(one_line(cell)) for cell in cells))
    return table


def _turtle(triples: ox.QueryTriples) -> str:
    """Sorted, so that a subject's triples come together and the bytes are the same every time."""
    ordered = sorted(map(with_index_type, triples), key=str)
    lines = (ox.serialize(ordered, format=ox.RdfFormat.TURTLE, prefixes=PREFIXES) or b"").splitlines(True)
    # pyoxigraph writes the prefixes in a random order.
    return b"".join([*sorted(lines[: len(PREFIXES)]), b"\n", *lines[len(PREFIXES) :]]).decode()


def _csv(solutions: ox.QuerySolutions) -> Iterator[str]:
    header = [variable.value for variable in solutions.variables]
    for row in chain([header], (map(_plain, solution) for solution in solutions)):
        line = StringIO()
        csv.writer(line).writerow(map(as_text, row))
        yield line.getvalue()


def _plain(term: object) -> str:
    if isinstance(term, ox.NamedNode | ox.Literal):
        return term.value
    return "" if term is None else str(term)
