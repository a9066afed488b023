"""Scores the identities of a collection against its gold, by B³."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import pyoxigraph as ox

from sanaphor import Sanaphor
from sanaphor.corpus.directory import Directory
from sanaphor.corrected import without_link
from sanaphor.document import Cluster, Document, Span
from sanaphor.store.store import Store
from training.identities.gold import Collection


class Score(NamedTuple):
    precision: float
    recall: float

    def __str__(self) -> str:
        f1 = 2 * self.precision * self.recall / (self.precision + self.recall)
        return f"{100 * f1:.1f} (precision {100 * self.precision:.1f}, recall {100 * self.recall:.1f})"


def b_cubed(pairs: Iterable[tuple[Hashable, Hashable]]) -> Score:
    """Return B³, given each item's cluster in the key and in the response."""
    both = Counter(pairs)
    keys, responses = Counter[Hashable](), Counter[Hashable]()
    for (key, response), count in both.items():
        keys[key] += count
        responses[response] += count
    precision = sum(count**2 / responses[response] for (_, response), count in both.items())
    recall = sum(count**2 / keys[key] for (key, _), count in both.items())
    return Score(precision / both.total(), recall / both.total())


def annotated(collections: Iterable[Collection]) -> list[Collection]:
    with Sanaphor() as nlp:
        return [each._replace(documents=list(map(nlp.annotate, each.documents))) for each in collections]


def without_links(collection: Collection) -> Collection:
    """Return the collection as it would be if the KB knew none of its names."""

    def unlinked(cluster: Cluster) -> Cluster:
        mentions = (replace(without_link(mention), types=mention.types[-1:]) for mention in cluster.mentions)
        return replace(cluster, mentions=tuple(mentions), entity=None)

    documents = [replace(d, clusters=tuple(map(unlinked, d.clusters))) for d in collection.documents]
    return collection._replace(documents=documents)


def stored(documents: Iterable[Document]) -> Directory:
    """Store the documents in memory, one after another."""
    directory = Directory(Store(ox.Store(), writable=True))
    for document in documents:
        directory.store.add(document)
    return directory


def cluster_at(document: Document, span: Span) -> Cluster | None:
    """Return the cluster of the name that covers most of the span, or else of a mention that ends with it."""
    fits = [
        (
            min(m.name[1], span[1]) - max(m.name[0], span[0]) if m.name else 0.5 * (m.end == span[1]),
            -len(m.text),
            n,
        )
        for n, cluster in enumerate(document.clusters)
        for m in cluster.mentions
    ]
    overlap, _, number = max(fits, default=(0, 0, 0))
    return document.clusters[number] if overlap > 0 else None


def responses(collection: Collection, directory: Directory | None) -> Mapping[tuple[str, Span], Hashable]:
    """Return the identity of each gold name. With no directory it is the baseline: its link, or its label."""
    documents = {str(document.iri): document for document in collection.documents}
    identities = {iri: directory.in_document(iri) for iri in documents} if directory else {}
    found: dict[tuple[str, Span], Hashable] = {}
    for iri, span in collection.gold:
        if not (cluster := cluster_at(documents[iri], span)):
            found[iri, span] = iri, span
        elif directory:
            found[iri, span] = identities[iri].get(first := cluster.mentions[0].span, (iri, first))
        else:
            found[iri, span] = cluster.entity or cluster.label
    return found


def score(collections: list[Collection], directories: list[Directory | None]) -> Score:
    """Pool the names of all the collections. Nothing is compared across two of them."""
    return b_cubed(
        ((number, collection.gold[name]), (number, identity))
        for number, (collection, directory) in enumerate(zip(collections, directories, strict=True))
        for name, identity in responses(collection, directory).items()
    )
