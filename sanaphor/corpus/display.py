"""Identities, corrections and questions as lines of text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from shlex import quote

from sanaphor.corpus.exports.graphs import row_of
from sanaphor.corpus.identities.grouping import LEAST_PROBABILITY
from sanaphor.corpus.profile import Identity, Passage
from sanaphor.corpus.review import Question
from sanaphor.correction import Correction
from sanaphor.rdf.iris import document_name
from sanaphor.rdf.terms import abbreviated
from sanaphor.store.store import Store
from sanaphor.views.printable import one_line

_LONGEST_PASSAGE = 400
_WIDEST_COLUMN = 48


def short_iri(identity: Identity) -> str:
    return abbreviated(str(identity.iri)).strip("<>")


def table_lines(identities: Sequence[Identity]) -> Iterator[str]:
    """Yield plain columns. Laying them out with rich would take longer than all the rest of the command."""
    rows = [("name", "type", "mentions", "documents", "role", "iri")]
    for each in identities:
        name, role = (one_line(text)[:_WIDEST_COLUMN] for text in (each.label, "".join(each.roles[:1])))
        rows.append(
            (name, each.type, f"{each.mention_count:,}", f"{each.document_count:,}", role, short_iri(each))
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>><<", widths, strict=True)
        ).rstrip()


def profile_lines(identity: Identity, limit: int | None) -> Iterator[str]:
    """Yield a profile with at most `limit` items under each heading. Each passage has its place."""
    yield one_line(f"{identity.label} <{identity.iri}>")
    mentions, documents = (
        _counted(identity.mention_count, "mention"),
        _counted(identity.document_count, "document"),
    )
    yield f"{identity.type.capitalize()}, with {mentions} in {documents}."
    roles = identity.roles[:limit]
    sources = identity.sources(roles)
    more = limit and limit + 1
    sections = {
        "Names": list(identity.names),
        "Types": [abbreviated(str(class_)) for class_ in identity.types],
        "Roles": [f"{role} [{_place(sources[role])}]" for role in roles]
        + ["..."] * (len(identity.roles) > len(roles)),
        "Appears with": [
            f"{other.label}: {_counted(sentences, 'sentence')}, {_counted(documents, 'document')}"
            for other, sentences, documents in identity.neighbours
        ],
        "Documents": [document_name(iri) for iri in identity.documents[:more]],
        "Says": [_passage(quotation) for quotation in identity.quoted(more)],
        "Sentences": [_passage(sentence) for sentence in identity.sentences(more)],
    }
    for heading, items in sections.items():
        if items:
            yield from ("", heading, *(f"  {one_line(item)}" for item in items[:limit]))
            yield from ["  ... (--all shows the rest)"] * (len(items) > len(items[:limit]))


def profile_record(identity: Identity) -> dict[str, object]:
    def record(passage: Passage) -> dict[str, object]:
        mentions = [{"begin": m.begin, "end": m.end, "text": m.text} for m in passage.mentions]
        return {name: getattr(passage, name) for name in ("document", "begin", "end", "text")} | {
            "mentions": mentions
        }

    return row_of(identity) | {
        "types": identity.types,
        "role_sources": {role: record(source) for role, source in identity.sources().items()},
        "document_iris": identity.documents,
        "neighbours": [
            {"iri": other.iri, "label": other.label, "sentences": sentences, "documents": documents}
            for other, sentences, documents in identity.neighbours
        ],
        "quotations": list(map(record, identity.quoted())),
        "sentences": list(map(record, identity.sentences())),
    }


def question_lines(questions: Sequence[Question], store: Path) -> Iterator[str]:
    """Yield each question with its sentences, and the two commands that answer it in this store."""
    for question in questions:
        yield one_line(
            f"{question} Probability {question.probability:.2f}, {_counted(question.mentions, 'mention')}."
        )
        if question.kind == "identity" and question.probability >= LEAST_PROBABILITY:
            yield "  Not joined, since the name fits another identity too, or their other mentions differ."
        yield from (f"  {one_line(_passage(example))}" for example in question.examples)
        iris = [quote(short_iri(identity)) for identity in question.identities]
        yes, no = ("link", "unlink") if question.kind == "link" else ("merge", "separate")
        yield f"  yes: sanaphor entities {yes} {iris[0]} {iris[-1]} --store {quote(str(store))}"
        yield f"  no:  sanaphor entities {no} {' '.join(iris)} --store {quote(str(store))}"
        yield ""


def correction_line(store: Store, correction: Correction) -> str:
    """Return a correction with its number, its document if it has one, and a note if it does not apply."""
    texts = {iri: store.text_of(iri) for iri in {place.document for place in correction.places}}
    where = f"{document_name(min(texts))}: " if len(texts) == 1 and not correction.labels else ""
    sides = [side for side in (correction.mentions, correction.others) if side]
    note = ""
    if any(all(texts[place.document] is None for place in side) for side in sides):
        note = " It waits for a document that is not in the store."
    elif not all(any(place.span_in(texts[place.document] or "") for place in side) for side in sides):
        note = " It no longer fits the text."
    return one_line(f"{correction.number}. {where}{correction}{note}")


def _passage(passage: Passage) -> str:
    text = " ".join(passage.text.split())
    return f"{text[:_LONGEST_PASSAGE]}{'…' * (len(text) > _LONGEST_PASSAGE)} [{_place(passage)}]"


def _place(passage: Passage) -> str:
    return f"{document_name(passage.document)} {passage.begin}:{passage.end}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
