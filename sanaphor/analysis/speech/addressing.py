"""Tell when a speaker addresses someone by name, names themselves, or says "you" of nobody in particular."""

import re

from sanaphor.analysis.speech.parsed_text import ParsedText
from sanaphor.document import Mention

_BEFORE_VOCATIVE = re.compile(
    r"""(?:^|[.?!:"“'‘\n]|\b(?i:and|so|now|well|but|ok|okay|yes|yeah|no|oh|thanks|thank you|sorry|please|right),?)\s*$"""
)
_GREETED = re.compile(
    r"(?:\b(?i:hi|hello|hey|thanks|thank you|welcome|morning|afternoon|evening|sorry|bye|to you),? |@)$"
)
_AFTER_VOCATIVE = re.compile(r"\s?[,:—–]\s*(?!(?:who|whose|which|and|or|the|an?|our|my|his|her)\b)[a-zI]")
_CLAUSE_ENDS = re.compile(r"""\s?[.?!,;"”]|\s*$|\n""")
_NAMES_SELF = re.compile(
    r"""(?:\b[Mm]y name(?: is|['’]s)|\bI(?: am|['’]m)|\bI,|(?:^|[,.!] )[Tt]his is(?= \S+(?: \S+)? (?:speaking|calling)))\s$"""
)
_SEVERAL = re.compile(r"(?i:\s(?:guys|all|both|two|three|folks|people|lot|each)\b|selves)")
_SEVERAL_OF = re.compile(
    r"\b(?i:all|both|any|each|some|many|most|those|one|two|three|none|either|neither|rest) of $"
)
_FILLER = re.compile(
    r" (?:know|see)\s?(?:[,.—–…-]|$)| know (?:what I mean|like|I|it['’]s|the|and)\b| never (?:know|can tell)"
)
_TIMELESS = ("VBP", "VB", "MD")
_LONG_SPEECH = 300
"""In characters. One who speaks at this length is mostly explaining, and says "you" for "one"."""


def is_vocative(parsed: ParsedText, mention: Mention, start: int) -> bool:
    """Whether a name is said to its bearer: "Thanks, Ann." `start` is where the speaker's words begin."""
    if mention.name != mention.span and not (
        mention.name and mention.text[:1].isupper() and "," not in mention.text
    ):
        return False
    if mention.category != "person" or mention.coordinated:
        return False
    text, token = parsed.text, parsed.tokens[mention.head or 0]
    before = text[max(mention.begin - 30, start) : mention.begin]
    is_closed = bool(_CLAUSE_ENDS.match(text, mention.end))
    if before.endswith("@") or (is_closed and _GREETED.search(before)):
        return True
    if _BEFORE_VOCATIVE.search(before) and _AFTER_VOCATIVE.match(text, mention.end):
        return (
            token.relation == "vocative"
            or not token.relation.startswith(("nsubj", "conj"))
            or bool(re.match(r"\W+(?:\w+ )?you", text[mention.end : mention.end + 20]))
        )
    is_set_off = is_closed and before.rstrip().endswith(",")
    if is_set_off and token.relation != "vocative":
        words = parsed.words_of(mention)
        follows_noun = parsed.tokens[max(words.start - 2, 0)].pos in ("PROPN", "NOUN")
        return not follows_noun or (text.startswith("?", mention.end) and token.relation != "conj")
    return is_set_off


def names_self(parsed: ParsedText, mention: Mention) -> bool:
    """Whether a name follows "My name is" or "I am"."""
    if not mention.name or mention.category != "person" or mention.text.endswith(("'s", "’s")):
        return False
    before = parsed.text[max(mention.begin - 15, 0) : mention.begin]
    found = _NAMES_SELF.search(before)
    return bool(found) and (not before.endswith("I, ") or parsed.text.startswith(",", mention.end))


def is_plural_you(parsed: ParsedText, you: Mention) -> bool:
    before = parsed.text[max(you.begin - 12, 0) : you.begin]
    return bool(
        you.text.endswith("selves") or _SEVERAL.match(parsed.text, you.end) or _SEVERAL_OF.search(before)
    )


def is_generic_you(parsed: ParsedText, you: Mention, speech_length: int) -> bool:
    """Whether "you" plainly means anyone: "you know", or "if you look at the map" in a long explanation."""
    word, tokens = you.head or 0, parsed.tokens
    if you.text.lower() != "you":
        return False
    is_asked = word > 0 and tokens[word - 1].pos == "AUX"
    if _FILLER.match(parsed.text, you.end) and not is_asked and parsed.word(word - 1) != "as":
        return True
    if speech_length < _LONG_SPEECH or is_asked or not tokens[word].relation.startswith("nsubj"):
        return False
    sentence = parsed.sentence(word)
    verb = next((w for w in range(word + 1, sentence.stop) if tokens[w].pos in ("VERB", "AUX")), None)
    is_timeless = (
        verb is not None and tokens[verb].tag in _TIMELESS and parsed.word(verb) not in ("'ve", "’ve", "are")
    )
    return is_timeless and parsed.word(sentence.stop - 1) != "?"
