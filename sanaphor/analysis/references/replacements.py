"""Put mentions with new spans in the place of old ones."""

from collections import defaultdict
from collections.abc import Mapping

from sanaphor.document import Document, Mention, Span, changed


def with_replacements(document: Document, new_of: Mapping[Span, Mention]) -> Document:
    """Replace mentions, also as antecedents. Several may give way to one, which begins with the first."""
    successor = {span: new.span for span, new in new_of.items()}
    new_spans = set(successor.values())

    def kept(mention: Mention) -> Mention | None:
        new = new_of.get(mention.span)
        if new is None:
            return None if mention.span in new_spans else mention
        return new if new.begin == mention.begin else None

    groups = (filter(None, map(kept, cluster.mentions)) for cluster in document.clusters)
    return document.grouped([redirected(mention, successor) for mention in group] for group in groups)


def redirected(mention: Mention, successor: Mapping[Span, Span | None]) -> Mention:
    """Give the mention the successors of its antecedents. One whose successor is None is dropped."""
    if not any(span in successor for span, _ in mention.antecedents):
        return mention
    chances: dict[Span, float] = defaultdict(float)
    for span, chance in mention.antecedents:
        if (new := successor.get(span, span)) and new != mention.span:
            chances[new] += chance
    return changed(mention, antecedents=tuple(sorted(chances.items(), key=lambda pair: -pair[1])))
