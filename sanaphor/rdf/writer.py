"""Write a Document as NIF 2.1 or NIF 2.0.

It is written as Turtle text, which is many times quicker than building each triple in Python.
Every other syntax, and the store, get their triples by parsing that text.
"""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.correction import to_json
from sanaphor.document import (
    Cluster,
    Decision,
    Document,
    MainConcept,
    Mention,
    Sentence,
    Span,
    Speech,
    SpeechKind,
)
from sanaphor.rdf import columns
from sanaphor.rdf.iris import document_iri
from sanaphor.rdf.terms import abbreviated, decimal, quoted
from sanaphor.vocabulary import PREFIXES

NifVersion = Literal["2.0", "2.1"]

_PREFIXES = ("sana", "nif", "itsrdf", "dbr", "dbo", "yago", "dcterms", "rdfs", "xsd")
HEADER = "".join(f"@prefix {prefix}: <{PREFIXES[prefix]}> .\n" for prefix in _PREFIXES)
_NEXT = " ;\n    "
"""What Turtle puts between two properties of one subject."""


def turtle(document: Document, version: NifVersion = "2.1") -> str:
    """Return the document's Turtle, to stand after `HEADER`. Raises ValueError for a bad span or IRI."""
    writer = _TurtleWriter(document, version)
    return f"{writer.prefix}\n{writer.body()}"


def trig(document: Document, version: NifVersion = "2.1") -> str:
    """Return the document's TriG: the same triples, in a graph that has the document's IRI."""
    writer = _TurtleWriter(document, version)
    return f"{writer.prefix}\n<{writer.iri}> {{\n{writer.body()}}}\n"


def triples(document: Document, version: NifVersion = "2.1") -> Iterator[ox.Triple]:
    """Yield the document's triples, each once, in the order of its Turtle."""
    parsed = ox.parse(HEADER + turtle(document, version), ox.RdfFormat.TURTLE, lenient=True)
    return (quad.triple for quad in parsed)


