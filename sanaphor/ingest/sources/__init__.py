"""Code for the sources whose files need more than a manifest: a module named after the manifest.

It may define `PREAMBLE` (Turtle's directives that the files leave out), `as_turtle(lines)` (which keeps the
number of lines) and `unescape(text)` (for titles).
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from sanaphor.knowledge.kb.manifests import Manifest

_Hook = TypeVar("_Hook")


def hook(source: Manifest, name: str, default: _Hook) -> _Hook:
    """Return what the source's module defines under this name, or else the default."""
    module = f"{__name__}.{source.name}"
    return getattr(import_module(module), name, default) if find_spec(module) else default
