"""Documents and mentions as dicts of strings, numbers and lists, for pandas, Polars and Parquet."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from sanaphor.document import Document, Sentence
from sanaphor.formats.json.records import to_record
from sanaphor.rdf.iris import document_iri

MENTION_COLUMNS = """document id begin end mention kind sentence cluster label entity confidence types
category roles cluster_confidence page sentence_text""".split()
# A text with no full stop is one sentence, and would be repeated for each of its mentions.
_MOST_CONTEXT = 1_000


def mention_rows(documents: Document | Iterable[Document]) -> list[dict[str, Any]]:
    """Return a dict for each mention, with its cluster, its sentence and the columns of its document.

    Every row has the same keys, and holds only strings, numbers, lists and None.

    >>> rows = sanaphor.mention_rows([nlp.annotate("Hosni Mubarak resigned. He left.")])
    >>> [(row["mention"], row["label"], row["cluster"], row["sentence"]) for row in rows]
    [('Hosni Mubarak', 'Hosni Mubarak', 1, 1), ('He', 'Hosni Mubarak', 1, 2)]
    """
    rows, names = [], dict.fromkeys(MENTION_COLUMNS)
    for document in [documents] if isinstance(documents, Document) else documents:
        columns = own_columns(document)
        names |= dict.fromkeys(columns)
        rows += [row | columns for row in rows_of(document)]
    # Arrow takes a table's columns from its first row.
    return [names | row for row in rows]


def rows_of(document: Document) -> list[dict[str, Any]]:
    """Return the `MENTION_COLUMNS` of each mention, in the order of the text."""
    return sorted(_rows(document), key=lambda row: (row["begin"], row["end"]))


def _rows(document: Document) -> Iterator[dict[str, Any]]:
    iri, starts = str(document_iri(document)), [sentence.begin for sentence in document.sentences]
    for number, cluster in enumerate(document.clusters, 1):
        for mention in cluster.mentions:
            sentence = bisect_right(starts, mention.begin) or None
            yield {
                "document": iri,
                "id": document.id,
                "begin": mention.begin,
                "end": mention.end,
                "mention": mention.text,
                "kind": mention.kind and str(mention.kind),
                "sentence": sentence,
                "cluster": number,
                "label": cluster.label,
                "entity": mention.entity and str(mention.entity),
                "confidence": mention.confidence,
                "types": list(map(str, mention.types)),
                "category": mention.category or None,
                "roles": list(mention.roles),
                "cluster_confidence": mention.cluster_confidence,
                "page": mention.page,
                "sentence_text": sentence
                and _context(document.text, document.sentences[sentence - 1], mention.begin),
            }


def _context(text: str, sentence: Sentence, offset: int) -> str:
    return text[max(sentence.begin, offset - _MOST_CONTEXT) : min(sentence.end, offset + _MOST_CONTEXT)]


def own_columns(document: Document) -> dict[str, Any]:
    """Return the document's columns, with "column_" before each name that a mention's row has too."""
    columns = _plain(dict(document.columns))
    return {f"column_{name}" if name in MENTION_COLUMNS else name: value for name, value in columns.items()}


def document_dict(document: Document) -> dict[str, Any]:
    """Return the document's JSON object, with the numbers of each mention's cluster and sentence."""
    record, starts = _plain(to_record(document)), [sentence.begin for sentence in document.sentences]
    for number, cluster in enumerate(record["clusters"], 1):
        for mention in cluster["mentions"]:
            mention |= {"cluster": number, "sentence": bisect_right(starts, mention["begin"]) or None}
    return record


def _plain(record: dict[str, Any]) -> dict[str, Any]:
    """Return the record with str for each IRI and enum, and None for an empty dict, which Parquet refuses."""
    return dict(json.loads(json.dumps(record, default=str), object_hook=lambda part: part or None) or {})
