"""Freebase: the escapes in its keys, and the table of its types' ids."""

import re

from sanaphor.vocabulary import PREFIXES

_ID_ROW = re.compile(rb"^(m\.\w+)\t(/[\w/]+)", re.MULTILINE)
_ID_TRIPLE = r'<{0}\1> <{0}type.object.id> "\2" .'.format(PREFIXES["fb"]).encode()
_ESCAPES = re.compile(r"(?:\$[0-9A-F]{4})+")


def as_turtle(lines: bytes) -> bytes:
    return _ID_ROW.sub(_ID_TRIPLE, lines) if lines.startswith(b"m.") else lines


def unescape(key: str) -> str:
    """ "Denton$002C_Texas" is "Denton, Texas". Each escape is one unit of UTF-16."""
    return _ESCAPES.sub(_decoded, key).replace("_", " ")


def _decoded(escapes: re.Match[str]) -> str:
    return bytes.fromhex(escapes[0].replace("$", "")).decode("utf-16-be", "replace")