class _TurtleWriter:
    def __init__(self, document: Document, version: NifVersion) -> None:
        self.iri = str(document_iri(document))
        self.prefix = f"\n@prefix doc: <{self.iri}#> .\n"
        self._document, self._text = document, document.text
        self._whole = 0, len(document.text)
        self._sentences = sorted(document.sentences, key=lambda sentence: (sentence.begin, sentence.end))
        self._starts = [sentence.begin for sentence in self._sentences]
        is_nif_2_1 = version == "2.1"
        self._node_parts = ("doc:offset_", "_", "") if is_nif_2_1 else (f"<{self.iri}#char=", ",", ">")
        self._string_class = "nif:OffsetBasedString" if is_nif_2_1 else "nif:RFC5147String"
        self._reference = f"nif:referenceContext {self._node(self._whole)}"
        self._in_sentence = [f"{_NEXT}nif:sentence {self._node((s.begin, s.end))}" for s in self._sentences]
        self._written_spans: set[Span] = set()

    def body(self) -> str:
        document = self._document
        blocks = [self._context()]
        blocks += [_profile(document.main_concept)] if document.main_concept else ()
        blocks += [self._substring(span, "nif:Section") for span in document.sections]
        blocks += [self._substring(span, "nif:Paragraph") for span in document.paragraphs]
        blocks += map(self._sentence, self._sentences)
        for cluster in document.clusters:
            blocks += self._cluster(cluster)
        blocks += self._speech() if document.speech else ()
        blocks += [self._page(span, number) for number, span in enumerate(document.pages, 1)]
        blocks += [self._decision(decision, step) for step, decision in enumerate(document.decisions, 1)]
        for link in document.hyperlinks:
            target = f"{_NEXT}sana:linksTo {_iri(link.target)}"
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
        if document.markup:
            lines.append(
                f"sana:markup {quoted(' '.join(f'{begin}-{end}' for begin, end in document.markup))}"
            )
        if document.corrections:
            lines.append(f"sana:corrections {quoted(to_json(document.corrections))}")
        if versions := document.versions:
            lines.append(f"sana:modelVersion {quoted(versions.model)}")
            lines.append(f"sana:rulesVersion {quoted(versions.rules)}")
            lines.append(f"sana:kbVersion {quoted(versions.kb)}")
        lines += [f"sana:hasPage doc:page_{number}" for number in range(1, len(document.pages) + 1)]
        lines += [f"sana:decision doc:decision_{step}" for step in range(1, len(document.decisions) + 1)]
        return _block(self._node(self._whole), f"nif:Context, {self._string_class}", lines)

    def _sentence(self, sentence: Sentence) -> str:
        speaker = f"{_NEXT}sana:speaker {quoted(sentence.speaker)}" if sentence.speaker else ""
        return self._substring((sentence.begin, sentence.end), "nif:Sentence", speaker)

    def _cluster(self, cluster: Cluster) -> Iterator[str]:
        node, types = _cluster_node(cluster), cluster.mentions[0].types
        label = f"{_NEXT}rdfs:label {quoted(cluster.label)}" if cluster.label else ""
        entity = f"{_NEXT}sana:entity {_iri(cluster.entity)}" if cluster.entity else ""
        category = cluster.category
        members = "".join(f"{_NEXT}sana:member {_cluster_at(span)}" for span in cluster.members)
        described = _category(category) + _roles(cluster.roles) + members
        yield f"{node} a sana:Cluster{label}{entity}{described}{_class_order(types)} .\n"
        for mention in cluster.mentions:
            # To save triples, a mention states only where it differs from its cluster.
            own = "" if mention.types == types else _class_order(mention.types)
            if mention.given or (mention.name and mention.category != category):
                own += _category(mention.category)
            yield self._mention(mention, node, own)

    def _mention(self, mention: Mention, cluster: str, own: str) -> str:
        span = begin, end = mention.begin, mention.end
        if mention.text != self._text[begin:end]:
            raise ValueError(f"the mention {mention.text!r} is not the text at {begin}..{end}")
        index = bisect_right(self._starts, begin) - 1
        sentence = self._in_sentence[index] if index >= 0 and begin < self._sentences[index].end else ""
        name = ""
        if mention.name and mention.name != span:
            name = f"{_NEXT}sana:nameText {quoted(self._text[slice(*mention.name)])}"
        first = f"{_NEXT}sana:inCluster {cluster}{sentence}{_annotations(mention)}{_classes(mention.types)}"
        return self._substring(span, "sana:Mention, nif:Phrase", first + name + own)

    def _speech(self) -> Iterator[str]:
        cluster_of = {m.span: cluster for cluster in self._document.clusters for m in cluster.mentions}
        for speech in self._document.speech:
            properties = ""
            if speech.speaker in cluster_of:
                properties += f"{_NEXT}sana:spokenBy {_cluster_node(cluster_of[speech.speaker])}"
            if speech.speaker:
                properties += f"{_NEXT}sana:speakerMention {self._node(speech.speaker)}"
            yield self._substring((speech.begin, speech.end), _speech_classes(speech), properties)

    def _page(self, span: Span, number: int) -> str:
        # A page is named by its number, since blank pages share their offsets.
        return _block(f"doc:page_{number}", "sana:Page", [f"sana:page {number}", _indexes(*span)])

    def _words(self) -> Iterator[str]:
        tokens = self._document.tokens
        dependents: dict[int | None, list[str]] = defaultdict(list)
        for index, token in enumerate(tokens):
            if token.head not in (None, index):
                dependents[token.head].append(self._node((token.begin, token.end)))
        for index, token in enumerate(tokens):
            properties = _grammar(token.pos, token.tag, "root" if token.head == index else token.relation)
            if row := "\n".join(token.columns):
                properties += f"{_NEXT}sana:row {quoted(row)}"
            if index in dependents:
                properties += f"{_NEXT}nif:dependency {', '.join(dependents[index])}"
            yield self._substring((token.begin, token.end), "nif:Word", properties)

    def _decision(self, decision: Decision, step: int) -> str:
        lines = [
            f"sana:step {step} ; sana:action sana:{decision.action.capitalize()}",
            f"sana:rule {quoted(decision.rule)}",
            f"sana:mentionA {self._node(decision.a)} ; sana:mentionB {self._node(decision.b)}",
            f"sana:evidence {quoted(decision.evidence)}",
        ]
        return _block(f"doc:decision_{step}", "sana:Decision", lines)

    def _substring(self, span: Span, classes: str, properties: str = "") -> str:
        """Write a string's node. Strings with the same offsets share one, so its offsets are written once."""
        if span in self._written_spans:
            return f"{self._node(span)} a {classes}{properties} .\n"
        self._written_spans.add(span)
        begin, end = span
        if not 0 <= begin <= end <= len(self._text):
            raise ValueError(f"the span {begin}..{end} lies outside a text of {len(self._text)} characters")
        anchor = f"nif:anchorOf {quoted(self._text[begin:end])}"
        if span == self._whole:  # The context has stated its class and offsets already.
            return _block(self._node(span), classes, [anchor, self._reference + properties])
        lines = [anchor, _indexes(begin, end), self._reference + properties]
        return _block(self._node(span), f"{classes}, {self._string_class}", lines)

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
    properties = f"{_NEXT}sana:kind sana:{mention.kind.capitalize()}" if mention.kind else ""
    if mention.given:
        properties += f"{_NEXT}sana:given true"
    if mention.given_cluster is not None:
        properties += f"{_NEXT}sana:givenCluster {quoted(mention.given_cluster)}"
    if mention.own_link:
        properties += f"{_NEXT}sana:ownLink {_iri(mention.own_link)}"
    if mention.link_source:
        properties += f"{_NEXT}sana:linkSource sana:{mention.link_source.capitalize()}"
    if mention.entity:
        properties += f"{_NEXT}itsrdf:taIdentRef {_iri(mention.entity)}"
    if mention.confidence is not None:
        properties += f"{_NEXT}itsrdf:taConfidence {decimal(mention.confidence)}"
    if mention.cluster_confidence is not None:
        properties += f"{_NEXT}sana:clusterConfidence {decimal(mention.cluster_confidence)}"
    if mention.page is not None:
        properties += f"{_NEXT}sana:page {mention.page}"
    if roles := mention.roles:
        properties += _roles(roles)
        if list(roles) != sorted(set(roles)):
            properties += f"{_NEXT}sana:roleOrder {quoted(json.dumps(roles, ensure_ascii=False))}"
    return properties


