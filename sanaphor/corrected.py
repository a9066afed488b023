"""The stages that make annotating obey a document's corrections."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rdflib import URIRef

from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Constraint, Document, Kind, LinkSource, Mention, Span
from sanaphor.english import PRONOUNS, bare
from sanaphor.names.person import may_be_same_person, parse_name
from sanaphor.word_index import WordIndex

_REASON = "a correction says so"
_UNLINKING = (CorrectionKind.NO_LINK, CorrectionKind.IS, CorrectionKind.IS_NOT)


def with_corrections(document: Document) -> Document:
    """Drop, add, pin and constrain the mentions as the corrections say. It runs before clustering."""
    if not document.corrections:
        return document
    pins, marked = pinned_links(document), _all_marked_spans(document)

    def corrected(mention: Mention) -> Mention:
        if mention.span in pins:
            mention = pinned(mention, pins[mention.span])
        elif mention.link_source is LinkSource.CORRECTION:
            mention = without_link(mention)
        return replace(mention, likelihood=1.0) if mention.span in marked else mention

    document = with_marked_mentions(document).map_mentions(corrected)
    return replace(document, constraints=(*document.constraints, *constraints_of(document)))


def with_marked_mentions(document: Document) -> Document:
    """Return the document with a mention at each corrected span, and none where a correction denies one."""
    wrong, marked = spans_of_kind(document, CorrectionKind.NO_MENTION), _all_marked_spans(document)
    found = document.mentions
    dropped = {mention.span for span in wrong for mention in drawings_of(span, found, document.text)} - marked
    groups = [[m for m in cluster.mentions if m.span not in dropped] for cluster in document.clusters]
    present = [mention for group in groups for mention in group]
    # A corrected mention keeps the user's span, even where a new model draws it otherwise.
    redrawn: dict[Span, Mention] = {}
    for span in sorted(marked - {mention.span for mention in present}):
        free = (m for m in drawings_of(span, present, document.text) if m.span not in {*marked, *redrawn})
        if (old := next(free, None)) and not old.given:
            redrawn[old.span] = _redrawn(document, old, span)
        else:
            groups.append([_new_mention(document, span)])
    return document.grouped([redrawn.get(mention.span, mention) for mention in group] for group in groups)


def without_refused_links(document: Document) -> Document:
    """Remove each link that a correction refuses for its name. It runs after the linker."""
    if not any(correction.refused for correction in document.corrections):
        return document

    def checked(mention: Mention) -> Mention:
        name = name_in(document, mention)
        allowed = (c for c in mention.candidates if not is_refused(document.corrections, name, c.entity))
        mention = replace(mention, candidates=tuple(allowed))
        is_pinned = mention.link_source is LinkSource.CORRECTION
        if mention.own_link and not is_pinned and is_refused(document.corrections, name, mention.own_link):
            return without_link(mention)
        return mention

    return document.map_mentions(checked)


def is_refused(corrections: Iterable[Correction], name: str, entity: str) -> bool:
    """Whether a correction says that this name, or another form of it, never means the entity."""
    entity = str(entity)
    names = [
        other for correction in corrections if correction.refused == entity for other in correction.names
    ]
    return any(
        bare(name).casefold() == bare(other).casefold()
        or may_be_same_person(parse_name(name), parse_name(other))
        for other in names
    )


def pinned_links(document: Document) -> dict[Span, URIRef | None]:
    """Return the link that the corrections give each span. None stands for no link."""
    pins: dict[Span, URIRef | None] = dict.fromkeys(spans_of_kind(document, *_UNLINKING))
    for correction in _of_kind(document, CorrectionKind.LINK):
        pins |= dict.fromkeys(spans_of(document, correction.mentions), URIRef(correction.entity or ""))
    return pins


def constraints_of(document: Document) -> Iterator[Constraint]:
    """Yield the corrections that put two mentions together or apart, as constraints."""
    for correction in _of_kind(document, CorrectionKind.TOGETHER, CorrectionKind.APART):
        if len(spans := spans_of(document, correction.places)) == 2:
            is_together = correction.kind is CorrectionKind.TOGETHER
            yield Constraint(spans[0], spans[1], is_together, _REASON, is_correction=True)


def spans_of_kind(document: Document, *kinds: CorrectionKind) -> list[Span]:
    """Return the spans of the `mentions` of the document's corrections of these kinds."""
    return [span for c in _of_kind(document, *kinds) for span in spans_of(document, c.mentions)]


def pinned(mention: Mention, entity: URIRef | None) -> Mention:
    return replace(without_link(mention), own_link=entity, link_source=LinkSource.CORRECTION)


def without_link(mention: Mention) -> Mention:
    cleared = replace(mention, entity=None, types=(), confidence=None, own_confidence=1.0)
    return replace(cleared, own_link=None, link_source=None)


def name_in(document: Document, mention: Mention) -> str:
    return document.text[slice(*(mention.name or mention.span))]


def drawings_of(span: Span, mentions: Sequence[Mention], text: str) -> list[Mention]:
    """Return the mention with this span, or else those that draw the same thing with more or fewer words."""
    begin, end = span
    overlapping = [mention for mention in mentions if mention.begin < end and begin < mention.end]
    if exact := [mention for mention in overlapping if mention.span == span]:
        return exact
    words = bare(text[begin:end])

    def is_drawing(mention: Mention) -> bool:
        if bare(mention.text) == words or mention.name == span:
            return True
        # "Orla Penhale" draws "the harbour master Orla Penhale", but not "Orla Penhale's deputy".
        return bool(mention.name and mention.name[1] == end and not mention.coordinated) and not any(
            joint in f" {words} " for joint in (" of ", " and ", " in ", " for ", " at ", " from ")
        )

    return list(filter(is_drawing, overlapping))


def _of_kind(document: Document, *kinds: CorrectionKind) -> list[Correction]:
    return [correction for correction in document.corrections if correction.kind in kinds]


def spans_of(document: Document, places: Iterable[Place]) -> list[Span]:
    """Return the spans of the places that lie in this document and still fit its text."""
    own = (place for place in places if place.document in ("", str(document.iri)))
    return list(filter(None, (place.span_in(document.text) for place in own)))


def _all_marked_spans(document: Document) -> set[Span]:
    return {span for correction in document.corrections for span in _marked_spans(document, correction)}


def _marked_spans(document: Document, correction: Correction) -> list[Span]:
    """Return the spans that the correction needs as mentions."""
    if correction.kind in (CorrectionKind.TOGETHER, CorrectionKind.APART):
        return spans_of(document, correction.places)
    return (
        spans_of(document, correction.mentions)
        if correction.kind in (CorrectionKind.LINK, *_UNLINKING)
        else []
    )


def _redrawn(document: Document, mention: Mention, span: Span) -> Mention:
    new = _new_mention(document, span)
    name = mention.name and (max(mention.name[0], span[0]), min(mention.name[1], span[1]))
    return replace(mention, begin=new.begin, end=new.end, text=new.text, head=new.head, name=name)


def _new_mention(document: Document, span: Span) -> Mention:
    text, head = document.text[slice(*span)], None
    is_name = text.istitle()
    if tokens := document.tokens:
        first, last = WordIndex.of_tokens(tokens).first_and_last(span)
        words = range(first, last + 1)
        head = next((i for i in words if tokens[i].head == i or tokens[i].head not in words), last)
        is_name = all(tokens[i].pos == "PROPN" for i in words)
    kind = Kind.PRONOUN if text.lower() in PRONOUNS else Kind.NAME if is_name else Kind.DESCRIPTION
    return Mention(*span, text, kind, head=head, name=span if kind is Kind.NAME else None)
