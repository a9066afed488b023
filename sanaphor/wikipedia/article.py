"""What is read from a page's wikitext. Offsets count code points, and ends are exclusive."""

from dataclasses import dataclass
from typing import NamedTuple


class Link(NamedTuple):
    begin: int
    end: int
    title: str
    italic: bool = False


class Section(NamedTuple):
    begin: int
    heading: str
    level: int = 2


class Field(NamedTuple):
    """Text that stands beside the prose: a template's parameter, a table's cell or a picture's caption."""

    box: str
    """The template's name in lower case, or "table", or "picture"."""
    name: str
    """The parameter's name or the column's heading, in lower case."""
    text: str
    links: tuple[Link, ...]


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    text: str
    """The prose, headings and lists. A heading or a list's item is a paragraph of its own."""
    links: tuple[Link, ...] = ()
    sections: tuple[Section, ...] = ()
    bold_names: tuple[str, ...] = ()
    """What the lead's first paragraph with any bold type sets in bold."""
    fields: tuple[Field, ...] = ()
    """Every filled field of the infoboxes, and the other fields that hold a link."""
    infoboxes: tuple[str, ...] = ()
    """The infobox templates' names, in lower case."""
    categories: tuple[str, ...] = ()
    is_disambiguation: bool = False
    items: tuple[int, ...] = ()
    """Where the items of lists begin."""

    @property
    def lead(self) -> str:
        return self.text[: self.sections[0].begin] if self.sections else self.text
