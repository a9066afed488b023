"""Tell when a speaker addresses someone by name, names themselves, or says "you" of nobody in particular."""

import re

from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.document import Mention

_OPENERS = "and|so|now|well|but|ok|okay|yes|yeah|no|oh|thanks|thank you|sorry|please|right"
_BEFORE_VOCATIVE = re.compile(rf"""(?:^|[.?!:"“'‘\n]|\b(?i:{_OPENERS}),?)\s*$""")
_GREETED = re.compile(
    r"(?:\b(?i:hi|hello|hey|thanks|thank you|welcome|morning|afternoon|evening|sorry|bye|to you),? |@)$"
)
_AFTER_VOCATIVE = re.compile(r"\s?[,:—–]\s*(?!(?:who|whose|which|and|or|the|an?|our|my|his|her)\b)[a-zI]")
_CLAUSE_ENDS = re.compile(r"""\s?[.?!,;"”]|\s*$|\n""")
_ASKS_YOU = re.compile(r"\W{1,3}(?:\w+ ){0,2}your?\b")
_NAMES_SELF = re.compile(r"(?:\b[Mm]y name(?: is|['’]s)|\bI(?: am|['’]m))\s$")
_NAMES_LISTENER = re.compile(
    r"\b(?:[Yy]ou(?: must be| are|['’]re)|[Aa]re you|[Aa]m I speaking (?:to|with)) $"
)
_ON_THE_PHONE = re.compile(r" (?:here|speaking|calling)\b")
_CALLER_GREETS = re.compile(r"\b(?i:hi|hello|morning|afternoon|evening)[,.!]? [Tt]his is $")
_SEVERAL = re.compile(r"\s(?i:guys|all|both|two|three|folks|people|lot|each)\b")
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
    """Whether a name is said to its bearer: "Thanks, Ann" or "You must be Ann".

    `start` is where the speaker's words begin.
    """
    is_bare_name = (
        mention.name and mention.text[:1].isupper() and not mention.apposed and "," not in mention.text
    )
    if not is_bare_name or mention.category != "person" or mention.coordinated:
        return False
    text, relation = parsed.text, parsed.tokens[mention.head or 0].relation
    before = text[max(mention.begin - 30, start) : mention.begin]
    is_closed = bool(_CLAUSE_ENDS.match(text, mention.end))
    if before.endswith("@") or (is_closed and (_GREETED.search(before) or _NAMES_LISTENER.search(before))):
        return True
    if _BEFORE_VOCATIVE.search(before) and _AFTER_VOCATIVE.match(text, mention.end):
        return not relation.startswith(("nsubj", "conj")) or bool(_ASKS_YOU.match(text, mention.end))
    if not is_closed or not before.rstrip().endswith(","):
        return False
    # After a noun and a comma, a name is more often in apposition, or in a list.
    follows_noun = parsed.tokens[max(parsed.words_of(mention).start - 2, 0)].pos in ("PROPN", "NOUN")
    return (
        relation == "vocative"
        or not follows_noun
        or (text.startswith("?", mention.end) and relation != "conj")
    )


def names_self(parsed: ParsedText, mention: Mention) -> bool:
    """Whether a name is the speaker's own, as in "My name is Ann Lee" or "This is Ann speaking"."""
    if not mention.name or mention.category != "person" or mention.text.endswith(("'s", "’s")):
        return False
    text, before = parsed.text, parsed.text[max(mention.begin - 25, 0) : mention.begin]
    if before.split()[-1:] == ["I,"]:
        return text.startswith(",", mention.end)
    if before.lower().endswith("this is "):
        is_caller = _CALLER_GREETS.search(before) and text.startswith(" from ", mention.name[1])
        return bool(is_caller or _ON_THE_PHONE.match(text, mention.end))
    return bool(_NAMES_SELF.search(before))


def is_plural_you(parsed: ParsedText, you: Mention) -> bool:
    before = parsed.text[max(you.begin - 12, 0) : you.begin]
    return bool(
        you.text.endswith("selves") or _SEVERAL.match(parsed.text, you.end) or _SEVERAL_OF.search(before)
    )


def is_generic_you(parsed: ParsedText, you: Mention, speech_length: int) -> bool:
    """Whether "you" plainly means anyone: "you know", or "if you look at the map" in a long explanation."""
    word, tokens = you.head or 0, parsed.tokens
    if you.text.lower() != "you":
        # A letter's "Yours" is a formula.
        return you.text == "Yours"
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
