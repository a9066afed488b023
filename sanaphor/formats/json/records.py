"""Converts a Document to a JSON object and back. Empty values are left out.

To write a new field of `Document`, add its name to `_PARTS`. A new field of a mention, a cluster or another
part is written without any change here, unless it is working data (`compare=False`).
"""

from collections.abc import Mapping
from dataclasses import asdict, fields, is_dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, get_args, get_type_hints

import msgspec
from rdflib import URIRef

from sanaphor.correction import from_json, to_json
from sanaphor.document import Cluster, Document, Kind, Mention, Span, text_order
from sanaphor.formats.mentions import given_mention
from sanaphor.formats.resolved import resolved_text
from sanaphor.rdf.iris import check_iri, document_iri, valid_iri
from sanaphor.rdf.spans import Coverage, mismatch

Record = dict[str, Any]

_PARTS = "columns sentences paragraphs article hyperlinks token_source tokens decisions versions".split()
# These stand under "article", since many tables have a column called "title".
_ARTICLE = "title main_concept sections bold_names".split()
# A table may well have a column called "speech" or "pages", so these fields go by other keys.
_RENAMED = {"speech": "quotations", "pages": "page_spans", "markup": "markup_spans"}
_KEYS = frozenset(
    ("iri", "id", "text", "resolved_text", "clusters", "corrections", *_PARTS, *_RENAMED.values())
)
_FIRST_FIELDS: dict[type, str] = {
    Cluster: "label entity",
    Mention: "begin end text kind entity confidence types own_link link_source category name",
}
_USERS_MENTION = "begin end text entity types category".split()
# The one empty string that means something: a file may call one of its clusters "".
_UNNAMED_CLUSTER = ("given_cluster", "")
_TYPES = get_type_hints(Document)


def is_record(value: Mapping[str, object]) -> bool:
    """Whether an object is a document as we write it, and not a row that has a column called "clusters"."""
    clusters = value.get("clusters")
    return isinstance(clusters, list) and all(isinstance(c, dict) and "mentions" in c for c in clusters)


def to_record(document: Document) -> Record:
    """Return the document as an object. A table's columns stand beside the text, if their names are free."""
    columns = sorted(document.columns.items())
    record = _filled({"iri": document_iri(document), "id": document.id}) | {"text": document.text}
    record |= {name: value for name, value in columns if name not in _KEYS}
    if document.clusters or document.versions:
        record["resolved_text"] = resolved_text(document)
    record["clusters"] = [
        _part_record(cluster) | {"mentions": list(map(_mention_record, cluster.mentions))}
        for cluster in document.clusters
    ]
    record |= _filled({"quotations": _quotation_records(document), "page_spans": _plain(document.pages)})
    record |= _filled({"markup_spans": _plain(document.markup)})
    record |= _filled({"corrections": msgspec.json.decode(to_json(document.corrections))})
    special = {
        "columns": {name: value for name, value in columns if name in _KEYS},
        "article": _filled({name: _plain(getattr(document, name)) for name in _ARTICLE}),
        "tokens": document.token_source and _plain(document.tokens),
    }
    return record | _filled({n: special[n] if n in special else _plain(getattr(document, n)) for n in _PARTS})


def _mention_record(mention: Mention) -> Record:
    record = _part_record(mention)
    if mention.name == mention.span:
        del record["name"]
    return record


def _quotation_records(document: Document) -> list[Record]:
    """Return each quotation with its text and its speaker's label, which are for the reader alone."""
    return [
        _part_record(speech) | _filled({"label": said.speaker and said.speaker.label, "text": said.text})
        for speech, said in zip(document.speech, document.quotations, strict=True)
    ]


@cache
def _field_names(part: type) -> list[str]:
    return list(
        dict.fromkeys(_FIRST_FIELDS.get(part, "").split() + [f.name for f in fields(part) if f.compare])
    )


def _plain(value: Any) -> Any:
    """Convert the value of a document's field to lists and dicts."""
    if isinstance(value, tuple):
        return [{"begin": v[0], "end": v[1]} if isinstance(v, tuple) else _part_record(v) for v in value]
    return asdict(value) if is_dataclass(type(value)) else value


def _part_record(part: Any) -> Record:
    names = _field_names(part.__class__)
    return {n: v for n in names if (v := getattr(part, n)) or v == 0 or (n, v) == _UNNAMED_CLUSTER}


def _filled(record: Record) -> Record:
    return {name: value for name, value in record.items() if value}


def from_record(record: Record) -> Document:
    """Return the object's document. Raises ValueError for a wrong type, or a span that misses the text."""
    try:
        return _document(record)
    except KeyError as error:
        raise ValueError(f"{error} is missing; add it") from None
    except (msgspec.ValidationError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"a value has the wrong shape ({error}); correct it") from None


