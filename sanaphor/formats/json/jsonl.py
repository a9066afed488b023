"""JSON Lines and JSON arrays. An object is a document as we write it, a table's row, or CoreNLP's reply."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sanaphor.document import Document
from sanaphor.formats import corenlp
from sanaphor.formats.contract import Format
from sanaphor.formats.json.records import from_record, is_record, to_record
from sanaphor.formats.nesting import check_json
from sanaphor.formats.tables.rows import DEFAULT_COLUMNS, Columns

# Files that were joined keep their byte-order marks.
_BETWEEN_VALUES = re.compile(r"[\s\ufeff]*")
# Python writes a missing number as NaN, and JSON has no way to write an infinite one back.
_DECODER = json.JSONDecoder(
    parse_constant=lambda _: None, parse_float=lambda digits: n if math.isfinite(n := float(digits)) else None
)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Some readers of lines break at these too.
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


def read(text: str, columns: Columns = DEFAULT_COLUMNS) -> Iterator[Document]:
    """Yield a document for each object. Raises ValueError, with the line, for a malformed one."""
    check_json(text)
    has_surrogates = _SURROGATE_ESCAPE.search(text)
    for number, (place, value) in enumerate(_values(text), 1):
        try:
            if has_surrogates:
                _dumps(value).encode()
            yield _document(value, number, columns)
        except UnicodeEncodeError:
            raise ValueError(f"{place}: a \\u escape is half of a character; remove it") from None
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None


def _values(text: str) -> Iterator[tuple[str, object]]:
    line, start, end = 1, 0, 0
    while (blank := _BETWEEN_VALUES.match(text, end)) and blank.end() < len(text):
        line, start = line + text.count("\n", start, blank.end()), blank.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise ValueError(f"{place}: this is not valid JSON ({error.msg}); correct it") from None
        except ValueError:
            raise ValueError(f"line {line}: a number has thousands of digits; put it in quotes") from None
        if isinstance(value, list):
            yield from ((f"item {number} of line {line}", item) for number, item in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _document(value: object, number: int, columns: Columns) -> Document:
    if not isinstance(value, dict):
        raise ValueError('it is no object; write each document as {"text": "..."}')
    if corenlp.is_reply(value):
        return corenlp.from_json(value)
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
