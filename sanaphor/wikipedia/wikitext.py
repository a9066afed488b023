"""Wikitext to plain text, with its hyperlinks, sections and infobox fields.

The parse tree is first written out as one string, in which control characters mark links and headings.
That string is tidied freely, and offsets are taken only at the end, when the marks are removed.
"""

import re
from collections.abc import Callable, Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Heading, HTMLEntity, Node, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from sanaphor.wikipedia.article import Article, Field, Link, Section
from sanaphor.wikipedia.templates import is_disambiguation, is_infobox, is_prose, prose_writer
from sanaphor.wikipedia.titles import article_title

# A heading has as many marks as its level.
_LINK, _ANCHOR, _LINK_END, _HEADING, _ITEM = "\x01", "\x02", "\x03", "\x04", "\x05"
_MARKS = re.compile(f"{_LINK}{_ANCHOR}([^{_LINK_END}]*){_LINK_END}|{_HEADING}+|{_ITEM}")
_LINK_MARKS = re.compile(f"{_LINK}[^{_ANCHOR}]*{_ANCHOR}|[{_LINK_END}{_HEADING}{_ITEM}]")
_TITLE = re.compile(f"{_LINK}([^{_ANCHOR}]*){_ANCHOR}")
_ITALIC = re.compile(f"(?<=''){_LINK}(?<![^']'''{_LINK})|{_LINK}[^{_ANCHOR}]*{_ANCHOR}''(?!'[^'])")
_LONGEST_HEADING = 300
_CONTROL = re.compile(r"[\x00-\x08]")
# Footnotes are removed before parsing: their citations are half of the parser's work.
_UNREAD = re.compile(
    r"<!--.*?(?:-->|\Z)|<ref\b[^<>]*/>|<ref\b[^<>]*>(?:[^<]++|<(?!/?ref\b))*+</ref\s*>|__[A-Z]+__",
    re.DOTALL | re.IGNORECASE,
)
_HIDDEN_TAGS = "gallery imagemap math pre ref references score source syntaxhighlight timeline".split()
_BLOCK_TAGS = frozenset({"blockquote", "br", "dd", "div", "dt", "hr", "p"})
_PICTURE_OPTION = re.compile(f"(?:{_LINK}[^{_LINK_END}]*|[^|])+")
_BOLD = re.compile(r"'''(.+?)'''(?!')")
_TIDYING: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"''+"), lambda quotes: "'" * (len(quotes[0]) == 4)),  # four are bold and an apostrophe
    (re.compile(f"{_LINK_END}([a-z]+)"), rf"\1{_LINK_END}"),  # "[[Russia]]n" is one link
    # What a pronunciation or another silent template leaves in brackets: "(French: ; born 1941)".
    (re.compile(r"(?<=[(;])(?: ?[A-Za-z]++){1,3}: *(?=[,;)])|(?<! ) *+\bpronounced +(?=[,;)])"), ""),
    (re.compile(r"(?<![ ,;]) *[,;][ ,;]*(?=\))|(?<=[,;])(?: +[,;])+|\[ *\]"), ""),
    (re.compile(r"\((?:[\s,;:]*\) ?|[\s,;:]+)"), lambda bracket: "" if ")" in bracket[0] else "("),
    (re.compile(f"{_ITEM}[^\\S\n]*+(?:(\n|\\Z)|)"), lambda item: _ITEM if item[1] is None else item[1]),
    (re.compile(r"\s\s+|[^\S ]"), lambda space: "\n\n" if space[0].count("\n") > 1 else " "),
    (re.compile(r" (?=[,.;](?:\s|\Z)|\))"), ""),
]


def parse_article(title: str, wikitext: str) -> Article:
    """Parse a page that has passed `check_markup`. Broken markup stays in the text, as on Wikipedia."""
    collector = _MarkedText()
    wikitext = _CONTROL.sub("", wikitext).replace("\r\n", "\n").replace("\r", "\n")
    try:
        # We handle bold and italics ourselves: an unpaired quote makes the parser give up on its template.
        tree = mwparserfromhell.parse(_UNREAD.sub("", wikitext), skip_style_tags=True)
        marked = collector.write(tree)
    except RecursionError:
        raise ValueError(f"the markup of {title!r} is nested too deeply; mend it") from None
    text, links, sections, items = _unmark(marked)
    return Article(
        title,
        text,
        links,
        sections,
        bold_names=_bold_names(marked.partition(_HEADING)[0]),
        fields=tuple(collector.fields),
        infoboxes=tuple(filter(is_infobox, collector.templates)),
        categories=tuple(collector.categories),
        is_disambiguation=title.endswith("(disambiguation)")
        or "__DISAMBIG__" in wikitext
        or any(map(is_disambiguation, collector.templates)),
        items=items,
    )


