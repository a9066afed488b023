"""Builds the mentions and clusters that an input file gives."""

from collections import defaultdict
from collections.abc import Iterable

from rdflib import URIRef

from sanaphor.document import Document, LinkSource, Mention, Span
from sanaphor.rdf.spans import Coverage


def given_mention(
    text: str, span: Span, cluster: str | None, category: str = "", link: URIRef | None = None
) -> Mention:
    return Mention(
        *span,
        text[span[0] : span[1]],
        entity=link,
        own_link=link,
        link_source=LinkSource.INPUT if link else None,
        given=True,
        given_cluster=cluster,
        category=category,
    )


def with_given_clusters(document: Document, mentions: Iterable[Mention]) -> Document:
    """Group the mentions as the file does. A span marked twice stays in its first cluster."""
    distinct: dict[Span, Mention] = {}
    coverage = Coverage(document.text)
    for mention in mentions:
        coverage.add(mention.span)
        distinct.setdefault(mention.span, mention)
    groups: dict[str | Span, list[Mention]] = defaultdict(list)
    for mention in distinct.values():
        groups[mention.span if mention.given_cluster is None else mention.given_cluster].append(mention)
    return document.grouped(groups.values())