def _category(category: str) -> str:
    return f"{_NEXT}sana:category {quoted(category)}" if category else ""


def _roles(roles: tuple[str, ...]) -> str:
    return f"{_NEXT}sana:role {', '.join(map(quoted, dict.fromkeys(roles)))}" if roles else ""


def _speech_classes(speech: Speech) -> str:
    is_plain = speech.kind is SpeechKind.QUOTATION
    return "sana:Quotation" if is_plain else f"sana:Quotation, sana:{speech.kind.capitalize()}"


@lru_cache(maxsize=4096)
def _grammar(pos: str, tag: str, relation: str) -> str:
    values = {"sana:partOfSpeech": pos, "nif:posTag": tag, "nif:dependencyRelationType": relation}
    return "".join(f"{_NEXT}{prop} {quoted(value)}" for prop, value in values.items() if value)


@lru_cache(maxsize=4096)
def _classes(types: tuple[URIRef, ...]) -> str:
    return f"{_NEXT}itsrdf:taClassRef {', '.join(map(_iri, types))}" if types else ""


def _class_order(types: tuple[URIRef, ...]) -> str:
    # Triples have no order, and an rdf:List would cost two more for each class.
    return f"{_NEXT}sana:classOrder {quoted(' '.join(types))}" if len(types) > 1 else ""


def _indexes(begin: int, end: int) -> str:
    return f'nif:beginIndex "{begin}"^^xsd:nonNegativeInteger ; nif:endIndex "{end}"^^xsd:nonNegativeInteger'


def _cluster_node(cluster: Cluster) -> str:
    return _cluster_at(cluster.mentions[0].span)


def _cluster_at(first_mention: Span) -> str:
    return f"doc:cluster_{first_mention[0]}_{first_mention[1]}"


def _iri(iri: URIRef) -> str:
    return abbreviated(str(iri), _PREFIXES)


def _block(subject: str, classes: str, lines: list[str]) -> str:
    return _NEXT.join([f"{subject} a {classes}", *lines]) + " .\n"
