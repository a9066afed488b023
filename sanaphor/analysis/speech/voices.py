"""Work out who speaks to whom in the turns of a transcript and the messages of a thread."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sanaphor.analysis.speech.constraints import Passage, Voice
from sanaphor.analysis.speech.labels import are_one_name, initials, is_initials
from sanaphor.analysis.speech.parsed_text import ParsedText
from sanaphor.document import AUDIENCE, Constraint, Mention, Speech, SpeechKind
from sanaphor.names.first_names import folded
from sanaphor.names.person import parse_name

_VOICES_KEPT_APART = 12
"""Each new voice is kept apart from this many before it, so that the constraints stay linear in number."""


def conversation(parsed: ParsedText, speech: Sequence[Speech]) -> tuple[list[Passage], list[Constraint]]:
    """Return a passage for each turn and letter, and the constraints on their labels."""
    voices: dict[str, Voice] = defaultdict(Voice)
    constraints: dict[tuple[object, ...], Constraint] = {}
    passages = []
    for part in speech:
        voice = voices[part.voice]
        names, addressees = (
            [parsed.at_span[s] for s in spans if s in parsed.at_span]
            for spans in (part.names, part.addressees)
        )
        reason = (
            "both label the turns of one speaker" if part.kind is SpeechKind.TURN else "both name the writer"
        )
        reader = Voice() if addressees else None
        for who, mentions, why in (
            (voice, names, reason),
            (reader, addressees, "both name the one who is addressed"),
        ):
            for mention in mentions if who else ():
                if constraint := who and who.claim(mention, why):
                    constraints[constraint.a, constraint.b] = constraint
        speaker = names[-1] if part.kind is SpeechKind.TURN and names else names[0] if names else None
        passages.append(Passage((part.begin, part.end), part.kind, voice, speaker, reader))
    found = [*constraints.values(), *_named_elsewhere(parsed, voices)]
    _add_listeners(speech, passages, voices)
    for passage in passages:
        passage.speaker = passage.speaker or passage.voice.mention
    order = list(voices.items())
    for index, (key, voice) in enumerate(order):
        # Nobody knows whose an unsigned message is, unless it answers another or is answered.
        earlier = order[max(index - _VOICES_KEPT_APART, 0) : index]
        voice.others += [
            other
            for name, other in earlier
            if not key.startswith("#")
            and not name.startswith("#")
            and not _may_be_one(voice, other, speech[0].kind)
        ]
    return passages, found


def _may_be_one(a: Voice, b: Voice, kind: SpeechKind) -> bool:
    return bool(
        kind is SpeechKind.LETTER and a.mention and b.mention and are_one_name(a.mention.text, b.mention.text)
    )


def _named_elsewhere(parsed: ParsedText, voices: dict[str, Voice]) -> Iterator[Constraint]:
    """Find the one person in the text whom a label's initials, or the input's name for a speaker, can mean."""
    wanted = {
        key: voice
        for key, voice in voices.items()
        if (not voice.mention and not key.startswith("#"))
        or (voice.mention and not voice.mention.name and is_initials(voice.mention.text))
    }
    if not wanted:
        return
    bearers: dict[str, dict[tuple[str, ...], Mention]] = defaultdict(dict)
    for mention in parsed.mentions:
        if mention.name and mention.category == "person" and not mention.inside_name:
            name = parsed.text[slice(*mention.name)]
            words = parse_name(name).words
            for key in {initials(name), "".join(words)}:
                bearers[key].setdefault(words, mention)
    for key, voice in wanted.items():
        fitting = bearers.get(
            folded(voice.mention.text) if voice.mention else "".join(parse_name(key).words), {}
        )
        if len(fitting) == 1 and len(key) > 1:
            (mention,) = fitting.values()
            if label := voice.mention:
                yield Constraint(label.span, mention.span, True, "those are that person's initials")
            voice.mention = label or mention


def _add_listeners(speech: Sequence[Speech], passages: Sequence[Passage], voices: dict[str, Voice]) -> None:
    speaking = list(dict.fromkeys(part.voice for part in speech if part.kind is SpeechKind.TURN))
    for index, (part, passage) in enumerate(zip(speech, passages, strict=True)):
        if part.listener == AUDIENCE or passage.listener:
            continue
        if part.listener in voices:
            passage.listener = voices[part.listener]
        elif part.kind is SpeechKind.TURN and len(speaking) == 2:
            passage.listener = voices[speaking[speaking[0] == part.voice]]
        elif (
            part.kind is SpeechKind.TURN and index + 1 < len(speech) and speech[index + 1].voice != part.voice
        ):
            passage.answerer = voices[speech[index + 1].voice]
