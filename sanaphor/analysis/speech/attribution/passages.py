"""A stretch of text with who speaks in it and who listens, while the constraints are worked out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sanaphor.document import Constraint, Kind, Mention, Span, SpeechKind


@dataclass(slots=True, eq=False)
class Voice:
    """Someone who speaks or is addressed."""

    mention: Mention | None = None
    """The mention that stands for them: a label or a name, or else their first "I" or "you"."""
    others: list["Voice"] = field(default_factory=list)
    """Voices that are someone else."""

    def claim(self, mention: Mention, reason: str) -> list[Constraint]:
        """Return the constraint that makes the mention this voice's. The first mention needs none."""
        self.mention = self.mention or mention
        return [] if self.mention is mention else [Constraint(mention.span, self.mention.span, True, reason)]


@dataclass(slots=True, eq=False)
class Passage:
    span: Span
    kind: SpeechKind | None
    """None for the narration around all speech."""
    voice: Voice
    speaker: Mention | None = None
    """The mention that shows who speaks just here. It need not be a person's: "the firm said"."""
    listener: Voice | None = None
    answerer: Voice | None = None
    """Who speaks next where several talk, and so is asked the question that ends this turn."""
    mentions: list[Mention] = field(default_factory=list)
    """The pronouns and people's names that lie in it, and in no passage inside it."""


def share_out(mentions: Sequence[Mention], passages: Sequence[Passage]) -> None:
    """Fill in `Passage.mentions`. Both are in the order of the text, and the first passage spans it all."""
    around, following = [passages[0]], 1
    for mention in mentions:
        if mention.kind is not Kind.PRONOUN and not (mention.name and mention.category == "person"):
            continue
        while following < len(passages) and passages[following].span[0] <= mention.begin:
            around.append(passages[following])
            following += 1
        while len(around) > 1 and around[-1].span[1] <= mention.begin:
            around.pop()
        around[-1].mentions.append(mention)
