"""Read a quotation's tag: the words in its sentence that say who speaks."""

from typing import NamedTuple

from sanaphor.analysis.speech.attribution.narration import Narration, Said
from sanaphor.analysis.speech.attribution.speech_verbs import (
    phrase_before,
    phrase_from,
    reports_speech,
    subject_of,
)
from sanaphor.document import Mention

_LONGEST_TAG = 40
_SHORT_TAG = 4
_MOST_STEPS = 12
_PAUSES = (",", "-", "--", "—", "–")


class Tag(NamedTuple):
    verb: int
    speaker: Mention
    after: range = range(0)
    """Its words, if it follows the quotation."""


def find_tag(narration: Narration, said: Said) -> Tag | None:
    return _tag_after(narration, said) or _tag_in_sentence(narration, said)


def _tag_after(narration: Narration, said: Said) -> Tag | None:
    """Read the tag in `"No," said Ann` or `"No," Ann said`."""
    parsed, first, ending = narration.parsed, said.words.stop, said.text[-1:]
    if parsed.word(first) in _PAUSES:
        first, ending = first + 1, ending if ending in "?!" else ","
    if not (words := _rest_of_sentence(narration, first)):
        return None
    # An epigraph has only a dash and a name.
    if parsed.word(first - 1) in _PAUSES[1:] and (named := phrase_from(parsed, first)) and named.name:
        after = parsed.text[named.end : named.end + 2].strip(" .")[:1]
        if after in ("", "\n", "\r", ",", "("):
            return Tag(first, named, parsed.words_of(named))
    is_lower_case = parsed.text[parsed.tokens[first].begin].islower()
    ends_in_verb, stop = reports_speech(parsed, words[-1]), parsed.word(words.stop)
    if narration.paragraph_of(first) != said.last_paragraph:
        is_tag = ending in "?!" and ends_in_verb and len(words) <= _SHORT_TAG and stop == "."
    elif said.is_fragment and _verb_before(narration, said) is not None:
        is_tag = ends_in_verb
    elif ending == "," or (is_lower_case and ending in ".?!—–-…"):
        is_tag = True
    elif is_lower_case and not said.is_fragment and parsed.word(first).endswith(("ed", "said")):
        # The comma is often left out: `"We won" said Ann`.
        is_tag = reports_speech(parsed, first)
    elif ending in "?!—–-":
        is_tag = stop != ":"
    else:
        # After a full stop, `Ann said.` reports this quotation, and `Ann said that...` does not.
        is_tag = parsed.word(words[-1]) in ("said", "says", "wrote") and stop == "."
    any_verb = not said.is_fragment and (ending == "," or is_lower_case)
    return _read_tag(narration, words, any_verb=any_verb) if is_tag else None


def _rest_of_sentence(narration: Narration, first: int) -> range:
    parsed, stop = narration.parsed, first
    while stop < first + _LONGEST_TAG and stop in narration and parsed.word(stop) not in ("?", "!", ";", ":"):
        # The tokeniser does not know every short title, such as "Del." for a delegate.
        is_title = parsed.tokens[stop - 1].pos == "PROPN" and len(parsed.word(stop - 1)) <= 3
        if parsed.word(stop) == "." and not (is_title and stop + 1 in parsed.sentence(stop)):
            break
        stop += 1
    return range(first, stop)


def _read_tag(narration: Narration, words: range, *, any_verb: bool) -> Tag | None:
    """With `any_verb`, the punctuation shows that this is a tag, as in `"No," Ann smiled`."""
    parsed, tokens = narration.parsed, narration.parsed.tokens
    if tokens[words.start].pos in ("CCONJ", "SCONJ") or parsed.word(words.start) in ("which", "who"):
        return None
    verbs = [word for word in words if reports_speech(parsed, word)]
    verbs += [word for word in words if any_verb and tokens[word].tag in ("VBD", "VBZ")][:1]
    if not verbs:
        return None
    verb = min(verbs)
    if all(tokens[word].pos in ("ADV", "AUX") for word in range(words.start, verb)):
        is_participle = parsed.word(verb).endswith("ing") and parsed.word(verb) != "according"
        after = verb + 1 + (parsed.word(verb + 1) in ("to", "on", "out"))
        speaker = None if is_participle else phrase_from(parsed, after)
    else:
        verb, speaker = verbs[0], phrase_from(parsed, words.start)
        if not speaker or speaker.end > tokens[verb].begin:
            speaker = subject_of(parsed, verb) or phrase_before(parsed, verb)
    return Tag(verb, found, words) if (found := narration.possible(speaker)) else None


def _words_before(narration: Narration, said: Said) -> list[int]:
    """Return the words of its sentence before it that are not quoted, the nearest first."""
    parsed, before = narration.parsed, said.words.start - 1
    if before not in narration or parsed.word(before) in (".", "?", "!"):
        return []
    if narration.paragraph_of(before) != said.paragraph and parsed.word(before) not in (":", ","):
        return []
    return [word for word in range(before, parsed.sentence(before).start - 1, -1) if word in narration]


def _verb_before(narration: Narration, said: Said) -> int | None:
    parsed = narration.parsed
    verbs = [word for word in _words_before(narration, said) if reports_speech(parsed, word)]
    if len(verbs) > 1 and said.words.start - verbs[0] > _SHORT_TAG:
        # Of several verbs, the one that the quotation hangs on is best.
        word = said.words[len(said.words) // 2]
        for _ in range(_MOST_STEPS):
            if (word := parsed.tokens[word].head or 0) in verbs:
                return word
    return verbs[0] if verbs else None


def _tag_in_sentence(narration: Narration, said: Said) -> Tag | None:
    """Read `Ann said, "No"`, `Ann called it "a waste"` and `It is "a waste of money", Ann said`."""
    parsed, words = narration.parsed, _words_before(narration, said)
    if not words:
        return None
    verb, clause = _verb_before(narration, said), range(words[-1], words[0] + 1)
    if verb is None and not said.text.endswith("."):
        later = range(said.words.stop, parsed.sentence(said.words[-1]).stop)
        verb = next((word for word in later if word in narration and reports_speech(parsed, word)), None)
    if verb is None:
        # `Ann was blunt: "No."` and `Ann Lee: "No."` have no speech verb.
        has_colon = parsed.word(words[0]) == ":"
        speaker = narration.actor_in(clause) or (_introduced_person(narration, clause) if has_colon else None)
        return Tag(words[0], speaker) if speaker and parsed.word(words[0]) in (":", ",") else None
    speaker = narration.possible(subject_of(parsed, verb)) or narration.possible(phrase_before(parsed, verb))
    opens_clause = verb == words[-1] or parsed.tokens[verb - 1].pos == "PUNCT"
    if not speaker and opens_clause and parsed.tokens[verb].tag != "VBG":
        speaker = narration.possible(phrase_from(parsed, verb + 1))
    speaker = speaker or narration.actor_in(clause)
    return Tag(verb, speaker) if speaker else None


def _introduced_person(narration: Narration, clause: range) -> Mention | None:
    """Return the person whom a clause that ends in a colon ends with, or else the first whom it names."""
    parsed = narration.parsed
    mentions = parsed.mentions_from(parsed.tokens[clause.start].begin, parsed.tokens[clause[-1]].begin)
    named = (m for m in mentions if m.name and m.likelihood > 0.5 and narration.possible(m))
    return next(
        (m for m in (phrase_before(parsed, clause[-1]), *named) if m and parsed.is_one_person(m)), None
    )
