"""A document's text as HTML, with a mark on each mention and a tint on each quotation."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from sanaphor.document import Document, Span, SpeechKind
from sanaphor.views.html.cast import Member
from sanaphor.views.html.markup import offsets, text
from sanaphor.views.wording import label_of

_BLOCK = 2_000
"""After this many characters, the next line starts a new block. A browser skips blocks that are far away."""


class _Tag(NamedTuple):
    begin: int
    end: int
    opening: str
    closing: str
    last_child: str = ""


def marked_text(document: Document, cast: list[Member], part: Span) -> str:
    """Return a part of the text with its tags. Where two spans cross, one is closed and opened again."""
    opening = defaultdict(list)
    tags = (*_quotations(document, part), *_mentions(document, cast, part))
    for tag in sorted(tags, key=lambda tag: -tag.end):
        opening[tag.begin].append(tag)
    pieces = ["<p>"]
    inside: list[_Tag] = []
    done = block = part[0]
    for offset in sorted({part[1], *opening, *(tag.end for tag in tags)}):
        if not inside and done > block + _BLOCK and (line := document.text.find("\n", done, offset) + 1):
            pieces += text(document.text[done:line]), "</p><p>"
            done = block = line
        pieces.append(text(document.text[done:offset]))
        done, cut = offset, []
        for _ in range(sum(tag.end == offset for tag in inside)):
            while inside[-1].end != offset:
                cut.append(inside.pop())
                pieces.append(cut[-1].closing)
            pieces += inside[-1].last_child, inside.pop().closing
        for tag in (*reversed(cut), *opening[offset]):
            pieces.append(tag.opening)
            if tag.end == offset:
                pieces += tag.last_child, tag.closing
            else:
                inside.append(tag)
    return "".join(pieces) + "</p>"


def _quotations(document: Document, part: Span) -> Iterator[_Tag]:
    for quotation in document.quotations:
        begin, end = max(quotation.begin, part[0]), min(quotation.end, part[1])
        if quotation.kind is SpeechKind.QUOTATION and begin < end:
            speaker = quotation.speaker
            tooltip = f"Said by {text(label_of(speaker), 80)}" if speaker else "The speaker is not known"
            yield _Tag(begin, end, f'<q data-begin="{quotation.begin}" title="{tooltip}">', "</q>")


def _mentions(document: Document, cast: list[Member], part: Span) -> Iterator[_Tag]:
    places = (place for correction in document.corrections for place in correction.mentions)
    corrected = {
        place.span_in(document.text) for place in places if place.document in ("", str(document.iri))
    }
    # An empty mention may stand at the very end of the text.
    starts = range(part[0], part[1] + (part[1] == len(document.text)))
    shown = [(m, member) for member in cast for m in member.cluster.mentions if m.begin in starts]
    first = min((mention.span for mention, _ in shown), default=None)
    for mention, member in shown:
        classes = member.colour + " corrected" * (mention.span in corrected)
        initials = "" if member.label in mention.text and mention.name else member.initials
        label = text(member.label, 80)
        # A real button could wrap onto the next line without its mention. The text is one stop for Tab.
        yield _Tag(
            mention.begin,
            min(mention.end, part[1]),
            f'<mark class="{classes}" data-cluster="{member.number}" data-span="{offsets(mention.span)}" '
            f'title="{label}">',
            "</mark>",
            f'<span class="handle" role="button" tabindex="{-(mention.span != first)}" '
            f'data-initials="{text(initials)}" aria-label="{text(mention.text, 80)}, mention of {label}">'
            "</span>",
        )
