"""Turn the named entities and coreference chains of spaCy or Stanza into given mentions."""

from collections.abc import Iterable, Mapping

from sanaphor.document import Document, Mention, Span

_CATEGORY_OF_LABEL = {
    "PERSON": "person",
    "PER": "person",
    "ORG": "organization",
    "LOC": "place",
    "GPE": "place",
    "FAC": "place",
    "EVENT": "event",
    "PRODUCT": "object",
}
"""These are entity labels of OntoNotes and CoNLL-2003. For any other, the model chooses the category."""

_NOT_NAMES = frozenset("CARDINAL DATE MONEY NORP ORDINAL PERCENT QUANTITY TIME".split())


def with_mentions(
    document: Document, labels: Mapping[Span, str], chains: Iterable[Iterable[Span]] = ()
) -> Document:
    """Give the document the chains as its clusters or, with no chain, the named entities as mentions.

    Entities are not added to chains, since they would repeat mentions: "Mubarak" in "President Mubarak".
    A span in two chains stays in the first.
    """
    cluster_of: dict[Span, str | None] = {}
    for number, chain in enumerate(chains):
        for span in chain:
            cluster_of.setdefault(span, str(number))
    if not cluster_of:
        cluster_of = {span: None for span, label in labels.items() if label not in _NOT_NAMES}
    groups: dict[object, list[Mention]] = {}
    for span, cluster in cluster_of.items():
        text, category = document.text[slice(*span)], _CATEGORY_OF_LABEL.get(labels.get(span, ""), "")
        mention = Mention(*span, text, given=True, given_cluster=cluster, category=category)
        groups.setdefault(cluster or span, []).append(mention)
    return document.grouped(groups.values())
