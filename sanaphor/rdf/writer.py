"""A Document as NIF 2.1, or as NIF 2.0.

The mapping is spelled as Turtle text, which is many times quicker than building each triple in Python.
Every other syntax, and the store, get their triples by parsing that text.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Cluster, Decision, Document, MainConcept, Mention, Sentence, Span
from sanaphor.rdf import columns
from sanaphor.rdf.iris import document_iri
from sanaphor.rdf.terms import abbreviated, decimal, quoted
from sanaphor.vocabulary import PREFIXES

NifVersion = Literal["2.0", "2.1"]

_PREFIXES = ("sana", "nif", "itsrdf", "dbr", "dbo", "yago", "dcterms", "rdfs", "xsd")
HEADER = "".join(f"@prefix {prefix}: <{PREFIXES[prefix]}> .\n" for prefix in _PREFIXES)


def turtle(document: Document, version: NifVersion = "2.1") -> str:
    """Return the document's Turtle, to stand after `HEADER`. Raises ValueError for a bad span or IRI."""
    spelling = _Spelling(document, version)
    return f"{spelling.prefix}\n{spelling.body()}"


def trig(document: Document, version: NifVersion = "2.1") -> str:
    """Return the same as a graph that the document's IRI names."""
    spelling = _Spelling(document, version)
    return f"{spelling.prefix}\n<{spelling.iri}> {{\n{spelling.body()}}}\n"


def triples(document: Document, version: NifVersion = "2.1") -> Iterator[ox.Triple]:
    """Yield the document's triples, each once, in the order of its Turtle."""
    parsed = ox.parse(HEADER + turtle(document, version), ox.RdfFormat.TURTLE, lenient=True)
    return (quad.triple for quad in parsed)


class _Spelling:
    def __init__(self, document: Document, version: NifVersion) -> None:
        self.iri = str(document_iri(document))
        self.prefix = f"\n@prefix doc: <{self.iri}#> .\n"
        self._document, self._text, self._version = document, document.text, version
        self._whole = 0, len(document.text)
        self._sentences = sorted(document.sentences, key=lambda sentence: (sentence.begin, sentence.end))
        self._starts = [sentence.begin for sentence in self._sentences]
        self._string_class = "nif:OffsetBasedString" if version == "2.1" else "nif:RFC5147String"
        self._reference = f"nif:referenceContext {self._node(self._whole)}"
        self._placed: set[Span] = set()

    def body(self) -> str:
        document = self._document
        blocks = [self._context()]
        blocks += [_profile(document.main_concept)] if document.main_concept else ()
        blocks += [self._substring(span, "nif:Section", []) for span in document.sections]
        blocks += [self._substring(span, "nif:Paragraph", []) for span in document.paragraphs]
        blocks += map(self._sentence, self._sentences)
        for cluster in document.clusters:
            blocks.append(_cluster(cluster))
            blocks += [self._mention(mention, cluster) for mention in cluster.mentions]
        blocks += [self._decision(decision, step) for step, decision in enumerate(document.decisions, 1)]
        for link in document.hyperlinks:
            target = f"sana:linksTo {_iri(link.target)}"
            blocks.append(self._substring((link.begin, link.end), "sana:Anchor", [target]))
        blocks += [self._substring(span, "sana:BoldName", []) for span in document.bold_names]
        blocks += self._words() if document.token_source else ()
        return "\n".join(blocks)

    def _context(self) -> str:
        document = self._document
        lines = [f"nif:isString {quoted(self._text)}", _indexes(self._whole)]
        if document.id:
            lines.append(f"dcterms:identifier {quoted(document.id)}")
        if document.title:
            lines.append(f"sana:articleTitle {quoted(document.title)}")
        if document.main_concept:
            lines.append("sana:profile doc:profile")
        if cluster := document.main_cluster:
            lines.append(f"sana:mainConcept {_cluster_node(cluster)}")
        lines += columns.statements(document.columns)
        if document.token_source:
            lines.append(f"sana:tokenSource {quoted(document.token_source)}")
        if versions := document.versions:
            lines.append(f"sana:modelVersion {quoted(versions.model)}")
            lines.append(f"sana:rulesVersion {quoted(versions.rules)}")
            lines.append(f"sana:kbVersion {quoted(versions.kb)}")
        lines += [f"sana:decision doc:decision_{step}" for step in range(1, len(document.decisions) + 1)]
        return _block(self._node(self._whole), f"nif:Context, {self._string_class}", lines)

    def _sentence(self, sentence: Sentence) -> str:
        lines = [f"sana:speaker {quoted(sentence.speaker)}"] if sentence.speaker else []
        return self._substring((sentence.begin, sentence.end), "nif:Sentence", lines)

    def _mention(self, mention: Mention, cluster: Cluster) -> str:
        if mention.text != self._text[mention.begin : mention.end]:
            raise ValueError(
                f"the mention {mention.text!r} is not the text at {mention.begin}..{mention.end}"
            )
        lines = [f"sana:inCluster {_cluster_node(cluster)}"]
        index = bisect_right(self._starts, mention.begin) - 1
        if index >= 0 and mention.begin < (sentence := self._sentences[index]).end:
            lines.append(f"nif:sentence {self._node((sentence.begin, sentence.end))}")
        lines += _annotations(mention)
        if mention.name and mention.name != mention.span:
            lines.append(f"sana:nameText {quoted(self._text[slice(*mention.name)])}")
        if len(mention.types) > 1 and mention.types != cluster.mentions[0].types:
            lines.append(_class_order(mention.types))
        return self._substring(mention.span, "sana:Mention, nif:Phrase", lines)

    def _words(self) -> Iterator[str]:
        tokens = self._document.tokens
        dependents: dict[int | None, list[str]] = defaultdict(list)
        for index, token in enumerate(tokens):
            if token.head not in (None, index):
                dependents[token.head].append(self._node((token.begin, token.end)))
        for index, token in enumerate(tokens):
            values = (
                ("sana:partOfSpeech", token.pos),
                ("nif:posTag", token.tag),
                ("nif:dependencyRelationType", "root" if token.head == index else token.relation),
                ("sana:row", "\n".join(token.columns)),
            )
            lines = [f"{prop} {quoted(value)}" for prop, value in values if value]
            if index in dependents:
                lines.append(f"nif:dependency {', '.join(dependents[index])}")
            yield self._substring((token.begin, token.end), "nif:Word", lines)

    def _decision(self, decision: Decision, step: int) -> str:
        lines = [
            f"sana:step {step} ; sana:action sana:{decision.action.capitalize()}",
            f"sana:rule {quoted(decision.rule)}",
            f"sana:mentionA {self._node(decision.a)} ; sana:mentionB {self._node(decision.b)}",
            f"sana:evidence {quoted(decision.evidence)}",
        ]
        return _block(f"doc:decision_{step}", "sana:Decision", lines)

    def _substring(self, span: Span, classes: str, lines: list[str]) -> str:
        """Strings with the same offsets are one node, and only the first of them says where it lies."""
        if span not in self._placed:
            self._placed.add(span)
            begin, end = span
            if not 0 <= begin <= end <= len(self._text):
                raise ValueError(
                    f"the span {begin}..{end} lies outside a text of {len(self._text)} characters"
                )
            lines = [f"nif:anchorOf {quoted(self._text[begin:end])}", self._reference, *lines]
            if span != self._whole:
                lines.insert(1, _indexes(span))
                classes += f", {self._string_class}"
        return _block(self._node(span), classes, lines)

    def _node(self, span: Span) -> str:
        if self._version == "2.1":
            return f"doc:offset_{span[0]}_{span[1]}"
        return f"<{self.iri}#char={span[0]},{span[1]}>"


