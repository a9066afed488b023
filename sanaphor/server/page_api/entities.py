"""The store's identities: their ranking, their profiles, the queue for review, and what a name may mean."""

from collections.abc import Iterator
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from sanaphor.api import Sanaphor
from sanaphor.corpus.profile import Identity
from sanaphor.server.calls import Call
from sanaphor.server.page_api.documents import anchor_of
from sanaphor.server.page_api.records import Record, document_record, identity_record, passage_record
from sanaphor.server.page_api.routing import PAGE_SIZE, Paged, page_call
from sanaphor.server.page_api.shelf import Selection
from sanaphor.views.html import explanation_html
from sanaphor.views.html.markup import offsets
from sanaphor.views.words import classes_in_words, iri_in_words

router = APIRouter(include_in_schema=False)
_MOST_DRAWN = 10
_PASSAGES = 20
_QUESTIONS = 10
_CHOICES = 8


class Ranking(Paged):
    type: Literal["person", "organisation", "place", "other"] | None = None


class Who(BaseModel):
    iri: str


class Passages(Who, Paged):
    show: Literal["sentences", "quotations", "roles", "documents"] = "sentences"


class Pair(Who):
    other: str


class Clusters(Selection):
    document: str


@page_call(router, "entities", Ranking)
def entities(call: Call, parameters: Ranking) -> object:
    corpus, wanted = call.backend.corpus, {"type": parameters.type, "search": parameters.search or None}
    found = corpus.entities(**wanted, limit=PAGE_SIZE, offset=parameters.offset)
    rows = [identity_record(identity) | {"documents": identity.document_count} for identity in found]
    return {"total": corpus.count_entities(**wanted), "rows": rows}


@page_call(router, "entity", Who)
def entity(call: Call, parameters: Who) -> object:
    identity = call.backend.corpus.entity(parameters.iri)
    neighbours = identity.neighbours[:_MOST_DRAWN]
    drawn = {str(neighbour.identity.iri) for neighbour in neighbours}
    ties = {
        tuple(sorted((str(one.identity.iri), str(other.identity.iri))))
        for one in neighbours
        for other in one.identity.neighbours
        if other.sentences and str(other.identity.iri) in drawn
    }
    return identity_record(identity) | {
        "documents": identity.document_count,
        "names": [name for name in identity.names if name != identity.label],
        "roles": identity.roles,
        "types": classes_in_words(identity.types),
        "neighbours": [
            identity_record(n.identity) | {"sentences": n.sentences, "documents": n.documents}
            for n in neighbours
        ],
        "ties": sorted(ties),
    }


@page_call(router, "passages", Passages)
def passages(call: Call, parameters: Passages) -> object:
    identity = call.backend.corpus.entity(parameters.iri)
    # One more than a page tells whether another follows.
    limit, offset = _PASSAGES + 1, (parameters.page - 1) * _PASSAGES
    if parameters.show == "documents":
        rows = list(map(document_record, identity.documents[offset : offset + limit]))
    elif parameters.show == "roles":
        sources = list(identity.sources().items())[offset : offset + limit]
        rows = [passage_record(sentence) | {"role": role} for role, sentence in sources]
    else:
        read = identity.sentences if parameters.show == "sentences" else identity.quoted
        rows = list(map(passage_record, read(limit=limit, offset=offset)))
    return {"rows": rows[:_PASSAGES], "hasMore": len(rows) == limit}


@page_call(router, "review", Paged)
def review(call: Call, parameters: Paged) -> object:
    questions = call.backend.corpus.review(limit=_QUESTIONS + 1, offset=(parameters.page - 1) * _QUESTIONS)
    rows = [
        {
            "kind": question.kind,
            "name": question.name,
            "probability": question.probability,
            "mentions": question.mentions,
            "identities": [
                identity_record(identity) | {"types": classes_in_words(identity.types)}
                for identity in question.identities
            ],
            "examples": list(map(passage_record, question.examples)),
        }
        for question in questions[:_QUESTIONS]
    ]
    return {"rows": rows, "hasMore": len(questions) > _QUESTIONS}


@page_call(router, "why", Pair)
def why(call: Call, parameters: Pair) -> object:
    return {"html": explanation_html(call.backend.corpus.explain_identity(parameters.iri, parameters.other))}


@page_call(router, "clusters", Clusters)
def clusters(call: Call, parameters: Clusters) -> object:
    """List what a mention could belong with."""
    cast = call.backend.shelf.article(parameters, parameters.document).cast
    return [
        {
            "label": m.label,
            "note": m.description,
            "mentions": len(m.cluster.mentions),
            "value": offsets(a.span),
        }
        for m in cast
        if (a := anchor_of(m.cluster))
    ]


@page_call(router, "candidates", Paged)
def candidates(call: Call, parameters: Paged) -> object:
    """List whom a name could mean, in the store and in the KB."""
    corpus, name = call.backend.corpus, parameters.search.strip()
    stored = corpus.entities(search=name or None, limit=_CHOICES)
    return {"stored": list(map(_stored_choice, stored)), "known": list(_known(corpus, name)) if name else []}


def _stored_choice(identity: Identity) -> Record:
    record = identity_record(identity)
    return record | {"value": record["iri"], "note": record["role"] or record["type"]}


def _known(corpus: Sanaphor, name: str) -> Iterator[Record]:
    for candidate in corpus.link(name).candidates[:_CHOICES]:
        types = corpus.query(
            "SELECT ?entity ?type { ?entity learned:type|sana:type|a ?type } LIMIT 4",
            {"entity": candidate.entity},
        )
        note = ", ".join(classes_in_words(row.type for row in types))
        yield {"label": iri_in_words(candidate.entity), "note": note, "value": str(candidate.entity)}
