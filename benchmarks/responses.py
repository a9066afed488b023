"""What goes into a resolver, and how its response is scored."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from benchmarks.intervals import with_interval
from sanaphor import Document
from sanaphor.evaluation.coreference import Tally, pooled, tally
from sanaphor.evaluation.documents import comparable


def bare_tokens(document: Document) -> Document:
    """Keep the words, sentences and speakers. Gold tags and trees must not reach the pipeline."""
    tokens = tuple(replace(token, pos="", tag="", head=None, relation="") for token in document.tokens)
    return replace(document, tokens=tokens, clusters=())


def without_singletons(document: Document) -> Document:
    return replace(document, clusters=tuple(c for c in document.clusters if len(c.mentions) > 1))


def tallies(key: Sequence[Document], responses: Iterable[Document]) -> list[Tally]:
    by_id = {response.id: without_singletons(response) for response in responses}
    return [tally(*comparable(document, by_id[document.id])) for document in key]


def conll(of: Sequence[Tally]) -> str:
    return with_interval(lambda sample: pooled(sample).conll, of, ".2f")


def gain(before: Sequence[Tally], after: Sequence[Tally]) -> str:
    """Return the gain in CoNLL F1 with its interval. Each resample takes the same documents on both sides."""

    def difference(pairs: Sequence[tuple[Tally, Tally]]) -> float:
        return pooled(pair[1] for pair in pairs).conll - pooled(pair[0] for pair in pairs).conll

    return with_interval(difference, list(zip(before, after, strict=True)), "+.2f")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
