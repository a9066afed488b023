"""The record, in the default graph, of the files that a KB was loaded from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pyoxigraph as ox

from sanaphor.vocabulary import PREFIXES, SANA

OWN_LAYER = ox.NamedNode(SANA.ownLayer)
"""The graph that holds the uniform layer of the user's own files."""

_GRAPHS = "urn:sanaphor:kb:"
_FILES = """
SELECT ?file ?path ?sources ?triples ?complete ?everything ?classify WHERE {
  ?file sana:path ?path
  LATERAL {
    ?file sana:sources ?sources ; sana:triples ?triples ; sana:complete ?complete ;
          sana:everything ?everything ; sana:classify ?classify
  }
}
ORDER BY ?path ?file
"""


@dataclass(frozen=True)
class LoadedFile:
    digest: str
    """The hash of the file's content, by which the file is recognised under any name."""
    path: str
    sources: tuple[str, ...] = ()
    triples: int = 0
    complete: bool = False
    everything: bool = False
    classify: bool = False

    @property
    def graph(self) -> ox.NamedNode:
        """The subject of its record, and for a user's own file the graph that holds it."""
        return ox.NamedNode(_GRAPHS + self.digest)


def loaded_files(database: ox.Store) -> list[LoadedFile]:
    rows: Any = database.query(_FILES, prefixes=PREFIXES)
    return [
        LoadedFile(
            file.value.removeprefix(_GRAPHS),
            path.value,
            tuple(sources.value.split()),
            int(triples.value),
            *(flag.value == "true" for flag in flags),
        )
        for file, path, sources, triples, *flags in rows
    ]


def record(database: ox.Store, file: LoadedFile) -> None:
    database.update(_update_to_record(file), prefixes=PREFIXES)


def forget(database: ox.Store, file: LoadedFile) -> None:
    """Drop the record and the file's graph, in one transaction."""
    database.update(_update_to_forget(file))


def settle(
    database: ox.Store, kind: str, *, recorded: Iterable[LoadedFile], forgotten: Iterable[LoadedFile]
) -> None:
    """Change the records and mark this kind of file as finished, in one transaction."""
    steps = [*map(_update_to_record, recorded), *map(_update_to_forget, forgotten), _update_to_unmark(kind)]
    database.update(" ; ".join(steps), prefixes=PREFIXES)


def unfinished(database: ox.Store) -> set[str]:
    """Return the kinds of file that have changed since their layer was last derived."""
    rows: Any = database.query("SELECT ?kind { sana:kb sana:unfinished ?kind }", prefixes=PREFIXES)
    return {kind.value for (kind,) in rows}


def mark_unfinished(database: ox.Store, kind: str, *, instead_of: str = "") -> None:
    marking = f"INSERT DATA {{ sana:kb sana:unfinished {ox.Literal(kind)} }}"
    database.update(f"{_update_to_unmark(instead_of)} ; {marking}", prefixes=PREFIXES)


def _update_to_record(file: LoadedFile) -> str:
    values = vars(file) | {"sources": " ".join(file.sources)}
    facts = " ; ".join(
        f"sana:{name} {ox.Literal(value)}" for name, value in values.items() if name != "digest"
    )
    return f"DELETE WHERE {{ {file.graph} ?p ?o }} ; INSERT DATA {{ {file.graph} {facts} }}"


def _update_to_forget(file: LoadedFile) -> str:
    return f"DROP SILENT GRAPH {file.graph} ; DELETE WHERE {{ {file.graph} ?p ?o }}"


def _update_to_unmark(kind: str) -> str:
    return f"DELETE DATA {{ sana:kb sana:unfinished {ox.Literal(kind)} }}"
