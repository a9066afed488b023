"""XML that stands alone: an entity can name another file, or grow without bound."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


def parse_xml(xml: str) -> Element:
    """Return the root. No DTD is loaded. Raises ValueError for XML that is malformed or has entities."""
    from lxml import etree

    if "<!ENTITY" in xml:
        raise ValueError("it declares XML entities, which are never expanded; save it without them")
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        root = etree.fromstring(xml.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise ValueError(
            f"this is not valid XML ({' '.join(error.msg.split())}); mend it, or check --from"
        ) from None
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise ValueError(f"it uses the XML entity {entity.text}, which is never expanded; spell it out")
    return root
