"""Guards against XML entities. An entity can name another file, or expand until the memory is full."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

ENTITY_DECLARATION = b"<!ENTITY"


class EntityError(ValueError):
    """The XML declares an entity. The message lacks its subject, so that the caller can name the file."""


class EntityGuard:
    """Refuses XML that declares an entity. Check each block before the parser gets it."""

    def __init__(self) -> None:
        self._tail = b""

    def check(self, block: bytes) -> None:
        # A declaration may be split over two blocks, and may be in UTF-16.
        recent = self._tail + block.replace(b"\0", b"")
        if ENTITY_DECLARATION in recent:
            raise EntityError("declares XML entities, which are never expanded; save it without them")
        self._tail = recent[-len(ENTITY_DECLARATION) :]


def parse_xml(xml: str) -> Element:
    """Parse XML without its DTD, and return the root. Raises ValueError for bad XML and for entities."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        EntityGuard().check(content := xml.encode())
        root = etree.fromstring(content, parser)
    except EntityError as error:
        raise ValueError(f"it {error}") from None
    except etree.XMLSyntaxError as error:
        raise ValueError(
            f"this is not valid XML ({' '.join(error.msg.split())}); mend it, or check --from"
        ) from None
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise ValueError(f"it uses the XML entity {entity.text}, which is never expanded; spell it out")
    return root
