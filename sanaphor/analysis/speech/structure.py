"""Find the turns, letters and quotations of a text, from the text alone."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from sanaphor.analysis.speech.letters.threads import find_letters
from sanaphor.analysis.speech.lines import find_lines
from sanaphor.analysis.speech.quotations import find_quotations
from sanaphor.analysis.speech.transcripts.turns import find_turns, given_turns
from sanaphor.analysis.speech.unmarked_quotations import find_unmarked_quotations
from sanaphor.document import Document, Speech, SpeechKind, text_order


def with_speech(document: Document) -> Document:
    """Set `Document.speech`. It needs no tokens or mentions, and leaves each speaker's mention unset.

    >>> text = 'ANN: Who rang?\\nBEN: Tom did. He said, "I quit."'
    >>> [(said.kind.value, said.text) for said in with_speech(sanaphor.Document(text)).quotations]
    [('turn', 'Who rang?'), ('turn', 'Tom did. He said, "I quit."'), ('quotation', '"I quit."')]
    """
    text = document.text
    speech = {(part.begin, part.end): part for part in given_turns(document) or _turns_and_letters(text)}
    # No quotation crosses the edge of a turn or a letter.
    for begin, end in pairwise(sorted({0, len(text), *(edge for span in speech for edge in span)})):
        for span in (*find_quotations(text, begin, end), *find_unmarked_quotations(text, begin, end)):
            speech.setdefault(span, Speech(*span))
    return replace(document, speech=tuple(_nested(speech.values())))


def _nested(speech: Iterable[Speech]) -> Iterator[Speech]:
    """Yield the parts in order, but for any that begins inside another and ends outside it."""
    ends: list[int] = []
    for part in sorted(speech, key=text_order):
        while ends and ends[-1] <= part.begin:
            ends.pop()
        if not ends or part.end <= ends[-1]:
            ends.append(part.end)
            yield part


def _turns_and_letters(text: str) -> list[Speech]:
    lines = find_lines(text, 0, len(text))
    turns, letters = find_turns(text, lines), find_letters(text, lines)
    if not turns or not letters:
        return turns or letters
    first = min(letters, key=text_order)
    opening = min([first.begin, *(begin for begin, _ in first.names)])
    # People greet each other and sign off in a chat too, while a letter may hold a whole transcript.
    if first.kind is SpeechKind.QUOTATION or (len(turns) > 1 and turns[0].names[0][0] <= opening):
        return turns
    inside = (find_turns(text, find_lines(text, letter.begin, letter.end)) for letter in letters)
    return [*letters, *(turn for turns in inside if len(turns) > 2 for turn in turns)]
