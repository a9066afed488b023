"""Convert a `stanza.Document` to a `Document`."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from sanaphor.analysis.library_mentions import with_mentions
from sanaphor.document import Document, Sentence, Span, Token

if TYPE_CHECKING:
    from stanza.models.common import doc as stanza


def from_stanza(doc: stanza.Document) -> Document:
    """Take the words, tags, parse, sentences, speakers, named entities and coreference chains."""
    text, spans = word_spans(doc)
    index_of = {span: index for index, span in enumerate(dict.fromkeys(spans.values()))}
    tokens: dict[Span, Token] = {}
    for word, span in spans.items():
        head = None
        # Stanza numbers words from 1, and writes made-up heads, with no relation, into unparsed CoNLL-U.
        if word.head is not None and word.deprel not in (None, "_"):
            head = index_of[spans[word.sent.words[word.head - 1]] if word.head else span]
        relation = "" if head is None else word.deprel
        tokens.setdefault(span, Token(*span, word.upos or "", word.xpos or "", head, relation))

    def span_of(words: list[stanza.Word]) -> Span:
        return spans[words[0]][0], spans[words[-1]][1]

    sentences = (Sentence(*span_of(sentence.words), sentence.speaker or "") for sentence in doc.sentences)
    labels = {span_of(ent.words): ent.type for sentence in doc.sentences for ent in sentence.ents}
    chains = (
        [
            span_of(doc.sentences[mention.sentence].words[mention.start_word : mention.end_word])
            for mention in chain.mentions
            if not isinstance(mention.start_word, tuple)  # a zero anaphor has no text
        ]
        for chain in doc.coref
    )
    document = Document(
        text,
        sentences=tuple(sentences),
        tokens=tuple(tokens.values()),
        token_source="stanza" if tokens else "",
    )
    return with_mentions(document, labels, chains)


def word_spans(doc: stanza.Document) -> tuple[str, dict[stanza.Word, Span]]:
    """Return the text and each word's span. Words that are not parts of their token share its span."""
    tokens = list(doc.iter_tokens())
    text, places = doc.text, [(token.start_char, token.end_char) for token in tokens]
    if text is None or any(None in place for place in places):
        # Read from CoNLL-U, or built by hand.
        pieces = [token.text + token.spaces_after for token in tokens]
        begins = accumulate(map(len, pieces), initial=0)
        text, places = "".join(pieces), [(b, b + len(t.text)) for b, t in zip(begins, tokens, strict=False)]
    spans: dict[stanza.Word, Span] = {}
    for token, (begin, end) in zip(tokens, places, strict=True):
        texts = [word.text for word in token.words]
        if "".join(texts) == text[begin:end]:
            spans.update(zip(token.words, pairwise(accumulate(map(len, texts), initial=begin)), strict=True))
        else:
            spans.update(dict.fromkeys(token.words, (begin, end)))
    return text, spans
