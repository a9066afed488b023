"""Decides whether a document may overwrite a stored one without --replace."""

from sanaphor.document import Document, LinkSource


def check_nothing_is_lost(stored: Document | None, document: Document) -> None:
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
