"""The learned layer as quads, and its removal from a store."""

from collections.abc import Iterator
from itertools import count

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store
from rdflib import RDFS

from sanaphor.document import Gender
from sanaphor.ingest import terms
from sanaphor.ingest.learn.examples import Example
from sanaphor.ingest.learn.page_evidence import Evidence
from sanaphor.ingest.learn.tally import Tally
from sanaphor.ingest.names import is_date
from sanaphor.ingest.taxonomy import CONCEPT, Taxonomy
from sanaphor.knowledge.kb.manifests import OWN
from sanaphor.store.loaded import loaded_files
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.titles import dbpedia_iri, title_of

NAME_NODES = "urn:sanaphor:name:wikipedia:"

_GENDERS = {Gender.MALE: NamedNode(SANA.Male), Gender.FEMALE: NamedNode(SANA.Female)}
_TRUE = Literal(True)


def property_quads() -> Iterator[Quad]:
    yield Quad(terms.TYPE, NamedNode(RDFS.subPropertyOf), NamedNode(SANA.type))
    yield Quad(terms.GENDER, NamedNode(RDFS.subPropertyOf), NamedNode(SANA.gender))


def entity_quads(example: Example, evidence: Evidence, taxonomy: Taxonomy) -> Iterator[Quad]:
    entity = _entity(example.title)
    # With no label, a date can be a hyperlink's target, but no number in a text is ever linked to it.
    if not is_date(example.title):
        yield Quad(entity, terms.LABEL, terms.english(example.title))
    yield Quad(entity, terms.LINK_COUNT, Literal(example.links))
    for class_ in evidence.classes or filter(None, [evidence.coarse]):
        yield Quad(entity, terms.TYPE, NamedNode(class_))
    if evidence.gender:
        yield Quad(entity, terms.GENDER, _GENDERS[evidence.gender])
    # "President" is mostly written with a capital, and is no name for all that.
    if example.is_common_noun or (evidence.coarse == CONCEPT and taxonomy.usual_sense(example.title.lower())):
        yield Quad(entity, terms.COMMON_NOUN, _TRUE)


def name_quads(tally: Tally) -> Iterator[Quad]:
    """Yield the redirects, the disambiguation pages, the short names and the link texts."""
    for title, target in tally.redirects():
        if not is_date(title) and not is_date(target):
            yield Quad(_entity(title), terms.LABEL, terms.english(title))
            yield Quad(_entity(title), terms.CANONICAL, _entity(target))
    for title in tally.ambiguous_titles():
        yield Quad(_entity(title), terms.LABEL, terms.english(title))
        yield Quad(_entity(title), terms.AMBIGUOUS, _TRUE)
    for title, name in tally.short_names():
        yield Quad(_entity(title), terms.ALIAS, terms.english(name))

    ids = count()
    for name, counts in tally.names():
        if len(counts) == 1 and tally.is_title_of(name, *counts):
            continue  # the label says as much
        for title, links in counts.items():
            node = NamedNode(f"{NAME_NODES}{next(ids)}")
            yield Quad(node, terms.NAME, terms.english(name))
            yield Quad(node, terms.REFERS_TO, _entity(title))
            yield Quad(node, terms.COUNT, Literal(links))


def remove_layer(store: Store) -> None:
    """Remove an earlier learned layer from the default graph. Classes and named graphs stay."""

    def quads(predicate: NamedNode) -> Iterator[Quad]:
        return store.quads_for_pattern(None, predicate, None, DefaultGraph())

    for predicate in (terms.NAME, terms.REFERS_TO, terms.COUNT):
        for quad in quads(predicate):
            if isinstance(quad.subject, NamedNode) and quad.subject.value.startswith(NAME_NODES):
                store.remove(quad)
    for predicate in (terms.TYPE, terms.GENDER, terms.COMMON_NOUN, terms.ALIAS):
        for quad in quads(predicate):
            store.remove(quad)
    # A dump's label of a page is the very triple that was learned, so once a dump is loaded all labels stay.
    has_dumps = any(file.sources != (OWN,) for file in loaded_files(store))
    # Each learned label's subject has one of these. It goes last, so that a run cut short can be repeated.
    for predicate in (terms.LINK_COUNT, terms.CANONICAL, terms.AMBIGUOUS, *terms.KEPT_AS.values()):
        for quad in quads(predicate):
            title = isinstance(quad.subject, NamedNode) and title_of(quad.subject.value)
            if title and not has_dumps:
                store.remove(Quad(quad.subject, terms.LABEL, terms.english(title)))
            store.remove(quad)
    store.remove(terms.LEARNED_IS_KEPT)


def _entity(title: str) -> NamedNode:
    return NamedNode(dbpedia_iri(title))
