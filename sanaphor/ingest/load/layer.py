"""A dump's quads as lines of Turtle: those that are kept, and the uniform layer that they give."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

import pyoxigraph as ox
from rdflib import OWL, RDF, RDFS

from sanaphor.document import Gender
from sanaphor.ingest.load.report import Report
from sanaphor.ingest.names import could_be_name, is_date, normalise_name
from sanaphor.ingest.sources import hook
from sanaphor.knowledge.kb.manifests import Manifest, Role, is_entity
from sanaphor.vocabulary import DBR, SANA
from sanaphor.wikipedia.titles import article_title, canonical_iri, dbpedia_iri, split_qualifier, title_of

GENDERS = {Gender.MALE: str(SANA.Male), Gender.FEMALE: str(SANA.Female)}

_RESOURCE, _LABEL, _SUBCLASS = str(DBR), str(RDFS.label), str(RDFS.subClassOf)
_AXIOMS = {_SUBCLASS, str(OWL.equivalentClass), str(OWL.disjointWith)}
_SAY_NOTHING = (str(OWL), str(RDF), str(RDFS))
_GROUND = (ox.NamedNode, ox.Literal)
_ARTICLE = re.compile(r"https?://en\.wikipedia\.org/wiki/([^?]+)$")


def source_namespace(source: Manifest) -> str:
    """Where a source's own subproperties of sana:type, sana:gender and the like are."""
    return f"https://w3id.org/sanaphor/source/{source.name}#"


