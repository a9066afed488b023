"""Read a CSV or Excel list of people, companies, products or terms as RDF."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as ox
from rdflib import FOAF, RDF, RDFS, SKOS

from sanaphor.document import Document
from sanaphor.files.decoding import decode
from sanaphor.formats.tables import csv_table
from sanaphor.formats.tables.rows import Columns
from sanaphor.ingest import terms
from sanaphor.ingest.names import normalise_name
from sanaphor.knowledge.own.keys import key_of
from sanaphor.rdf.columns import COLUMN
from sanaphor.vocabulary import DBO, PREFIXES

EXTENSIONS = (".csv", ".tsv", ".xlsx", ".xlsm")
OWN_IRIS = "urn:sanaphor:own:"

_NAME_PARTS = ("name", "first name", "surname")
_LARGEST_FILE = 200_000_000
_SCHEMA = PREFIXES["schema"]
_CLASSES = {
    word: class_
    for class_, words in {
        FOAF.Person: "person people employee employees staff individual contact contacts human",
        _SCHEMA + "Organization": "organisation organisations organization organizations org team department",
        DBO.Company: "company companies business firm",
        _SCHEMA + "Product": "product products",
        DBO.Place: "place places location locations",
        SKOS.Concept: "term terms concept concepts topic topics keyword keywords glossary",
    }.items()
    for word in words.split()
}
_HEADINGS = {
    "name": "name|full name|display name|label|preferred label|pref label|preflabel|fullname",
    "first name": "first name|given name|forename|firstname|givenname|first",
    "surname": "last name|family name|surname|lastname|familyname|last",
    "id": "id|iri|uri|identifier|key",
    "aliases": "aliases|alias|other names|alt labels|alt label|altlabel|synonyms|synonym|aka|also known as"
    "|nickname|nicknames|abbreviation|acronym|sku",
    "type": "type|kind|class",
    "gender": "gender|sex",
    "description": "description|comment|comments|note|notes|definition|bio",
}
_MEANING_OF = {heading: meaning for meaning, of in _HEADINGS.items() for heading in of.split("|")}
_GENDERS = dict.fromkeys(("m", "male", "man"), "male") | dict.fromkeys(("f", "female", "woman"), "female")
_ALIAS_BREAK = re.compile(r"[;|\n]")
_TYPE, _LABEL = ox.NamedNode(RDF.type), ox.NamedNode(RDFS.label)


class _NoSuchColumn(ValueError):
    def __init__(self, names: Collection[str]) -> None:
        self.names = list(names)


class _WholeRows(Columns):
    """Makes the table readers give every cell of a row, or else tell which columns there are."""

    def document(self, row: Mapping[str, object], number: int) -> Document:
        return Document("", columns=row)

    def missing_text_error(self, names: Collection[str]) -> ValueError:
        return _NoSuchColumn(names)


def is_name_list(path: Path) -> bool:
    """Say whether a file is a table with a header. YAGO's TSV files are RDF."""
    if path.suffix.lower() != ".tsv":
        return path.suffix.lower() in EXTENSIONS
    with path.open("rb") as file:
        return not re.search(rb"<[^\s<>]+>|^@prefix |^m\.\w+\t/|\t\.\r?$", file.read(4096), re.MULTILINE)


