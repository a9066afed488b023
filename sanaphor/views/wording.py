"""The words in which all views show a span, a cluster and a candidate."""

from collections.abc import Sequence

from sanaphor.document import Candidate, Cluster, Document, Span

_LONGEST_QUOTE = 60


def quoted_span(document: Document, span: Span) -> str:
    return f"{quoted_words(document, span)} ({span[0]}:{span[1]})"


def quoted_words(document: Document, span: Span) -> str:
    begin, end = span
    words = document.text[begin : min(end, begin + _LONGEST_QUOTE)] + "…" * (end - begin > _LONGEST_QUOTE)
    return f"“{words}”"


def label_of(cluster: Cluster) -> str:
    return cluster.label or cluster.mentions[0].text


def listed(names: Sequence[str]) -> str:
    """Return "Anna, Bo and Tom"."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def notes_on(candidate: Candidate) -> list[str]:
    notes = (
        "" if candidate.probability is None else f"probability {candidate.probability:.2f}",
        f"linked {candidate.count:,} time{'s' * (candidate.count != 1)}" if candidate.count else "",
        "exact label" if candidate.exact else "",
    )
    return list(filter(None, notes))
