"""A Document as a JSON object, and back. A value that is empty is left out."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any, TypeVar

from rdflib import URIRef

from sanaphor.document import (
    Action,
    Cluster,
    Decision,
    Document,
    Gender,
    Hyperlink,
    Kind,
    LinkSource,
    MainConcept,
    Mention,
    Sentence,
    Span,
    Token,
    Versions,
    text_order,
)
from sanaphor.formats.mentions import given_mention
from sanaphor.formats.resolved import resolved_text
from sanaphor.rdf.iris import check_iri, document_iri, valid_iri
from sanaphor.rdf.spans import Coverage, mismatch

Record = dict[str, Any]
_T = TypeVar("_T")

_KEYS = frozenset(
    """iri id text resolved_text columns clusters sentences paragraphs hyperlinks token_source tokens
    decisions versions article""".split()
)
_MENTION = "begin end text kind entity confidence types own_link link_source category".split()
_TOKEN = "begin end pos tag head relation columns".split()


def is_record(value: Mapping[str, object]) -> bool:
    """Whether an object is a document as we write it, and not a row that has a column called "clusters"."""
    clusters = value.get("clusters")
    return isinstance(clusters, list) and all(isinstance(c, dict) and "mentions" in c for c in clusters)


def to_record(document: Document) -> Record:
    """A table's columns stay beside the text, unless their names are taken."""
    record: Record = {"iri": document_iri(document), **_filled(document, ["id"]), "text": document.text}
    record |= {name: value for name, value in sorted(document.columns.items()) if name not in _KEYS}
    if document.clusters or document.versions:
        record["resolved_text"] = resolved_text(document)
    record["clusters"] = [
        _filled(cluster, ["label", "entity"]) | {"mentions": list(map(_mention_record, cluster.mentions))}
        for cluster in document.clusters
    ]
    others = {
        "columns": {name: value for name, value in sorted(document.columns.items()) if name in _KEYS},
        "sentences": [_filled(sentence, ["begin", "end", "speaker"]) for sentence in document.sentences],
        "paragraphs": _span_records(document.paragraphs),
        "article": _article_record(document),
        "hyperlinks": [_filled(link, ["begin", "end", "target"]) for link in document.hyperlinks],
        "token_source": document.token_source,
        "tokens": document.token_source and [_filled(token, _TOKEN) for token in document.tokens],
        "decisions": [_filled(d, ["action", "rule", "a", "b", "evidence"]) for d in document.decisions],
        "versions": document.versions and asdict(document.versions),
    }
    return record | {key: value for key, value in others.items() if value}


def _span_records(spans: tuple[Span, ...]) -> list[Record]:
    return [{"begin": begin, "end": end} for begin, end in spans]


def _article_record(document: Document) -> Record:
    """Under a key of its own, since many tables have a column called "title"."""
    record = {
        "title": document.title,
        "main_concept": document.main_concept and asdict(document.main_concept),
        "sections": _span_records(document.sections),
        "bold_names": _span_records(document.bold_names),
    }
    return {key: value for key, value in record.items() if value}


def _mention_record(mention: Mention) -> Record:
    record = _filled(mention, _MENTION) | {"given": mention.given}
    return record if mention.given_cluster is None else record | {"given_cluster": mention.given_cluster}


def _filled(part: object, names: list[str]) -> Record:
    return {name: value for name in names if (value := getattr(part, name)) or value == 0}


def from_record(record: Record) -> Document:
    """Raises ValueError for a value of the wrong type, and for a span that misses the text."""
    try:
        return _document(record)
    except KeyError as error:
        raise ValueError(f"{error} is missing; add it") from None
    except (TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"a value has the wrong shape ({error}); correct it") from None


def _document(record: Record) -> Document:
    text = _typed(record["text"], str)
    coverage, article = Coverage(text), record.get("article", {})

    def each(key: str, holder: Record = record) -> list[tuple[Span, Record]]:
        parts = [(_span(part, text), part) for part in holder.get(key, ())]
        for span, _ in parts:
            coverage.add(span)
        return parts

    if iri := record.get("iri"):
        check_iri(iri)
    spans = [span for cluster in record["clusters"] for span, _ in each("mentions", cluster)]
    if len(set(spans)) < len(spans):
        raise ValueError("two mentions have the same span; remove one")
    clusters = [_cluster(c, text, str(n)) for n, c in enumerate(record["clusters"]) if c["mentions"]]
    tokens, versions = _tokens(each("tokens")), record.get("versions")
    return Document(
        text,
        iri=URIRef(iri) if iri else None,
        id=str(record.get("id", "")),
        sentences=tuple(Sentence(*span, _string(part, "speaker")) for span, part in each("sentences")),
        clusters=tuple(sorted(clusters, key=lambda cluster: text_order(cluster.mentions[0]))),
        decisions=tuple(map(_decision, record.get("decisions", ()))),
        versions=Versions(*(_string(versions, key) for key in ("model", "rules", "kb")))
        if versions
        else None,
        tokens=tokens,
        hyperlinks=tuple(Hyperlink(*span, _iri(part["target"])) for span, part in each("hyperlinks")),
        paragraphs=tuple(span for span, _ in each("paragraphs")),
        columns={k: v for k, v in record.items() if k not in _KEYS} | record.get("columns", {}),
        token_source=_string(record, "token_source") or "json" * bool(tokens),
        title=_string(article, "title"),
        sections=tuple(span for span, _ in each("sections", article)),
        bold_names=tuple(span for span, _ in each("bold_names", article)),
        main_concept=_main_concept(article["main_concept"]) if article.get("main_concept") else None,
    )