def _document(record: Record) -> Document:
    text, article = msgspec.convert(record["text"], str), record.get("article", {})
    stated = {name: record.get(name) for name in _PARTS if name not in ("columns", "article")}
    stated |= {name: article.get(name) for name in _ARTICLE}
    stated |= {name: record.get(key) for name, key in _RENAMED.items()}
    parts = {name: _field(name, value) for name, value in stated.items() if value}
    parts.setdefault("token_source", "json" * ("tokens" in parts))
    coverage = Coverage(text)
    for part in (part for value in parts.values() if isinstance(value, tuple) for part in value):
        if isinstance(part, tuple) or hasattr(part, "begin"):
            _check_span(part if isinstance(part, tuple) else (part.begin, part.end), text, coverage)
    if iri := record.get("iri"):
        check_iri(iri)
    clusters = [
        _cluster(c, text, str(n), coverage) for n, c in enumerate(record["clusters"]) if c["mentions"]
    ]
    document = Document(
        text,
        iri=URIRef(iri) if iri else None,
        id=str(record.get("id", "")),
        clusters=tuple(sorted(clusters, key=lambda cluster: text_order(cluster.mentions[0]))),
        columns={k: v for k, v in record.items() if k not in _KEYS} | record.get("columns", {}),
        corrections=from_json(msgspec.json.encode(record.get("corrections", []))),
        **parts,
    )
    _check_consistent(document)
    return document


def _field(name: str, value: Any) -> Any:
    """Convert a value of JSON to the type that the document's field of this name has."""
    if _TYPES[name] == tuple[Span, ...]:
        value = [(span["begin"], span["end"]) for span in value]
    elif part := next(filter(is_dataclass, get_args(_TYPES[name])), None):
        value = [_stated(part, v) for v in value] if isinstance(value, list) else _stated(part, value)
    return _converted(value, _TYPES[name])


@cache
def _empty_strings(part: Any) -> Record:
    return {name: "" for name, hint in get_type_hints(part).items() if hint is str}


def _stated(part: Any, record: Record) -> Record:
    """Return the object's values for the fields of this class, with "" for each string that is left out."""
    values = {
        n: v for n in _field_names(part) if (v := record.get(n)) or v == 0 or (n, v) == _UNNAMED_CLUSTER
    }
    return _empty_strings(part) | values


def _converted(value: object, to: Any) -> Any:
    return msgspec.convert(value, to, dec_hook=lambda _, iri: valid_iri(msgspec.convert(iri, str)))


def _cluster(record: Record, text: str, number: str, coverage: Coverage) -> Cluster:
    cluster: Cluster = _converted(_stated(Cluster, record) | {"mentions": ()}, Cluster)
    mentions = []
    for stated in record["mentions"]:
        # We always write "given", so a mention without it is the user's own.
        is_users = "given" not in stated
        values = _stated(Mention, {name: stated.get(name) for name in _USERS_MENTION} if is_users else stated)
        values |= {"given_cluster": str(values["given_cluster"])} if "given_cluster" in values else {}
        mention = _converted(values, Mention)
        _check_span(mention.span, text, coverage)
        if stated.get("text", found := text[mention.begin : mention.end]) != found:
            place = f"{mention.begin}..{mention.end}"
            raise ValueError(f"a mention {mismatch(mention.text, place, found)}; correct it")
        if is_users:
            link = mention.entity or cluster.entity
            mention = replace(
                given_mention(text, mention.span, number, mention.category, link), types=mention.types
            )
        elif mention.name:
            _check_span(mention.name, text, coverage)
        elif mention.kind is Kind.NAME:
            mention = replace(mention, name=mention.span)
        mentions.append(mention if mention.text == found else replace(mention, text=found))
    return replace(cluster, mentions=tuple(sorted(mentions, key=text_order)))


def _check_span(span: Any, text: str, coverage: Coverage) -> None:
    begin, end = span
    if not 0 <= begin <= end <= len(text):
        raise ValueError(f"the span {begin}..{end} lies outside a text of {len(text)} characters; correct it")
    coverage.add(span)


def _check_consistent(document: Document) -> None:
    spans, tokens = [m.span for cluster in document.clusters for m in cluster.mentions], document.tokens
    if len(set(spans)) < len(spans):
        raise ValueError("two mentions have the same span; remove one")
    if any(a.end > b.begin for a, b in pairwise(tokens)):
        raise ValueError("its tokens overlap or are out of order; correct them")
    if any(not 0 <= (token.head or 0) < len(tokens) for token in tokens):
        raise ValueError("the head of a token is no token; correct it")
    first = document.main_concept and document.main_concept.first_mention
    if len({(speech.begin, speech.end) for speech in document.speech}) < len(document.speech):
        raise ValueError("two quotations have the same span; remove one")
    named = [span for decision in document.decisions for span in (decision.a, decision.b)]
    named += [span for cluster in document.clusters for span in cluster.members]
    named += [speech.speaker for speech in document.speech if speech.speaker]
    for begin, end in [first or (0, 0), *named]:
        if not 0 <= begin <= end:
            raise ValueError(f"{begin}..{end} is no pair of offsets; correct it")
