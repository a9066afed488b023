"""XML cannot carry every character, and pyoxigraph writes them all as they are."""

import re

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def faithful_xml(xml: str, name: str, advice: str) -> str:
    """Return XML that gives a parser the same strings. Raises ValueError where there is none."""
    if barred := NOT_IN_XML.search(xml):
        raise ValueError(f"{name} holds {barred[0]!r}, which XML cannot; {advice}")
    # A parser reads a bare carriage return as a line feed, which would shift the offsets.
    return xml.replace("\r", "&#13;")
