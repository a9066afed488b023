"""Linkers. Each is a module here whose `link` gives mentions their own links and types."""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from inspect import signature

from sanaphor.document import Document

Linker = Callable[[Document], Document]


def linker_named(name: str) -> Linker:
    """Return the linker of a module here, or a user's own if the name is `package.module:function`.

    >>> linker_named("paper").__module__
    'sanaphor.knowledge.linkers.paper'
    """
    if ":" in name:
        return _users_linker(name)
    names = sorted(found.name for found in pkgutil.iter_modules(__path__) if not found.ispkg)
    if name not in names:
        raise ValueError(f"there is no linker {name!r}; choose from {', '.join(names)}, or MODULE:FUNCTION")
    link: Linker = import_module(f"{__name__}.{name}").link
    return link


def _users_linker(name: str) -> Linker:
    module, _, function = name.partition(":")
    try:
        linker: Linker = getattr(import_module(module), function)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"the linker {name} cannot be loaded ({error}); check PYTHONPATH") from error
    try:
        signature(linker).bind("a document")
    except TypeError as error:
        raise ValueError(
            f"{name} is no linker ({error}); name a function that takes a Document and returns one"
        ) from None
    return linker
