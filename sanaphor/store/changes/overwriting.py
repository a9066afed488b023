"""Decides whether a document may overwrite a stored one without --replace."""

import re

from sanaphor.document import Document, LinkSource, Versions

_ENDPOINT = re.compile(r"\+(https?://.*)")
_ADDED_RULES = "+added"
_LARGE_MODEL = "large-"


def check_nothing_is_lost(stored: Document | None, document: Document, versions: Versions | None) -> None:
    """Raise ValueError if the document, once annotated by `versions`, lacks what the stored one has."""
    if stored is None:
        return
    if stored.text != document.text:
        raise ValueError(
            f"the store holds another text as <{stored.iri}>; overwrite it with --replace, "
            "or keep both with another --base"
        )
    if not _given(stored) <= _given(document):
        raise ValueError(
            f"the stored <{stored.iri}> has mentions, links or other data from its input "
            "that this one lacks; overwrite it with --replace"
        )
    check_settings_are_kept(str(stored.iri), stored.versions, versions)


def check_settings_are_kept(iri: str, before: Versions | None, now: Versions | None) -> None:
    """Raise ValueError if a document had an endpoint, added rules or the large model, and now would not."""
    if before is None or now is None:
        return
    if (endpoint := _ENDPOINT.search(before.kb)) and not now.kb.endswith(endpoint[0]):
        raise ValueError(
            f"the stored <{iri}> has links from an endpoint, which this run would drop; "
            f"keep them with --endpoint {endpoint[1]}, or drop them with --replace"
        )
    if _ADDED_RULES in before.rules and _ADDED_RULES not in now.rules:
        raise ValueError(
            f"the stored <{iri}> was annotated with rules of your own, which this run would drop; "
            "keep them with --add-rules, or drop them with --replace"
        )
    if before.model.startswith(_LARGE_MODEL) and not now.model.startswith(_LARGE_MODEL):
        raise ValueError(
            f"the stored <{iri}> was annotated by the large model, and this run has another; "
            "keep it with --model large, or change it with --replace"
        )


def changed_settings(before: Versions | None, now: Versions | None) -> list[str]:
    """Describe each change of the model, with its linker, or of the rules."""
    if before is None or now is None:
        return []
    pairs = {"the model": (before.model, now.model), "the rules": (before.rules, now.rules)}
    return [f"{part} changed from {old} to {new}" for part, (old, new) in pairs.items() if old != new]


def _given(document: Document) -> set[tuple[object, ...]]:
    """Return what came from the input, and so cannot be worked out again from the text."""
    mentions = document.mentions
    return {
        *((m.span,) for m in mentions if m.given),
        *((m.span, "cluster", m.given_cluster) for m in mentions if m.given_cluster is not None),
        *((m.span, "link", m.own_link) for m in mentions if m.link_source == LinkSource.INPUT),
        *(("column", name, repr(value)) for name, value in document.columns.items()),
        *(("hyperlink", link) for link in document.hyperlinks),
        *(("token", token.begin, token.end) for token in document.tokens if document.token_source),
        *([("title", document.title)] if document.title else []),
    }
