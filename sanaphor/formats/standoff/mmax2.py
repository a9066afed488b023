"""MMAX2 projects as WikiCoref lays them out: words, sentences, and markables with their types and topics."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from rdflib import URIRef

from sanaphor.document import Document, Kind, Mention, Sentence, Span, Token
from sanaphor.formats.conll.conll2012 import PENN_ESCAPES
from sanaphor.formats.contract import Companion, Format
from sanaphor.formats.mentions import given_mention, with_given_clusters
from sanaphor.safe_xml import parse_xml

_Row = Mapping[str, str]

_WORDS = "Basedata/{}_words.xml"
_SENTENCES = "Markables/{}_sentence_level.xml"
_ALL_MARKABLES = "Markables/{}_coref_level.xml"
_KEY = "Markables/{}_coref_level_OntoNotesScheme.xml"
_KINDS = {"ne": Kind.NAME, "np": Kind.DESCRIPTION, "pro": Kind.PRONOUN}
_NOT_IDENTICAL = {"atr": "attributive", "cop": "copular"}
# Any other topic is "nan", or a note such as "m.date".
_TOPIC = re.compile(r"http://rdf\.freebase\.com/ns/[mg]\.\d[\da-z_]+")


def read(_project: str, stem: str = "", companion: Companion = lambda _: None) -> Iterator[Document]:
    """Read a project. Its files are found by its name: the paths that it states are never followed.

    Clusters hold the identical mentions. The attributive and the copular ones are listed in two columns.
    """
    rows = partial(_rows, companion, stem)
    words = rows(_WORDS, "word")
    if not words:
        raise ValueError(f"MMAX2 keeps the words in {_WORDS.format(stem)}; put that beside this file")
    numbers = {word.get("id", ""): number for number, word in enumerate(words)}
    if len(numbers) < len(words):
        raise ValueError(f"two words of {_WORDS.format(stem)} have the same id; give each its own")
    sentences = sorted(_words_of(row, numbers) for row in rows(_SENTENCES))
    text, tokens = _text_and_tokens(words, {last for _, last in sentences})

    def span(words: Span) -> Span:
        return tokens[words[0]].begin, tokens[words[1]].end

    markables = rows(_ALL_MARKABLES)
    key = rows(_KEY) or [row for row in markables if row.get("coreftype") not in _NOT_IDENTICAL]
    columns: dict[str, list[object]] = {}
    for row in markables:
        if column := _NOT_IDENTICAL.get(row.get("coreftype", "")):
            begin, end = span(_words_of(row, numbers))
            columns.setdefault(column, []).append({"begin": begin, "end": end, "cluster": _cluster(row)})
    document = Document(
        text,
        id=stem,
        sentences=tuple(Sentence(*span(sentence)) for sentence in sentences),
        tokens=tuple(tokens),
        token_source="mmax2",
        columns=columns,
    )
    yield with_given_clusters(document, (_mention(text, span(_words_of(row, numbers)), row) for row in key))


def _rows(companion: Companion, stem: str, path: str, tag: str = "markable") -> list[_Row]:
    if (xml := companion(path)) is None:
        return []
    try:
        elements = parse_xml(xml).iter(f"{{*}}{tag}")
    except ValueError as error:
        raise ValueError(f"{path.format(stem)}: {error}") from None
    return [{str(k): str(v) for k, v in e.items()} | {"text": e.text or ""} for e in elements]


def _words_of(markable: _Row, numbers: Mapping[str, int]) -> Span:
    """Return the markable's first and last word. A discontinuous markable covers its gaps."""
    try:
        ends = [numbers[word] for word in re.split(r"\.\.|,", markable.get("span", ""))]
    except KeyError as error:
        raise ValueError(f"{markable.get('id')} spans {error}, which is no word; mend its span") from None
    return min(ends), max(ends)


def _text_and_tokens(words: list[_Row], sentence_ends: set[int]) -> tuple[str, list[Token]]:
    """Build the text as for CoNLL, with spaces between the words and a line for each sentence."""
    parts, tokens, length = [], [], 0
    for number, row in enumerate(words):
        if not (word := PENN_ESCAPES.get(spelled := row["text"].strip(), spelled)):
            raise ValueError(f"the word {row.get('id')} is empty; spell it, or remove it")
        tokens.append(Token(length, length + len(word)))
        parts += [word, "\n" if number in sentence_ends else " "]
        length += len(word) + 1
    return "".join(parts), tokens


def _cluster(markable: _Row) -> str | None:
    name = markable.get("coref_class", "empty")
    return None if name in ("", "empty") else name.removeprefix("set_")


def _mention(text: str, span: Span, markable: _Row) -> Mention:
    topic = _TOPIC.fullmatch(markable.get("topic", "").strip())
    mention = given_mention(text, span, _cluster(markable), link=URIRef(topic[0]) if topic else None)
    return replace(mention, kind=_KINDS.get(markable.get("mentiontype", "")))


_PARTS = (_WORDS, _SENTENCES, _ALL_MARKABLES, _KEY)
_NO_DOCUMENTS = tuple("{}.txt common_paths.xml Basedata Customizations Markables Schemes Styles".split())
FORMATS = [Format("mmax2", ("mmax",), read, companions=_PARTS, ignores=_NO_DOCUMENTS)]
