"""Writes Spotlight's answers as JSON or as XML, which have the same structure."""

import json
from xml.etree import ElementTree

from fastapi import Response

from sanaphor.rdf.xml_text import NOT_IN_XML

Element = dict[str, "str | Element | list[Element]"]
"""The key of an attribute starts with @."""


def json_response(root: Element) -> Response:
    return Response(json.dumps(root, ensure_ascii=False), media_type="application/json")


def xml_response(tag: str, root: Element, media_type: str) -> Response:
    xml = ElementTree.tostring(_tree(tag, root), "utf-8", xml_declaration=True)
    return Response(xml, media_type=media_type)


def _tree(tag: str, element: Element) -> ElementTree.Element:
    tree = ElementTree.Element(tag)
    for key, value in element.items():
        if isinstance(value, str):
            tree.set(key.removeprefix("@"), NOT_IN_XML.sub("\ufffd", value))
        else:
            tree.extend([_tree(key, child) for child in (value if isinstance(value, list) else [value])])
    return tree
