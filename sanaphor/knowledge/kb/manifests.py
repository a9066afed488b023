"""The manifests in triplestore/: for each source of knowledge, where it is and what its predicates mean."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from sanaphor.document import Gender
from sanaphor.resources import TRIPLESTORE
from sanaphor.vocabulary import PREFIXES

OWN = "own"
"""The manifest of every file that is no public dump."""

_PREFIXES = PREFIXES | {
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
}
_NOTHING = "(?!)"


class Role(StrEnum):
    """What a predicate says of its subject."""

    LABEL = auto()
    ALIAS = auto()
    LINK_TEXT = auto()
    """The text of a link to the subject, repeated once for each link."""
    REDIRECT = auto()
    """The subject is another IRI for the object."""
    REDIRECT_NAME = auto()
    """A name that leads to the subject as surely as its label does."""
    AMBIGUOUS = auto()
    """The subject is a disambiguation page that lists the object."""
    TYPE = auto()
    SUBCLASS = auto()
    GENDER = auto()
    PROFESSION = auto()
    IDENTITY = auto()
    """The same entity in another source, or the address of its Wikipedia article."""
    TITLE = auto()
    """The title of the subject's Wikipedia article."""


class Manifest:
    """A source's .toml file, with every IRI written in full. A pattern matches at the start of an IRI."""

    def __init__(self, name: str, table: Mapping[str, Any]) -> None:
        predicates, values, download = (table.get(key, {}) for key in ("predicates", "values", "download"))
        self.name = name
        self.title: str = table.get("title", name)
        self.roles = {iri: Role(role) for role, names in predicates.items() for iri in _iris(names)}
        """What each predicate says."""
        self.genders = {value: gender for gender in Gender for value in _iris(values.get(gender, ()))}
        """By the IRI or the text that a gender's predicate has for its object."""
        self.ambiguous_types = frozenset(_iris(values.get("ambiguous", ())))
        self.languages: tuple[str, ...] = tuple(table.get("languages", ["en"]))
        """The tags of English names, the usual one first."""
        self.namespace: re.Pattern[str] = re.compile(table.get("namespace", _NOTHING))
        self.entities: re.Pattern[str] = re.compile(table.get("entities", _NOTHING))
        """The part of the namespace that holds entities, and not classes, properties or categories."""
        self.titles = _iri(table.get("titles", "")) or None
        """The namespace in which the rest of an entity's IRI is its Wikipedia title."""
        self.class_name: re.Pattern[str] = re.compile(table.get("class_name", _NOTHING))
        """Its group is the name that a class's IRI holds."""
        self.signature: re.Pattern[str] = re.compile(table.get("signature", _NOTHING), re.MULTILINE)
        """A line by which a file declares itself part of this source."""
        self.vocabularies = _iris(table.get("vocabularies", ()))
        """How the predicates in its files start, besides those of RDF, RDFS and OWL."""
        self.keep, self.drop = _iris(table.get("keep", ())), _iris(table.get("drop", ()))
        """A load keeps a predicate with no role if it is in `keep` and not in `drop`. `*` is any ending."""
        self.drop_types = _iris(table.get("drop_types", ()))
        self.download_base: str = download.get("base", "")
        self.download_files: tuple[str, ...] = tuple(download.get("files", ()))
        self.checksums: Mapping[str, str] = download.get("sha256", {})
        """SHA-256 by file, where the publisher gives one."""

    def predicates(self, role: Role) -> list[str]:
        return [predicate for predicate, its_role in self.roles.items() if its_role is role]

    def keeps(self, predicate: str) -> bool:
        return predicate in self.roles or (_fits(predicate, self.keep) and not _fits(predicate, self.drop))

    def keeps_type(self, class_: str) -> bool:
        return not _fits(class_, self.drop_types)


@cache
def manifests() -> Mapping[str, Manifest]:
    """Return the shipped manifests, by name."""
    return {path.stem: read_manifest(path) for path in sorted(TRIPLESTORE.glob("*.toml"))}


def is_entity(iri: str) -> bool:
    """Say whether the IRI is that of an entity in one of the public sources."""
    return bool(_in_any_source("entities").match(iri))


def is_vocabulary(iri: str) -> bool:
    """Say whether the IRI is a public source's, and names a class, a property, a category or the like."""
    return not is_entity(iri) and bool(_in_any_source("namespace").match(iri))


@cache
def _in_any_source(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(getattr(source, pattern).pattern for source in manifests().values()))


def manifest_named(name: str) -> Manifest:
    """Return a shipped manifest. Raises ValueError if there is none of that name."""
    if name not in manifests():
        raise ValueError(f"there is no source {name!r}; choose one of {', '.join(manifests())}")
    return manifests()[name]


def read_manifest(path: Path) -> Manifest:
    """Read a .toml file. Raises ValueError if it is no manifest."""
    try:
        return Manifest(path.stem, tomllib.loads(path.read_text(encoding="utf-8")))
    except (ValueError, TypeError, AttributeError, re.error) as error:
        raise ValueError(f"{path} is no manifest ({error}); model it on one in {TRIPLESTORE}") from None


def _iri(name: str) -> str:
    prefix, colon, rest = name.partition(":")
    return _PREFIXES[prefix] + rest if colon and prefix in _PREFIXES else name


def _iris(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_iri, names))


def _fits(iri: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(iri, pattern) for pattern in patterns)
