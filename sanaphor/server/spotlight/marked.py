"""Read the XML in which a client of Spotlight marks the spans of a text."""

import re
from urllib.parse import unquote_plus

from sanaphor.document import Document, Mention
from sanaphor.safe_xml import parse_xml

_URL_ENCODED = re.compile(r"[\w.*+%-]*", re.ASCII)
_SHAPE = '<annotation text="Ada sang."><surfaceForm name="Ada" offset="0"/></annotation>'


def marked_document(xml: str) -> Document:
    """Return the text with a given mention for each span. Raises ValueError if a span misses the text."""
    try:
        root = parse_xml(xml)
    except ValueError:
        root = None
    if root is None or (text := root.get("text")) is None:
        raise ValueError(f"the text is no XML of spans; give {_SHAPE}, or post NIF to /annotate")
    # GERBIL's client encodes the text and the names once more than Spotlight asks for.
    decoded = unquote_plus if _URL_ENCODED.fullmatch(text) else str
    text = decoded(text)
    place_of_unit = [place for place, letter in enumerate(text) for _ in range(1 + (letter > "\uffff"))]
    mentions = {}
    for form in root.iter("surfaceForm"):
        name, offset = decoded(form.get("name", "")), form.get("offset", "")
        begin = place_of_unit[int(offset)] if offset.isdecimal() and int(offset) < len(place_of_unit) else -1
        if begin < 0 or not name.strip() or not text.startswith(name, begin):
            raise ValueError(
                f"the text has no {name[:50]!r} at offset {offset[:20]}; count UTF-16 units from 0"
            )
        mentions[begin, name] = Mention(begin, begin + len(name), name, given=True)
    return Document(text).grouped([mention] for mention in mentions.values())
