"""brat's standoff: the annotations in `NAME.ann`, and beside it the text in `NAME.txt`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from rdflib import URIRef

from sanaphor.document import Document, Span
from sanaphor.formats.contract import Companion, Format, OutputFile
from sanaphor.formats.mentions import given_mention, with_given_clusters
from sanaphor.rdf.iris import short_name, valid_iri
from sanaphor.rdf.spans import Coverage, OnBadSpan, mismatch, report
from sanaphor.wikipedia.titles import article_title, dbpedia_iri

_SPAN = re.compile(r"(\S+) (\d{1,18} \d{1,18}(?:;\d{1,18} \d{1,18})*+)")
_REFERENCE = re.compile(r"\S+ (\S+) ([^\s:]+):(\S+)")
# Not "President_of", "Bridging_anaphora" or "Same_family".
_COREFERENCE = re.compile(
    r"(?!no[nt]|bridg)(?:\S*(?:coref|anaphor)\S*|(?:\S*[-_])?(?:equiv\S*|alias\S*|ident(?:i(?:ty|cal)\S*)?)"
    r"|(?:is[-_]?)?same[-_]?(?:as|entity|person|referent)?)",
    re.IGNORECASE,
)
# These would make a hidden file, the mark of a repeated name, or what Windows takes for a device.
_UNSAFE_IN_STEM = re.compile(r"^\.|~|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).", re.IGNORECASE)
_TEXT = "{}.txt"
_LONGEST_STEM = 200
_LONGEST_TYPE = 100
_LINE = re.compile(r"[^\r\n]+")
_NOT_IN_TYPE = re.compile(r"[^\w-]")
_UNTYPED = "Mention"
_DATABASES = {"DBpedia": dbpedia_iri(""), "Wikidata": "http://www.wikidata.org/entity/", "IRI": ""}


def read(
    annotations: str, companion: Companion, stem: str = "", on_bad_span: OnBadSpan | None = None
) -> Iterator[Document]:
    """Yield the document of the .txt file, with these annotations. Events and notes are left out."""
    if (text := companion(_TEXT)) is None:
        raise ValueError("brat keeps the text in a .txt file of the same name; put it beside this one")
    spans: dict[str, tuple[Span, str]] = {}
    links: dict[str, URIRef | None] = {}
    clusters: dict[str, list[str]] = {}
    coverage, defined = Coverage(text), set()
    used: dict[str, int] = {}
    for number, line in enumerate(re.split(r"\r\n|\r|\n", annotations), 1):
        name, body, quoted = (*line.split("\t", 2), "", "")[:3]
        body = body.strip()
        if name.startswith("T") and name in defined:
            raise ValueError(f"line {number}: an earlier line is {name} too; give each its own id")
        defined.add(name)
        if name.startswith("T") and (marked := _SPAN.fullmatch(body)):
            try:
                span = _span(marked[2], quoted, text, coverage)
                spans[name] = span, marked[1].replace(_UNTYPED, "").lower()
            except ValueError as error:
                report(f"line {number}: {name} {error}", on_bad_span)
        elif name.startswith("N") and (reference := _REFERENCE.fullmatch(body)):
            links[reference[1]] = links.get(reference[1]) or _link(reference[2], reference[3], quoted)
            used[reference[1]] = number
        elif name.startswith(("*", "R")) and _COREFERENCE.fullmatch(body.partition(" ")[0][:_LONGEST_TYPE]):
            arguments = [argument.rpartition(":")[2] for argument in body.split()[1:]]
            _join(clusters, arguments)
            used |= dict.fromkeys(arguments, number)
        elif line.strip() and not (body and name.startswith(("*", "R", "E", "A", "M", "#"))):
            raise ValueError(f"line {number} is no brat annotation; its id, its type and its text need tabs")
    for name, number in used.items():
        if name not in defined:
            report(f"line {number} names {name[:40]}, which no line defines", on_bad_span)
    mentions = (
        given_mention(
            text, span, clusters.get(name, [name])[0] if clusters else None, category, links.get(name)
        )
        for name, (span, category) in spans.items()
    )
    yield with_given_clusters(Document(text, id=unquote(stem)), mentions)


def _span(offsets: str, quoted: str, text: str, coverage: Coverage) -> Span:
    """Check the offsets against the quoted words, and return the span from the first piece to the last."""
    pieces = [(int(begin), int(end)) for begin, end in map(str.split, offsets.split(";"))]
    for begin, end in pieces:
        coverage.add((begin, min(end, len(text))))
    found = " ".join(text[begin:end] for begin, end in pieces)
    if found.split() != quoted.split() or not all(begin <= end <= len(text) for begin, end in pieces):
        raise ValueError(mismatch(quoted, offsets, found))
    return min(pieces)[0], max(end for _, end in pieces)


def _link(database: str, key: str, name: str) -> URIRef | None:
    if database in _DATABASES:
        return valid_iri(_DATABASES[database] + key)
    # brat's own Wikipedia database has page numbers for keys, and titles for names.
    title = database.lower() == "wikipedia" and article_title(name if key.isdecimal() else key)
    return URIRef(dbpedia_iri(title)) if title else None


def _join(clusters: dict[str, list[str]], names: list[str]) -> None:
    groups = sorted((clusters.setdefault(name, [name]) for name in names), key=len, reverse=True)
    for group in groups[1:]:
        if clusters[group[0]] is not groups[0]:
            groups[0] += group
            clusters |= dict.fromkeys(group, groups[0])


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the annotations of the one document. Raises ValueError if there is another."""
    for number, document in enumerate(documents):
        if number:
            raise ValueError("brat needs two files for each document; name a folder, as in -o out --to brat")
        yield "".join(_lines(document))


