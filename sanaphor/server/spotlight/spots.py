"""Mentions as DBpedia Spotlight reports them: names that do not overlap, at offsets in UTF-16 units."""

from collections.abc import Iterator
from typing import NamedTuple

from rdflib import URIRef

from sanaphor.document import Candidate, Document, Entity, Kind, Mention, Span
from sanaphor.server.spotlight.elements import Element
from sanaphor.vocabulary import PREFIXES

_TYPE_PREFIXES = {
    "DBpedia:": PREFIXES["dbo"],
    "Schema:": PREFIXES["schema"],
    "Wikidata:": "http://www.wikidata.org/entity/",
}
_IMPLIED = {
    PREFIXES["dbo"] + name: [
        _TYPE_PREFIXES["Wikidata:" if o[0] == "Q" else "DBpedia:"] + o for o in others.split()
    ]
    for name, others in {
        "Person": "Agent Q5 Q215627 Q24229398",
        "Organisation": "Agent Q43229 Q24229398",
        "Company": "Q4830453",
        "Place": "Location Q2221906",
        "Settlement": "Q486972",
        "City": "Q515",
        "Country": "Q6256",
        "Event": "Q1656682",
        "Work": "Q386724",
        "Film": "Q11424",
    }.items()
}
"""The types that Spotlight gives along with a class, and that our upper ontology lacks."""


class Spot(NamedTuple):
    mention: Mention
    span: Span
    offset: int


def given_spots(document: Document) -> Iterator[Spot]:
    """Yield the mentions that the request marked, each with the very span that it gave."""
    return _with_offsets(document, {mention.span: mention for mention in document.mentions if mention.given})


def spots(document: Document, names_only: bool) -> Iterator[Spot]:
    """Yield mentions that do not overlap. Linked ones win, then names, then the first and longest."""
    mentions = [m for m in document.mentions if (m.name and not m.coordinated) or not names_only]
    covered = bytearray(len(document.text))
    kept = {}
    for mention in sorted(mentions, key=lambda m: (m.entity is None, m.kind is Kind.DESCRIPTION)):
        begin, end = mention.name or mention.span
        if not any(covered[begin:end]):
            covered[begin:end] = b"\1" * (end - begin)
            kept[begin, end] = mention
    return _with_offsets(document, kept)


def _with_offsets(document: Document, kept: dict[Span, Mention]) -> Iterator[Spot]:
    done = offset = 0
    for span in sorted(kept):
        offset += len(document.text[done : span[0]].encode("utf-16-le")) // 2
        done = span[0]
        yield Spot(kept[span], span, offset)


def support(document: Document, entity: URIRef) -> int:
    return document.facts.entities.get(entity, Entity()).link_count


def classes(document: Document, entity: URIRef) -> set[str]:
    facts = document.facts
    stated = facts.entities.get(entity, Entity()).types
    found = {str(above) for class_ in stated for above in facts.ancestors.get(class_, (class_,))}
    return found.union(*(_IMPLIED.get(class_, ()) for class_ in found))


def type_iri(name: str) -> str:
    """Return the IRI of a type, which clients write as "DBpedia:Person", as "Person" or in full."""
    for prefix, namespace in _TYPE_PREFIXES.items():
        if name.lower().startswith(prefix.lower()):
            return namespace + name[len(prefix) :]
    return name if ":" in name else PREFIXES["dbo"] + name


def surface_form(document: Document, spot: Spot) -> Element:
    return {"@name": document.text[slice(*spot.span)], "@offset": str(spot.offset)}


def resource(document: Document, spot: Spot, entity: URIRef) -> Element:
    return {
        "@URI": str(entity),
        "@support": str(support(document, entity)),
        "@types": ",".join(_type_names(document, entity)),
        "@surfaceForm": document.text[slice(*spot.span)],
        "@offset": str(spot.offset),
        "@similarityScore": str(spot.mention.confidence),
        "@percentageOfSecondRank": str(_second_rank(spot.mention)),
    }


def ranked_entities(mention: Mention) -> dict[URIRef, float]:
    """Return the mention's link with its confidence, then the other candidates with their probabilities."""
    others = sorted(mention.candidates, key=lambda candidate: -_probability(mention, candidate))
    scores = {mention.entity: mention.confidence or 0.0} if mention.entity else {}
    return scores | {c.entity: _probability(mention, c) for c in others if c.entity not in scores}


def candidate(document: Document, mention: Mention, entity: URIRef, score: float) -> Element:
    name = entity.removeprefix(PREFIXES["dbr"])
    prior = next((_share_of_links(mention, c) for c in mention.candidates if c.entity == entity), 0.0)
    return {
        "@label": document.facts.entities.get(entity, Entity()).label or name.replace("_", " "),
        "@uri": name,
        "@contextualScore": str(score),
        "@percentageOfSecondRank": str(_second_rank(mention) if entity == mention.entity else 0.0),
        "@support": str(support(document, entity)),
        "@priorScore": str(prior),
        "@finalScore": str(score),
        "@types": ", ".join(_type_names(document, entity)),
    }


def _type_names(document: Document, entity: URIRef) -> list[str]:
    return [
        prefix + class_.removeprefix(namespace)
        for class_ in sorted(classes(document, entity))
        for prefix, namespace in _TYPE_PREFIXES.items()
        if class_.startswith(namespace)
    ]


def _share_of_links(mention: Mention, candidate: Candidate) -> float:
    return round(candidate.count / max(sum(c.count for c in mention.candidates), 1), 6)


def _probability(mention: Mention, candidate: Candidate) -> float:
    return (
        _share_of_links(mention, candidate)
        if candidate.probability is None
        else round(candidate.probability, 6)
    )


def _second_rank(mention: Mention) -> float:
    best, second, *_ = *ranked_entities(mention).values(), 0.0, 0.0
    return round(min(second / best, 1.0), 6) if best else 0.0
