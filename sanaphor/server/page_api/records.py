"""Documents, identities, passages and corrections as the JSON that the page shows."""

import re
from collections.abc import Iterator
from typing import Any

from rdflib import URIRef

from sanaphor.corpus.profile import Identity, Passage
from sanaphor.correction import Correction
from sanaphor.document import Document, text_order
from sanaphor.rdf.iris import short_name
from sanaphor.server.page_api.routing import without_offsets
from sanaphor.views.html.markup import offsets
from sanaphor.views.words import iri_in_words

Record = dict[str, Any]
_LONGEST_PASSAGE = 1_200
_IRI = re.compile(r"<(\w+:[^\s<>]+)>")


def document_record(iri: str) -> Record:
    return {"iri": str(iri), "name": short_name(Document("", URIRef(iri)))}


def identity_record(identity: Identity) -> Record:
    return {
        "iri": str(identity.iri),
        "label": identity.label,
        "type": identity.type,
        "role": next(iter(identity.roles), ""),
        "linkedTo": iri_in_words(identity.iri) if identity.is_linked else None,
        "mentions": identity.mention_count,
    }


def passage_record(passage: Passage) -> Record:
    """Return a sentence or a quotation, cut at its mentions, since a browser counts offsets otherwise."""
    first = next(iter(passage.mentions), None)
    return {
        "document": document_record(passage.document),
        "at": passage.begin,
        "mention": first and offsets(first.span),
        "page": first and first.page,
        "pieces": list(_pieces(passage)),
    }


def _pieces(passage: Passage) -> Iterator[Record]:
    start = done = passage.begin
    end = min(passage.end, start + _LONGEST_PASSAGE)
    for mention in sorted(passage.mentions, key=text_order):
        if done <= mention.begin and mention.end <= end:
            yield {"text": passage.text[done - start : mention.begin - start]}
            chances = (mention.confidence, mention.cluster_confidence)
            confidence = next((chance for chance in chances if chance is not None), None)
            yield {"text": mention.text, "isMention": True, "confidence": confidence}
            done = mention.end
    yield {"text": passage.text[done - start : end - start] + "…" * (end < passage.end)}


def correction_record(correction: Correction, document: Document | None = None) -> Record:
    """Return a correction in plain words. Given its document, also say whether it still fits the text."""
    own = (place for place in correction.places if not document or place.document in ("", str(document.iri)))
    place = next(own, None)
    span = place and (place.span_in(document.text) if document else (place.begin, place.end))
    sentence = _IRI.sub(lambda iri: iri_in_words(iri[1]), without_offsets(str(correction)))
    return {
        "number": correction.number,
        "sentence": sentence,
        "document": document_record(place.document) if place and place.document else None,
        "mention": span and offsets(span),
    }
