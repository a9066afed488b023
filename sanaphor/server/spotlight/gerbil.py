"""Answer GERBIL, which drops a span that has no link, and takes any IRI outside the KB for a new entity."""

from dataclasses import replace

from rdflib import URIRef

from sanaphor.document import Cluster, Document

_GERBILS_DOCUMENTS = "http://www.aksw.org/gerbil/"


def with_unknown_entities(document: Document) -> Document:
    """If the document is GERBIL's, give each cluster that has a name or a given span, and no link, an IRI."""
    if not str(document.iri).startswith(_GERBILS_DOCUMENTS):
        return document

    def identified(cluster: Cluster) -> Cluster:
        if cluster.entity or not any(mention.name or mention.given for mention in cluster.mentions):
            return cluster
        request, (begin, end) = str(document.iri).rpartition("/")[2], cluster.mentions[0].span
        iri = URIRef(f"urn:sanaphor:unknown:{request}:{begin}-{end}")
        mentions = tuple(replace(mention, entity=mention.entity or iri) for mention in cluster.mentions)
        return replace(cluster, mentions=mentions, entity=iri)

    return replace(document, clusters=tuple(map(identified, document.clusters)))