class NameList:
    """A table with an entity in each row. Raises ValueError, with the file's name, if it is none."""

    def __init__(self, path: Path, encoding: str, kb: ox.Store) -> None:
        self._kb, self._namespace = kb, f"{OWN_IRIS}{_slug(path.stem)}:"
        try:
            self._rows = _rows(path, encoding)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        headings = list(dict.fromkeys(heading for row in self._rows for heading in row))
        self._meanings, named_by = _meanings(headings), _name_column(headings) or ""
        is_people = "surname" in self._meanings.values() or "gender" in self._meanings.values()
        hints = (*key_of(named_by).split(), *["person"] * is_people, *key_of(path.stem).split()[::-1])
        self._usual_type = next((word for word in hints if word in _CLASSES), "")
        self._classes: dict[str, ox.NamedNode] = {}
        self._unnamed = 0
        naming = [heading for heading, meaning in self._meanings.items() if meaning in _NAME_PARTS]
        if not any(_text(row.get(heading, "")) for row in self._rows for heading in naming):
            raise ValueError(f"{path}: no row has a name; fill the column, or head another one 'name'")

    def quads(self, graph: ox.NamedNode) -> Iterator[ox.Quad]:
        uses = Counter[str]()
        for row in self._rows:
            cells = [(self._meanings[h], h, text) for h, cell in row.items() if (text := _text(cell))]
            said = {meaning: text for meaning, _, text in reversed(cells)}
            name = said.get("name") or " ".join(filter(None, map(said.get, ("first name", "surname"))))
            if not name:
                self._unnamed += 1
                continue
            uses[slug := _slug(name)] += 1
            entity = self._iri(said.get("id") or (slug if uses[slug] == 1 else f"{slug}--{uses[slug]}"))
            yield ox.Quad(entity, _LABEL, ox.Literal(normalise_name(name)), graph)
            if word := said.get("type", self._usual_type):
                yield ox.Quad(entity, _TYPE, self._class(word), graph)
            for predicate, value in (fact for cell in cells for fact in _facts(*cell)):
                yield ox.Quad(entity, ox.NamedNode(predicate), ox.Literal(value), graph)

    def notes(self) -> list[str]:
        """Say what was made of the columns, once the quads are read."""
        read = [f"{heading!r} as {meaning}" for heading, meaning in self._meanings.items() if meaning]
        notes = [f"Read {len(self._rows) - self._unnamed:,} names, with the columns {', '.join(read)}."]
        if others := [repr(heading) for heading, meaning in self._meanings.items() if not meaning]:
            notes.append(f"Kept {', '.join(others)} as they are. Their words help to tell namesakes apart.")
        if "type" not in self._meanings.values():
            guess = f"each row is taken for a {self._class(self._usual_type)}" if self._usual_type else ""
            notes.append(f"There is no column 'type', so {guess or 'the names have no type'}.")
        return notes + [f"Skipped {self._unnamed:,} rows that have no name."] * bool(self._unnamed)

    def _iri(self, id: str) -> ox.NamedNode:
        if re.match(r"https?://|urn:", id):
            return ox.NamedNode(quote(id, safe="%/:?=&#~+,;@!$'()*") if " " in id else id)
        return ox.NamedNode(self._namespace + quote(id, safe=""))

    def _class(self, word: str) -> ox.NamedNode:
        """Return the class that a cell names: by its IRI, one that the KB knows, or else a new one."""
        if word not in self._classes:
            known = self._kb.quads_for_pattern(None, terms.DESCRIBED_AS, terms.english(word.lower()))
            named = [_CLASSES.get(key_of(word)), *sorted(str(quad.subject)[1:-1] for quad in known)]
            iri = word if "://" in word else next(filter(None, named), f"{OWN_IRIS}class:{_slug(word)}")
            self._classes[word] = self._iri(str(iri))
        return self._classes[word]


def _rows(path: Path, encoding: str) -> list[Mapping[str, object]]:
    if path.stat().st_size > _LARGEST_FILE:
        raise ValueError(f"a list may have {_LARGEST_FILE // 10**6} MB at most; split it")

    def read(column: str) -> list[Mapping[str, object]]:
        content, columns = path.read_bytes(), _WholeRows(column)
        if path.suffix.lower().endswith("sv"):
            return [row.columns for row in csv_table.read(decode(content, encoding), columns)]
        from sanaphor.formats.office import excel

        return [row.columns for row in excel.read(content, columns)]

    try:
        rows = read("name")
    except _NoSuchColumn as error:
        if not (column := _name_column(error.names)):
            listed = ", ".join(repr(name[:30]) for name in error.names[:12]) or "none"
            raise ValueError(f"no column holds names, of {listed}; head one of them 'name'") from None
        rows = read(column)
    if not rows:
        raise ValueError("it has no rows; give a header with 'name', and a row for each entity")
    return rows


def _name_column(headings: Collection[str]) -> str | None:
    """Return "Name", or else "Surname", or else a heading such as "Supplier name" or "Product"."""

    def rank(heading: str) -> int:
        key = key_of(heading)
        meaning = _MEANING_OF.get(key)
        tests = (
            meaning == "name",
            meaning == "surname",
            not meaning and key.endswith(" name"),
            key in _CLASSES,
        )
        return (*tests, True).index(True)

    best = min(headings, key=rank, default=None)
    return best if best and rank(best) < 4 else None


def _meanings(headings: list[str]) -> dict[str, str]:
    meanings = {heading: _MEANING_OF.get(key_of(heading), "") for heading in headings}
    if (column := _name_column(headings)) and not meanings[column]:
        meanings[column] = "name"
    return meanings


def _facts(meaning: str, heading: str, text: str) -> Iterator[tuple[str, str]]:
    if meaning == "aliases":
        # Commas part aliases only where nothing else does, and not before "Inc." or "Jr.".
        parts = _ALIAS_BREAK.split(text)
        parts = parts if len(parts) > 1 else re.split(r",(?!\s*(?:Inc|Ltd|LLC|Jr|Sr)\b)", text)
        yield from ((SKOS.altLabel, alias) for part in parts if (alias := normalise_name(part)))
    elif meaning == "gender":
        yield FOAF.gender, _GENDERS.get(text.lower(), text)
    elif meaning == "description":
        yield RDFS.comment, text
    elif not meaning:
        yield COLUMN + re.sub(r"\W", "_", _slug(heading), flags=re.ASCII), text


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def _slug(text: str) -> str:
    return quote(key_of(text).replace(" ", "-") or text, safe="")
