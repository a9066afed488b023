"""JSON Lines and JSON arrays. An object is a document as we write it, a table's row, or CoreNLP's reply."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sanaphor.document import Document
from sanaphor.formats.contract import Format, Report, ignore, leave_out_or_raise
from sanaphor.formats.json import enterprise
from sanaphor.formats.json.records import from_record, is_record, to_record
from sanaphor.formats.nesting import check_json
from sanaphor.formats.standoff import corenlp
from sanaphor.formats.tables.rows import DEFAULT_COLUMNS, Columns
from sanaphor.wikipedia.prose import NoArticle

# Files that were joined keep their byte-order marks.
_BETWEEN_VALUES = re.compile(r"[\s\ufeff]*")
# Python writes a missing number as NaN, and JSON has no way to write an infinite one back.
# It is not strict, since CoreNLP leaves control characters in its strings.
_DECODER = json.JSONDecoder(
    strict=False,
    parse_constant=lambda _: None,
    parse_float=lambda digits: n if math.isfinite(n := float(digits)) else None,
)
_LINE_OF_MANY = re.compile(r"[^\[][^\n]*+(?=\n[\s\ufeff]*+\{|\s*+\Z)")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Some readers of lines break at these too.
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


def read(
    text: str, columns: Columns = DEFAULT_COLUMNS, leave_out: Report | None = None, warn: Report = ignore
) -> Iterator[Document]:
    """Yield a document for each object. A malformed one goes to `leave_out`, or else raises ValueError."""
    check_json(text)
    has_surrogates = _SURROGATE_ESCAPE.search(text)
    for number, (place, value) in enumerate(_values(text), 1):
        try:
            if isinstance(value, ValueError):
                raise value
            if has_surrogates:
                _dumps(value).encode()
            yield _document(value, number, columns)
        except NoArticle as reason:
            warn(f"{place} is skipped, since {reason}")
        except UnicodeEncodeError:
            leave_out_or_raise(f"{place}: a \\u escape is half of a character; remove it", leave_out)
        except ValueError as error:
            leave_out_or_raise(f"{place}: {error}", leave_out)


def _values(text: str) -> Iterator[tuple[str, object]]:
    """Yield each value with its place. A broken line of JSON Lines yields its error, and the rest goes on."""
    line, start, end, has_lines = 1, 0, 0, False
    while (blank := _BETWEEN_VALUES.match(text, end)) and blank.end() < len(text):
        line, start = line + text.count("\n", start, blank.end()), blank.end()
        # A line is parsed by itself, since an error takes time to count the lines before it.
        alone = _LINE_OF_MANY.match(text, start) if text[start - 1 : start] in "\n\ufeff" else None
        # A first line that stops in the middle of its value may be that of an indented file.
        if alone and not has_lines and alone[0].rstrip().endswith((",", "[", "{", ":")):
            alone = None
        has_lines = alone is not None
        offset = start if alone else 0
        try:
            value, length = _DECODER.raw_decode(alone[0] if alone else text, start - offset)
            end = offset + length
        except ValueError as error:
            place, problem = _syntax_error(error, line, line - 1 if alone else 0)
            if not alone:
                raise ValueError(f"{place}: {problem}") from None
            yield place, ValueError(problem)
            end = alone.end()
            continue
        if isinstance(value, list):
            yield from ((f"item {number} of line {line}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _syntax_error(error: ValueError, line: int, lines_before: int) -> tuple[str, str]:
    if not isinstance(error, json.JSONDecodeError):
        return f"line {line}", "a number has thousands of digits; put it in quotes"
    place = f"line {lines_before + error.lineno}, column {error.colno}"
    return place, f"this is not valid JSON ({error.msg}); correct it"


def _document(value: object, number: int, columns: Columns) -> Document:
    if not isinstance(value, dict):
        raise ValueError('it is no object; write each document as {"text": "..."}')
    if corenlp.is_reply(value):
        return corenlp.from_json(value)
    if enterprise.is_article(value) and columns.text not in value:
        return enterprise.from_article(value)
    if is_record(value) and "text" in value:
        document = from_record(value)
        return document if document.iri or document.id else replace(document, id=str(number))
    if columns.text not in value and value.keys() & {"@context", "@graph", "@id"}:
        raise ValueError("this is JSON-LD; read it with --from jsonld")
    return columns.document(value, number)


def write_lines(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        yield _dumps(to_record(document)) + "\n"


def write_array(documents: Iterable[Document]) -> Iterator[str]:
    yield "["
    for number, document in enumerate(documents):
        yield f"{',' * bool(number)}\n{_dumps(to_record(document))}"
    yield "\n]\n"


def _dumps(value: object) -> str:
    spelled = json.dumps(value, ensure_ascii=False, default=str)
    return _LINE_BREAK.sub(lambda found: f"\\u{ord(found[0]):04x}", spelled)


_LINE_TYPES = ("application/x-ndjson", "application/jsonl")
FORMATS = [
    Format("jsonl", ("jsonl", "ndjson"), read, write_lines, media_types=_LINE_TYPES),
    Format("json", ("json",), read, write_array, media_types=("application/json",)),
]
