"""Convert a spaCy `Doc` to a `Document`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sanaphor.analysis.library_mentions import with_mentions
from sanaphor.document import Document, Sentence, Token

if TYPE_CHECKING:
    from spacy.tokens import Doc


def from_spacy(doc: Doc) -> Document:
    """Take the words, tags, sentences and named entities.

    The parse is ignored: later stages need Universal Dependencies, and spaCy's English models use others.
    """
    tokens = {t.i: Token(t.idx, t.idx + len(t), t.pos_, t.tag_) for t in doc if not t.is_space}
    sentences = (
        Sentence(words[0].begin, words[-1].end)
        for sentence in (doc.sents if doc.has_annotation("SENT_START") else ())
        if (words := [tokens[token.i] for token in sentence if token.i in tokens])
    )
    document = Document(
        doc.text, sentences=tuple(sentences), tokens=tuple(tokens.values()), token_source="spacy"
    )
    labels = {(ent.start_char, ent.end_char): ent.label_ for ent in doc.ents if ent.text.strip()}
    return with_mentions(document, labels)
