"""An XML entity can name another file, or grow without bound."""


def refuse_entities(xml: str) -> None:
    if "<!ENTITY" in xml:
        raise ValueError("it declares XML entities, which are never expanded; save it without them")
