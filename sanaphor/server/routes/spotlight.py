"""The web service of DBpedia Spotlight, so that its clients change only the address."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field, model_validator
from rdflib import URIRef

from sanaphor.document import Document
from sanaphor.server.calls import Call, get_or_post
from sanaphor.server.negotiation import negotiate
from sanaphor.server.queries.worker import Query
from sanaphor.server.replies import OUTPUT_TYPES, Reply
from sanaphor.server.spotlight import spots
from sanaphor.server.spotlight.elements import Element, json_response, xml_response
from sanaphor.server.spotlight.marked import marked_document
from sanaphor.server.spotlight.spots import Spot

router = APIRouter(tags=["DBpedia Spotlight"])
_JSON = "application/json"
_OWN_TYPES = (_JSON, "text/xml", "application/xml")
_MARKED = "SpotXmlParser"


class Parameters(BaseModel):
    text: str
    confidence: float = Field(0.5, ge=0, le=1, description="The least confidence of a link.")
    support: int = Field(0, description="The least number of links to an entity in the KB's sources.")
    types: str = Field("", description="Such as DBpedia:Person,DBpedia:Place.")
    sparql: str = Field("", description="A SELECT whose answer lists entities.")
    policy: Literal["whitelist", "blacklist"] = Field("whitelist", description="For types and sparql.")
    mentions: Literal["names", "all"] = Field("names", description="all adds pronouns and descriptions.")
    spotter: str = Field("Default", description="With SpotXmlParser, the text is XML that marks spans.")

    @model_validator(mode="before")
    @classmethod
    def _as_spotlight_reads_them(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A blank parameter has its default, and the policy's letter case does not count."""
        if given.get("url") and not given.get("text"):
            raise HTTPException(
                400, "no address is ever fetched; send the page's text in the parameter 'text'"
            )
        filled = {name: value for name, value in given.items() if value or name == "text"}
        return filled | {"policy": filled.get("policy", "whitelist").strip().lower()}


@dataclass(frozen=True, slots=True)
class _Found:
    document: Document
    spots: list[Spot]
    passes: Callable[[URIRef], bool]


@get_or_post(router, "/rest/annotate", Parameters, gives=(*_OWN_TYPES, *OUTPUT_TYPES))
async def spotlight_annotate(call: Call, parameters: Parameters) -> Response:
    """The linked names of a text."""
    return await _annotated(call, parameters)


@get_or_post(router, "/rest/disambiguate", Parameters, gives=(*_OWN_TYPES, *OUTPUT_TYPES))
async def spotlight_disambiguate(call: Call, parameters: Parameters) -> Response:
    """The links of the spans that the text, which is XML, marks."""
    return await _annotated(call, parameters.model_copy(update={"spotter": _MARKED}))


async def _annotated(call: Call, parameters: Parameters) -> Response:
    media_type = negotiate(call.accept, (*_OWN_TYPES, *OUTPUT_TYPES))

    def reply(found: _Found) -> Response:
        document = found.document
        linked = [
            (spot, entity)
            for spot in found.spots
            if (entity := spot.mention.entity)
            and (spot.mention.confidence or 0) >= parameters.confidence
            and found.passes(entity)
        ]
        if media_type not in _OWN_TYPES:
            # To Spotlight, plain text means N-Triples.
            nif = Reply.requested("application/n-triples" if media_type == "text/plain" else media_type)
            return nif._replace(media_type=media_type).response(
                [_with_only_spots(document, [spot for spot, _ in linked])]
            )
        settings = parameters.model_dump(exclude={"mentions", "spotter"}) | {"text": document.text}
        root: Element = {f"@{name}": str(value) for name, value in settings.items()}
        if resources := [spots.resource(document, spot, entity) for spot, entity in linked]:
            root["Resources"] = resources if media_type == _JSON else {"Resource": resources}
        return json_response(root) if media_type == _JSON else xml_response("Annotation", root, media_type)

    return await _answer(call, parameters, reply)


@get_or_post(router, "/rest/spot", Parameters, gives=_OWN_TYPES)
async def spotlight_spot(call: Call, parameters: Parameters) -> Response:
    """The names of a text, linked or not."""
    media_type = negotiate(call.accept, _OWN_TYPES)

    def reply(found: _Found) -> Response:
        forms = [spots.surface_form(found.document, spot) for spot in found.spots]
        return _annotation(found.document.text, forms, media_type)

    return await _answer(call, parameters, reply)


@get_or_post(router, "/rest/candidates", Parameters, gives=_OWN_TYPES)
async def spotlight_candidates(call: Call, parameters: Parameters) -> Response:
    """The entities that each name may refer to, best first."""
    media_type = negotiate(call.accept, _OWN_TYPES)

    def reply(found: _Found) -> Response:
        forms: list[Element] = []
        for spot in found.spots:
            resources = [
                spots.candidate(found.document, spot.mention, entity, score)
                for entity, score in spots.ranked_entities(spot.mention).items()
                if score >= parameters.confidence and found.passes(entity)
            ]
            if resources:
                forms.append(spots.surface_form(found.document, spot) | {"resource": _one_or_list(resources)})
        return _annotation(found.document.text, forms, media_type)

    return await _answer(call, parameters, reply)


async def _answer(call: Call, parameters: Parameters, reply: Callable[[_Found], Response]) -> Response:
    wanted_types = {spots.type_iri(name).lower() for name in parameters.types.replace(",", " ").split()}
    listed = await _entities_selected_by(call, parameters.sparql) if parameters.sparql.strip() else None

    def task() -> Response:
        is_marked = parameters.spotter == _MARKED
        document = marked_document(parameters.text) if is_marked else Document(parameters.text)
        document = call.backend.annotator().annotate(document)

        def passes(entity: URIRef) -> bool:
            types = map(str.lower, spots.classes(document, entity))
            matches = [not wanted_types.isdisjoint(types)] if wanted_types else []
            matches += [] if listed is None else [str(entity) in listed]
            allowed = all(matches) if parameters.policy == "whitelist" else not any(matches)
            return allowed and spots.support(document, entity) >= parameters.support

        found = (
            spots.given_spots(document)
            if is_marked
            else spots.spots(document, parameters.mentions == "names")
        )
        return reply(_Found(document, list(found), passes))

    return await call.backend.work(task)


async def _entities_selected_by(call: Call, sparql: str) -> set[str]:
    _, answer = await call.backend.queries.ask(Query(sparql))
    rows = json.loads(answer).get("results", {}).get("bindings", ())
    return {term["value"] for row in rows for term in row.values() if term["type"] == "uri"}


def _with_only_spots(document: Document, kept: list[Spot]) -> Document:
    mentions = (
        replace(spot.mention, begin=spot.span[0], end=spot.span[1], text=document.text[slice(*spot.span)])
        for spot in kept
    )
    return Document(document.text, document.iri).grouped([mention] for mention in mentions)


def _one_or_list(elements: list[Element]) -> Element | list[Element]:
    """Return a single element without its list, as Spotlight does where it makes JSON from XML."""
    return elements[0] if len(elements) == 1 else elements


def _annotation(text: str, forms: list[Element], media_type: str) -> Response:
    root: Element = {"@text": text, "surfaceForm": _one_or_list(forms)} if forms else {"@text": text}
    if media_type == _JSON:
        return json_response({"annotation": root})
    return xml_response("annotation", root, media_type)
