"""Say whom each "I" and "you" means, and whom a speaker's "he" or "she" cannot mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sanaphor.analysis.speech.addressing import is_generic_you, is_plural_you, is_vocative, names_self
from sanaphor.analysis.speech.labels import are_one_name
from sanaphor.analysis.speech.parsed_text import ParsedText, subject_form
from sanaphor.document import Constraint, Kind, Mention, Span, SpeechKind

_SAYS = {
    SpeechKind.TURN: "that is who speaks in this turn",
    SpeechKind.LETTER: "that is who writes the letter",
    SpeechKind.QUOTATION: "that is who says the quotation",
}
_TWO_SPEAKERS = "they are two different speakers"
_ADDRESSED = "that is who is addressed"
_NOT_ONESELF = "one is the speaker, and the other is spoken to"
_THIRD_PERSON = "one is the speaker, and the other is spoken of"


@dataclass(slots=True, eq=False)
class Voice:
    """Someone who speaks or is addressed."""

    mention: Mention | None = None
    """The mention that stands for them: a label or a name, or else their first "I"."""
    others: list["Voice"] = field(default_factory=list)
    """Voices that are someone else."""

    def claim(self, mention: Mention, reason: str) -> Constraint | None:
        """Return the constraint that makes the mention this voice's. The first mention needs none."""
        self.mention = self.mention or mention
        return None if self.mention is mention else Constraint(mention.span, self.mention.span, True, reason)


@dataclass(slots=True, eq=False)
class Passage:
    span: Span
    kind: SpeechKind | None
    """None for the narration around all speech."""
    voice: Voice
    speaker: Mention | None = None
    listener: Voice | None = None
    answerer: Voice | None = None
    """Who speaks next where several talk, and so is asked the question that ends this turn."""
    mentions: list[Mention] = field(default_factory=list)


def passage_constraints(parsed: ParsedText, passages: Sequence[Passage]) -> list[Constraint]:
    """Return the constraints of all passages. They are in the order of the text, and the first spans it."""
    _share_out(parsed, passages)
    constraints = [found for passage in passages for found in _first_persons(parsed, passage) if found]
    for passage in passages:
        constraints += filter(None, _others(parsed, passage))
    for voice in dict.fromkeys(passage.voice for passage in passages):
        pairs = ((voice.mention, other.mention) for other in dict.fromkeys(voice.others))
        constraints += (
            Constraint(a.span, b.span, False, _TWO_SPEAKERS) for a, b in pairs if a and b and a is not b
        )
    return constraints


def _share_out(parsed: ParsedText, passages: Sequence[Passage]) -> None:
    """Give each pronoun and each person's name to the innermost passage that holds it."""
    around, following = [passages[0]], 1
    for mention in parsed.mentions:
        if mention.kind is not Kind.PRONOUN and not (mention.name and mention.category == "person"):
            continue
        while following < len(passages) and passages[following].span[0] <= mention.begin:
            around.append(passages[following])
            following += 1
        while len(around) > 1 and around[-1].span[1] <= mention.begin:
            around.pop()
        around[-1].mentions.append(mention)


def _first_persons(parsed: ParsedText, passage: Passage) -> Iterator[Constraint | None]:
    voice, speaker = passage.voice, passage.speaker
    for mention in passage.mentions:
        if subject_form(mention) == "i" and not _is_in_title(parsed, mention):
            if (
                passage.kind
                and speaker
                and voice.mention
                and (passage.kind is not SpeechKind.QUOTATION or voice.mention is speaker)
            ):
                yield Constraint(mention.span, speaker.span, True, _SAYS[passage.kind])
            else:
                yield voice.claim(
                    mention, "one speaker says both" if passage.kind else "both are the writer's"
                )
        elif names_self(parsed, mention) and voice.mention and voice.mention is not mention:
            yield Constraint(
                voice.mention.span, mention.span, True, "the speaker gives that name as their own"
            )


