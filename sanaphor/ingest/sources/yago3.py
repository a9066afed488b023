"""YAGO 3: its tab-separated files, and its relative IRIs."""

import re

from sanaphor.vocabulary import DBO, PREFIXES, YAGO

_PREFIXES = {name: PREFIXES[name] for name in ("rdf", "rdfs", "owl", "xsd", "skos")} | {"dbp": DBO}
PREAMBLE = (
    f"BASE <{YAGO}> " + " ".join(f"PREFIX {name}: <{iri}>" for name, iri in _PREFIXES.items())
).encode()

# A fact's id or nothing, the triple, and perhaps its object as a number.
_ROW = re.compile(rb"^(?:<id_[^\t\n]*)?\t([^\t\n]+\t[^\t\n]+\t[^\t\r\n]+).*", re.MULTILINE)
# Turtle would take "CSI" in <CSI:_Miami> for a scheme.
_TITLE_WITH_COLON = re.compile(rb"(?<![^\t\n])<(?!https?://)(?=[^\s<>:]*:)")


def as_turtle(lines: bytes) -> bytes:
    return _TITLE_WITH_COLON.sub(f"<{YAGO}".encode(), _ROW.sub(rb"\1 .", lines))
