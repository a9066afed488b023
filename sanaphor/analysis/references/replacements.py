"""Put mentions with new spans in the place of old ones."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from sanaphor.document import Document, Mention, Span


def with_replacements(document: Document, new_of: Mapping[Span, Mention]) -> Document:
    """Replace mentions, also as antecedents. Several may give way to one, which begins with the first."""

    def redirected(mention: Mention) -> Mention:
        if not any(span in new_of for span, _ in mention.antecedents):
            return mention
        chances: dict[Span, float] = defaultdict(float)
        for span, chance in mention.antecedents:
            chances[new_of[span].span if span in new_of else span] += chance
        return replace(mention, antecedents=tuple(sorted(chances.items(), key=lambda pair: -pair[1])))

    new_spans = {new.span for new in new_of.values()}

    def kept(mention: Mention) -> Mention | None:
        new = new_of.get(mention.span)
        if new is None:
            return None if mention.span in new_spans else mention
        return new if new.begin == mention.begin else None

    return document.grouped(map(redirected, filter(None, map(kept, c.mentions))) for c in document.clusters)
