"""A document's words, and what is known of its boundaries before the model reads it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sanaphor.analysis.builtin.windows import Flags, Ints
from sanaphor.analysis.paragraphs import find_paragraphs
from sanaphor.analysis.words import find_words
from sanaphor.document import Document, Span, SpeechKind
from sanaphor.word_index import WordIndex


@dataclass(frozen=True, slots=True)
class Segments:
    words: list[str]
    begins: list[int]
    ends: list[int]
    paragraph_starts: Flags
    sentence_starts: Flags
    """Those that came with the tokens, or else those that a full stop makes plain."""
    given_starts: Flags
    """Those that the input gave, with its tokens or without."""
    speaker_of: Ints
    quotation_of: Ints
    """Each word's speaker and quotation, numbered from 1, or 0 where it has none."""

    def words_of(self, span: Span) -> tuple[int, int]:
        """Return the first and the last word that a span of characters touches."""
        return WordIndex(self.begins, self.ends).first_and_last(span)


def segment(document: Document) -> Segments:
    """Cut a document into words. Its `speech` must be set already, for the speakers and quotations."""
    text = document.text
    spans = [(token.begin, token.end) for token in document.tokens] or find_words(text)
    begins, ends = [span[0] for span in spans], [span[1] for span in spans]
    words = [text[begin:end] for begin, end in spans]

    def starting_at(offsets: Iterable[int]) -> Flags:
        flags = np.zeros(len(words) + 1, bool)
        flags[[0, *(bisect_right(ends, offset) for offset in offsets)]] = True
        return flags[:-1]

    index = WordIndex(begins, ends)
    speaker_of, quotation_of = np.zeros((2, len(words)), np.int64)
    speakers, quotations, turn_edges = {"": 0}, 0, []
    for speech in document.speech:
        touched = index.touched((speech.begin, speech.end))
        if speech.kind is not SpeechKind.QUOTATION:
            speaker_of[touched.start : touched.stop] = speakers.setdefault(speech.voice, len(speakers))
            turn_edges += [speech.begin, speech.end]
        elif touched and not quotation_of[touched.start]:
            quotations += 1
            quotation_of[touched.start : touched.stop] = quotations
    given = [sentence.begin for sentence in document.sentences]
    # With sentences alone the model reads as from raw text, so that a stored result comes out the same again.
    if given and document.tokens:
        paragraphs, sentences, turn_edges = document.paragraphs, given, []
    else:
        paragraphs = document.paragraphs or find_paragraphs(text)
        sentences = [
            begins[i + 1]
            for i, word in enumerate(words[:-1])
            if word == "." and ends[i] < begins[i + 1] and words[i + 1][0].isupper()
        ]
    paragraph_starts = starting_at([*(begin for begin, _ in paragraphs), *turn_edges])
    return Segments(
        words,
        begins,
        ends,
        paragraph_starts,
        starting_at(sentences),
        starting_at(given),
        speaker_of,
        quotation_of,
    )
