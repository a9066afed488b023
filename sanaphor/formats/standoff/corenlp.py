"""CoreNLP's JSON and XML: the text, its tokens with their tags, and the coreference chains."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sanaphor.document import Document, Sentence, Span, Token
from sanaphor.formats.conll.conll2012 import PENN_ESCAPES
from sanaphor.formats.contract import Format
from sanaphor.formats.mentions import given_mention, with_given_clusters
from sanaphor.formats.nesting import check_json
from sanaphor.safe_xml import parse_xml

_ONE_CHARACTER = PENN_ESCAPES | {"--": "–", "...": "…"}
_MOST_FILLER_SPACES = 1_000_000
"""How many spaces may stand in for the gaps that a file does not give, beyond a few for each word."""
_FILLER_SPACES_PER_WORD = 100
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
    if text.strip():
        yield _from_xml(text) if text.lstrip().startswith("<") else from_json(_parsed(text))


def _parsed(text: str) -> object:
    check_json(text)
    try:
        # CoreNLP leaves control characters in its strings as they are.
        return json.loads(text, strict=False)
    except ValueError as error:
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
    except KeyError as error:
        raise ValueError(f"this is not CoreNLP's JSON: {error} is missing; {_ADVICE}") from None
    except (TypeError, AttributeError, UnicodeEncodeError) as error:
        raise ValueError(f"this is not CoreNLP's JSON ({error}); {_ADVICE}") from None


def _json_word(token: dict[str, Any]) -> _Word:
    begin, end = token["characterOffsetBegin"], token["characterOffsetEnd"]
    if not (isinstance(begin, int) and isinstance(end, int)):
        raise TypeError(f"the offsets {begin!r:.20} and {end!r:.20} should be whole numbers")
    spelling = token.get("originalText") or _unescaped(token["word"], end - begin)
    strings = token.get("pos", ""), token.get("before", ""), token.get("after", "")
    # Fails unless they are strings of whole characters.
    "".join(strings).encode()
    return _Word(spelling, begin, end, *strings)


def _from_xml(text: str) -> Document:
    root = parse_xml(_PARSES.sub("</tokens>", text)).find("document")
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
    except ValueError:
        raise ValueError(f"an offset of a token or a mention is no whole number; {_ADVICE}") from None
    return _document(sentences, chains, root.findtext("docId") or "")


def _fields(element: Iterable[Any]) -> dict[str, str]:
    return {child.tag: child.text or "" for child in element}


def _xml_word(fields: dict[str, str]) -> _Word:
    begin, end = int(fields["CharacterOffsetBegin"]), int(fields["CharacterOffsetEnd"])
    return _Word(_unescaped(fields["word"], end - begin), begin, end, fields.get("POS", ""))


def _unescaped(word: str, length: int) -> str:
    return _ONE_CHARACTER.get(word, word) if length == 1 else word


def _document(sentences: list[list[_Word]], chains: _Chains, id: str) -> Document:
    text, rows = _text_and_tokens(sentences)
    mentions = (given_mention(text, _span(rows, *mention), mention[0]) for mention in chains)
    document = Document(
        text,
        id=id,
        sentences=tuple(Sentence(row[0].begin, row[-1].end) for row in rows if row),
        tokens=tuple(token for row in rows for token in row),
        token_source="corenlp",
    )
    return with_given_clusters(document, mentions)


def _text_and_tokens(sentences: list[list[_Word]]) -> tuple[str, list[list[Token]]]:
    """Put the words at their offsets. Where the file does not give the gaps, they are spaces."""
    parts, length, units, last, spare = [], 0, 0, "", _MOST_FILLER_SPACES
    rows: list[list[Token]] = []
    for words in sentences:
        rows.append([])
        for word in words:
            width = max(0, word.begin - units)
            # A gap may hold a character of two units.
            is_given = len(word.before.encode("utf-16-le")) == 2 * width
            spare += _FILLER_SPACES_PER_WORD - (0 if is_given else width)
            if spare < 0 or not (word.spelling and 0 <= word.begin <= word.end):
                raise ValueError(
                    f"the token {word.spelling[:40]!r} cannot lie at {word.begin}..{word.end}; {_ADVICE}"
                )
            gap = word.before if is_given else " " * width
            begin, length = length + len(gap), length + len(gap) + len(word.spelling)
            rows[-1].append(Token(begin, length, tag=word.tag))
            parts += [gap, word.spelling]
            # A word that CoreNLP shortened leaves room, so that the later offsets hold.
            units, last = min(word.end, word.begin + len(word.spelling.encode("utf-16-le")) // 2), word.after
    return "".join(parts) + last, rows


def _span(rows: list[list[Token]], chain: str, sentence: int, start: int, stop: int) -> Span:
    if not (1 <= sentence <= len(rows) and 1 <= start < stop <= len(rows[sentence - 1]) + 1):
        raise ValueError(
            f"chain {chain} names words {start}..{stop} that sentence {sentence} lacks; {_ADVICE}"
        )
    return rows[sentence - 1][start - 1].begin, rows[sentence - 1][stop - 2].end


FORMATS = [Format("corenlp", ("xml",), read, media_types=("application/xml", "text/xml"))]
