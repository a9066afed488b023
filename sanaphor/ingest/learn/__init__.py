"""Learn names, link counts, redirects, types and genders from Wikipedia dumps."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from pyoxigraph import DefaultGraph, Quad, Store

from sanaphor.ingest import terms
from sanaphor.ingest.learn.adding import additions
from sanaphor.ingest.learn.layer import Skip, learned_layer, remove_layer
from sanaphor.ingest.progress import Progress, silent
from sanaphor.ingest.taxonomy import Taxonomy, class_quads, stored_class_quads
from sanaphor.store.version import fingerprint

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

    >>> import tempfile
    >>> page = "<page><title>Ada</title><ns>0</ns><id>1</id><revision><id>1</id><text>She met [[Bo]]."
    >>> with tempfile.NamedTemporaryFile("w") as dump:
    ...     print(f"<mediawiki><siteinfo/>{page}</text></revision></page></mediawiki>", file=dump, flush=True)
    ...     [q.object.value for q in learn([Path(dump.name)], wordnet=None) if "/Bo>" in str(q.subject)]
    ['Bo', '1']
    """
    classes = class_quads(wordnet)
    with learned_layer(dumps, Taxonomy(classes), skip, progress or silent, min_links) as layer:
        yield from chain(classes, layer)


def learn_into(
    store: Store,
    dumps: Sequence[Path],
    *,
    wordnet: Path | None = None,
    skip: Skip | None = None,
    progress: Progress | None = None,
    min_links: int = 0,
    replace: bool = False,
) -> int:
    """Add what the dumps teach to the store, and return the number of triples written.

    An entity that the store knows keeps its types, gender and redirect. With `replace`, all that it had
    learned before is removed first, the starter KB's entities too.

    The store's own classes serve, WordNet's among them if it began as the starter KB. One that has none
    gets ours. Raises as `learn` does, and then leaves the store as it was.
    """
    taxonomy = Taxonomy(stored_class_quads(store))
    classes = class_quads(wordnet) if wordnet or not taxonomy.middle_classes else []
    if classes:
        taxonomy = Taxonomy(chain(stored_class_quads(store), classes))

    written = 0
    with learned_layer(dumps, taxonomy, skip, progress or silent, min_links) as layer:
        if replace:
            remove_layer(store)
        elif any(store.quads_for_pattern(None, terms.LABEL, None, DefaultGraph())):
            layer = additions(store, layer, fingerprint(dumps))
        store.bulk_extend(classes)
        while quads := list(islice(layer, _QUADS_AT_ONCE)):
            store.bulk_extend(quads)
            written += len(quads)
    store.optimize()
    return written
