"""Say whom each "I" and "you" means, and whom a speaker's "he" or "she" cannot mean."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from sanaphor.analysis.speech.attribution.addressing import (
    is_generic_you,
    is_plural_you,
    is_vocative,
    names_self,
)
from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.analysis.speech.attribution.passages import Passage, share_out
from sanaphor.analysis.speech.labels import are_one_name
from sanaphor.analysis.speech.quotations import MARKS
from sanaphor.document import Constraint, Mention, SpeechKind
from sanaphor.english import subject_form

_SAYS = {
    SpeechKind.TURN: "that is who speaks in this turn",
    SpeechKind.LETTER: "that is who writes the letter",
    SpeechKind.QUOTATION: "that is who says the quotation",
}
_ADDRESSED = "that is who is addressed"
_SPOKEN_TO = "one is the speaker, and the other is spoken to"
_SPOKEN_OF = "one is the speaker, and the other is spoken of"
_OPENING_LENGTH = 300
_MANY = 8


def passage_constraints(parsed: ParsedText, passages: Sequence[Passage]) -> list[Constraint]:
    """Return the constraints of all passages. They are in the order of the text, and the first spans it."""
    share_out(parsed.mentions, passages)
    # Each voice needs its mention before another can be addressed as "you", or be kept apart from it.
    constraints = [found for passage in passages for found in _first_persons(parsed, passage)]
    if not _has_narrator(passages[0]):
        passages[0].voice.mention = None
    for passage in passages:
        constraints += _second_persons(parsed, passage)
        constraints += _third_persons(parsed, passage)
    for voice in dict.fromkeys(passage.voice for passage in passages):
        for other in dict.fromkeys(voice.others):
            if voice.mention and other.mention and voice.mention is not other.mention:
                reason = "they are two different speakers"
                constraints.append(Constraint(voice.mention.span, other.mention.span, False, reason))
    return constraints


def _has_narrator(narration: Passage) -> bool:
    """Whether the text is in the first person. A stray "I" in a report is from a quotation with no marks."""
    pronouns = [mention for mention in narration.mentions if subject_form(mention) == "i"]
    return len(pronouns) >= _MANY or any(pronoun.begin < _OPENING_LENGTH for pronoun in pronouns)


def _first_persons(parsed: ParsedText, passage: Passage) -> Iterator[Constraint]:
    voice, speaker, kind = passage.voice, passage.speaker, passage.kind
    is_tied = voice.mention is speaker or (voice.mention and kind is not SpeechKind.QUOTATION)
    for mention in passage.mentions:
        if subject_form(mention) != "i":
            if voice.mention and voice.mention is not mention and names_self(parsed, mention):
                yield Constraint(
                    mention.span, voice.mention.span, True, "the speaker gives that as their name"
                )
        elif _is_in_title(parsed, mention):
            continue
        elif kind and speaker and is_tied:
            yield Constraint(mention.span, speaker.span, True, _SAYS[kind])
        else:
            yield from voice.claim(mention, "one speaker says both" if kind else "both mean the writer")


def _is_in_title(parsed: ParsedText, pronoun: Mention) -> bool:
    """Whether it is a word of a title such as "I Will Survive", or a numeral, as in "Part I"."""
    text, after = parsed.text, parsed.text[pronoun.end : pronoun.end + 3]
    if after[:1] == " " and after[1:].istitle() and after[1:].isalpha():
        return pronoun.begin > 0 and text[pronoun.begin - 1] in MARKS
    return pronoun.text == "I" and parsed.tokens[pronoun.head or 0].pos != "PRON" and not after[1:].islower()


def _second_persons(parsed: ParsedText, passage: Passage) -> Iterator[Constraint]:
    speaker, listener = passage.voice.mention, passage.listener
    names = (
        m for m in passage.mentions if passage.kind and m.name and is_vocative(parsed, m, passage.span[0])
    )
    vocatives = [name for name in names if not (speaker and are_one_name(name.text, speaker.text))]
    if listener and listener is not passage.voice:
        passage.voice.others.append(listener)
        if not passage.answerer and vocatives:
            yield from _unmasked(passage, vocatives[0])
    for you in passage.mentions:
        if subject_form(you) == "you":
            yield from _addressed(parsed, passage, you, vocatives)
            if speaker and speaker is not you:
                yield Constraint(you.span, speaker.span, False, _SPOKEN_TO)
            for other in _spoken_of_beside(parsed, passage, you):
                yield Constraint(you.span, other.span, False, "one is spoken to, and the other is spoken of")
    if speaker and not speaker.name:
        yield from (Constraint(name.span, speaker.span, False, _SPOKEN_TO) for name in vocatives)


def _unmasked(passage: Passage, vocative: Mention) -> Iterator[Constraint]:
    """A name that is called in a turn shows who hides behind a label such as "Speaker 2"."""
    label = passage.listener.mention if passage.listener else None
    if passage.kind is SpeechKind.TURN and label and not label.name:
        yield Constraint(vocative.span, label.span, True, _ADDRESSED)


def _spoken_of_beside(parsed: ParsedText, passage: Passage, you: Mention) -> Iterator[Mention]:
    """Yield each "he" and "she" near this "you" in its sentence, and each name that is a verb's object."""
    mentions, words = passage.mentions, parsed.sentence(you.head or 0)
    place = bisect_left(mentions, you.begin, key=lambda mention: mention.begin)
    for mention in mentions[max(place - _MANY, 0) : place + _MANY]:
        is_object = mention.name and parsed.tokens[mention.head or 0].relation in ("obj", "iobj")
        if mention.head in words and (is_object or subject_form(mention) in ("he", "she")):
            yield mention


