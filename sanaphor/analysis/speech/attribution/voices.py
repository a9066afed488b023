"""Work out who speaks to whom in the turns of a transcript and the messages of a thread."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.analysis.speech.attribution.passages import Passage, Voice
from sanaphor.analysis.speech.labels import UNSIGNED, are_one_name, initials, is_initials
from sanaphor.document import AUDIENCE, Constraint, Mention, Span, Speech, SpeechKind
from sanaphor.names.first_names import folded
from sanaphor.names.person import parse_name

_VOICES_KEPT_APART = 12
"""Each new voice is kept apart from this many before it, so that the constraints stay linear in number."""
_SHORT_REPLY = 200


def conversation(parsed: ParsedText, speech: Sequence[Speech]) -> tuple[list[Passage], list[Constraint]]:
    """Return a passage for each turn and letter, and the constraints on their labels."""
    voices: dict[str, Voice] = defaultdict(Voice)
    constraints: list[Constraint] = []
    passages = []
    for part in speech:
        is_turn, names = part.kind is SpeechKind.TURN, _mentions_at(parsed, part.names)
        for name in names:
            reason = "both label the turns of one speaker" if is_turn else "both name the writer"
            constraints += voices[part.voice].claim(name, reason)
        speaker = names[-1 if is_turn else 0] if names else None
        passages.append(Passage((part.begin, part.end), part.kind, voices[part.voice], speaker))
    constraints += _named_elsewhere(parsed, voices)
    for part, passage in zip(speech, passages, strict=True):
        passage.speaker = passage.speaker or passage.voice.mention
        if part.kind is SpeechKind.LETTER and part.listener != AUDIENCE:
            addressees = _mentions_at(parsed, part.addressees)
            passage.listener = _reader(addressees, voices.get(part.listener))
            for name in addressees:
                constraints += passage.listener.claim(name, "both name the one who is addressed")
        elif part.kind is SpeechKind.TURN:
            passage.listener = voices.get(part.listener)
    _add_listeners([passage for passage in passages if passage.kind is SpeechKind.TURN])
    _keep_apart(voices, is_mail=any(part.kind is SpeechKind.LETTER for part in speech))
    return passages, list(dict.fromkeys(constraints))


def _mentions_at(parsed: ParsedText, spans: Sequence[Span]) -> list[Mention]:
    return [parsed.at_span[span] for span in spans if span in parsed.at_span]


def _reader(addressees: Sequence[Mention], correspondent: Voice | None) -> Voice:
    """Return the other party of the exchange, unless the letter is addressed to someone else."""
    known = correspondent and correspondent.mention
    if known and addressees and not any(are_one_name(name.text, known.text) for name in addressees):
        return Voice()
    return correspondent or Voice()


def _add_listeners(turns: Sequence[Passage]) -> None:
    """Of two speakers, each talks to the other. Among more, only a quick exchange shows who is meant."""
    speaking = list(dict.fromkeys(turn.voice for turn in turns))
    for index, turn in enumerate(turns):
        if turn.listener:
            continue
        if len(speaking) == 2:
            turn.listener = speaking[speaking[0] is turn.voice]
            continue
        before, after = (turns[n].voice if 0 <= n < len(turns) else None for n in (index - 1, index + 1))
        turn.answerer = after if after is not turn.voice else None
        is_reply = turn.span[1] - turn.span[0] < _SHORT_REPLY and after in (before, None)
        if is_reply and before is not turn.voice:
            turn.listener, turn.answerer = before, before


def _keep_apart(voices: Mapping[str, Voice], *, is_mail: bool) -> None:
    # Nobody knows whose an unsigned message is, and one writer may go by a name and by an address.
    named = [voice for key, voice in voices.items() if not key.startswith(UNSIGNED)]
    for index, voice in enumerate(named):
        for other in named[max(index - _VOICES_KEPT_APART, 0) : index]:
            a, b = voice.mention, other.mention
            if not (is_mail and a and b and are_one_name(a.text, b.text)):
                voice.others.append(other)


def _named_elsewhere(parsed: ParsedText, voices: Mapping[str, Voice]) -> Iterator[Constraint]:
    """Find the one person in the text whom a label's initials, or the input's name for a speaker, means."""
    wanted = {}
    for key, voice in voices.items():
        if not voice.mention and not key.startswith(UNSIGNED):
            wanted["".join(parse_name(key).words)] = voice
        elif voice.mention and not voice.mention.name and is_initials(voice.mention.text):
            wanted[folded(voice.mention.text)] = voice
    bearers: dict[str, dict[tuple[str, ...], Mention]] = defaultdict(dict)
    for mention in parsed.mentions if wanted else ():
        if mention.name and mention.category == "person" and not mention.inside_name:
            name = parsed.text[slice(*mention.name)]
            words = parse_name(name).words
            for key in (initials(name), "".join(words)):
                bearers[key].setdefault(words, mention)
    for key, voice in wanted.items():
        if len(key) > 1 and len(bearers[key]) == 1:
            (mention,) = bearers[key].values()
            if label := voice.mention:
                yield Constraint(label.span, mention.span, True, "those are that person's initials")
            voice.mention = label or mention
