"""Show documents as self-contained HTML: the text, its clusters, and an explanation of each mention."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from pathlib import Path

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Mention
from sanaphor.rdf.iris import short_name
from sanaphor.rdf.terms import abbreviated
from sanaphor.views.explanation import Explainer, Explanation, Point
from sanaphor.views.printable import printable
from sanaphor.views.wording import label_of

STYLE = Path(__file__).with_name("view.css").read_text(encoding="utf-8")
SCRIPT = Path(__file__).with_name("view.js").read_text(encoding="utf-8")
_COLOURS = 10
_HINT = "Choose a mention to see why it has its link. Keys: ← → between mentions, ↑ ↓ along a cluster."


def content_policy(also: str = "") -> str:
    """Return a Content-Security-Policy that allows the view's style and script, and the sources `also`."""
    style, script = (f"'sha256-{b64encode(sha256(c.encode()).digest()).decode()}'" for c in (STYLE, SCRIPT))
    others = also or "'none'"
    return f"default-src {others}; style-src {style} {also}; script-src {script} {also}; base-uri 'none'"


def page(documents: Iterable[Document]) -> Iterator[str]:
    """Yield a whole page, a document at a time."""
    yield (
        '<!doctype html>\n<html lang="en" class="sanaphor-page">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{content_policy()}">\n'
        f"<title>Sanaphor</title>\n<style>{STYLE}</style>\n<script>{SCRIPT}</script>\n<main>\n"
    )
    yield from map(_article, documents)
    yield "</main>\n</html>\n"


def fragment(document: Document) -> str:
    """Return one document's HTML for a notebook. Without scripts, the clusters and tooltips still show."""
    return f"<style>{STYLE}</style>{_article(document)}<script>{SCRIPT}</script>"


def explanation_html(explanation: Explanation) -> str:
    sections = (
        f"<h4>{heading}</h4><ul>{''.join(map(_point, points))}</ul>"
        for heading, points in explanation.sections.items()
    )
    return f"<h3>{_text(explanation.summary)}</h3>{''.join(sections)}"


def _point(point: Point) -> str:
    details = "".join(f"<li>{_text(detail)}</li>" for detail in point.details)
    return f"<li>{_text(point.text)}{details and f'<ul>{details}</ul>'}</li>"


def _article(document: Document) -> str:
    explainer = Explainer(document)
    reasons = (
        f'<template data-span="{_span(mention)}">{explanation_html(explainer.link(mention))}</template>\n'
        for mention in document.mentions
    )
    changes = "".join(f"<li>{_text(explainer.decision(decision))}</li>" for decision in document.decisions)
    # The two classes keep a notebook from reading the text between dollar signs as mathematics.
    return (
        f'<article class="sanaphor tex2jax_ignore mathjax_ignore" data-iri="{escape(document.iri or "")}">\n'
        f"<h2>{_text(short_name(document))}</h2>\n"
        f'<div class="text">{"".join(_marked_text(document))}</div>\n'
        f'<aside aria-live="polite" aria-label="Explanation" tabindex="0"><p>{_HINT}</p></aside>\n'
        f'<div class="summary">{_legend(document.clusters)}\n'
        f'<details class="changes"><summary>Changes by the rules: {len(document.decisions):,}</summary>'
        f"<ol>{changes}</ol></details></div>\n{''.join(reasons)}</article>\n"
    )


def _marked_text(document: Document) -> Iterator[str]:
    """Yield the text with its `<mark>` tags. Where two mentions cross, one is closed and opened again."""
    moved = {decision.a for decision in document.decisions}
    start_tags, end_tags = {}, {}
    for number, cluster in enumerate(document.clusters, 1):
        colour, tooltip = _colour(number, cluster), _text(_tooltip(cluster))
        for mention in cluster.mentions:
            start_tags[mention.span] = (
                f'<mark class="{colour}{" moved" * (mention.span in moved)}" data-cluster="{number}" '
                f'data-span="{_span(mention)}" title="{tooltip}">'
            )
            name = f"{_text(mention.text[:80])}, cluster {number}"
            # A real button could wrap onto the next line without its mention.
            end_tags[mention.span] = (
                f'<span class="number" role="button" tabindex="0" data-number="{number}" '
                f'aria-label="{name}"></span></mark>'
            )
    opening = defaultdict(list)
    for mention in document.mentions:
        opening[mention.begin].append(mention.span)
    inside: list[tuple[int, int]] = []
    done = 0
    for offset in sorted({len(document.text), *(edge for span in start_tags for edge in span)}):
        yield _text(document.text[done:offset])
        done, cut = offset, []
        for _ in range(sum(end == offset for _, end in inside)):
            while inside[-1][1] != offset:
                cut.append(inside.pop())
                yield "</mark>"
            yield end_tags[inside.pop()]
        for span in (*reversed(cut), *opening[offset]):
            yield start_tags[span]
            if span[1] == offset:
                yield end_tags[span]
            else:
                inside.append(span)


def _legend(clusters: tuple[Cluster, ...]) -> str:
    if not clusters:
        return "<p>No mentions.</p>"
    rows = (
        f'<tr class="{_colour(number, cluster)}" data-cluster="{number}"><th scope="row">'
        f'<button data-number="{number}">{_text(label_of(cluster))}</button></th>'
        f"<td>{len(cluster.mentions):,}</td><td>{_link(cluster.entity) if cluster.entity else ''}</td>"
        f"<td>{_text(', '.join(map(abbreviated, cluster.mentions[0].types)))}</td></tr>\n"
        for number, cluster in enumerate(clusters, 1)
    )
    headings = "".join(f'<th scope="col">{name}</th>' for name in ("Cluster", "Mentions", "Entity", "Types"))
    return f"<table><thead><tr>{headings}</tr></thead><tbody>\n{''.join(rows)}</tbody></table>"


def _colour(number: int, cluster: Cluster) -> str:
    return f"c{(number - 1) % _COLOURS}" if len(cluster.mentions) > 1 or cluster.entity else "alone"


def _tooltip(cluster: Cluster) -> str:
    return label_of(cluster)[:80] + (f" = {abbreviated(cluster.entity)}" if cluster.entity else "")


def _link(iri: URIRef) -> str:
    """Return the IRI as HTML. Only a web address becomes a link, since an input may give any scheme."""
    name = _text(abbreviated(iri))
    is_web = str(iri).startswith(("http://", "https://"))
    return f'<a href="{escape(iri)}" rel="noreferrer" target="_blank">{name}</a>' if is_web else name


def _span(mention: Mention) -> str:
    return f"{mention.begin}:{mention.end}"


def _text(text: str) -> str:
    return escape(printable(text))
