"""The words in which all views show a span, a cluster and a candidate."""

from sanaphor.document import Candidate, Cluster, Document, Span

_LONGEST_QUOTE = 60


def quoted_span(document: Document, span: Span) -> str:
    begin, end = span
    words = document.text[begin : min(end, begin + _LONGEST_QUOTE)] + "…" * (end - begin > _LONGEST_QUOTE)
    return f"“{words}” ({begin}:{end})"


def label_of(cluster: Cluster) -> str:
    return cluster.label or cluster.mentions[0].text


def notes_on(candidate: Candidate) -> list[str]:
    notes = (
        "" if candidate.probability is None else f"probability {candidate.probability:.2f}",
        f"linked {candidate.count:,} time{'s' * (candidate.count != 1)}" if candidate.count else "",
        "exact label" if candidate.exact else "",
    )
    return list(filter(None, notes))
