"""Uploading, listing, reading, explaining and downloading documents."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from fastapi import APIRouter, Response

from sanaphor.corpus.exports.documents import with_corrections, with_tokens
from sanaphor.document import Cluster, Document, Mention
from sanaphor.rdf.iris import document_iri
from sanaphor.server.calls import Call
from sanaphor.server.page_api.records import correction_record, document_record, identity_record
from sanaphor.server.page_api.routing import PAGE_SIZE, Paged, in_the_pages_words, page_call
from sanaphor.server.page_api.shelf import Selection
from sanaphor.server.replies import Reply
from sanaphor.server.upload import Upload
from sanaphor.views.html.markup import offsets
from sanaphor.views.references import mention_at
from sanaphor.views.wording import label_of

router = APIRouter(include_in_schema=False)
_BEGINNING = 220


class Listing(Selection, Paged):
    pass


class Reading(Selection):
    document: str | None = None
    """Without it, the first."""
    at: int = 0
    """An offset in the part of the text that is wanted."""
    earlier_rules: str | None = None


class Question(Selection):
    document: str
    mention: str
    other: str | None = None


class Download(Selection):
    document: str | None = None
    """Without it, all the uploaded documents."""
    to: str


@page_call(router, "upload", Upload)
def upload(call: Call, parameters: Upload) -> object:
    warnings: list[str] = []
    documents = parameters.documents(call, warnings.append)
    request = parameters.model_dump_json().encode() + (call.body or b"")
    key = call.backend.shelf.add_upload(request, documents)
    return {"key": key, "documents": len(documents), "warnings": list(map(in_the_pages_words, warnings))}


@page_call(router, "documents", Listing)
def documents(call: Call, parameters: Listing) -> object:
    shelf, words = call.backend.shelf, _plain(parameters.search).split()
    found = shelf.iris(parameters)
    for word in words:
        found = [iri for iri in found if word in _searched_name(iri)]
    rows = []
    for iri in found[parameters.offset :][:PAGE_SIZE]:
        text = shelf.text(parameters, iri)
        rows.append(document_record(iri) | {"beginning": text[:_BEGINNING], "characters": len(text)})
    return {"total": len(found), "rows": rows}


@page_call(router, "document", Reading)
def document(call: Call, parameters: Reading) -> object:
    shelf = call.backend.shelf
    iris = shelf.iris(parameters)
    if not (name := parameters.document or next(iter(iris), None)):
        raise LookupError("there is no document; open a file that holds one")
    article = shelf.article(parameters, name)
    shown, iri = article.document, str(document_iri(article.document))
    begins = [begin for begin, _ in article.parts]
    part = max(bisect_right(begins, parameters.at) - 1, 0)
    place = iris.index(iri) if iri in iris else 0
    changed = None
    if parameters.upload and parameters.earlier_rules:
        earlier = shelf.article(parameters.model_copy(update={"rules": parameters.earlier_rules}), iri)
        changed = _differences(shown, earlier.document)
    corrections = parameters.corrections_of(iri) if parameters.upload else shown.corrections
    return document_record(iri) | {
        "html": article.part(part),
        "parts": begins,
        "part": part,
        "mentions": sum(len(cluster.mentions) for cluster in shown.clusters),
        "clusters": len(shown.clusters),
        "previous": iris[place - 1] if place else None,
        "next": next(iter(iris[place + 1 : place + 2]), None),
        "corrections": [correction_record(c, shown) for c in corrections],
        "changed": changed,
    }


@page_call(router, "explanation", Question)
def explanation(call: Call, parameters: Question) -> object:
    article = call.backend.shelf.article(parameters, parameters.document)
    shown = article.document
    mention = mention_at(shown, parameters.mention)
    other = mention_at(shown, parameters.other) if parameters.other else None
    cluster = cluster_of(shown, mention)
    spans = [offsets(member.span) for member in cluster.mentions]
    place = spans.index(offsets(mention.span))
    identities = {} if parameters.upload else call.backend.corpus.identities_in(parameters.document)
    identity = identities.get(cluster.mentions[0].span)
    anchor = anchor_of(cluster, besides=mention)
    return {
        "html": article.explanation(mention, other),
        "words": mention.text,
        "label": label_of(cluster),
        "isLinked": bool(mention.entity),
        "anchor": anchor and offsets(anchor.span),
        "isTogether": bool(other and offsets(other.span) in spans),
        "place": place + 1,
        "count": len(spans),
        "previous": spans[place - 1],
        "next": spans[(place + 1) % len(spans)],
        "identity": identity and identity_record(identity),
    }


@page_call(router, "download", Download)
def download(call: Call, parameters: Download) -> Response:
    shelf, store = call.backend.shelf, call.backend.corpus.store
    reply = Reply.requested("", parameters.to)
    chosen: Iterator[Document]
    if parameters.upload:
        iris = [parameters.document] if parameters.document else shelf.iris(parameters)
        chosen = (shelf.article(parameters, iri).document for iri in iris)
    else:
        chosen = with_corrections(store, [store.find(parameters.document or "")])
    return reply.response(map(with_tokens, chosen) if reply.format.name.startswith("conll") else chosen)


def cluster_of(document: Document, mention: Mention) -> Cluster:
    return next(c for c in document.clusters if any(member is mention for member in c.mentions))


def anchor_of(cluster: Cluster, besides: Mention | None = None) -> Mention | None:
    """Return the mention that stands for a cluster in a correction: its fullest name, or else its first."""
    others = [mention for mention in cluster.mentions if mention is not besides]
    return max(others, key=lambda m: (cluster.label in m.text, bool(m.name)), default=None)


def _differences(now: Document, before: Document) -> dict[str, int]:
    """Count the mentions whose cluster starts elsewhere than before, and those with another link."""
    ours, theirs = (
        {m.span: (c.mentions[0].span, m.entity) for c in document.clusters for m in c.mentions}
        for document in (now, before)
    )
    pairs = [(ours.get(span, (None, None)), theirs.get(span, (None, None))) for span in ours | theirs]
    return {"cluster": sum(a[0] != b[0] for a, b in pairs), "link": sum(a[1] != b[1] for a, b in pairs)}


@lru_cache(maxsize=200_000)
def _searched_name(iri: str) -> str:
    return _plain(document_record(iri)["name"])


def _plain(text: str) -> str:
    """Return the text in lower case and without accents. Punctuation stays, since file names differ by it."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
