"""Freebase: the escapes in its keys, and the table of its types' ids."""

import re

from sanaphor.vocabulary import PREFIXES
from sanaphor.wikipedia.freebase_keys import key_title

_ID_ROW = re.compile(rb"^(m\.\w+)\t(/[\w/]+)", re.MULTILINE)
_ID_TRIPLE = r'<{0}\1> <{0}type.object.id> "\2" .'.format(PREFIXES["fb"]).encode()

unescape = key_title


def as_turtle(lines: bytes) -> bytes:
    return _ID_ROW.sub(_ID_TRIPLE, lines) if lines.startswith(b"m.") else lines
