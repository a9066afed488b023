"""Annotating, explaining, and fetching a stored document."""

from dataclasses import replace
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from sanaphor.document import Cluster, Document, Kind, Mention, text_order
from sanaphor.rdf.writer import NifVersion
from sanaphor.server.calls import Call, get_or_post
from sanaphor.server.negotiation import negotiate
from sanaphor.server.replies import INPUT_TYPES, OUTPUT_TYPES, Reply, is_nif
from sanaphor.server.spotlight.gerbil import with_unknown_entities
from sanaphor.server.upload import Upload
from sanaphor.views import explanation
from sanaphor.views.html import explanation_html
from sanaphor.views.references import document_named

router = APIRouter(tags=["Sanaphor"])
_EXPLANATION_TYPES = ("text/plain", "application/json", "text/html")


class Output(BaseModel):
    to: str | None = Field(None, description="The format of the answer, in place of Accept.")
    nif: NifVersion | None = Field(None, description="By default 2.1, or 2.0 in answer to NIF 2.0.")


class AnnotateParameters(Output, Upload):
    words: bool = Field(False, description="In NIF and JSON, also give each word with its syntax.")
    mentions: Literal["all", "names", "given"] | None = Field(
        None, description="Which to answer with. By default all, or the given ones if NIF marks some."
    )


class ExplainParameters(Upload):
    mention: str = Field(description="BEGIN:END, or its words.")
    other: str | None = Field(None, description="A second mention.")
    document: str | None = Field(None, description="One of several posted documents, or else a stored one.")


class DocumentParameters(Output):
    document: str = Field(description="Its IRI, or a name such as news/a.txt.")


@get_or_post(router, "/annotate", AnnotateParameters, takes=INPUT_TYPES, gives=OUTPUT_TYPES)
async def annotate(call: Call, parameters: AnnotateParameters) -> Response:
    """Find the clusters, links and types in a text or a file. Nothing is stored."""
    reply = Reply.requested(call.accept, parameters.to)
    is_nif_service = parameters.to is None and is_nif(parameters.input_format(call)) and is_nif(reply.format)
    # A Document does not keep its version of NIF, and only 2.0 has this class.
    version = parameters.nif or (
        "2.0" if is_nif_service and b"RFC5147String" in (call.body or b"") else "2.1"
    )

    def annotated(document: Document) -> Document:
        result = call.backend.annotator(parameters.rules).annotate(document)
        mentions = parameters.mentions
        # GERBIL means "link just these" by marking spans, and would take a sentence for an annotation.
        if is_nif_service and document.versions is None:
            mentions = mentions or ("given" if document.clusters else "all")
            result = replace(
                result, sentences=document.sentences, paragraphs=document.paragraphs, speech=document.speech
            )
            result = with_unknown_entities(result)
        return _with_only(result, mentions or "all")

    return await call.backend.work(
        lambda: reply.response(map(annotated, parameters.documents(call)), version, parameters.words)
    )


@get_or_post(router, "/explain", ExplainParameters, takes=INPUT_TYPES, gives=_EXPLANATION_TYPES)
async def explain(call: Call, parameters: ExplainParameters) -> Response:
    """Say why a mention has its link, or why two mentions are together or apart."""
    media_type = negotiate(call.accept, _EXPLANATION_TYPES)

    def task() -> explanation.Explanation:
        nlp = call.backend.annotator(parameters.rules)
        if parameters.document and parameters.text is None and call.body is None:
            document = call.backend.corpus.get(parameters.document)
        else:
            document = nlp.annotate(document_named(parameters.documents(call), parameters.document))
        return explanation.explain(document, parameters.mention, parameters.other)

    answer = await call.backend.work(task)
    if media_type == "application/json":
        sections = {heading: [p._asdict() for p in points] for heading, points in answer.sections.items()}
        return JSONResponse({"summary": answer.summary, "sections": sections})
    return Response(
        explanation_html(answer) if media_type == "text/html" else f"{answer}\n", media_type=media_type
    )


@get_or_post(router, "/document", DocumentParameters, gives=OUTPUT_TYPES)
async def document(call: Call, parameters: DocumentParameters) -> Response:
    """A stored document."""
    reply = Reply.requested(call.accept, parameters.to)
    return await call.backend.work(
        lambda: reply.response([call.backend.corpus.get(parameters.document)], parameters.nif or "2.1")
    )


def _with_only(document: Document, which: str) -> Document:
    def is_kept(mention: Mention) -> bool:
        return mention.given if which == "given" else mention.kind is Kind.NAME

    if which == "all":
        return document
    clusters = (Cluster(tuple(filter(is_kept, c.mentions)), c.label, c.entity) for c in document.clusters)
    kept = sorted((c for c in clusters if c.mentions), key=lambda cluster: text_order(cluster.mentions[0]))
    spans = {mention.span for cluster in kept for mention in cluster.mentions}
    decisions = tuple(decision for decision in document.decisions if {decision.a, decision.b} <= spans)
    speech = tuple(s if s.speaker in spans else replace(s, speaker=None) for s in document.speech)
    return replace(document, clusters=tuple(kept), decisions=decisions, speech=speech)
