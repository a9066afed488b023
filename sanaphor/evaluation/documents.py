"""Coreference scores of whole documents."""

from collections.abc import Iterable
from itertools import zip_longest

from sanaphor.document import Document
from sanaphor.evaluation.coreference import Clusters, Scores, score
from sanaphor.word_index import WordIndex


def score_documents(key: Iterable[Document], response: Iterable[Document]) -> Scores:
    """Score the response's clusters against the key's. Nothing is dropped, singletons included.

    Documents are paired by id, or by IRI where they have none. Mentions are compared by token positions where
    both documents have tokens, and otherwise by offsets. Raises ValueError if the sides cannot be aligned.

    >>> document = nlp.annotate("Hosni Mubarak resigned. He left.")
    >>> sanaphor.score_documents([document], [document]).conll
    100.0
    """
    return score(comparable(*pair) for pair in _paired(list(key), list(response)))


def _paired(key: list[Document], response: list[Document]) -> list[tuple[Document, Document]]:
    if not key:
        raise ValueError("the key holds no document; check its path and format")
    if len(key) == len(response) == 1 and not (key[0].id and response[0].id):
        return [(key[0], response[0])]
    keys, responses = _by_name(key, "key"), _by_name(response, "response")
    for side, missing in (("response", keys.keys() - responses), ("key", responses.keys() - keys)):
        if missing:
            others = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
            raise ValueError(
                f"the {side} lacks the document {min(missing)!r}{others}; give both the same ids"
            )
    return [(document, responses[name]) for name, document in keys.items()]


def _by_name(documents: list[Document], side: str) -> dict[str, Document]:
    named: dict[str, Document] = {}
    for document in documents:
        if (name := name_of(document)) in named:
            raise ValueError(f"the {side} has two documents called {name!r}; give each its own id")
        named[name] = document
    return named


def name_of(document: Document) -> str:
    """Return the name by which a document of the key finds its partner in the response."""
    return document.id or str(document.iri or "")


def comparable(key: Document, response: Document) -> tuple[Clusters, Clusters]:
    """Return both sides' clusters as token ranges, or as character spans if either side has no tokens."""
    if key.tokens and response.tokens:
        _check_tokens(key, response)
        return _token_spans(key), _token_spans(response)
    if key.text != response.text:
        at = next(i for i, (a, b) in enumerate(zip_longest(key.text, response.text)) if a != b)
        raise ValueError(
            f"the two texts of {name_of(key)!r} differ from character {at}; annotate the key's file itself"
        )
    return _character_spans(key), _character_spans(response)


def _check_tokens(key: Document, response: Document) -> None:
    # Only the number counts, as for the reference scorer: tools spell brackets and quotes as they please.
    if len(key.tokens) != len(response.tokens):
        at, (a, b) = next(
            (i, w) for i, w in enumerate(zip_longest(key.words, response.words)) if w[0] != w[1]
        )
        raise ValueError(
            f"{name_of(key)!r} has {len(key.tokens)} tokens in the key and {len(response.tokens)} in the "
            f"response (token {at + 1}: {a!r} against {b!r}); annotate the key itself, with --recluster"
        )


def _character_spans(document: Document) -> Clusters:
    return [[mention.span for mention in cluster.mentions] for cluster in document.clusters]


def _token_spans(document: Document) -> Clusters:
    index = WordIndex.of_tokens(document.tokens)
    touched = ((index.touched(m.span) for m in cluster.mentions) for cluster in document.clusters)
    return [[(r.start, r.stop) for r in ranges] for ranges in touched]
