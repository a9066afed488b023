"""Read Documents from NIF 2.0 or 2.1. Ours come back whole; another tool's spans become given mentions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.correction import from_json
from sanaphor.document import (
    Action,
    Decision,
    Document,
    Gender,
    Hyperlink,
    MainConcept,
    Sentence,
    Span,
    Speech,
    SpeechKind,
    Token,
    Versions,
    text_order,
)
from sanaphor.rdf.iris import named_iri, valid_iri
from sanaphor.rdf.reading.cluster_reader import read_clusters
from sanaphor.rdf.reading.nodes import Node, nodes
from sanaphor.rdf.reading.offsets import Offsets, span_in_iri
from sanaphor.rdf.reading.values import confidence_of, enum_member, page_number
from sanaphor.rdf.spans import Coverage, OnBadSpan, report
from sanaphor.vocabulary import NIF, SANA

_MENTION, _PHRASE, _ANCHOR = str(SANA.Mention), str(NIF.Phrase), str(SANA.Anchor)
_PARAGRAPH, _SENTENCE, _WORD = str(NIF.Paragraph), str(NIF.Sentence), str(NIF.Word)
_SECTION, _BOLD_NAME = str(NIF.Section), str(SANA.BoldName)
_QUOTATION = str(SANA.Quotation)
_SPEECH_KINDS = {str(SANA.Turn): SpeechKind.TURN, str(SANA.Letter): SpeechKind.LETTER}
_PARTS = _QUOTATION, _ANCHOR, _BOLD_NAME, _SECTION, _PARAGRAPH, _SENTENCE, _WORD
_STRUCTURES = {*_PARTS, str(NIF.Context), str(NIF.Title)}
_WHOLE_TEXT = re.compile(r"(offset_0_\d+|char=0,\d*)?")


def documents(quads: Iterable[ox.Quad], on_bad_span: OnBadSpan | None = None) -> Iterator[Document]:
    """Yield a document for each context that has a text.

    A span that misses its `nif:anchorOf` raises ValueError, or is passed to `on_bad_span` and left out.
    """
    graph = nodes(quads)
    strings: dict[str, list[Node]] = {name: [] for name, n in graph.items() if "nif:isString" in n.value_of}
    if graph and not strings:
        raise ValueError("this RDF holds no text (nif:isString), so it is not NIF")
    for node in graph.values():
        if (context := node.value_of.get("nif:referenceContext")) in strings:
            strings[context].append(node)
        elif context and "nif:anchorOf" in node.value_of:
            report(f"<{node.name}> refers to the context <{context}>, whose text is missing", on_bad_span)
        elif (
            "nif:anchorOf" in node.value_of
            and "itsrdf:taIdentRef" in node.value_of
            and node.name not in strings
        ):
            report(f"<{node.name}> has no nif:referenceContext", on_bad_span)
    for name, parts in strings.items():
        yield document_of(graph[name], parts, graph, on_bad_span)


def document_of(
    context: Node,
    strings: list[Node],
    graph: dict[str, Node],
    on_bad_span: OnBadSpan | None = None,
    *,
    is_trusted: bool = False,
) -> Document:
    """Return the document of one context. Unless it is trusted, the length of its spans is limited."""
    text, *other_texts = set(context.all("nif:isString"))
    if other_texts:
        raise ValueError(f"<{context.name}> has several texts; give each context an IRI of its own")
    offsets, coverage = Offsets(text), Coverage(text)
    parts: dict[str, dict[Span, Node]] = {name: {} for name in _PARTS}
    mentions: dict[Span, Node] = {}
    for node in strings:
        if "nif:annotationUnit" in node.value_of:
            _copy_best_unit(node, graph)
        classes, is_mention = _parts_and_is_mention(tuple(node.all("rdf:type")))
        is_mention = (
            is_mention or "itsrdf:taIdentRef" in node.value_of or "itsrdf:taClassRef" in node.value_of
        )
        if not (classes or is_mention):
            continue
        try:
            span = offsets.span(node)
        except ValueError as error:
            report(str(error), on_bad_span)
            continue
        if not (is_trusted or "nif:anchorOf" in node.value_of):
            coverage.add(span)
        for name in classes:
            parts[name][span] = node
        if is_mention and not (span in mentions and mentions[span].all("itsrdf:taIdentRef")):
            mentions[span] = node
    token_source = (context.one("sana:tokenSource") or "nif") if _are_all_tokens(parts[_WORD], text) else ""
    targets = ((span, node.iri("sana:linksTo")) for span, node in sorted(parts[_ANCHOR].items()))
    return Document(
        text,
        iri=_document_iri(context),
        id=context.text("dcterms:identifier"),
        sentences=tuple(Sentence(*s, n.text("sana:speaker")) for s, n in sorted(parts[_SENTENCE].items())),
        clusters=read_clusters(mentions, text, graph),
        decisions=_decisions(context, graph),
        versions=_versions(context),
        tokens=_tokens(parts[_WORD]) if token_source else (),
        hyperlinks=tuple(Hyperlink(*span, target) for span, target in targets if target),
        paragraphs=tuple(sorted(parts[_PARAGRAPH])),
        columns=dict(sorted(context.columns.items())),
        token_source=token_source,
        title=context.text("sana:articleTitle"),
        sections=tuple(sorted(parts[_SECTION])),
        bold_names=tuple(sorted(parts[_BOLD_NAME])),
        main_concept=_main_concept(context, mentions, graph),
        speech=tuple(sorted((_speech(*found) for found in parts[_QUOTATION].items()), key=text_order)),
        pages=_pages(context, graph, offsets),
        markup=_markup(context, text),
        corrections=from_json(context.one("sana:corrections") or "[]"),
    )


def _markup(context: Node, text: str) -> tuple[Span, ...]:
    pairs = re.findall(r"(\d{1,18})-(\d{1,18})", context.text("sana:markup"))
    edges = [int(edge) for pair in pairs for edge in pair]
    if edges != sorted(edges) or max(edges, default=0) > len(text):
        raise ValueError(
            f"the sana:markup of <{context.name}> is out of order or outside the text; remove it"
        )
    return tuple(zip(edges[::2], edges[1::2], strict=True))


def _speech(span: Span, node: Node) -> Speech:
    kinds = (kind for class_, kind in _SPEECH_KINDS.items() if class_ in node.all("rdf:type"))
    speaker = node.one("sana:speakerMention")
    return Speech(*span, next(kinds, SpeechKind.QUOTATION), span_in_iri(speaker) if speaker else None)


def _pages(context: Node, graph: dict[str, Node], offsets: Offsets) -> tuple[Span, ...]:
    pages = (graph[name] for name in set(context.all("sana:hasPage")) if name in graph)
    return tuple(map(offsets.span, sorted(pages, key=lambda page: (page_number(page) or 0, page.name))))


def _copy_best_unit(string: Node, graph: dict[str, Node]) -> None:
    """Copy the surest link to the string from its annotation units: NIF 2.1 has one for each guess."""
    units = (graph[name] for name in sorted(string.all("nif:annotationUnit")) if name in graph)
    linked = [unit for unit in units if "itsrdf:taIdentRef" in unit.value_of]
    if linked and "itsrdf:taIdentRef" not in string.value_of:
        best = max(linked, key=lambda unit: confidence_of(unit) or 0)
        for prop in ("itsrdf:taIdentRef", "itsrdf:taClassRef", "itsrdf:taConfidence", "nif:confidence"):
            if values := [*string.all(prop), *best.all(prop)]:
                string.value_of[prop], string.values_of[prop] = min(values), values


def _main_concept(context: Node, mentions: dict[Span, Node], graph: dict[str, Node]) -> MainConcept | None:
    profile = graph.get(context.text("sana:profile"))
    if profile is None or not (entity := profile.iri("sana:profileOf")):
        return None
    cluster, gender = context.text("sana:mainConcept"), profile.one("sana:grammaticalGender")
    spans = (span for span, node in mentions.items() if node.one("sana:inCluster") == cluster)
    return MainConcept(
        entity,
        inferred_type=profile.text("sana:inferredType"),
        names=tuple(sorted(set(profile.all("sana:nameVariant")))),
        types=tuple(map(valid_iri, sorted(set(profile.all("sana:entityType"))))),
        professions=tuple(sorted(set(profile.all("sana:professionName")))),
        coarse_type=profile.text("sana:coarseCategory"),
        gender=enum_member(Gender, gender),
        plural=profile.one("sana:grammaticalNumber") == "plural",
        first_mention=min(spans, key=lambda span: (span[0], -span[1]), default=None),
    )


def _are_all_tokens(words: Iterable[Span], text: str) -> bool:
    """Return whether these words cover the text. Some tools mark only a few, and bad spans are left out."""
    spelled = "".join(text[begin:end] for begin, end in sorted(words))
    return bool(spelled) and "".join(spelled.split()) == "".join(text.split())


def _tokens(words: dict[Span, Node]) -> tuple[Token, ...]:
    spans = sorted(words)
    heads = {name: index for index, span in enumerate(spans) for name in words[span].all("nif:dependency")}
    tokens = []
    for index, span in enumerate(spans):
        node = words[span]
        value = node.value_of.get
        relation, row = value("nif:dependencyRelationType", ""), value("sana:row")
        head = heads.get(node.name, index if relation == "root" else None)
        pos, tag = value("sana:partOfSpeech", ""), value("nif:posTag", "")
        tokens.append(Token(*span, pos, tag, head, relation, tuple(row.split("\n")) if row else ()))
    return tuple(tokens)


def _document_iri(context: Node) -> URIRef | None:
    if context.blank:
        return None
    address, _, fragment = context.name.partition("#")
    # Some corpora tell the contexts of one address apart by their fragments, which our offsets need.
    return URIRef(address) if _WHOLE_TEXT.fullmatch(fragment) else named_iri(fragment, address + "/")


@lru_cache(maxsize=256)
def _parts_and_is_mention(classes: tuple[str, ...]) -> tuple[tuple[str, ...], bool]:
    """Return which of these classes are parts of a text, and whether they make the string a mention."""
    is_mention = _MENTION in classes or _PHRASE in classes or _STRUCTURES.isdisjoint(classes)
    return tuple(name for name in _PARTS if name in classes), is_mention


def _decisions(context: Node, graph: dict[str, Node]) -> tuple[Decision, ...]:
    described = (graph[name] for name in set(context.all("sana:decision")) if name in graph)
    return tuple(
        Decision(
            action,
            node.text("sana:rule"),
            span_in_iri(node.text("sana:mentionA")),
            span_in_iri(node.text("sana:mentionB")),
            node.text("sana:evidence"),
        )
        for node in sorted(described, key=lambda node: (node.text("sana:step").zfill(18), node.name))
        if (action := enum_member(Action, node.one("sana:action")))
    )


def _versions(context: Node) -> Versions | None:
    if not context.all("sana:modelVersion"):
        return None
    return Versions(*map(context.text, ("sana:modelVersion", "sana:rulesVersion", "sana:kbVersion")))
