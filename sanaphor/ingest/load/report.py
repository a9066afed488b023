"""What a load did with a file."""

from collections import Counter
from dataclasses import dataclass, field

_MOST_PLACES = 10


@dataclass
class Report:
    path: str
    sources: list[str] = field(default_factory=list)
    """The names of the manifests that it was read by. An archive may hold several sources."""
    kept: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    """The number of triples, by predicate or by another reason."""
    bad_lines: int = 0
    bad_places: list[str] = field(default_factory=list)
    """The first few, as "FILE:LINE: FAULT"."""
    was_loaded: bool = False
    """Whether the store had this content already, so that nothing was read."""
    resumed: bool = False
    notes: list[str] = field(default_factory=list)
    """What was made of the columns of a list."""

    def add_bad_lines(self, name: str, lines: list[tuple[int, str]]) -> None:
        self.bad_lines += len(lines)
        room = _MOST_PLACES - len(self.bad_places)
        self.bad_places += [f"{name}:{number}: {fault}" for number, fault in lines[:room]]