def _addressed(
    parsed: ParsedText, passage: Passage, you: Mention, vocatives: Sequence[Mention]
) -> Iterator[Constraint]:
    """Tie "you" to a name called in its sentence, or else to the listener, or to a name called before."""
    begin, end = passage.span
    length = 0 if passage.kind is SpeechKind.LETTER else end - begin
    if not passage.kind or is_plural_you(parsed, you) or is_generic_you(parsed, you, length):
        return
    words = parsed.sentence(you.head or 0)
    first, last = parsed.tokens[words[0]].begin, parsed.tokens[words[-1]].end
    place = bisect_left(vocatives, you.begin, key=lambda name: name.begin)
    near = [name for name in vocatives[max(place - 1, 0) : place + 1] if first <= name.begin < last]
    listener = passage.listener
    if near:
        yield Constraint(you.span, near[0].span, True, _ADDRESSED)
        yield from _unmasked(passage, near[0])
    elif passage.answerer and last >= end and _asks_whoever_answers(parsed, words):
        yield from passage.answerer.claim(you, "that is who answers the question")
    elif place and (not listener or passage.answerer or passage.kind is SpeechKind.QUOTATION):
        yield Constraint(you.span, vocatives[place - 1].span, True, _ADDRESSED)
    elif listener:
        yield from listener.claim(you, _ADDRESSED)


def _asks_whoever_answers(parsed: ParsedText, sentence: range) -> bool:
    """Whether it is a question that speaks of nobody else. That person, too, might answer it."""
    return parsed.word(sentence[-1]) == "?" and not any(parsed.word(w) in ("he", "she") for w in sentence)


def _third_persons(parsed: ParsedText, passage: Passage) -> Iterator[Constraint]:
    speaker, begin = passage.voice.mention, passage.span[0]
    is_quotation = passage.kind is SpeechKind.QUOTATION
    # In `She said it was "her only chance"`, the pronouns are the reporter's.
    if not speaker or (is_quotation and not parsed.text[begin : begin + 4].lstrip(f"{MARKS} ")[:1].isupper()):
        return
    for mention in passage.mentions:
        if subject_form(mention) in ("he", "she"):
            is_other = not _is_aside(parsed, mention, begin)
        elif mention.name and not speaker.name and not names_self(parsed, mention):
            is_other = is_quotation or _shares_verb_with_speaker(parsed, mention)
        else:
            continue
        if is_other:
            yield Constraint(mention.span, speaker.span, False, _SPOKEN_OF)


def _shares_verb_with_speaker(parsed: ParsedText, name: Mention) -> bool:
    """Whether the name is the object in "I met Ann", or the subject in "Ann met me"."""
    tokens, word = parsed.tokens, name.head or 0
    if (verb := tokens[word].head) is None or tokens[verb].pos != "VERB":
        return False
    return any(tokens[w].head == verb and parsed.word(w) in ("i", "me") for w in parsed.sentence(word))


def _is_aside(parsed: ParsedText, mention: Mention, start: int) -> bool:
    """Whether it stands in brackets, as a stage direction or an editor's insertion does."""
    before = parsed.text[max(mention.begin - 80, start) : mention.begin]
    return max(before.rfind("("), before.rfind("[")) > max(before.rfind(")"), before.rfind("]"))