def write_files(documents: Iterable[Document], name: str | None) -> Iterator[OutputFile]:
    """Yield a .txt and an .ann file for each document, or only one pair if the user named the .ann file."""
    documents, uses = list(documents), Counter[str]()
    for document in documents:
        stem = PurePosixPath(name).stem if name else _safe_stem(document)
        uses[key := stem.lower()] += 1
        stem += f"~{uses[key]}" * (uses[key] > 1)
        yield OutputFile(_TEXT.format(stem), document.text, may_replace=False)
        yield OutputFile(name or f"{stem}.ann", "".join(write(documents if name else [document])))


def _safe_stem(document: Document) -> str:
    """Make a file name from the document's id or IRI that cannot lead out of the folder."""
    name = quote(document.id or PurePosixPath(short_name(document)).stem, safe=" (),;")
    return _UNSAFE_IN_STEM.sub(lambda mark: f"%{ord(mark[0]):02X}", name)[:_LONGEST_STEM]


def _lines(document: Document) -> Iterator[str]:
    numbers = count(1)
    for cluster in document.clusters:
        names = []
        for mention, number in zip(cluster.mentions, numbers, strict=False):
            # No piece of a mention may hold a line break.
            pieces = list(_LINE.finditer(document.text, mention.begin, mention.end))
            if not pieces:
                continue
            names.append(f"T{number}")
            offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            category = _NOT_IN_TYPE.sub("_", mention.category).capitalize() or _UNTYPED
            yield f"T{number}\t{category} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n"
            if entity := mention.entity:
                database = next(name for name, start in _DATABASES.items() if entity.startswith(start))
                key = entity.removeprefix(_DATABASES[database])
                yield f"N{number}\tReference T{number} {database}:{key}\t{key.replace('_', ' ')}\n"
        if len(names) > 1:
            yield f"*\tCoreference {' '.join(names)}\n"


FORMATS = [
    Format("brat", ("ann",), read, write, companions=(_TEXT,), ignores=("*.conf",), write_files=write_files)
]
