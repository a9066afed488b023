"""The manifests in triplestore/: for each source of knowledge, where it is and what its predicates mean."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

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


@dataclass(frozen=True, eq=False)
class Manifest:
    """Every IRI is written in full. A pattern matches at the start of an IRI."""

    name: str
    title: str
    roles: Mapping[str, Role]
    """By predicate."""
    genders: Mapping[str, Gender]
    """By the IRI or the text that a gender's predicate has for its object."""
    ambiguous_types: frozenset[str]
    languages: tuple[str, ...]
    """The tags of English names, the usual one first."""
    namespace: re.Pattern[str]
    entities: re.Pattern[str]
    """The part of the namespace that holds entities, and not classes, properties or categories."""
    titles: str | None
    """The namespace in which the rest of an entity's IRI is its Wikipedia title."""
    class_name: re.Pattern[str]
    """Its group is the name that a class's IRI holds."""
    signature: re.Pattern[str]
    """A line by which a file declares itself part of this source."""
    vocabularies: tuple[str, ...]
    """How the predicates in its files start, besides those of RDF, RDFS and OWL."""
    keep: tuple[str, ...]
    """Predicates with no role that a load keeps, unless `drop` has them. A star stands for any ending."""
    drop: tuple[str, ...]
    drop_types: tuple[str, ...]
    endpoint: str | None
    download_base: str
    download_files: tuple[str, ...]
    checksums: Mapping[str, str]
    """SHA-256 by file, where the publisher gives one."""

    def predicates(self, role: Role) -> list[str]:
        return [predicate for predicate, its_role in self.roles.items() if its_role is role]

    def keeps(self, predicate: str) -> bool:
        return predicate in self.roles or (_fits(predicate, self.keep) and not _fits(predicate, self.drop))

    def keeps_type(self, class_: str) -> bool:
        return not _fits(class_, self.drop_types)


@cache
def manifests() -> Mapping[str, Manifest]:
    """The shipped manifests, by name."""
    return {path.stem: read_manifest(path) for path in sorted(TRIPLESTORE.glob("*.toml"))}


def is_entity(iri: str) -> bool:
    """Whether the IRI is that of an entity in one of the public sources."""
    return bool(_in_any_source("entities").match(iri))


def is_vocabulary(iri: str) -> bool:
    """Whether the IRI is a public source's, and names a class, a property, a category or the like."""
    return not is_entity(iri) and bool(_in_any_source("namespace").match(iri))


@cache
def _in_any_source(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(getattr(source, pattern).pattern for source in manifests().values()))


def manifest_named(name: str) -> Manifest:
    """Raises ValueError if there is none."""
    if name not in manifests():
        raise ValueError(f"there is no source {name!r}; choose one of {', '.join(manifests())}")
    return manifests()[name]


def read_manifest(path: Path) -> Manifest:
    """Raises ValueError for a file that is no manifest."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8"))
        predicates, values, download = (table.get(key, {}) for key in ("predicates", "values", "download"))
        genders = {"male": Gender.MALE, "female": Gender.FEMALE}
        return Manifest(
            name=path.stem,
            title=table.get("title", path.stem),
            roles={iri: Role(role) for role, names in predicates.items() for iri in _iris(names)},
            genders={value: genders[key] for key in genders for value in _iris(values.get(key, ()))},
            ambiguous_types=frozenset(_iris(values.get("ambiguous", ()))),
            languages=tuple(table.get("languages", ["en"])),
            namespace=re.compile(table.get("namespace", _NOTHING)),
            entities=re.compile(table.get("entities", _NOTHING)),
            titles=_iri(table.get("titles", "")) or None,
            class_name=re.compile(table.get("class_name", _NOTHING)),
            signature=re.compile(table.get("signature", _NOTHING), re.MULTILINE),
            vocabularies=_iris(table.get("vocabularies", ())),
            keep=_iris(table.get("keep", ())),
            drop=_iris(table.get("drop", ())),
            drop_types=_iris(table.get("drop_types", ())),
            endpoint=table.get("endpoint"),
            download_base=download.get("base", ""),
            download_files=tuple(download.get("files", ())),
            checksums=download.get("sha256", {}),
        )
    except (ValueError, TypeError, AttributeError, re.error) as error:
        raise ValueError(f"{path} is no manifest ({error}); model it on one in {TRIPLESTORE}") from None


def _iri(name: str) -> str:
    prefix, colon, rest = name.partition(":")
    return _PREFIXES[prefix] + rest if colon and prefix in _PREFIXES else name


def _iris(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_iri, names))


def _fits(iri: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(iri, pattern) for pattern in patterns)
