"""Tell what is surely a name from what only has capitals. The latter is never sent to an endpoint."""

import re

from sanaphor.document import Document, Span
from sanaphor.knowledge.everyday_words import is_everyday_word
from sanaphor.names.first_names import folded, is_first_name
from sanaphor.word_index import token_range

_REACH = 200
_BREAK = re.compile(r"[\n\r\t|]|[!?:]|(?<=[a-z]{3})\.\s")
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’-])[a-z]+")
_SMALL_WORDS = frozenset(
    """a an the and or but nor of in on at to for by with from as into over after about against amid is vs v
    de la van von""".split()
)
"""Title Case leaves these in lower case."""
_WORD = re.compile(r"\w")


def is_surely_name(document: Document, span: Span) -> bool:
    """Say whether only being a name explains the capitals of a span.

    That is not so in a heading, nor for an everyday word that opens a sentence: "Fire Tom Hardwick".
    """
    text, (begin, end) = document.text, span
    before = _BREAK.split(text[max(begin - _REACH, 0) : begin])[-1]
    after = _BREAK.split(text[end : end + _REACH])[0]
    if _SMALL_WORDS.issuperset(_LOWER_CASE_WORD.findall(f"{before} {after}")):
        return False
    indexes = token_range(document, span)
    words = [(document.word(index), document.tokens[index].pos) for index in indexes]
    if not words or any(word.isdigit() and len(word) > 2 for word, _ in words):
        return False
    is_opening = not _WORD.search(before) or before.rstrip().endswith((".", '"', "“"))
    if not is_opening:
        return any(pos == "PROPN" for _, pos in words)
    first, *later = (folded(word) for word, _ in words)
    if words[0][1] != "PROPN" or (len(later) > 1 and is_first_name(later[0])):
        return False
    return not later or is_first_name(first) or not is_everyday_word(document, first)
