"""A user's corrections. Each names its mentions by place and words, so it outlives the results."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

import msgspec

_CONTEXT = 24
"""How many characters are kept on each side of a mention, to find it again in a changed text."""


class CorrectionKind(StrEnum):
    """What a correction says of its `mentions`. The first five need no store."""

    LINK = "link"
    """Their clusters are `entity`."""
    NO_LINK = "no-link"
    """Its cluster is no entity of the KB."""
    TOGETHER = "together"
    """It belongs in the cluster of the mention in `others`."""
    APART = "apart"
    """It does not belong in the cluster of the mention in `others`."""
    NO_MENTION = "no-mention"
    """The span refers to nothing."""
    UNLINK = "unlink"
    """It has no mentions, and only says that `names` never mean the entity `refused`."""
    IS = "is"
    """Its cluster has the identity of `others`, which no KB knows."""
    IS_NOT = "is-not"
    """Its cluster has not the identity of `others`, and has no link."""
    MERGE = "merge"
    """Their identity and that of `others` are one."""
    SEPARATE = "separate"
    """Their identity and that of `others` are two."""
    RENAME = "rename"
    """Their identity has the label `label`."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a corrected mention stands."""

    document: str
    """The document's IRI. In a document's own corrections it may be empty."""
    begin: int
    end: int
    words: str
    before: str = ""
    after: str = ""

    @classmethod
    def of(cls, text: str, span: tuple[int, int], document: str = "") -> Self:
        begin, end = span
        before = text[max(begin - _CONTEXT, 0) : begin]
        return cls(str(document), begin, end, text[begin:end], before, text[end : end + _CONTEXT])

    def span_in(self, text: str) -> tuple[int, int] | None:
        """Return its offsets in the text, which may have been edited since, or None if it no longer fits."""
        if text[self.begin : self.end] == self.words and (
            text.endswith(self.before, 0, self.begin) and text.startswith(self.after, self.end)
        ):
            return self.begin, self.end
        for before, after in ((self.before, self.after), (self.before, ""), ("", self.after)):
            if (before + after).strip() and text.count(passage := before + self.words + after) == 1:
                begin = text.index(passage) + len(before)
                return begin, begin + len(self.words)
        return None


@dataclass(frozen=True, slots=True)
class Correction:
    """One thing that a user has put right. It prints as a sentence.

    >>> text = "Ada met Eve. She sang."
    >>> she, eve = Place.of(text, (13, 16)), Place.of(text, (8, 11))
    >>> print(Correction(CorrectionKind.TOGETHER, (she,), (eve,)))
    “She” (13:16) belongs with “Eve” (8:11).
    """

    kind: CorrectionKind
    mentions: tuple[Place, ...] = ()
    others: tuple[Place, ...] = ()
    entity: str | None = None
    label: str = ""
    refused: str | None = None
    """An entity that `names` never mean, in any document of the store."""
    names: tuple[str, ...] = ()
    number: int = field(default=0, compare=False)
    """Its number in a store, by which it is undone."""
    labels: tuple[str, ...] = field(default=(), compare=False)
    """What the identities that it speaks of were called when it was made. Its sentence names them so."""

    def __post_init__(self) -> None:
        kinds = CorrectionKind
        needs = {
            "mentions": self.kind is not kinds.UNLINK,
            "others": self.kind in (kinds.TOGETHER, kinds.APART, kinds.IS, kinds.MERGE, kinds.SEPARATE),
            "entity": self.kind is kinds.LINK,
            "refused": self.kind is kinds.UNLINK,
            "label": self.kind is kinds.RENAME,
        }
        if missing := [name for name, is_needed in needs.items() if is_needed and not getattr(self, name)]:
            raise ValueError(f"a correction of the kind '{self.kind}' needs {' and '.join(missing)}")

    @property
    def places(self) -> tuple[Place, ...]:
        return self.mentions + self.others

    def without(self, document: str) -> "Correction | None":
        """Return what is left of it when that document is removed, or None if it then says nothing."""
        mentions, others = (
            tuple(place for place in places if place.document != str(document))
            for places in (self.mentions, self.others)
        )
        if (self.mentions and not mentions) or (self.others and not others):
            return (
                replace(self, kind=CorrectionKind.UNLINK, mentions=(), entity=None, labels=())
                if self.refused
                else None
            )
        # A label may have come from that document alone.
        labels = self.labels if mentions + others == self.places else ()
        return replace(self, mentions=mentions, others=others, labels=labels)

    def __str__(self) -> str:
        parts = {"a": _quoted(self.mentions), "b": _quoted(self.others), "names": "”, “".join(self.names)}
        if labels := [f"“{label}”" for label in self.labels]:
            parts |= {"a": ", ".join(labels[:-1] or labels), "b": labels[-1]}
        return _SENTENCES[self.kind].format(
            **parts, entity=self.entity, refused=self.refused, label=self.label
        )


_SENTENCES = {
    CorrectionKind.LINK: "{a} is <{entity}>.",
    CorrectionKind.NO_LINK: "{a} has no link.",
    CorrectionKind.TOGETHER: "{a} belongs with {b}.",
    CorrectionKind.APART: "{a} does not belong with {b}.",
    CorrectionKind.NO_MENTION: "{a} is no mention.",
    CorrectionKind.UNLINK: "“{names}” is not <{refused}>, in any document.",
    CorrectionKind.IS: "{a} has the identity of {b}.",
    CorrectionKind.IS_NOT: "{a} is someone or something else than in the other documents.",
    CorrectionKind.MERGE: "{a} and {b} are one identity.",
    CorrectionKind.SEPARATE: "{a} and {b} are two identities.",
    CorrectionKind.RENAME: "{a} is called “{label}”.",
}


def _quoted(places: tuple[Place, ...]) -> str:
    if not places:
        return ""
    first = places[0]
    where = f"{len(places):,} mentions" if len(places) > 1 else f"{first.begin}:{first.end}"
    return f"“{' '.join(first.words.split())}” ({where})"


def to_json(corrections: Iterable[Correction]) -> str:
    """Return the corrections as a JSON array."""
    return msgspec.json.encode(list(corrections)).decode()


def from_json(content: str | bytes) -> tuple[Correction, ...]:
    """Read what `to_json` wrote. Raises ValueError for anything else."""
    try:
        return msgspec.json.decode(content, type=tuple[Correction, ...])
    except msgspec.DecodeError as error:
        raise ValueError(f"these are no corrections of Sanaphor's ({error})") from None