def _main_concept(record: Record) -> MainConcept:
    first = record.get("first_mention")
    return MainConcept(
        _iri(record["entity"]),
        inferred_type=_string(record, "inferred_type"),
        names=tuple(_typed(name, str) for name in record.get("names", ())),
        types=tuple(map(_iri, record.get("types", ()))),
        professions=tuple(_typed(name, str) for name in record.get("professions", ())),
        coarse_type=_string(record, "coarse_type"),
        gender=Gender(record["gender"]) if record.get("gender") else None,
        plural=bool(record.get("plural")),
        first_mention=_pair(first) if first else None,
    )


def _pair(offsets: list[object]) -> Span:
    match offsets:
        case [int(begin), int(end)] if 0 <= begin <= end:
            return int(begin), int(end)
    raise TypeError(f"{offsets!r:.40} is no pair of offsets")


def _number(value: object) -> float:
    return float(value) if isinstance(value, int) else _typed(value, float)


def _cluster(record: Record, text: str, number: str) -> Cluster:
    entity = _iri(record["entity"]) if record.get("entity") else None
    mentions = (_mention(mention, text, number, entity) for mention in record["mentions"])
    return Cluster(tuple(sorted(mentions, key=text_order)), _string(record, "label"), entity)


def _mention(record: Record, text: str, cluster: str, cluster_entity: URIRef | None) -> Mention:
    begin, end = _span(record, text)
    if record.get("text", found := text[begin:end]) != found:
        raise ValueError(f"a mention {mismatch(str(record['text']), f'{begin}..{end}', found)}; correct it")
    get, category = record.get, _string(record, "category")
    entity, types = _iri(get("entity")) if get("entity") else None, tuple(map(_iri, get("types", ())))
    if "given" not in record:
        # We always write that key, so this mention is the user's own.
        return replace(
            given_mention(text, (begin, end), cluster, category, entity or cluster_entity), types=types
        )
    return Mention(
        begin,
        end,
        found,
        kind=Kind(record["kind"]) if get("kind") else None,
        entity=entity,
        types=types,
        confidence=None if get("confidence") is None else _number(record["confidence"]),
        own_link=_iri(record["own_link"]) if get("own_link") else None,
        link_source=LinkSource(record["link_source"]) if get("link_source") else None,
        given=bool(record["given"]),
        given_cluster=None if get("given_cluster") is None else str(record["given_cluster"]),
        category=category,
    )


def _tokens(parts: list[tuple[Span, Record]]) -> tuple[Token, ...]:
    tokens = tuple(
        Token(
            *span,
            _string(part, "pos"),
            _string(part, "tag"),
            None if part.get("head") is None else _typed(part["head"], int),
            _string(part, "relation"),
            tuple(map(str, part.get("columns", ()))),
        )
        for span, part in parts
    )
    if any(a.end > b.begin for a, b in pairwise(tokens)):
        raise ValueError("its tokens overlap or are out of order; correct them")
    if any(not 0 <= (token.head or 0) < len(tokens) for token in tokens):
        raise ValueError("the head of a token is no token; correct it")
    return tokens


def _decision(record: Record) -> Decision:
    a, b = _pair(record["a"]), _pair(record["b"])
    return Decision(Action(record["action"]), _string(record, "rule"), a, b, _string(record, "evidence"))


def _span(record: Record, text: str) -> Span:
    begin, end = _typed(record["begin"], int), _typed(record["end"], int)
    if not 0 <= begin <= end <= len(text):
        raise ValueError(f"the span {begin}..{end} lies outside a text of {len(text)} characters; correct it")
    return begin, end


def _iri(value: object) -> URIRef:
    return valid_iri(_typed(value, str))


def _string(record: Record, key: str) -> str:
    return _typed(record.get(key) or "", str)


def _typed(value: object, expected: type[_T]) -> _T:
    if type(value) is not expected:
        raise TypeError(f"{value!r:.40} is no {expected.__name__}")
    return value
