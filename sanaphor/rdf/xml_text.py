"""Check and mend pyoxigraph's XML, which leaves unescaped the characters that XML cannot carry."""

import re

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def faithful_xml(xml: str, name: str, advice: str) -> str:
    """Return the XML so that a parser reads back the same strings. Raises ValueError if none could."""
    if barred := NOT_IN_XML.search(xml):
        raise ValueError(f"{name} holds {barred[0]!r}, which XML cannot; {advice}")
    # A parser reads a bare carriage return as a line feed, which would shift the offsets.
    return xml.replace("\r", "&#13;")
