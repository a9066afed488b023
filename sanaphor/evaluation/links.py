"""Micro-averaged precision and recall of links, on exact spans."""

import re
from collections.abc import Callable, Iterable

from sanaphor.document import Document, Kind, Mention, Span
from sanaphor.english import PRONOUNS
from sanaphor.evaluation.coreference import Counts, Score

_ARTICLE = re.compile(r"(?:the|an?)\s+(?=\S)", re.IGNORECASE)


def score_links(pairs: Iterable[tuple[Document, Document]], canonical: Callable[[str], str] = str) -> Score:
    """Score each response against its key. `canonical` resolves redirects.

    A link's span is that of the name in its mention, a leading article aside. The key's mentions with no link
    are ignored. The response's pronouns and descriptions count only if the key links pronouns too.
    """
    pairs = list(pairs)
    all_kinds = any(
        m.entity and m.text.lower() in PRONOUNS and m.text.islower() for key, _ in pairs for m in key.mentions
    )
    counts = Counts()
    for key, response in pairs:
        counted = (m for m in response.mentions if all_kinds or m.kind in (Kind.NAME, None))
        gold = {(_span(key, m), canonical(m.entity)) for m in key.mentions if m.entity}
        found = {(_span(response, m), canonical(m.entity)) for m in counted if m.entity}
        counts += Counts(len(gold & found), len(gold), len(gold & found), len(found))
    return counts.score


def _span(document: Document, mention: Mention) -> Span:
    begin, end = mention.name or mention.span
    article = _ARTICLE.match(document.text, begin, end)
    return article.end() if article else begin, end
