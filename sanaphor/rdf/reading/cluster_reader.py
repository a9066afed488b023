"""Read the mentions of one NIF context, and group them into their clusters."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from rdflib import URIRef

from sanaphor.document import (
    Cluster,
    Kind,
    LinkSource,
    Mention,
    Span,
    text_order,
)
from sanaphor.rdf.iris import valid_iri
from sanaphor.rdf.reading.nodes import Node
from sanaphor.rdf.reading.offsets import span_in_iri
from sanaphor.rdf.reading.values import confidence_of, enum_member, page_number, probability
from sanaphor.vocabulary import DBR, SANA

_MENTION = str(SANA.Mention)
_DBPEDIA = re.compile(r"https?://dbpedia\.org/(?:resource|page)/")


def read_clusters(mentions: dict[Span, Node], text: str, graph: dict[str, Node]) -> tuple[Cluster, ...]:
    members: dict[str, list[Span]] = defaultdict(list)
    for span, node in mentions.items():
        members[node.one("sana:inCluster") or node.name].append(span)
    clusters = []
    for name, spans in members.items():
        node = graph.get(name) or Node(name)
        ordered = sorted((_mention(mentions[s], s, text, node, graph) for s in spans), key=text_order)
        entity = node.iri("sana:entity") or (ordered[0].entity if node.all("itsrdf:taIdentRef") else None)
        parts = sorted(set(map(span_in_iri, node.all("sana:member"))), key=lambda s: (s[0], -s[1]))
        clusters.append(Cluster(tuple(ordered), node.text("rdfs:label"), entity, tuple(parts)))
    return tuple(sorted(clusters, key=lambda cluster: text_order(cluster.mentions[0])))


def _mention(node: Node, span: Span, text: str, cluster: Node, graph: dict[str, Node]) -> Mention:
    value, phrase, types = node.value_of.get, text[span[0] : span[1]], _types(node, cluster)
    kind, name = enum_member(Kind, value("sana:kind")), None
    if _MENTION in node.all("rdf:type"):
        entity, own_link = node.iri("itsrdf:taIdentRef"), node.iri("sana:ownLink")
        source, given = (
            enum_member(LinkSource, value("sana:linkSource")),
            value("sana:given") in ("true", "1"),
        )
        name_text = value("sana:nameText") or (phrase if kind is Kind.NAME else "")
        if name_text and (begin := text.find(name_text, *span)) >= 0:
            name = begin, begin + len(name_text)
    else:
        entity = own_link = _link_of_other_tool(node, graph)
        source, given = LinkSource.INPUT if entity else None, True
    return Mention(
        *span,
        phrase,
        kind=kind,
        entity=entity,
        types=types,
        confidence=confidence_of(node),
        own_link=own_link,
        link_source=source,
        given=given,
        given_cluster=value("sana:givenCluster"),
        cluster_confidence=probability(node, value("sana:clusterConfidence")),
        roles=_roles(node),
        page=page_number(node),
        name=name,
        category=value("sana:category", "" if given else cluster.text("sana:category")),
    )


def _roles(mention: Node) -> tuple[str, ...]:
    if not (roles := mention.all("sana:role")):
        return ()
    with suppress(ValueError, TypeError, RecursionError):
        if set(ordered := json.loads(mention.text("sana:roleOrder"))) == set(roles):
            return tuple(ordered)
    return tuple(sorted(set(roles)))


def _types(mention: Node, cluster: Node) -> tuple[URIRef, ...]:
    if not (classes := mention.all("itsrdf:taClassRef")):
        return ()
    return _in_order(frozenset(classes), mention.text("sana:classOrder") or cluster.text("sana:classOrder"))


@lru_cache(maxsize=1024)
def _in_order(classes: frozenset[str], order: str) -> tuple[URIRef, ...]:
    rank = {iri: position for position, iri in enumerate(order.split(" "))}
    return tuple(map(valid_iri, sorted(classes, key=lambda iri: (rank.get(iri, len(rank)), iri))))


def _link_of_other_tool(mention: Node, graph: dict[str, Node]) -> URIRef | None:
    """Return the link, preferring DBpedia's. The OKE corpus gives that as `owl:sameAs` of its own IRI."""
    links = sorted(mention.all("itsrdf:taIdentRef"))
    same_as = sorted(iri for link in links if link in graph for iri in graph[link].all("owl:sameAs"))
    for link in (*links, *same_as):
        if found := _DBPEDIA.match(link):
            return valid_iri(f"{DBR}{link[found.end() :]}")
    # A blank node stands for an entity that no KB has.
    return next((valid_iri(link) for link in links if ":" in link), None)
