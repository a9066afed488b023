"""CoreNLP's JSON and XML: the text, its tokens with their tags, and the coreference chains."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sanaphor.document import Document, Sentence, Token
from sanaphor.formats.conll import PENN_ESCAPES
from sanaphor.formats.mentions import given_mention, with_given_clusters
from sanaphor.formats.xml_entities import refuse_entities

_ONE_CHARACTER = PENN_ESCAPES | {"--": "–", "...": "…"}
_LONGEST_GAP = 100_000
# The parses are most of the XML, and none of them is read.
_PARSES = re.compile(r"</tokens>(?:[^<]++|<(?!/sentence>))*+")
_ADVICE = "check the file, or name its format with --from"


class _Word(NamedTuple):
    spelling: str
    begin: int
    """In UTF-16 units, as Java counts."""
    end: int
    tag: str
    before: str = ""
    after: str = ""


_Chains = Iterable[tuple[str, int, int, int]]
"""For each mention its chain, its sentence, its first word and the word after its last, counted from 1."""


def read(text: str) -> Iterator[Document]:
    """Yield the document of a file in either syntax."""
    yield _from_xml(text) if text.lstrip().startswith("<") else from_json(_parsed(text))


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"this is not CoreNLP's JSON ({error}); {_ADVICE}") from None


def is_reply(value: dict[str, Any]) -> bool:
    """Whether a JSON object is CoreNLP's."""
    match value:
        case {"sentences": [{"tokens": [{"characterOffsetBegin": _}, *_]}, *_]}:
            return True
    return value.get("sentences") == [] and value.keys() <= {"sentences", "corefs", "docId"}


def from_json(reply: Any) -> Document:
    try:
        sentences = [list(map(_json_word, sentence["tokens"])) for sentence in reply["sentences"]]
        chains = [
            (chain, mention["sentNum"], mention["startIndex"], mention["endIndex"])
            for chain, mentions in reply.get("corefs", {}).items()
            for mention in mentions
        ]
        return _document(sentences, chains, str(reply.get("docId", "")))
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"this is not CoreNLP's JSON ({error!r}); {_ADVICE}") from None


def _json_word(token: dict[str, Any]) -> _Word:
    begin, end = token["characterOffsetBegin"], token["characterOffsetEnd"]
    spelling = token.get("originalText") or _original(token["word"], end - begin)
    return _Word(spelling, begin, end, token.get("pos", ""), token.get("before", ""), token.get("after", ""))


def _from_xml(text: str) -> Document:
    from lxml import etree

    refuse_entities(text)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(_PARSES.sub("</tokens>", text).encode(), parser).find("document")
    except etree.XMLSyntaxError as error:
        raise ValueError(f"this is not valid XML ({error.msg}); {_ADVICE}") from None
    if root is None or root.find("sentences") is None:
        raise ValueError("this XML is not CoreNLP's; for NIF use --from rdfxml, and for a page --from html")
    try:
        sentences = [
            [_xml_word(_fields(token)) for token in tokens.iterchildren("token")]
            for tokens in root.iterfind("sentences/sentence/tokens")
        ]
        chains = [
            (str(number), int(fields["sentence"]), int(fields["start"]), int(fields["end"]))
            for number, chain in enumerate(root.iterfind("coreference/coreference"))
            for fields in map(_fields, chain.iterchildren("mention"))
        ]
    except KeyError as error:
        raise ValueError(f"a token or a mention has no <{error.args[0]}>; {_ADVICE}") from None
    return _document(sentences, chains, root.findtext("docId") or "")


def _fields(element: Iterable[Any]) -> dict[str, str]:
    return {child.tag: child.text or "" for child in element}


def _xml_word(fields: dict[str, str]) -> _Word:
    begin, end = int(fields["CharacterOffsetBegin"]), int(fields["CharacterOffsetEnd"])
    return _Word(_original(fields["word"], end - begin), begin, end, fields.get("POS", ""))


def _original(word: str, length: int) -> str:
    return _ONE_CHARACTER.get(word, word) if length == 1 else word


def _document(sentences: list[list[_Word]], chains: _Chains, id: str) -> Document:
    """Lay the words out at their offsets. Where the file does not give the gaps, they are spaces."""
    parts, length, units, last = [], 0, 0, ""
    rows: list[list[Token]] = []
    for words in sentences:
        rows.append([])
        for word in words:
            width = max(0, min(word.begin - units, _LONGEST_GAP))
            gap = word.before if len(word.before) == width else " " * width
            begin, length = length + width, length + width + len(word.spelling)
            rows[-1].append(Token(begin, length, tag=word.tag))
            parts += [gap, word.spelling]
            # A word that CoreNLP shortened leaves room, so that the later offsets hold.
            units, last = min(word.end, word.begin + len(word.spelling.encode("utf-16-le")) // 2), word.after
    text = "".join(parts) + last
    mentions = []
    for chain, sentence, start, stop in chains:
        if not (1 <= sentence <= len(rows) and 1 <= start < stop <= len(rows[sentence - 1]) + 1):
            raise ValueError(
                f"chain {chain} names words {start}..{stop} that sentence {sentence} lacks; {_ADVICE}"
            )
        row = rows[sentence - 1]
        mentions.append(given_mention(text, (row[start - 1].begin, row[stop - 2].end), chain))
    document = Document(
        text,
        id=id,
        sentences=tuple(Sentence(row[0].begin, row[-1].end) for row in rows if row),
        tokens=tuple(token for row in rows for token in row),
        token_source="corenlp",
    )
    return with_given_clusters(document, mentions)
