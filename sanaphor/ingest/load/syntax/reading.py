"""Read one unpacked file. Its syntax and its source are both recognised from its content."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from io import BufferedReader, BytesIO
from itertools import islice
from pathlib import PurePath
from urllib.parse import quote

import pyoxigraph as ox

from sanaphor.ingest.load.syntax.parsing import DIRECTIVE, MOST_EMPTY_LINES, LineParser, blocks
from sanaphor.ingest.load.syntax.rdf_xml import QUADS_AT_ONCE, is_xml, xml_quads
from sanaphor.ingest.sources import hook
from sanaphor.knowledge.kb.manifests import OWN, Manifest, manifests
from sanaphor.vocabulary import PREFIXES
from sanaphor.wikipedia.titles import title_of

_SAMPLE = 1 << 15
_MOST_LINES_FOR_TRIPLE = 100
_STANDARD = tuple(PREFIXES[name] for name in ("rdf", "rdfs", "owl"))
_TYPE, _LABEL = PREFIXES["rdf"] + "type", PREFIXES["rdfs"] + "label"
_PUBLIC_CLASSES = ("http://schema.org/", "http://www.ontologydesignpatterns.org/", "http://umbel.org/")
"""Dumps also give their entities the classes of these ontologies."""
_FORMATS = "Turtle, N-Triples, N-Quads or RDF/XML, in UTF-8"


@dataclass
class Batch:
    quads: list[ox.Quad]
    bad: list[tuple[int, str]] = field(default_factory=list)
    """The number and the fault of each line that was skipped."""
    unread: Counter[str] = field(default_factory=Counter)
    """The lines that were not wanted, by predicate."""


class RdfFile:
    """A file of RDF. Reading raises ValueError if it is mostly not RDF, and EOFError if it is cut short."""

    def __init__(self, name: str, stream: BufferedReader, source: Manifest | None = None) -> None:
        self.name, self._stream = name, stream
        self._base = f"https://sanaphor.invalid/{quote(PurePath(name).name, errors='surrogateescape')}"
        self._head = (stream.read(_SAMPLE) + stream.readline(_SAMPLE)).removeprefix(BOM_UTF8)
        text = self._head.decode(errors="replace")
        declared = source or next((m for m in manifests().values() if m.signature.search(text)), None)
        self._syntax, sample = self._sample(declared or manifests()[OWN])
        self.source = declared or _source_of(sample)

    def batches(self, wanted: Callable[[str], bool] | None = None, skip: int = 0) -> Generator[Batch | None]:
        """Yield batches of quads, but None for the first `skip`. Predicates not `wanted` may be left out."""
        if self._syntax == ox.RdfFormat.RDF_XML:
            for number, quads in enumerate(self._xml_batches()):
                yield Batch(quads) if number >= skip else None
            return
        parser = self._parser(self._syntax, self.source)
        as_turtle = hook(self.source, "as_turtle", bytes)
        good = bad = lines = 0
        read = _read_ahead(blocks(self._head, self._stream, self._syntax))
        for number, block in enumerate(map(as_turtle, read)):
            if number < skip:
                parser.skip(block)
                good += block.count(b"\n")
                yield None
                continue
            unread: Counter[str] = Counter()
            if wanted and self._syntax == ox.RdfFormat.N_QUADS:
                block, unread = _only_wanted(block, wanted)
            with self._naming_long_terms():
                batch = Batch(*parser.parse(block), unread)
            lines += block.count(b"\n")
            good, bad = good + len(batch.quads) + unread.total(), bad + len(batch.bad)
            if bad > good:
                line, fault = batch.bad[0]
                raise ValueError(f"{self.name} is mostly not RDF (line {line}: {fault}); give {_FORMATS}")
            if lines > MOST_EMPTY_LINES + _MOST_LINES_FOR_TRIPLE * good:
                raise ValueError(f"{self.name} has {good:,} triples in {lines:,} lines; give {_FORMATS}")
            yield batch

    @contextmanager
    def _naming_long_terms(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            # Oxigraph raises this for a term that does not fit its buffer.
            raise ValueError(f"{self.name} has a text or an IRI of more than 16 MB; shorten it") from None

    def _parser(self, syntax: ox.RdfFormat, source: Manifest) -> LineParser:
        return LineParser(syntax, self._base, hook(source, "PREAMBLE", b""))

    def _sample(self, source: Manifest) -> tuple[ox.RdfFormat, list[ox.Quad]]:
        quads: list[ox.Quad] = []
        if is_xml(self._head):
            with suppress(SyntaxError, EOFError):
                quads.extend(xml_quads(self._head, BytesIO(), self._base))
            return ox.RdfFormat.RDF_XML, quads
        head = hook(source, "as_turtle", bytes)(self._head) + b"\n#\n"
        samples = [
            (syntax, self._parser(syntax, source).parse(head)[0])
            for syntax in (ox.RdfFormat.N_QUADS, ox.RdfFormat.TURTLE)
        ]
        # N-Quads stands for N-Triples too. A sample with no statement is a long comment, in either.
        (_, lines), (_, turtle) = samples
        return samples[bool(DIRECTIVE.search(head) or not lines or len(turtle) > len(lines))]

    def _xml_batches(self) -> Iterator[list[ox.Quad]]:
        quads = xml_quads(self._head, self._stream, self._base)
        try:
            yield from iter(lambda: list(islice(quads, QUADS_AT_ONCE)), [])
        except SyntaxError as error:
            raise ValueError(f"{self.name} is not RDF/XML ({error.msg[:200]}); give {_FORMATS}") from None


def _source_of(sample: list[ox.Quad]) -> Manifest:
    """Return the source whose subjects and vocabulary the sample uses. Any other file is the user's own."""
    subjects = [quad.subject.value for quad in sample if isinstance(quad.subject, ox.NamedNode)]
    for source in manifests().values():
        its_own = sum(bool(source.namespace.match(subject)) for subject in subjects)
        usual = sum(quad.predicate.value.startswith(_STANDARD + source.vocabularies) for quad in sample)
        if its_own > 0.5 * len(subjects) and usual > 0.9 * len(sample):
            is_users = sum(_is_users_own(quad, source) for quad in sample) > 0.5 * len(sample)
            return manifests()[OWN] if is_users else source
    return manifests()[OWN]


