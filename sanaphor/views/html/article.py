"""One document as HTML: the list of who is in it, the marked text, and the panel for explanations."""

from functools import cached_property
from html import escape

from sanaphor.document import Document, Mention, Span
from sanaphor.rdf.iris import short_name
from sanaphor.views.explanation import Explainer
from sanaphor.views.html.cast import cast_html, cast_of
from sanaphor.views.html.marked_text import marked_text
from sanaphor.views.html.markup import offsets, text
from sanaphor.views.html.panel import FactSheet, explanation_html

_PART = 40_000
"""The least number of characters in a part of a long text. That is half an hour's reading."""
_GUIDE = """<div class="guide"><h3>Choose a marked word to see who is meant, and why.</h3><ul>
<li><span class="sample c0" data-initials="AK">she</span> Each main person has a colour and initials.</li>
<li><span class="sample quiet">the town</span> All other mentions are dotted.</li>
<li><q>“Yes.”</q> A quotation is tinted. Point at it to see who speaks.</li>
<li><kbd>←</kbd> <kbd>→</kbd> go to the previous and next mention.</li>
<li><kbd>↑</kbd> <kbd>↓</kbd> follow one person through the text.</li></ul></div>"""


class Article:
    """Renders one document, whole or a part at a time. It indexes the document once, so keep it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.cast = cast_of(document)
        self._explainer, self._facts = Explainer(document), FactSheet(document)

    def whole(self) -> str:
        """Return the whole text under its name, with every mention's explanation. It needs no server."""
        explanations = "".join(
            f'<template data-span="{offsets(mention.span)}">{self.explanation(mention)}</template>\n'
            for mention in self.document.mentions
        )
        heading = f"<h2>{text(short_name(self.document))}</h2>\n"
        return self._html((0, len(self.document.text)), heading, explanations)

    def part(self, number: int) -> str:
        """Return one of `parts`, counted from 0. The page asks for each explanation when it is needed."""
        return self._html(self.parts[number])

    @cached_property
    def parts(self) -> list[Span]:
        """The text cut into stretches that a browser shows at once, between paragraphs where possible."""
        whole, parts, begin = self.document.text, [], 0
        while len(whole) - begin > 2 * _PART:
            least, most = begin + _PART, begin + 2 * _PART
            found = ((whole.find(gap, least, most), gap) for gap in ("\n\n", "\n\r\n", ". ", " "))
            end = next((place + len(gap) for place, gap in found if place >= 0), most)
            parts.append((begin, end))
            begin = end
        return [*parts, (begin, len(whole))]

    def explanation(self, mention: Mention, other: Mention | None = None) -> str:
        """Return the panel's content for a mention, or for a pair."""
        if other:
            return explanation_html(self._explainer.pair(mention, other))
        return explanation_html(self._explainer.link(mention), self._facts.html(mention))

    def _html(self, part: Span, before: str = "", after: str = "") -> str:
        document, iri = self.document, escape(self.document.iri or "")
        # The two classes keep a notebook from reading the text between dollar signs as mathematics.
        return (
            f'<article class="sanaphor tex2jax_ignore mathjax_ignore" data-iri="{iri}">'
            f'\n{before}<div class="panes">{cast_html(self.cast)}\n<div class="reading">'
            f'<div class="text">{marked_text(document, self.cast, part)}</div>\n{self._changes(part)}</div>\n'
            f'<aside aria-live="polite" aria-label="Explanation" tabindex="0">{_GUIDE}</aside></div>\n'
            f"{after}</article>\n"
        )

    def _changes(self, part: Span) -> str:
        decisions = [d for d in self.document.decisions if part[0] <= d.a[0] <= part[1]]
        items = "".join(f"<li>{text(self._explainer.decision(decision))}</li>" for decision in decisions)
        heading = f"<summary>Changes by the rules: {len(decisions):,}</summary>"
        return items and f'<details class="changes">{heading}<ol>{items}</ol></details>'
