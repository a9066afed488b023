"""The panel that explains a mention: a plain sentence, a few facts, and the evidence on request."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Mention, Quotation
from sanaphor.views.explanation import Explanation, Point
from sanaphor.views.html.markup import text
from sanaphor.views.wording import label_of
from sanaphor.views.words import classes_in_words, entity_in_words

_MOST_QUOTATIONS = 2
_KEY = (
    '<p class="key">(12:15) is a place in the text, counted in characters. A number from 0 to 1 is a '
    "probability. A weight such as +1.6 speaks for a candidate, and one such as -0.8 against it.</p>"
)


def explanation_html(explanation: Explanation, facts: str = "") -> str:
    """Return the opening sentence, then `facts`, then the evidence folded away."""
    sections = "".join(
        f"<h4>{text(heading)}</h4><ul>{''.join(map(_point, points))}</ul>"
        for heading, points in explanation.sections.items()
    )
    return (
        f"<h3>{text(explanation.summary)}</h3>{facts}"
        f'<details class="evidence"><summary>The evidence</summary>{sections}{_KEY}</details>'
    )


class FactSheet:
    """Lists what one document says of the person or thing that a mention refers to."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._cluster_of = {m.span: cluster for cluster in document.clusters for m in cluster.mentions}
        self._roles = {id(cluster): cluster.roles for cluster in document.clusters}
        self._said: Mapping[int, list[Quotation]] = defaultdict(list)
        for quotation in document.quotations:
            self._said[id(quotation.speaker)].append(quotation)

    def html(self, mention: Mention) -> str:
        facts = self._facts(mention, self._cluster_of[mention.span])
        rows = "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in facts if value)
        return f'<dl class="facts">{rows}</dl>'

    def _facts(self, mention: Mention, cluster: Cluster) -> Iterator[tuple[str, str]]:
        yield "Role", text(", ".join(self._roles[id(cluster)][:5]))
        yield "Type", text(", ".join(classes_in_words(mention.types)) or mention.category)
        members = (self._cluster_of[span] for span in cluster.members if span in self._cluster_of)
        yield "Stands for", text(" and ".join(map(label_of, members)))
        if mention.cluster_confidence is not None:
            yield "Same as", text(label_of(cluster), 80) + _sureness(mention.cluster_confidence)
        if mention.entity:
            yield "Linked to", self._link(mention.entity) + _sureness(mention.confidence)
        yield "Page", str(mention.page or "")
        said = self._said[id(cluster)]
        quoted = "".join(f"<blockquote>{text(q.text, 70)}</blockquote>" for q in said[:_MOST_QUOTATIONS])
        more = len(said) - _MOST_QUOTATIONS
        yield "Says", quoted + f"<small>and {more:,} more</small>" * (more > 0)

    def _link(self, iri: URIRef) -> str:
        """Only a web address becomes a link, since an input may give any scheme."""
        name = text(entity_in_words(self._document, iri))
        is_web = str(iri).startswith(("http://", "https://"))
        return f'<a href="{escape(iri)}" rel="noreferrer" target="_blank">{name}</a>' if is_web else name


def _sureness(probability: float | None) -> str:
    return "" if probability is None else f" <small>{probability:.0%} sure</small>"


def _point(point: Point) -> str:
    details = "".join(f"<li>{text(detail)}</li>" for detail in point.details)
    return f"<li>{text(point.text)}{details and f'<ul>{details}</ul>'}</li>"