def _is_users_own(quad: ox.Quad, source: Manifest) -> bool:
    """Say whether a triple gives a source's entity a class or a name that no dump of that source would."""
    subject, value = quad.subject, quad.object
    if not isinstance(subject, ox.NamedNode) or not source.entities.match(subject.value):
        return False
    if quad.predicate.value == _TYPE and isinstance(value, ox.NamedNode):
        is_public = any(other.namespace.match(value.value) for other in manifests().values())
        return not (is_public or value.value.startswith(_STANDARD + _PUBLIC_CLASSES + source.vocabularies))
    if quad.predicate.value == _LABEL and isinstance(value, ox.Literal) and value.language in (None, "en"):
        # DBpedia's English label is always the title.
        return title_of(subject.value) not in (None, value.value)
    return False


def _only_wanted(block: bytes, wanted: Callable[[str], bool]) -> tuple[bytes, Counter[str]]:
    """Blank the lines of other predicates, and count them. Most of Freebase is thus never parsed."""
    lines, unread = block.split(b"\n"), Counter[str]()
    for number, line in enumerate(lines):
        terms = line.split(None, 2)
        if len(terms) == 3 and (predicate := _unwanted(terms[1], wanted)) and line.endswith(b"."):
            unread[predicate] += 1
            lines[number] = b""
    return b"\n".join(lines), unread


@lru_cache(maxsize=50_000)
def _unwanted(term: bytes, wanted: Callable[[str], bool]) -> str | None:
    predicate = term[1:-1].decode(errors="replace")
    return predicate if term.startswith(b"<http") and term.endswith(b">") and not wanted(predicate) else None


def _read_ahead(items: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the items, while another thread decompresses the next one."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item
