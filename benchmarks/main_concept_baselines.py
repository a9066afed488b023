"""The thesis's baselines B1 to B4 (section 4.2): each picks the main concept among a resolver's clusters."""

from collections.abc import Callable

from sanaphor.document import Cluster, Document, Span
from sanaphor.english import PRONOUNS, bare
from sanaphor.main_concept.strings import content_words
from sanaphor.wikipedia.titles import split_qualifier


def _by_size(document: Document) -> list[Cluster]:
    return sorted(document.clusters, key=lambda cluster: -len(cluster.mentions))


def _with_title(document: Document) -> list[Cluster]:
    title = split_qualifier(document.id)[0]
    return [c for c in _by_size(document) if any(bare(m.text) == title for m in c.mentions)]


def _with_part_of_title(document: Document) -> list[Cluster]:
    title = content_words(document.id)
    return [
        cluster
        for cluster in document.clusters
        if any(frozenset() < content_words(mention.text) <= title for mention in cluster.mentions)
    ]


BASELINES: dict[str, Callable[[Document], list[Cluster]]] = {
    "B1": lambda document: _by_size(document)[:1],
    "B2": lambda document: _with_title(document)[:1],
    "B3": _with_title,
    "B4": _with_part_of_title,
}


def baseline(name: str, document: Document) -> dict[Span, str]:
    """The mentions of the chosen clusters, and every other use of a pronoun that is among them."""
    found = {
        mention.span: mention.text for cluster in BASELINES[name](document) for mention in cluster.mentions
    }
    pronouns = {text.lower() for text in found.values()} & PRONOUNS.keys()
    words = zip(document.tokens, document.words, strict=True)
    return found | {(token.begin, token.end): word for token, word in words if word.lower() in pronouns}
