"""YAGO 4.5: its facts about facts, which are published with no final dot."""

import re

_UNFINISHED_LINE = re.compile(rb"^<<[^\r\n]*[^.\s](?=[ \t]*\r?$)", re.MULTILINE)


def as_turtle(lines: bytes) -> bytes:
    return _UNFINISHED_LINE.sub(rb"\g<0> .", lines) if b"<<" in lines else lines
