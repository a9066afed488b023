"""Writes each article's main concept's profile and mentions, as JSON Lines (Ghaddar 2016, section 4.6)."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from sanaphor.document import Document
from sanaphor.formats.contract import Format
from sanaphor.rdf.iris import document_iri


def write(documents: Iterable[Document]) -> Iterator[str]:
    """Yield a line for each document. Raises ValueError for one that was not annotated with a title."""
    for document in documents:
        iri, cluster = document_iri(document), document.main_cluster
        if document.main_concept is None:
            raise ValueError(f"{iri} has no main concept; annotate it with --title or --titles-from id")
        profile = asdict(document.main_concept)
        del profile["first_mention"]
        mentions = [
            {"begin": mention.begin, "end": mention.end, "text": mention.text, "kind": mention.kind}
            for mention in (cluster.mentions if cluster else ())
        ]
        yield json.dumps({"iri": iri, "title": document.title, **profile, "mentions": mentions}) + "\n"


FORMATS = [Format("concepts", ("jsonl",), write=write, by_name_only=True)]