def _cluster(cluster: Cluster) -> str:
    lines = [f"rdfs:label {quoted(cluster.label)}"] if cluster.label else []
    if cluster.entity:
        lines.append(f"sana:entity {_iri(cluster.entity)}")
    if len(types := cluster.mentions[0].types) > 1:
        lines.append(_class_order(types))
    return _block(_cluster_node(cluster), "sana:Cluster", lines)


def _profile(concept: MainConcept) -> str:
    strings = (
        ("sana:inferredType", (concept.inferred_type,)),
        ("sana:nameVariant", concept.names),
        ("sana:professionName", concept.professions),
        ("sana:coarseCategory", (concept.coarse_type,)),
        ("sana:grammaticalGender", (concept.gender,)),
        ("sana:grammaticalNumber", ("plural" if concept.plural else "singular",)),
    )
    lines = [f"sana:profileOf {_iri(concept.entity)}"]
    lines += (f"sana:entityType {_iri(class_)}" for class_ in concept.types)
    lines += (f"{prop} {quoted(value)}" for prop, values in strings for value in values if value)
    return _block("doc:profile", "sana:Profile", lines)


def _annotations(mention: Mention) -> Iterator[str]:
    if mention.kind:
        yield f"sana:kind sana:{mention.kind.capitalize()}"
    if mention.given:
        yield "sana:given true"
    if mention.given and mention.category:
        yield f"sana:category {quoted(mention.category)}"
    if mention.given_cluster is not None:
        yield f"sana:givenCluster {quoted(mention.given_cluster)}"
    if mention.own_link:
        yield f"sana:ownLink {_iri(mention.own_link)}"
    if mention.link_source:
        yield f"sana:linkSource sana:{mention.link_source.capitalize()}"
    if mention.entity:
        yield f"itsrdf:taIdentRef {_iri(mention.entity)}"
    if mention.confidence is not None:
        yield f"itsrdf:taConfidence {decimal(mention.confidence)}"
    if mention.types:
        yield f"itsrdf:taClassRef {', '.join(map(_iri, mention.types))}"


def _class_order(types: tuple[URIRef, ...]) -> str:
    # Triples have no order, and an rdf:List would cost two more for each class.
    return f"sana:classOrder {quoted(' '.join(types))}"


def _indexes(span: Span) -> str:
    return (
        f'nif:beginIndex "{span[0]}"^^xsd:nonNegativeInteger ; '
        f'nif:endIndex "{span[1]}"^^xsd:nonNegativeInteger'
    )


def _cluster_node(cluster: Cluster) -> str:
    return f"doc:cluster_{cluster.mentions[0].begin}_{cluster.mentions[0].end}"


def _iri(iri: URIRef) -> str:
    return abbreviated(str(iri), _PREFIXES)


def _block(subject: str, classes: str, lines: list[str]) -> str:
    return " ;\n    ".join([f"{subject} a {classes}", *lines]) + " .\n"
