"""Everything that changes something: corrections, their undoing, and storing uploads."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from sanaphor.correction import Correction, from_json, to_json
from sanaphor.rdf.iris import named_iri
from sanaphor.server.calls import Call
from sanaphor.server.page_api.records import correction_record, document_record
from sanaphor.server.page_api.routing import PAGE_SIZE, Paged, changing, page_call
from sanaphor.server.page_api.shelf import Selection
from sanaphor.views.references import mention_at

router = APIRouter(include_in_schema=False)
_BATCH = 10
"""How many documents one request stores, so that the page can show its progress."""


class MentionChange(Selection):
    document: str
    mention: str
    action: Literal["link", "no-link", "together", "apart", "no-mention", "someone-else"]
    value: str = ""
    """The IRI to link to, or the other mention."""
    is_typed: bool = False
    """Whether the text was typed. Its IRI changes when it is edited, so its corrections name none."""


class IdentityChange(BaseModel):
    iri: str
    action: Literal["merge", "separate", "link", "unlink", "rename"]
    value: str = ""
    """The other identity, the IRI to link to, or the new name."""


class Undoing(BaseModel):
    number: int


class Storing(Selection):
    done: int = Field(0, ge=0)
    """How many of the uploaded documents earlier requests have stored."""
    name: str = ""
    """The name of a text that was typed."""
    replace: bool = False


class Nothing(BaseModel):
    pass


@page_call(router, "correct", MentionChange)
def correct(call: Call, parameters: MentionChange) -> object:
    shelf, value = call.backend.shelf, parameters.value
    document = shelf.article(parameters, parameters.document).document
    span = mention_at(document, parameters.mention).span
    change: dict[str, Any]
    if parameters.action in ("together", "apart"):
        change = {parameters.action: mention_at(document, value).span}
    elif parameters.action in ("link", "no-link"):
        change = {"entity": value if parameters.action == "link" else None}
    else:
        change = {parameters.action.replace("-", "_"): True}
    if not parameters.upload:
        with changing(call) as corpus:
            return correction_record(corpus.correct(parameters.document, span, **change))
    if parameters.action == "someone-else":
        raise ValueError("only a stored document has identities; add this one to the store first")
    corrected = call.backend.annotator(parameters.rules).corrected(document, span, **change)
    if len(corrected.corrections) == len(document.corrections):
        raise ValueError("this correction has been made already; “Your corrections” lists it, under the text")
    correction = _placed_in(corrected.corrections[-1], "" if parameters.is_typed else parameters.document)
    shelf.keep_corrected(parameters, corrected, correction)
    return correction_record(correction) | {"json": to_json([correction])}


@page_call(router, "change", IdentityChange)
def change(call: Call, parameters: IdentityChange) -> object:
    with changing(call) as corpus:
        actions: dict[str, Any] = {
            "merge": corpus.merge_entities,
            "separate": corpus.separate_entities,
            "link": corpus.link_entity,
            "unlink": lambda who, _: corpus.unlink_entity(who),
            "rename": corpus.rename_entity,
        }
        (sentence,) = corpus.entity(parameters.iri).sentences(limit=1)
        correction = actions[parameters.action](parameters.iri, parameters.value)
        # A link or its removal gives the identity another IRI. Its first mention leads to that.
        identity = corpus.identities_in(sentence.document).get(sentence.mentions[0].span)
        return correction_record(correction) | {"iri": identity.iri if identity else parameters.iri}


@page_call(router, "undo", Undoing)
def undo(call: Call, parameters: Undoing) -> object:
    with changing(call) as corpus:
        corpus.undo(parameters.number)
    return {}


@page_call(router, "corrections", Paged)
def corrections(call: Call, parameters: Paged) -> object:
    newest_first = call.backend.corpus.corrections()[::-1]
    rows = list(map(correction_record, newest_first[parameters.offset :][:PAGE_SIZE]))
    return {"total": len(newest_first), "rows": rows}


@page_call(router, "export-corrections", Nothing)
def export_corrections(call: Call, _: Nothing) -> Response:
    return Response(to_json(call.backend.corpus.corrections()), media_type="application/json")


@page_call(router, "import-corrections", Nothing)
def import_corrections(call: Call, _: Nothing) -> object:
    with changing(call) as corpus:
        return {"count": len(corpus.import_corrections(from_json(call.body or b"")))}


@page_call(router, "store", Storing)
def store(call: Call, parameters: Storing) -> object:
    if not parameters.upload:
        raise ValueError("there is nothing to store; open a file first")
    shelf = call.backend.shelf
    iris = shelf.iris(parameters)
    batch = [shelf.article(parameters, iri).document for iri in iris[parameters.done :][:_BATCH]]
    if name := parameters.name.strip():
        iri = named_iri(name)
        batch = [
            replace(d, iri=iri, corrections=tuple(_placed_in(c, iri) for c in d.corrections)) for d in batch
        ]
    with changing(call, only_corrects=False) as corpus:
        stored = [document_record(corpus.add(document, replace=parameters.replace)) for document in batch]
    return {"done": parameters.done + len(stored), "total": len(iris), "stored": stored}


def _placed_in(correction: Correction, iri: str) -> Correction:
    mentions, others = (
        tuple(replace(place, document=str(iri)) for place in places)
        for places in (correction.mentions, correction.others)
    )
    return replace(correction, mentions=mentions, others=others)
