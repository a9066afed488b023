"""A Document as NIF 2.1.

The mapping is spelled as Turtle text, which is many times quicker than building each triple in Python.
Every other syntax, and the store, get their triples by parsing that text.
"""

from bisect import bisect_right
from collections.abc import Iterator

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Cluster, Decision, Document, Mention, Sentence, Span
from sanaphor.rdf.iris import document_iri
from sanaphor.rdf.terms import abbreviated, decimal, quoted
from sanaphor.vocabulary import PREFIXES

_PREFIXES = ("sana", "nif", "itsrdf", "dbr", "dbo", "yago", "dcterms", "rdfs", "xsd")
HEADER = "".join(f"@prefix {prefix}: <{PREFIXES[prefix]}> .\n" for prefix in _PREFIXES)


def turtle(document: Document) -> str:
    """Return the document's Turtle, to stand after `HEADER`. Raises ValueError for a bad span or IRI."""
    sentences = sorted(document.sentences, key=lambda sentence: (sentence.begin, sentence.end))
    starts = [sentence.begin for sentence in sentences]

    def sentence_of(mention: Mention) -> Sentence | None:
        index = bisect_right(starts, mention.begin) - 1
        return sentences[index] if index >= 0 and mention.begin < sentences[index].end else None

    blocks = [f"@prefix doc: <{document_iri(document)}#> .\n", _context(document)]
    blocks += [_sentence(sentence, document.text) for sentence in sentences]
    for cluster in document.clusters:
        blocks.append(_cluster(cluster))
        blocks += [_mention(m, cluster, sentence_of(m), document.text) for m in cluster.mentions]
    blocks += [_decision(decision, step) for step, decision in enumerate(document.decisions, 1)]
    return "\n" + "\n".join(blocks)


def triples(document: Document) -> Iterator[ox.Triple]:
    """Yield the document's triples, each once, in the order of its Turtle."""
    # A context, a sentence and a mention with the same offsets are one node, and repeat some triples.
    quads = dict.fromkeys(ox.parse(HEADER + turtle(document), ox.RdfFormat.TURTLE))
    return (quad.triple for quad in quads)


def _context(document: Document) -> str:
    span = 0, len(document.text)
    lines = [f"nif:isString {quoted(document.text)}", _indexes(span)]
    if document.id:
        lines.append(f"dcterms:identifier {quoted(document.id)}")
    if versions := document.versions:
        lines.append(f"sana:modelVersion {quoted(versions.model)}")
        lines.append(f"sana:rulesVersion {quoted(versions.rules)}")
        lines.append(f"sana:kbVersion {quoted(versions.kb)}")
    lines += [f"sana:decision doc:decision_{step}" for step in range(1, len(document.decisions) + 1)]
    return _block(_string_node(span), "nif:Context, nif:OffsetBasedString", lines)


def _sentence(sentence: Sentence, text: str) -> str:
    span = sentence.begin, sentence.end
    lines = _substring(span, text)
    if sentence.speaker:
        lines.append(f"sana:speaker {quoted(sentence.speaker)}")
    return _block(_string_node(span), "nif:Sentence, nif:OffsetBasedString", lines)


def _cluster(cluster: Cluster) -> str:
    lines = [f"rdfs:label {quoted(cluster.label)}"] if cluster.label else []
    if cluster.entity:
        lines.append(f"sana:entity {_iri(cluster.entity)}")
    if len(types := cluster.mentions[0].types) > 1:
        lines.append(_class_order(types))
    return _block(_cluster_node(cluster), "sana:Cluster", lines)


def _mention(mention: Mention, cluster: Cluster, sentence: Sentence | None, text: str) -> str:
    if mention.text != text[mention.begin : mention.end]:
        raise ValueError(f"the mention {mention.text!r} is not the text at {mention.begin}..{mention.end}")
    lines = _substring(mention.span, text)
    lines.append(f"sana:inCluster {_cluster_node(cluster)}")
    if sentence:
        lines.append(f"nif:sentence {_string_node((sentence.begin, sentence.end))}")
    if mention.kind:
        lines.append(f"sana:kind sana:{mention.kind.capitalize()}")
    if mention.given:
        lines.append("sana:given true")
    if mention.given_cluster is not None:
        lines.append(f"sana:givenCluster {quoted(mention.given_cluster)}")
    if mention.own_link:
        lines.append(f"sana:ownLink {_iri(mention.own_link)}")
    if mention.link_source:
        lines.append(f"sana:linkSource sana:{mention.link_source.capitalize()}")
    if mention.entity:
        lines.append(f"itsrdf:taIdentRef {_iri(mention.entity)}")
    if mention.confidence is not None:
        lines.append(f"itsrdf:taConfidence {decimal(mention.confidence)}")
    if mention.types:
        lines.append(f"itsrdf:taClassRef {', '.join(map(_iri, mention.types))}")
    if len(mention.types) > 1 and mention.types != cluster.mentions[0].types:
        lines.append(_class_order(mention.types))
    return _block(_string_node(mention.span), "sana:Mention, nif:Phrase, nif:OffsetBasedString", lines)


def _decision(decision: Decision, step: int) -> str:
    lines = [
        f"sana:step {step} ; sana:action sana:{decision.action.capitalize()}",
        f"sana:rule {quoted(decision.rule)}",
        f"sana:mentionA {_string_node(decision.a)} ; sana:mentionB {_string_node(decision.b)}",
        f"sana:evidence {quoted(decision.evidence)}",
    ]
    return _block(f"doc:decision_{step}", "sana:Decision", lines)


def _class_order(types: tuple[URIRef, ...]) -> str:
    # Triples have no order, and an rdf:List would cost two more for each class.
    return f"sana:classOrder {quoted(' '.join(types))}"


def _substring(span: Span, text: str) -> list[str]:
    begin, end = span
    if not 0 <= begin <= end <= len(text):
        raise ValueError(f"the span {begin}..{end} lies outside a text of {len(text)} characters")
    anchor = f"nif:anchorOf {quoted(text[begin:end])}"
    return [anchor, _indexes(span), f"nif:referenceContext doc:offset_0_{len(text)}"]


def _indexes(span: Span) -> str:
    return (
        f'nif:beginIndex "{span[0]}"^^xsd:nonNegativeInteger ; '
        f'nif:endIndex "{span[1]}"^^xsd:nonNegativeInteger'
    )


def _string_node(span: Span) -> str:
    return f"doc:offset_{span[0]}_{span[1]}"


def _cluster_node(cluster: Cluster) -> str:
    return f"doc:cluster_{cluster.mentions[0].begin}_{cluster.mentions[0].end}"


def _iri(iri: URIRef) -> str:
    return abbreviated(str(iri), _PREFIXES)


def _block(subject: str, classes: str, lines: list[str]) -> str:
    return " ;\n    ".join([f"{subject} a {classes}", *lines]) + " .\n"