class _MarkedText:
    """Turns parsed nodes into text with marks, and collects fields, templates and categories on the way."""

    def __init__(self) -> None:
        self.fields: list[Field] = []
        self.templates: list[str] = []
        self.categories: list[str] = []

    def write(self, code: Wikicode | None) -> str:
        if code is None:
            return ""
        parts = []
        in_item = False
        for node in code.nodes:
            part = self._node(node)
            if isinstance(node, Tag) and node.wiki_markup in ("*", "#", ":", ";"):
                in_item = True
            elif in_item and "\n" in part:
                part, in_item = part.replace("\n", "\n\n", 1), False
            parts.append(part)
        return "".join(parts)

    def _node(self, node: Node) -> str:
        match node:
            case Text():
                return str(node.value)
            case Wikilink():
                return self._link(node)
            case Template():
                return self._template(node)
            case Tag():
                return self._tag(node)
            case Heading():
                return f"\n\n{_HEADING * node.level}{self.write(node.title).strip()}\n\n"
            case ExternalLink():
                return self.write(node.title) if node.brackets else str(node.url)
            case HTMLEntity():
                character = node.normalize()
                return character if character.isprintable() else " " * character.isspace()
        return ""

    def _link(self, link: Wikilink) -> str:
        target = str(link.title).strip()
        namespace, _, rest = target.partition(":")
        match namespace.strip().lower() if rest else "":
            case "category":
                self.categories.append(rest.strip())
                return ""
            case "file" | "image":
                for option in _PICTURE_OPTION.findall(self.write(link.text)):
                    self._field("picture", "caption", option)
                return ""
        title = article_title(target)
        if not title and not link.text and rest and namespace.islower():
            return ""  # the same article in another language
        anchor = _LINK_MARKS.sub("", self.write(link.text or link.title)).strip().removeprefix(":")
        return f"{_LINK}{title}{_ANCHOR}{anchor}{_LINK_END}" if title and anchor.strip("' ") else anchor

    def _template(self, template: Template) -> str:
        name = _key(str(template.name)).removeprefix("template:")
        self.templates.append(name)
        if prose := prose_writer(name):
            values = [self.write(p.value).strip() for p in template.params if is_prose(name, str(p.name))]
            return prose(values).strip(" ")
        keep_all = is_infobox(name)
        for parameter in template.params:
            if keep_all or len(parameter.value.nodes) > 1 or "[[" in parameter.value:
                self._field(name, str(parameter.name), self.write(parameter.value), keep_all)
        return ""

    def _tag(self, tag: Tag) -> str:
        name = str(tag.tag).lower()
        if name in _HIDDEN_TAGS:
            return ""
        if name == "table":
            self._table(tag)
            return "\n\n"
        contents = self.write(tag.contents)
        if name == "li":
            return f"\n\n{_ITEM}{contents.strip()}\n\n" if contents else f"\n\n{_ITEM}"
        return f"\n\n{contents}\n\n" if name in _BLOCK_TAGS else contents

    def _table(self, table: Tag) -> None:
        headings: list[str] = []
        for row in (table, *_children(table, "tr")):
            cells = [(cell, self.write(cell.contents)) for cell in _children(row, "td", "th")]
            if len(cells) > 1 and all(cell.tag == "th" for cell, _ in cells):
                headings = [_unmark(marked)[0] for _, marked in cells]
            for column, (_, marked) in enumerate(cells):
                # In a row with merged cells there is no telling which column is which.
                self._field("table", headings[column] if len(headings) == len(cells) else "", marked)

    def _field(self, box: str, name: str, marked: str, keep_unlinked: bool = False) -> None:
        if _LINK in marked or (keep_unlinked and marked.strip()):
            text, links, *_ = _unmark(marked)
            self.fields.append(Field(box, _key(name), text, links))


def _children(parent: Tag, *names: str) -> Iterator[Tag]:
    nodes = parent.contents.nodes if parent.contents else ()
    return (node for node in nodes if isinstance(node, Tag) and str(node.tag).lower() in names)


def _key(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def _bold_names(lead: str) -> tuple[str, ...]:
    for paragraph in _LINK_MARKS.sub("", lead).split("\n\n"):
        if names := [_unmark(bold)[0].strip(",;: ") for bold in _BOLD.findall(paragraph)]:
            return tuple(dict.fromkeys(filter(None, names)))
    return ()


def _unmark(marked: str) -> tuple[str, tuple[Link, ...], tuple[Section, ...], tuple[int, ...]]:
    """Tidy marked text, and return it without marks, with its links, sections and list items."""
    # Titles are set aside, so that tidying cannot change them.
    targets = iter([(link[1], bool(_ITALIC.match(marked, link.start()))) for link in _TITLE.finditer(marked)])
    marked = _TITLE.sub(_LINK + _ANCHOR, marked)
    for pattern, replacement in _TIDYING:
        marked = pattern.sub(replacement, marked)
    marked = marked.strip()

    parts, links, sections, items = [], [], [], []
    read = length = 0
    for mark in _MARKS.finditer(marked):
        anchor = mark[1] or ""
        parts += [marked[read : mark.start()], anchor]
        begin = length + mark.start() - read
        read, length = mark.end(), begin + len(anchor)
        if mark[0] == _ITEM:
            items.append(begin)
        elif mark[0][0] == _HEADING:
            heading = marked[read : read + _LONGEST_HEADING].partition("\n")[0]
            sections.append(Section(begin, _LINK_MARKS.sub("", heading), len(mark[0])))
        else:
            title, italic = next(targets)
            if anchor:
                links.append(Link(begin, length, title, italic))
    return "".join(parts) + marked[read:], tuple(links), tuple(sections), tuple(items)
