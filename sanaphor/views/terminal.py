"""A document in a terminal: its text with the clusters in colour, and a legend."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sanaphor.document import Cluster, Document, Kind, Quotation, Span, SpeechKind, text_order
from sanaphor.rdf.iris import short_name
from sanaphor.rdf.terms import abbreviated
from sanaphor.views.printable import one_line, printable
from sanaphor.views.wording import label_of, listed
from sanaphor.views.words import classes_in_words

# Middle tones, which show on light and dark backgrounds alike.
_COLOURS = [f"color({number})" for number in (33, 166, 35, 170, 136, 37, 161, 99, 64, 173)]
_LONGEST_QUOTATION = 70


def document_view(document: Document) -> RenderableType:
    """Return the text and its legend. Brackets and numbers show the clusters where there is no colour."""
    quotations = [said for said in document.quotations if said.kind is SpeechKind.QUOTATION]
    # A speaker, a plural's member or a name gets a number, even if it stands alone.
    needed = {said.speaker.mentions[0].span for said in quotations if said.speaker}
    needed.update(span for cluster in document.clusters for span in cluster.members)
    needed.update(c.mentions[0].span for c in document.clusters if c.mentions[0].kind is Kind.NAME)
    shown = [
        c
        for c in document.clusters
        if len(c.mentions) > 1 or c.entity or c.members or c.mentions[0].span in needed
    ]
    title = Text(one_line(short_name(document)), style="bold")
    text = Text.assemble(*_pieces(document.text, shown))
    text.rstrip()
    legend = _legend(shown, document.main_cluster) if shown else Text("No clusters or links.", "dim")
    speech = (_speakers(quotations, shown), "") if quotations else ()
    return Group(title, text, "", legend, "", *speech)


def _colour(number: int) -> str:
    return _COLOURS[(number - 1) % len(_COLOURS)]


def _pieces(text: str, clusters: list[Cluster]) -> Iterator[tuple[str, str]]:
    numbered = [(m, number) for number, cluster in enumerate(clusters, 1) for m in cluster.mentions]
    opening: dict[int, list[int]] = defaultdict(list)
    closing: dict[int, list[int]] = defaultdict(list)
    for mention, number in sorted(numbered, key=lambda pair: text_order(pair[0])):
        if mention.text:
            opening[mention.begin].append(number)
            closing[mention.end].insert(0, number)
    inside: list[int] = []
    done = 0
    for offset in sorted({*opening, *closing, len(text)}):
        yield printable(text[done:offset]), _colour(inside[-1]) if inside else ""
        done = offset
        for number in closing[offset]:
            inside.remove(number)
            yield f"]{_subscript(number)}", _colour(number)
        for number in opening[offset]:
            inside.append(number)
            yield "[", _colour(number)


def _subscript(number: int) -> str:
    return "".join(chr(ord("₀") + int(digit)) for digit in str(number))


def _legend(clusters: list[Cluster], main: Cluster | None) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in ("#", "Cluster", "Mentions", "Entity", "Types"):
        is_number = heading in ("#", "Mentions")
        table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    numbers = _numbers(clusters)
    for number, cluster in enumerate(clusters, 1):
        members = listed([str(numbers[span]) for span in cluster.members if span in numbers])
        cells = (
            str(number),
            label_of(cluster) + " (main concept)" * (cluster is main) + f" ({members})" * bool(members),
            str(len(cluster.mentions)),
            abbreviated(cluster.entity) if cluster.entity else "",
            ", ".join(classes_in_words(cluster.mentions[0].types)),
        )
        table.add_row(*(Text(one_line(cell)) for cell in cells), style=_colour(number))
    return table


def _numbers(clusters: list[Cluster]) -> dict[Span, int]:
    return {cluster.mentions[0].span: number for number, cluster in enumerate(clusters, 1)}


def _speakers(quotations: list[Quotation], clusters: list[Cluster]) -> Table:
    """List the quotations. A turn or a letter shows its speaker in the text already."""
    table, numbers = Table("#", "Speaker", "Quotation", box=None, pad_edge=False), _numbers(clusters)
    for said in quotations:
        number = numbers[said.speaker.mentions[0].span] if said.speaker else 0
        words = said.text[:_LONGEST_QUOTATION] + "…" * (len(said.text) > _LONGEST_QUOTATION)
        cells = (str(number), label_of(said.speaker), words) if said.speaker else ("", "unsure", words)
        table.add_row(*(Text(one_line(cell)) for cell in cells), style=_colour(number) if number else "dim")
    return table
