"""A Document as NIF 2.1, or as NIF 2.0.

The mapping is spelled as Turtle text, which is many times quicker than building each triple in Python.
Every other syntax, and the store, get their triples by parsing that text.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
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
_AND = " ;\n    "
"""Leads from one property of a subject to the next."""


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
        self._document, self._text = document, document.text
        self._whole = 0, len(document.text)
        self._sentences = sorted(document.sentences, key=lambda sentence: (sentence.begin, sentence.end))
        self._starts = [sentence.begin for sentence in self._sentences]
        is_current = version == "2.1"
        self._node_parts = ("doc:offset_", "_", "") if is_current else (f"<{self.iri}#char=", ",", ">")
        self._string_class = "nif:OffsetBasedString" if is_current else "nif:RFC5147String"
        self._reference = f"nif:referenceContext {self._node(self._whole)}"
        self._in_sentence = [f"{_AND}nif:sentence {self._node((s.begin, s.end))}" for s in self._sentences]
        self._placed: set[Span] = set()

    def body(self) -> str:
        document = self._document
        blocks = [self._context()]
        blocks += [_profile(document.main_concept)] if document.main_concept else ()
        blocks += [self._substring(span, "nif:Section") for span in document.sections]
        blocks += [self._substring(span, "nif:Paragraph") for span in document.paragraphs]
        blocks += map(self._sentence, self._sentences)
        for cluster in document.clusters:
            blocks += self._cluster(cluster)
        blocks += [self._decision(decision, step) for step, decision in enumerate(document.decisions, 1)]
        for link in document.hyperlinks:
            target = f"{_AND}sana:linksTo {_iri(link.target)}"
            blocks.append(self._substring((link.begin, link.end), "sana:Anchor", target))
        blocks += [self._substring(span, "sana:BoldName") for span in document.bold_names]
        blocks += self._words() if document.token_source else ()
        return "\n".join(blocks)

    def _context(self) -> str:
        document = self._document
        lines = [f"nif:isString {quoted(self._text)}", _indexes(*self._whole)]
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
        speaker = f"{_AND}sana:speaker {quoted(sentence.speaker)}" if sentence.speaker else ""
        return self._substring((sentence.begin, sentence.end), "nif:Sentence", speaker)

    def _cluster(self, cluster: Cluster) -> Iterator[str]:
        node, types = _cluster_node(cluster), cluster.mentions[0].types
        label = f"{_AND}rdfs:label {quoted(cluster.label)}" if cluster.label else ""
        entity = f"{_AND}sana:entity {_iri(cluster.entity)}" if cluster.entity else ""
        yield f"{node} a sana:Cluster{label}{entity}{_class_order(types)} .\n"
        classes = _classes(types)
        for mention in cluster.mentions:
            is_alike = mention.types == types
            yield self._mention(
                mention,
                node,
                classes if is_alike else _classes(mention.types),
                "" if is_alike else _class_order(mention.types),
            )

    def _mention(self, mention: Mention, cluster: str, classes: str, class_order: str) -> str:
        span = begin, end = mention.begin, mention.end
        if mention.text != self._text[begin:end]:
            raise ValueError(f"the mention {mention.text!r} is not the text at {begin}..{end}")
        index = bisect_right(self._starts, begin) - 1
        sentence = self._in_sentence[index] if index >= 0 and begin < self._sentences[index].end else ""
        name = ""
        if mention.name and mention.name != span:
            name = f"{_AND}sana:nameText {quoted(self._text[slice(*mention.name)])}"
        said = f"{_AND}sana:inCluster {cluster}{sentence}{_annotations(mention)}{classes}{name}{class_order}"
        return self._substring(span, "sana:Mention, nif:Phrase", said)

    def _words(self) -> Iterator[str]:
        tokens = self._document.tokens
        dependents: dict[int | None, list[str]] = defaultdict(list)
        for index, token in enumerate(tokens):
            if token.head not in (None, index):
                dependents[token.head].append(self._node((token.begin, token.end)))
        for index, token in enumerate(tokens):
            said = _grammar(token.pos, token.tag, "root" if token.head == index else token.relation)
            if row := "\n".join(token.columns):
                said += f"{_AND}sana:row {quoted(row)}"
            if index in dependents:
                said += f"{_AND}nif:dependency {', '.join(dependents[index])}"
            yield self._substring((token.begin, token.end), "nif:Word", said)

    def _decision(self, decision: Decision, step: int) -> str:
        lines = [
            f"sana:step {step} ; sana:action sana:{decision.action.capitalize()}",
            f"sana:rule {quoted(decision.rule)}",
            f"sana:mentionA {self._node(decision.a)} ; sana:mentionB {self._node(decision.b)}",
            f"sana:evidence {quoted(decision.evidence)}",
        ]
        return _block(f"doc:decision_{step}", "sana:Decision", lines)

    def _substring(self, span: Span, classes: str, said: str = "") -> str:
        """Strings with the same offsets are one node, and only the first of them says where it lies."""
        if span in self._placed:
            return f"{self._node(span)} a {classes}{said} .\n"
        self._placed.add(span)
        begin, end = span
        if not 0 <= begin <= end <= len(self._text):
            raise ValueError(f"the span {begin}..{end} lies outside a text of {len(self._text)} characters")
        anchor = quoted(self._text[begin:end])
        if span == self._whole:
            return (
                f"{self._node(span)} a {classes}{_AND}nif:anchorOf {anchor}{_AND}{self._reference}{said} .\n"
            )
        return (
            f"{self._node(span)} a {classes}, {self._string_class}{_AND}nif:anchorOf {anchor}"
            f"{_AND}{_indexes(begin, end)}{_AND}{self._reference}{said} .\n"
        )

    def _node(self, span: Span) -> str:
        before, between, after = self._node_parts
        return f"{before}{span[0]}{between}{span[1]}{after}"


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


def _annotations(mention: Mention) -> str:
    said = f"{_AND}sana:kind sana:{mention.kind.capitalize()}" if mention.kind else ""
    if mention.given:
        said += f"{_AND}sana:given true"
    if mention.given and mention.category:
        said += f"{_AND}sana:category {quoted(mention.category)}"
    if mention.given_cluster is not None:
        said += f"{_AND}sana:givenCluster {quoted(mention.given_cluster)}"
    if mention.own_link:
        said += f"{_AND}sana:ownLink {_iri(mention.own_link)}"
    if mention.link_source:
        said += f"{_AND}sana:linkSource sana:{mention.link_source.capitalize()}"
    if mention.entity:
        said += f"{_AND}itsrdf:taIdentRef {_iri(mention.entity)}"
    if mention.confidence is not None:
        said += f"{_AND}itsrdf:taConfidence {decimal(mention.confidence)}"
    return said


@lru_cache(maxsize=4096)
def _grammar(pos: str, tag: str, relation: str) -> str:
    values = {"sana:partOfSpeech": pos, "nif:posTag": tag, "nif:dependencyRelationType": relation}
    return "".join(f"{_AND}{prop} {quoted(value)}" for prop, value in values.items() if value)


def _classes(types: tuple[URIRef, ...]) -> str:
    return f"{_AND}itsrdf:taClassRef {', '.join(map(_iri, types))}" if types else ""


def _class_order(types: tuple[URIRef, ...]) -> str:
    # Triples have no order, and an rdf:List would cost two more for each class.
    return f"{_AND}sana:classOrder {quoted(' '.join(types))}" if len(types) > 1 else ""


def _indexes(begin: int, end: int) -> str:
    return f'nif:beginIndex "{begin}"^^xsd:nonNegativeInteger ; nif:endIndex "{end}"^^xsd:nonNegativeInteger'


def _cluster_node(cluster: Cluster) -> str:
    return f"doc:cluster_{cluster.mentions[0].begin}_{cluster.mentions[0].end}"


def _iri(iri: URIRef) -> str:
    return abbreviated(str(iri), _PREFIXES)


def _block(subject: str, classes: str, lines: list[str]) -> str:
    return _AND.join([f"{subject} a {classes}", *lines]) + " .\n"
