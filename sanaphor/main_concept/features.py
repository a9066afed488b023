"""Run the feature families, each a SPARQL file, on a working graph of the candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from sanaphor.document import Document, Kind, MainConcept, Mention, Span, text_order
from sanaphor.english import personal_pronoun
from sanaphor.main_concept.strings import content_words, head_index, profile_words
from sanaphor.main_concept.triples import Triples
from sanaphor.reasoning.graph import WorkingGraph
from sanaphor.reasoning.rules import terms_in
from sanaphor.resources import QUERIES
from sanaphor.vocabulary import SANA

Features = dict[str, float]
"""The value of each feature, by its name: "title: head equal" is of the family `title`."""


@dataclass(frozen=True, slots=True)
class Method:
    """A way to find the main concept's mentions: the published one, or ours."""

    name: str
    """Also names the file of its weights."""
    weights_for_given_clusters: str
    """Given clusters come with other errors and no antecedent scores, so they may have their own weights."""
    left_out: tuple[str, ...] = ()
    """The feature families that it does not use."""
    has_our_additions: bool = False
    """Whether it shortlists the candidates, uses the `added` features, and accepts the defining subject."""


PAPER_METHOD = Method("paper", "paper")
# These two families have hundreds of rare features, which thirty articles cannot teach.
DEFAULT_METHOD = Method("default", "given", left_out=("tag", "position"), has_our_additions=True)

_DEFINITE = ("the ", "this ")
_MOST_DEFINITE_WORDS = 4


def shortlist(document: Document, concept: MainConcept, mentions: Sequence[Mention]) -> list[Mention]:
    """Return the mentions that are worth classifying. The rest have nothing in common with the profile."""
    words = profile_words(document.title, concept)

    def is_similar(m: Mention) -> bool:
        name = document.text[slice(*m.name)] if m.name else document.word(head_index(document, m))
        return m.own_link == concept.entity or not words.isdisjoint(content_words(name))

    def is_definite(mention: Mention) -> bool:
        is_short = mention.kind is Kind.DESCRIPTION and mention.text.count(" ") < _MOST_DEFINITE_WORDS
        return is_short and mention.text[:5].lower().startswith(_DEFINITE)

    similar = (c for c in document.clusters if len(c.mentions) > 1 and any(map(is_similar, c.mentions)))
    spans = {concept.first_mention, *(mention.span for cluster in similar for mention in cluster.mentions)}
    return [m for m in mentions if personal_pronoun(m) or m.span in spans or is_similar(m) or is_definite(m)]


def features(
    document: Document, concept: MainConcept, candidates: Sequence[Mention], method: Method
) -> list[Features]:
    """Return the features of each candidate. Names and clustered mentions are in the graph as context."""
    by_span = {mention.span: mention for mention in candidates}
    context = {m.span: m for c in document.clusters for m in c.mentions if m.name or len(c.mentions) > 1}
    mentions = sorted((context | by_span).values(), key=text_order)
    triples = Triples(document, concept, mentions, by_span)
    terms = frozenset[str]().union(*map(terms_in, _files(method).values()))
    graph = WorkingGraph(document, mentions, terms, functions={SANA.wuPalmer: triples.similarity})
    graph.load(triples.published())
    if method.has_our_additions:
        graph.load(triples.added())
    found: dict[Span, Features] = {mention.span: {} for mention in mentions}
    for path, sparql in _files(method).items():
        if path.suffix == ".ru":
            graph.update(sparql)
            continue
        for index, feature, value in graph.features(sparql):
            found[mentions[index].span][f"{path.stem}: {feature}"] = round(value, 4)
    return [found[mention.span] for mention in candidates]


@cache
def _files(method: Method) -> dict[Path, str]:
    """Read the method's SPARQL files. In each folder the updates come first, since the queries need them."""
    folders = ("others", "pronouns", "added") if method.has_our_additions else ("others", "pronouns")
    paths = (sorted(QUERIES.glob(f"main_concept/{f}/*.{suffix}")) for f in folders for suffix in ("ru", "rq"))
    return {path: path.read_text("utf-8") for path in chain(*paths) if path.stem not in method.left_out}
