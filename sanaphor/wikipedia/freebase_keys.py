"""Freebase writes a Wikipedia title as a key, with units of UTF-16 as its escapes: "Denton$002C_Texas"."""

import re

_ESCAPES = re.compile(r"(?:\$[0-9A-F]{4})+")
_ESCAPED = re.compile(r"[^A-Za-z0-9_-]")


def key_title(key: str) -> str:
    def decoded(escapes: re.Match[str]) -> str:
        return bytes.fromhex(escapes[0].replace("$", "")).decode("utf-16-be", "replace")

    return _ESCAPES.sub(decoded, key).replace("_", " ")


def title_key(title: str) -> str:
    def encoded(character: re.Match[str]) -> str:
        return "$" + character[0].encode("utf-16-be", "replace").hex("$", 2).upper()

    return _ESCAPED.sub(encoded, title.replace(" ", "_"))
