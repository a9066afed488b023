"""Read one file into a store: a dump into the default graph, and a user's own into its named graph."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import pyoxigraph as ox

from sanaphor.ingest.load import writing
from sanaphor.ingest.load.journal import Journal, Position, checkpoint
from sanaphor.ingest.load.layer import DumpLayer, source_namespace
from sanaphor.ingest.load.report import Report
from sanaphor.ingest.load.syntax.reading import RdfFile
from sanaphor.ingest.load.syntax.unpacking import members, naming_damage
from sanaphor.ingest.progress import Progress
from sanaphor.knowledge.kb.manifests import OWN, Manifest, Role, manifests
from sanaphor.store.loaded import LoadedFile
from sanaphor.vocabulary import NIF

_Item = TypeVar("_Item")

_IS_STRING = ox.NamedNode(NIF.isString)
# Save a checkpoint this often even if nothing was kept, so that a resumed load skips that part.
_MOST_BATCHES_UNSAVED = 200


@dataclass
class FileLoad:
    """The load of one file, which resumes from its journal."""

    database: ox.Store
    path: Path
    file: LoadedFile
    journal: Journal
    source: Manifest | None
    before_appending: Callable[[], object]
    """Called before a dump's triples enter the default graph, from which they cannot be taken back."""
    progress: Progress

    def run(self) -> Report:
        """Load the file. Raises ValueError if it is mostly bad or cut short."""
        self._lines: list[str] = []
        self._links = Counter[tuple[str, str]]()
        self._pending: tuple[Future[None], str, Counter[tuple[str, str]]] | None = None
        start, self._report = self.journal.resume(Report(str(self.path)))
        with (
            self.path.open("rb") as self._packed,
            closing(self._checked(members(str(self.path), self._packed))) as plain,
            ThreadPoolExecutor(1) as self._writer,
        ):
            number = -1
            for number, (name, stream) in enumerate(plain):
                if number >= start[0]:
                    with naming_damage(self.path):
                        rdf = RdfFile(name, stream, self.source)
                    self._read(rdf, number, start[1] if number == start[0] else 0)
            if number < 0:
                raise ValueError(f"{self.path} holds no RDF file; unpack it, and name the files to load")
            self._flush((number + 1, 0))
            self._finish_writing()
        for source in map(manifests().__getitem__, self._report.sources):
            if source.predicates(Role.LINK_TEXT):
                nodes = f"urn:sanaphor:name:{self.file.digest}:"
                writing.append(self.database, self.journal.count_lines(nodes, source_namespace(source)))
        return self._report

    def _checked(self, items: Iterable[_Item]) -> Generator[_Item]:
        """Blame the file for errors in reading it, but not for the store's errors, which look the same."""
        with naming_damage(self.path):
            yield from items

    def _read(self, rdf: RdfFile, number: int, skip: int) -> None:
        report, blank_nodes = self._report, f"{self.file.digest}m{number}x"
        report.sources = sorted({*report.sources, rdf.source.name})
        size, layer, wanted = self.path.stat().st_size, None, None
        if rdf.source.name != OWN:
            everything, nodes = self.file.everything, f"urn:sanaphor:blank:{blank_nodes}"
            layer = DumpLayer(rdf.source, everything, nodes, self._lines, self._links)
            wanted = None if everything else layer.wanted
        with closing(self._checked(rdf.batches(wanted, skip))) as batches:
            for done, batch in enumerate(batches, 1):
                self.progress(f"Loading {self.path.name}", self._packed.tell(), size)
                if batch is None:
                    continue
                report.add_bad_lines(rdf.name, batch.bad)
                report.left_out += batch.unread
                if layer is None:
                    self._add_own(rdf.name, batch.quads, blank_nodes)
                    continue
                layer.add(batch.quads, report)
                is_full = len(self._lines) + len(self._links) >= writing.LINES_AT_ONCE
                if is_full or done % _MOST_BATCHES_UNSAVED == 0:
                    self._flush((number, done))

    def _add_own(self, name: str, quads: list[ox.Quad], blank_nodes: str) -> None:
        def renamed(term: Any) -> Any:
            return ox.BlankNode(blank_nodes + term.value) if isinstance(term, ox.BlankNode) else term

        if any(quad.predicate == _IS_STRING for quad in quads):
            raise ValueError(f"{name} holds NIF documents, not knowledge; use: sanaphor documents add")
        own = (ox.Quad(renamed(q.subject), q.predicate, renamed(q.object), self.file.graph) for q in quads)
        self.database.bulk_extend(own)
        self._report.kept += len(quads)

    def _flush(self, position: Position) -> None:
        """Start writing the lines in the background, while the next chunk is read."""
        self._finish_writing()
        if self._lines or self._links:
            self.before_appending()
        written = self._writer.submit(writing.append, self.database, self._lines.copy())
        self._pending = written, checkpoint(position, self._report), self._links.copy()
        self._lines.clear()
        self._links.clear()

    def _finish_writing(self) -> None:
        if self._pending:
            (written, state, links), self._pending = self._pending, None
            written.result()
            self.journal.save(state, links)
