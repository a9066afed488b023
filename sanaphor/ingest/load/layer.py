"""Turn a dump's quads into Turtle: the triples that are kept, and the same facts in our own terms."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

import pyoxigraph as ox
from rdflib import OWL, RDF, RDFS

from sanaphor.ingest import terms
from sanaphor.ingest.load.report import Report
from sanaphor.ingest.names import could_be_name, is_date, normalise_name
from sanaphor.ingest.sources import hook
from sanaphor.knowledge.kb.manifests import Manifest, Role, is_entity
from sanaphor.vocabulary import DBR
from sanaphor.wikipedia import titles
from sanaphor.wikipedia.titles import canonical_iri, dbpedia_iri, split_qualifier, title_of

_RESOURCE, _LABEL, _SUBCLASS = str(DBR), str(RDFS.label), str(RDFS.subClassOf)
_AXIOMS = {_SUBCLASS, str(OWL.equivalentClass), str(OWL.disjointWith)}
_BUILT_IN_CLASSES = (str(OWL), str(RDF), str(RDFS))
_NOT_BLANK = (ox.NamedNode, ox.Literal)


def source_namespace(source: Manifest) -> str:
    """Return the namespace of a source's own subproperties of sana:type, sana:gender and the like."""
    return f"https://w3id.org/sanaphor/source/{source.name}#"


def english(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"@en'


def article_iri(address: str) -> str:
    """Return the DBpedia IRI for an English Wikipedia address, or any other IRI in its canonical spelling."""
    title = (page := titles.page_in_address(address)) and titles.article_title(page)
    return dbpedia_iri(title) if title else canonical_iri(address)


class DumpLayer:
    """Converts quads into `lines`, and counts in `links` how often each text links to each page."""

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
        # A role's handler is the method named after it. It returns a reason if the triple is left out.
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
            iri = _respelled(subject.value) if type(subject) is ox.NamedNode else ""
            if not iri or kind not in _NOT_BLANK:
                reason = "blank nodes"
            elif kind is ox.Literal and not self._is_english(value.language):
                reason = "other languages"
            elif handler := self._handlers.get(predicate):
                reason = handler(iri, predicate, value, times)
            elif not self.wanted(predicate):
                reason = predicate
            if reason and not everything:
                report.left_out[reason] += times
                continue
            report.kept += times
            # Link texts are kept as counts. As triples, they would slow down each look-up of their page.
            if everything or predicate not in link_texts:
                start = f"<{iri}>" if iri else self._term(subject)
                self._add(f"{start} <{predicate}> {value if kind is ox.Literal else self._term(value)} .")

    def _term(self, term: Any) -> str:
        if type(term) is ox.NamedNode:
            return f"<{_respelled(term.value)}>"
        if type(term) is ox.BlankNode:
            # As an IRI, it stays one node across the chunks in which a file is written.
            return f"<{self._blank_nodes}{term.value}>"
        if type(term) is ox.Triple:
            return f"<<( {' '.join(map(self._term, term))} )>>"
        return str(term)

    def _page_of(self, subject: str) -> str | None:
        """Return the IRI for our facts on an entity: its DBpedia IRI, if its own IRI holds the title."""
        if not self._is_entity(subject):
            return None
        namespace = self._source.titles
        if namespace in (None, _RESOURCE) or not subject.startswith(namespace):
            return subject
        page = canonical_iri(_RESOURCE + subject.removeprefix(namespace))
        self._add_same_as(subject, page)
        return page

    def _add_same_as(self, a: str, b: str) -> None:
        self._add(f"<{a}> sana:sameAs <{b}> .")
        if self._source.titles != _RESOURCE:
            self._add_title(a)
            self._add_title(b)

    def _add_title(self, page: str) -> None:
        if (title := _title(page)) and not is_date(title):
            self._add(f"<{page}> rdfs:label {english(title)} .")
            self._add_short_name(page, title)

    def _add_short_name(self, page: str, name: str) -> None:
        if name.endswith(")") and (short := split_qualifier(name)[0]) != name and could_be_name(short):
            self._add(f"<{page}> sana:alias {english(short)} .")

    def _add_name(self, subject: str, predicate: str, text: str) -> None:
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
        self._add_short_name(page, name)
        return None

    def _alias(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if type(value) is ox.Literal:
            self._add_name(subject, "sana:alias", value.value)

    def _redirect_name(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if type(value) is ox.Literal:
            self._add_name(subject, "sana:otherLabel", self._unescape(value.value))

    def _link_text(self, subject: str, predicate: str, value: Any, times: int) -> None:
        if page := self._page(subject):
            self._links[page, normalise_name(value.value)] += times

    def _redirect(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if self._is_entity(subject) and not is_date(_title(value.value)):
            self._add_title(subject)

    def _ambiguous(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if page := self._page(subject):
            self._add(f"<{page}> <{self._own}ambiguous> true .")
            if type(value) is ox.NamedNode:
                self._add_name(_respelled(value.value), "sana:alias", split_qualifier(_title(page))[0])

    def _type(self, subject: str, predicate: str, value: Any, _: int) -> str | None:
        class_ = value.value
        if not self._keeps_type(class_):
            return "types that say nothing"
        is_class = type(value) is ox.NamedNode and not class_.startswith(_BUILT_IN_CLASSES)
        if is_class and (page := self._page(subject)):
            said = "ambiguous> true" if class_ in self._source.ambiguous_types else f"type> <{class_}>"
            self._add(f"<{page}> <{self._own}{said} .")
        return None

    def _subclass(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if predicate != _SUBCLASS and type(value) is ox.NamedNode:
            self._add(f"<{subject}> rdfs:subClassOf {value} .")

    def _gender(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if (gender := self._source.genders.get(value.value)) and (page := self._page(subject)):
            self._add(f"<{page}> <{self._own}gender> {terms.GENDERS[gender]} .")

    def _profession(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if type(value) is ox.NamedNode and (page := self._page(subject)):
            self._add(f"<{page}> <{self._own}profession> {self._term(value)} .")

    def _identity(self, subject: str, predicate: str, value: Any, _: int) -> str | None:
        a, b = article_iri(subject), article_iri(value.value)
        if type(value) is not ox.NamedNode and not titles.page_in_address(value.value):
            return predicate
        if not (is_entity(a) and is_entity(b)):
            return "identities outside the known sources"
        self._page(a)
        self._add_same_as(a, b)
        return None

    def _title(self, subject: str, predicate: str, value: Any, _: int) -> None:
        if self._is_entity(subject) and (title := self._unescape(value.value).strip()):
            self._add_same_as(subject, dbpedia_iri(title))


def _respelled(iri: str) -> str:
    return canonical_iri(iri) if "%" in iri or "?" in iri or "#" in iri else iri


def _title(page: str) -> str:
    if not page.startswith(_RESOURCE):
        return ""
    if page.isascii() and "%" not in page:
        return page.removeprefix(_RESOURCE).replace("_", " ")
    return normalise_name((title_of(page) or "").encode(errors="replace").decode())
