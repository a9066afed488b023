"""What the learned layer says of each title, in a form that is easy to compare and extend."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from pyoxigraph import Quad

from sanaphor.ingest import terms
from sanaphor.wikipedia.titles import title_of


@dataclass(slots=True)
class Entry:
    links: int = 0
    types: list[str] = field(default_factory=list)
    has_gender: bool = False
    is_common_noun: bool = False


class Learned:
    def __init__(self, quads: Iterable[Quad]) -> None:
        entries: dict[str, Entry] = defaultdict(Entry)
        self.redirects: dict[str, str] = {}
        self.ambiguous: set[str] = set()
        self.aliases: set[tuple[str, str]] = set()
        """Each title with each of its short names."""
        self.link_texts: dict[str, Counter[str]] = defaultdict(Counter)
        """For each text of a link, how often it leads to each title."""
        name = target = ""
        for subject, predicate, value, _ in quads:
            title = title_of(subject.value)
            if predicate == terms.NAME:
                name = value.value
            elif predicate == terms.REFERS_TO:
                target = title_of(value.value)
            elif predicate == terms.COUNT:
                self.link_texts[name][target] = int(value.value)
            elif title is None:
                continue
            elif predicate == terms.LINK_COUNT:
                entries[title].links = int(value.value)
            elif predicate == terms.TYPE:
                entries[title].types.append(value.value)
            elif predicate == terms.GENDER:
                entries[title].has_gender = True
            elif predicate == terms.COMMON_NOUN:
                entries[title].is_common_noun = True
            elif predicate == terms.CANONICAL:
                self.redirects[title] = title_of(value.value)
            elif predicate == terms.AMBIGUOUS:
                self.ambiguous.add(title)
            elif predicate == terms.ALIAS:
                self.aliases.add((title, value.value))
        self.entries = dict(entries)
