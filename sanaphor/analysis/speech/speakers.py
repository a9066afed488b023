"""Tie each turn, letter and quotation to its speaker's mention, and say what that settles about pronouns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sanaphor.analysis.speech.attribution.constraints import passage_constraints
from sanaphor.analysis.speech.attribution.dialogue import attribute
from sanaphor.analysis.speech.attribution.label_mentions import with_label_mentions
from sanaphor.analysis.speech.attribution.narration import Said
from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.analysis.speech.attribution.passages import Passage, Voice
from sanaphor.analysis.speech.attribution.voices import conversation
from sanaphor.document import Document, Mention, Span, Speech, SpeechKind
from sanaphor.english import subject_form

_KEPT_LIKELIHOOD = 0.51
_MESSAGES = frozenset("statement letter note message email text post tweet reply answer diary voice".split())


def with_speakers(document: Document) -> Document:
    """Set each `Speech.speaker`, and add the constraints on "I" and "you". It needs a parse and mentions.

    >>> document = nlp.annotate('Ann Lee said, "I quit."')
    >>> [(c.a, c.b, c.reason) for c in document.constraints]
    [((15, 16), (0, 7), 'that is who says the quotation')]
    """
    if not document.tokens:
        return document
    document = with_label_mentions(document)
    parsed = ParsedText(document)
    whole = 0, len(document.text)
    passages, constraints = conversation(
        parsed, [s for s in document.speech if s.kind is not SpeechKind.QUOTATION]
    )
    narration = Passage(whole, None, Voice())
    voice_at = {passage.span: passage.voice for passage in (narration, *passages)}
    for outer, siblings in _quotations_by_outer(document.speech, whole).items():
        quoted = _quoted_passages(parsed, attribute(parsed, siblings, outer), voice_at.get(outer))
        voice_at |= {passage.span: passage.voice for passage in quoted}
        passages += quoted
    speaker_of = {passage.span: passage.speaker for passage in passages}
    passages.sort(key=lambda passage: (passage.span[0], -passage.span[1]))
    constraints += passage_constraints(parsed, [narration, *passages])
    speech = (
        replace(s, speaker=m.span) if (m := speaker_of.get((s.begin, s.end))) else s for s in document.speech
    )
    document = _with_sure_mentions(document, parsed, [mention for mention in speaker_of.values() if mention])
    return replace(document, speech=tuple(speech), constraints=(*document.constraints, *constraints))


def _quotations_by_outer(speech: Sequence[Speech], whole: Span) -> dict[Span, list[Speech]]:
    """Group the quotations by the turn, letter or quotation that each lies directly in."""
    groups, around = defaultdict(list), [whole]
    for part in speech:
        while around[-1][1] < part.end:
            around.pop()
        if part.kind is SpeechKind.QUOTATION:
            groups[around[-1]].append(part)
        around.append((part.begin, part.end))
    return groups


def _quoted_passages(parsed: ParsedText, quotations: Sequence[Said], reporter: Voice | None) -> list[Passage]:
    passages = []
    voices: dict[Span, Voice] = {}
    for said in quotations:
        speaker = said.speaker
        person = _person_behind(parsed, speaker) if speaker else None
        voice = voices.setdefault(speaker.span if speaker else said.span, Voice(person))
        if reporter and person and subject_form(person) != "i":
            voice.others.append(reporter)
        listener = Voice(said.listener) if said.listener and parsed.is_one_person(said.listener) else None
        passages.append(Passage(said.span, SpeechKind.QUOTATION, voice, speaker, listener))
    return passages


def _person_behind(parsed: ParsedText, speaker: Mention) -> Mention | None:
    """Return who says "I": Ann in "Ann said" and in "Ann's note said", and nobody in "the firm said"."""
    if parsed.word(speaker.head or 0) in _MESSAGES:
        inside = parsed.mentions_from(speaker.begin, speaker.end)
        owners = (m for m in inside if parsed.tokens[m.head or 0].relation == "nmod:poss")
        return next(filter(parsed.is_one_person, owners), None)
    is_unknown = not speaker.category and not parsed.is_plural(speaker)
    return speaker if parsed.is_one_person(speaker) or is_unknown else None


def _with_sure_mentions(document: Document, parsed: ParsedText, speakers: Sequence[Mention]) -> Document:
    """Make each speaker a mention that stays, even if the model doubted it or never drew it."""
    doubtful = {m.span: replace(m, likelihood=_KEPT_LIKELIHOOD) for m in speakers if m.likelihood <= 0.5}
    if not doubtful:
        return document
    kept = ([doubtful.get(m.span, m) for m in cluster.mentions] for cluster in document.clusters)
    new = ([mention] for span, mention in doubtful.items() if span not in parsed.at_span)
    return document.grouped([*kept, *new])