def english(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"@en'


def article_iri(address: str) -> str:
    """The DBpedia IRI of an English Wikipedia article's address. Other IRIs get their one spelling."""
    title = (article := _ARTICLE.match(address)) and article_title(article[1])
    return dbpedia_iri(title) if title else canonical_iri(address)


class DumpLayer:
    """Adds to `lines`, and to `links` the number of times that each page is linked by each text."""

    def __init__(
        self,
        source: Manifest,
        everything: bool,
        blank_nodes: str,
        lines: list[str],
        links: Counter[tuple[str, str]],
    ) -> None:
        self._source, self._everything, self._blank_nodes = source, everything, blank_nodes
        self._add, self._links = lines.append, links
        self._own = source_namespace(source)
        self._unescape: Callable[[str], str] = hook(source, "unescape", str)
        self._is_entity = source.entities.match
        self._page = lru_cache(maxsize=1)(self._page_of)
        self._is_english = cache(lambda tag: not tag or tag.split("-")[0] in source.languages)
        self._keeps_type = lru_cache(maxsize=50_000)(source.keeps_type)
        self.wanted = lru_cache(maxsize=50_000)(lambda iri: iri in _AXIOMS or source.keeps(iri))
        # Each returns the reason to leave the source's triple out, if there is one.
        self._handlers: dict[str, Callable[[str, str, Any, int], str | None]] = {
            predicate: getattr(self, f"_{role}") for predicate, role in source.roles.items()
        }
        for name in ("type", "gender", "profession", "ambiguous", "linkCount", "commonNoun"):
            self._add(f"<{self._own}{name}> <{RDFS.subPropertyOf}> sana:{name} .")

    def add(self, quads: Iterable[Any], report: Report) -> None:
        everything, link_texts = self._everything, self._source.predicates(Role.LINK_TEXT)
        for quad, times in Counter(quads).items():
            subject, predicate, value = quad.subject, quad.predicate.value, quad.object
            reason, kind = None, type(value)
            if type(subject) is not ox.NamedNode or kind not in _GROUND:
                reason = "blank nodes"
            elif kind is ox.Literal and not self._is_english(value.language):
                reason = "other languages"
            elif handler := self._handlers.get(predicate):
                reason = handler(_spelt(subject.value), predicate, value, times)
            elif not self.wanted(predicate):
                reason = predicate
            if reason and not everything:
                report.left_out[reason] += times
                continue
            report.kept += times
            # A link's text lives on in the counts. As a triple, it would only slow each look at its page.
            if everything or predicate not in link_texts:
                self._add(f"{self._term(subject)} <{predicate}> {self._term(value)} .")

    def _term(self, term: Any) -> str:
        if type(term) is ox.NamedNode:
            return f"<{_spelt(term.value)}>"
        if type(term) is ox.BlankNode:
            # As an IRI, it stays one node across the chunks in which a file is written.
            return f"<{self._blank_nodes}{term.value}>"
        if type(term) is ox.Triple:
            return f"<<( {' '.join(map(self._term, term))} )>>"
        return str(term)

    def _page_of(self, subject: str) -> str | None:
        """Where the layer's facts about an entity go: its DBpedia IRI, if its own IRI holds the title."""
        if not self._is_entity(subject):
            return None
        titles = self._source.titles
        if titles in (None, _RESOURCE) or not subject.startswith(titles):
            return subject
        page = canonical_iri(_RESOURCE + subject.removeprefix(titles))
        self._same(subject, page)
        return page

    def _same(self, a: str, b: str) -> None:
        self._add(f"<{a}> sana:sameAs <{b}> .")
        if self._source.titles != _RESOURCE:
            self._titled(a)
            self._titled(b)

    def _titled(self, page: str) -> None:
        if (title := _title(page)) and not is_date(title):
            self._add(f"<{page}> rdfs:label {english(title)} .")
            self._unqualified(page, title)

    def _unqualified(self, page: str, name: str) -> None:
        if name.endswith(")") and (short := split_qualifier(name)[0]) != name and could_be_name(short):
            self._add(f"<{page}> sana:alias {english(short)} .")

    def _name(self, subject: str, predicate: str, text: str) -> None:
        name = normalise_name(text)
        if (page := self._page(subject)) and could_be_name(name) and name != _title(page):
            self._add(f"<{page}> {predicate} {english(name)} .")

    def _label(self, subject: str, predicate: str, value: Any, _: int) -> str | None:
        if type(value) is not ox.Literal or not (page := self._page(subject)):
            return None
        name = normalise_name(text := value.value)
        if is_date(name):
            return "names that are dates"
        if name != text or predicate != _LABEL or value.language != "en":
            self._add(f"<{page}> sana:label {english(name)} .")
        self._unqualified(page, name)
        return None

    def _alias(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if type(value) is ox.Literal:
            self._name(subject, "sana:alias", value.value)

    def _redirect_name(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if type(value) is ox.Literal:
            self._name(subject, "sana:otherLabel", self._unescape(value.value))

    def _link_text(self, subject: str, predicate: str, value: Any, times: int) -> None:
        if page := self._page(subject):
            self._links[page, normalise_name(value.value)] += times

    def _redirect(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if self._is_entity(subject) and not is_date(_title(value.value)):
            self._titled(subject)

    def _ambiguous(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if page := self._page(subject):
            self._add(f"<{page}> <{self._own}ambiguous> true .")
            if type(value) is ox.NamedNode:
                self._name(_spelt(value.value), "sana:alias", split_qualifier(_title(page))[0])

    def _type(self, subject: str, predicate: str, value: Any, _: int) -> str | None:
        class_ = value.value
        if not self._keeps_type(class_):
            return "types that say nothing"
        if (
            type(value) is ox.NamedNode
            and not class_.startswith(_SAY_NOTHING)
            and (page := self._page(subject))
        ):
            said = "ambiguous> true" if class_ in self._source.ambiguous_types else f"type> <{class_}>"
            self._add(f"<{page}> <{self._own}{said} .")
        return None

    def _subclass(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if predicate != _SUBCLASS and type(value) is ox.NamedNode:
            self._add(f"<{subject}> rdfs:subClassOf {value} .")

    def _gender(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if (gender := self._source.genders.get(value.value)) and (page := self._page(subject)):
            self._add(f"<{page}> <{self._own}gender> <{GENDERS[gender]}> .")

    def _profession(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if type(value) is ox.NamedNode and (page := self._page(subject)):
            self._add(f"<{page}> <{self._own}profession> {self._term(value)} .")

    def _identity(self, subject: str, predicate: str, value: Any, _: int) -> str | None:
        a, b = article_iri(subject), article_iri(value.value)
        if type(value) is not ox.NamedNode and not _ARTICLE.match(value.value):
            return predicate
        if not (is_entity(a) and is_entity(b)):
            return "identities outside the known sources"
        self._page(a)
        self._same(a, b)
        return None

    def _title(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if self._is_entity(subject) and (title := self._unescape(value.value).strip()):
            self._same(subject, dbpedia_iri(title))


def _spelt(iri: str) -> str:
    return canonical_iri(iri) if "%" in iri or "?" in iri or "#" in iri else iri


def _title(page: str) -> str:
    title = title_of(page) or ""
    return (
        title
        if title.isascii() and "%" not in page
        else normalise_name(title.encode(errors="replace").decode())
    )
