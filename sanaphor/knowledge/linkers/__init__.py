"""Linkers. Each is a module here whose `link` gives mentions their own links and types."""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from sanaphor.document import Document

Linker = Callable[[Document], Document]


def linker_named(name: str) -> Linker:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    if name not in names:
        raise ValueError(f"there is no linker {name!r}; choose from {', '.join(names)}")
    link: Linker = import_module(f"{__name__}.{name}").link
    return link
