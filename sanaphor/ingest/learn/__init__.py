"""Learn names, link counts, redirects, types and genders from Wikipedia dumps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pyoxigraph import Quad, Store

from sanaphor.ingest.learn.examples import Examples
from sanaphor.ingest.learn.guesser import Guesser
from sanaphor.ingest.learn.layer import entity_quads, name_quads, property_quads, remove_layer
from sanaphor.ingest.learn.tally import Tally
from sanaphor.ingest.progress import Progress, silent
from sanaphor.ingest.taxonomy import PERSON, Taxonomy, class_quads, stored_class_quads
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.dump import read_dump
from sanaphor.wikipedia.wikitext import parse_article

Skip = Callable[[Article], bool]

# These bound the memory, whatever the size of the dumps.
_TRAINING_ENTITIES = 100_000
_ENTITIES_AT_ONCE = 20_000
_QUADS_AT_ONCE = 500_000


def learn(
    dumps: Sequence[Path],
    *,
    wordnet: Path | None,
    skip: Skip | None = None,
    progress: Progress | None = None,
    min_links: int = 0,
) -> Iterator[Quad]:
    """Yield a whole KB: the classes, with WordNet's if its folder is given, and the learned layer.

    Articles that `skip` accepts teach nothing, and entities with fewer than `min_links` links are left out.
    The same input gives the same quads in the same order. Before the first one, raises OSError for a file
    that cannot be opened, and ValueError for one that is no dump or is cut short.
    """
    _check(dumps)
    classes = class_quads(wordnet)
    with _learned_layer(dumps, Taxonomy(classes), skip, progress or silent, min_links) as layer:
        yield from chain(classes, layer)


def learn_into(
    store: Store,
    dumps: Sequence[Path],
    *,
    wordnet: Path | None = None,
    skip: Skip | None = None,
    progress: Progress | None = None,
    min_links: int = 0,
) -> int:
    """Replace the store's learned layer with that of the dumps, and return the number of its triples.

    The store's own classes serve, WordNet's among them if it began as the starter KB. One that has none
    gets ours. Raises as `learn` does, and then leaves the store as it was.
    """
    _check(dumps)
    taxonomy = Taxonomy(stored_class_quads(store))
    classes = class_quads(wordnet) if wordnet or not taxonomy.middle_classes else []
    if classes:
        taxonomy = Taxonomy(chain(stored_class_quads(store), classes))

    written = 0
    with _learned_layer(dumps, taxonomy, skip, progress or silent, min_links) as layer:
        remove_layer(store)
        store.bulk_extend(classes)
        while quads := list(islice(layer, _QUADS_AT_ONCE)):
            store.bulk_extend(quads)
            written += len(quads)
    store.optimize()
    return written


def _check(dumps: Sequence[Path]) -> None:
    """Refuse a bad last file now, and not after hours spent on the first."""
    for dump in dumps:
        next(read_dump(dump), None)


@contextmanager
def _learned_layer(
    dumps: Sequence[Path], taxonomy: Taxonomy, skip: Skip | None, progress: Progress, min_links: int
) -> Iterator[Iterator[Quad]]:
    """Read all the input and train, and only then give the quads."""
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
        guesser = Guesser(Examples(tally.most_telling(_TRAINING_ENTITIES), taxonomy), taxonomy)
        yield chain(property_quads(), _entities(tally, guesser, taxonomy, progress), name_quads(tally))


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
            yield from entity_quads(example, evidence, taxonomy)
        progress("Writing entities", done + len(examples.rows), total)
