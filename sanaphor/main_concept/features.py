"""Run the feature families, each a SPARQL file, on a working graph of the candidates."""

from collections.abc import Iterator, Sequence
from functools import cache

from sanaphor.document import Document, Kind, MainConcept, Mention, text_order
from sanaphor.main_concept.strings import content_words, fields, parts
from sanaphor.main_concept.triples import Triples, personal_pronoun
from sanaphor.reasoning.graph import WorkingGraph
from sanaphor.resources import QUERIES
from sanaphor.vocabulary import SANA

Features = dict[str, float]
"""By name. A name starts with its family's and a colon."""

_FOLDERS = {"paper": ("others", "pronouns"), "default": ("others", "pronouns", "added")}
_LEFT_OUT = {"paper": (), "default": ("tag", "position")}
"""Hundreds of rare features, which thirty articles cannot teach."""
_DEFINITE = ("the ", "this ")
_MOST_DEFINITE_WORDS = 4


def shortlist(document: Document, concept: MainConcept, mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions that our classifier weighs. The rest have nothing in common with the profile."""
    words = frozenset[str]().union(*(content_words(text) for _, text in fields(document.title, concept)))

    def is_alike(mention: Mention) -> bool:
        name = document.text[slice(*mention.name)] if mention.name else parts(document, mention)[1]
        return mention.own_link == concept.entity or not words.isdisjoint(content_words(name))

    def is_definite(mention: Mention) -> bool:
        is_short = mention.kind is Kind.DESCRIPTION and mention.text.count(" ") < _MOST_DEFINITE_WORDS
        return is_short and mention.text[:5].lower().startswith(_DEFINITE)

    in_company = {
        mention.span
        for cluster in document.clusters
        if len(cluster.mentions) > 1 and any(map(is_alike, cluster.mentions))
        for mention in cluster.mentions
    }
    return [
        m
        for m in mentions
        if personal_pronoun(m)
        or m.span in in_company
        or m.span == concept.first_mention
        or is_alike(m)
        or is_definite(m)
    ]


def features(
    document: Document, concept: MainConcept, candidates: Sequence[Mention], method: str
) -> list[Features]:
    """The features of each candidate: the thesis's for "paper", and ours too for "default"."""
    asked = {mention.span: mention for mention in candidates}
    context = {
        mention.span: mention
        for cluster in document.clusters
        for mention in cluster.mentions
        if mention.name or len(cluster.mentions) > 1
    }
    mentions = sorted((context | asked).values(), key=text_order)
    triples = Triples(document, concept, mentions, asked)
    graph = WorkingGraph(document, mentions, terms=(), functions={SANA.wuPalmer: triples.similarity})
    graph.load(triples.published())
    if method == "default":
        graph.load(triples.added())
    found: list[Features] = [{} for _ in mentions]
    for name, is_update, sparql in _files(method):
        if is_update:
            graph.update(sparql)
            continue
        for index, feature, value in graph.features(sparql):
            found[index][f"{name}: {feature}"] = round(value, 4)
    of_span = {mention.span: row for mention, row in zip(mentions, found, strict=True)}
    return [of_span[mention.span] for mention in candidates]


@cache
def _files(method: str) -> tuple[tuple[str, bool, str], ...]:
    return tuple(
        file for folder in _FOLDERS[method] for file in _files_in(folder) if file[0] not in _LEFT_OUT[method]
    )


def _files_in(folder: str) -> Iterator[tuple[str, bool, str]]:
    """The updates come first: they state once what several families need."""
    for suffix in (".ru", ".rq"):
        for path in sorted((QUERIES / "main_concept" / folder).glob(f"*{suffix}")):
            yield path.stem, suffix == ".ru", path.read_text(encoding="utf-8")