def _is_in_title(parsed: ParsedText, pronoun: Mention) -> bool:
    """Whether it is a word of a title such as "I Will Survive", or a numeral, as in "Part I"."""
    text, word = parsed.text, pronoun.head or 0
    after = text[pronoun.end : pronoun.end + 3]
    if after[:1] == " " and after[1:].istitle() and after[1:].isalpha():
        return text[pronoun.begin - 1 : pronoun.begin] in ('"', "“", "'", "‘")
    return pronoun.text == "I" and parsed.tokens[word].pos != "PRON" and not after[1:].islower()


def _others(parsed: ParsedText, passage: Passage) -> Iterator[Constraint | None]:
    """Yield what holds of those who are spoken to, and of those who are spoken of."""
    speaker, (begin, end) = passage.voice.mention, passage.span
    # In `She said it was "her only chance"`, the pronouns are the reporter's.
    is_direct = passage.kind is not None and (
        passage.kind is not SpeechKind.QUOTATION
        or parsed.text[begin : begin + 3].lstrip("\"“„«`'‘ ")[:1].isupper()
    )
    vocatives = [m for m in passage.mentions if passage.kind and m.name and is_vocative(parsed, m, begin)]
    vocatives = [
        m for m in vocatives if not (speaker and (speaker is m or are_one_name(m.text, speaker.text)))
    ]
    listener = passage.listener
    if listener and listener is not passage.voice:
        passage.voice.others.append(listener)
        if (
            vocatives
            and passage.kind is not SpeechKind.LETTER
            and listener.mention
            and not listener.mention.name
        ):
            yield Constraint(vocatives[0].span, listener.mention.span, True, _ADDRESSED)
    called, waiting = None, vocatives[::-1]
    for mention in passage.mentions:
        form = subject_form(mention)
        if form == "you":
            sentence_end = parsed.tokens[parsed.sentence(mention.head or 0).stop - 1].end
            while waiting and (
                waiting[-1].begin < mention.begin
                or (
                    waiting[-1].end <= sentence_end
                    and (not called or parsed.sentence(called.head or 0).stop <= (mention.head or 0))
                )
            ):
                called = waiting.pop()
            yield _addressed(
                parsed,
                passage,
                mention,
                called,
                is_last_question=sentence_end >= end and parsed.text[end - 1] == "?",
            )
        if not speaker or speaker is mention:
            continue
        if form == "you":
            yield Constraint(mention.span, speaker.span, False, _NOT_ONESELF)
        elif (is_direct and form in ("he", "she") and not _is_aside(parsed, mention, begin)) or (
            is_direct
            and mention.name
            and not speaker.name
            and passage.kind is SpeechKind.QUOTATION
            and not names_self(parsed, mention)
        ):
            yield Constraint(mention.span, speaker.span, False, _THIRD_PERSON)
    if speaker and not speaker.name:
        yield from (Constraint(name.span, speaker.span, False, _NOT_ONESELF) for name in vocatives)


def _addressed(
    parsed: ParsedText, passage: Passage, you: Mention, called: Mention | None, *, is_last_question: bool
) -> Constraint | None:
    length = 0 if passage.kind is SpeechKind.LETTER else passage.span[1] - passage.span[0]
    if not passage.kind or is_plural_you(parsed, you) or is_generic_you(parsed, you, length):
        return None
    is_called_here = called and parsed.sentence(called.head or 0).stop > (you.head or 0)
    # "Thanks, Ann. Can you all hear me?" goes on to others.
    if called and not is_called_here and passage.answerer and is_last_question:
        called = None
    if called and (is_called_here or not passage.listener):
        return Constraint(you.span, called.span, True, _ADDRESSED)
    if passage.listener:
        return passage.listener.claim(you, _ADDRESSED)
    if passage.answerer and is_last_question:
        return passage.answerer.claim(you, "that is who answers the question")
    return None


def _is_aside(parsed: ParsedText, mention: Mention, start: int) -> bool:
    """Whether it stands in brackets, as a stage direction or an editor's insertion does."""
    before = parsed.text[max(mention.begin - 80, start) : mention.begin]
    return max(before.rfind("("), before.rfind("[")) > max(before.rfind(")"), before.rfind("]"))
