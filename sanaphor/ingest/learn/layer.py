"""Build the "learned layer" of a KB, which is the quads learned from dumps, or remove it from a store."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store
from rdflib import RDFS

from sanaphor.ingest import terms
from sanaphor.ingest.learn.examples import Example, Examples
from sanaphor.ingest.learn.guesser import Guesser
from sanaphor.ingest.learn.page_evidence import EntityType
from sanaphor.ingest.learn.tally import Tally
from sanaphor.ingest.names import is_date
from sanaphor.ingest.progress import Progress
from sanaphor.ingest.taxonomy import CONCEPT, PERSON, Taxonomy
from sanaphor.knowledge.kb.manifests import OWN
from sanaphor.store.loaded import loaded_files
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.dump import read_dump
from sanaphor.wikipedia.titles import dbpedia_iri, title_of
from sanaphor.wikipedia.wikitext import parse_article

NAME_NODES = "urn:sanaphor:name:wikipedia:"

Skip = Callable[[Article], bool]

_TRUE = Literal(True)
_PROPERTIES = (
    Quad(terms.TYPE, NamedNode(RDFS.subPropertyOf), NamedNode(SANA.type)),
    Quad(terms.GENDER, NamedNode(RDFS.subPropertyOf), NamedNode(SANA.gender)),
)
# These bound the memory, whatever the size of the dumps.
_TRAINING_ENTITIES = 100_000
_ENTITIES_AT_ONCE = 20_000


@contextmanager
def learned_layer(
    dumps: Sequence[Path], taxonomy: Taxonomy, skip: Skip | None, progress: Progress, min_links: int
) -> Iterator[Iterator[Quad]]:
    """Read all the dumps and train the classifiers, and only then give the learned quads."""
    for dump in dumps:  # Refuse a bad last file now, and not after hours spent on the first.
        next(read_dump(dump), None)
    with (
        TemporaryDirectory(prefix="sanaphor-") as folder,
        closing(Tally(Path(folder, "db"), taxonomy)) as tally,
    ):
        _read(dumps, tally, skip, progress)
        progress("Counting links", 0, 1)
        tally.finish(min_links)
        if not tally.count_kept():
            raise ValueError(f"nothing to learn from {', '.join(map(str, dumps))}; give a dump of articles")
        progress("Learning types", 0, 1)
        guesser = Guesser(Examples(tally.training_profiles(_TRAINING_ENTITIES), taxonomy), taxonomy)
        yield chain(_PROPERTIES, _entities(tally, guesser, taxonomy, progress), _name_quads(tally))


def _read(dumps: Sequence[Path], tally: Tally, skip: Skip | None, progress: Progress) -> None:
    sizes = [dump.stat().st_size for dump in dumps]

    def report(earlier: int, position: int) -> None:
        progress("Reading pages", earlier + position, sum(sizes))

    for i, dump in enumerate(dumps):
        for page in read_dump(dump, partial(report, sum(sizes[:i]))):
            if page.redirect:
                tally.add_redirect(page.title, page.redirect)
                continue
            article = parse_article(page.title, page.wikitext)
            if not (skip and skip(article)):
                tally.add_article(article)


def _entities(tally: Tally, guesser: Guesser, taxonomy: Taxonomy, progress: Progress) -> Iterator[Quad]:
    profiles, total = tally.profiles(), tally.count_kept()
    for done in range(0, total, _ENTITIES_AT_ONCE):
        examples = Examples(islice(profiles, _ENTITIES_AT_ONCE), taxonomy)
        for example, evidence in zip(examples.rows, guesser.guess(examples), strict=True):
            if not example.is_common_noun:
                tally.add_short_names(example.title, example.links, is_person=evidence.coarse == PERSON)
            yield from _entity_quads(example, evidence, taxonomy)
        progress("Writing entities", done + len(examples.rows), total)


def _entity_quads(example: Example, evidence: EntityType, taxonomy: Taxonomy) -> Iterator[Quad]:
    entity = _entity(example.title)
    # With no label, a date can be a hyperlink's target, but no number in a text is ever linked to it.
    if not is_date(example.title):
        yield Quad(entity, terms.LABEL, terms.english(example.title))
    yield Quad(entity, terms.LINK_COUNT, Literal(example.links))
    for class_ in evidence.classes or filter(None, [evidence.coarse]):
        yield Quad(entity, terms.TYPE, NamedNode(class_))
    if evidence.gender:
        yield Quad(entity, terms.GENDER, terms.GENDERS[evidence.gender])
    # "President" is mostly written with a capital, but is still no name.
    if example.is_common_noun or (evidence.coarse == CONCEPT and taxonomy.usual_sense(example.title.lower())):
        yield Quad(entity, terms.COMMON_NOUN, _TRUE)


def _name_quads(tally: Tally) -> Iterator[Quad]:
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
            continue  # the label already gives this name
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
    for predicate in (terms.TYPE, terms.GENDER, terms.COMMON_NOUN, terms.ALIAS, terms.ADDED_LABEL):
        for quad in quads(predicate):
            store.remove(quad)
    # A dump's label of a page is the very triple that was learned, so once a dump is loaded all labels stay.
    has_dumps = any(file.sources != (OWN,) for file in loaded_files(store))
    # Each learned label's subject has one of these. It goes last, so that a run cut short can be repeated.
    marks = terms.LINK_COUNT, terms.CANONICAL, terms.AMBIGUOUS, terms.ADDED_TYPE, terms.VITAL
    for predicate in (*marks, *terms.KEPT_AS.values()):
        for quad in quads(predicate):
            title = isinstance(quad.subject, NamedNode) and title_of(quad.subject.value)
            if title and not has_dumps:
                store.remove(Quad(quad.subject, terms.LABEL, terms.english(title)))
            store.remove(quad)
    store.remove(terms.LEARNED_IS_KEPT)


def _entity(title: str) -> NamedNode:
    return NamedNode(dbpedia_iri(title))
