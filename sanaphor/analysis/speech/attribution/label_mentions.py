"""Give each label, greeting and signature a mention, where the model missed it or drew it badly."""

import re
from dataclasses import replace

from sanaphor.analysis.references.replacements import redirected
from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.analysis.speech.labels import LabelKind, initials, is_initials, label_kind
from sanaphor.document import Document, Kind, Mention, Span, SpeechKind

_SURE = 0.99
_LONGEST_MENTION = 300
_FIRST_PERSON = ("i", "me", "my", "myself")
_DEAR = re.compile(r"^[ \t>]{0,9}Dear (?P<who>\w+(?: \w+)?)(?:(?: or |/)\w+)?[,:]", re.MULTILINE)


def with_label_mentions(document: Document) -> Document:
    """Return the document with one mention for each span in `Speech.names` and `Speech.addressees`.

    Where the input gave a mention there, those spans become that mention's. A missed "I" is added too.
    """
    labels = sorted({span for speech in document.speech for span in (*speech.names, *speech.addressees)})
    if not labels and all(speech.kind is SpeechKind.QUOTATION for speech in document.speech):
        return document
    document = _without_greeted_roles_as_names(document)
    parsed = ParsedText(document)
    known_initials = {initials(m.text) for m in parsed.mentions if m.name and m.category == "person"}
    known_initials |= {initials(document.text[begin:end]) for begin, end in labels}
    added: dict[Span, Mention] = {mention.span: mention for mention in _missed_pronouns(parsed)}
    successor: dict[Span, Span | None] = {}
    stands_for: dict[Span, Span] = {}
    for begin, end in labels:
        words = parsed.index.touched((begin, end))
        overlapping = [m for m in parsed.mentions_from(begin - _LONGEST_MENTION, end) if m.end > begin]
        drawings = [mention for mention in overlapping if mention.head in words]
        if given := next((mention for mention in drawings if mention.given), None):
            stands_for[begin, end] = given.span
        elif words:
            added[begin, end] = _label_mention(parsed, (begin, end), drawings, known_initials)
            successor |= {
                m.span: (begin, end) if m.head in words else None for m in overlapping if not m.given
            }
    kept = ([m for m in cluster.mentions if m.span not in successor] for cluster in document.clusters)
    groups = [*kept, *([mention] for mention in added.values())]
    document = document.grouped([redirected(mention, successor) for mention in group] for group in groups)
    if not stands_for:
        return document
    speech = (
        replace(
            s,
            names=tuple(stands_for.get(n, n) for n in s.names),
            addressees=tuple(stands_for.get(n, n) for n in s.addressees),
        )
        for s in document.speech
    )
    return replace(document, speech=tuple(speech))


def _without_greeted_roles_as_names(document: Document) -> Document:
    """The capitals of "Dear Sir" and "Dear Counsel" make the model take them for names."""
    greetings = (g for g in _DEAR.finditer(document.text) if label_kind(g["who"]) is LabelKind.ROLE)
    offsets = {offset for greeting in greetings for offset in range(*greeting.span())}

    def described(mention: Mention) -> Mention:
        is_role = mention.name and mention.name[1] in offsets and not mention.given
        return replace(mention, kind=Kind.DESCRIPTION, name=None) if is_role else mention

    return document.map_mentions(described) if offsets else document


def _label_mention(
    parsed: ParsedText, span: Span, drawings: list[Mention], known_initials: set[str]
) -> Mention:
    text, words = parsed.text[slice(*span)], parsed.index.touched(span)
    # A role, an address or the initials of someone named in full must stay free to join that person's name.
    is_name = not (
        label_kind(text) is LabelKind.ROLE
        or "@" in text[1:]
        or not any(map(str.isalpha, text))
        or (is_initials(text) and text.replace(".", "").lower() in known_initials)
    )
    singular = (
        w for w in reversed(words) if parsed.word(w)[0].isalpha() and not parsed.tokens[w].tag.endswith("S")
    )
    drawn = max(drawings, key=lambda mention: mention.likelihood, default=None)
    return Mention(
        *span,
        text,
        kind=Kind.NAME if is_name else Kind.DESCRIPTION,
        head=next(singular, words[0]),
        name=span if is_name else None,
        category="person",
        likelihood=_SURE,
        own_link=drawn.own_link if drawn else None,
        link_source=drawn.link_source if drawn else None,
    )


def _missed_pronouns(parsed: ParsedText) -> list[Mention]:
    missed = []
    for index, token in enumerate(parsed.tokens):
        span = token.begin, token.end
        if token.pos == "PRON" and span not in parsed.at_span and parsed.word(index) in _FIRST_PERSON:
            text = parsed.text[token.begin : token.end]
            missed.append(Mention(*span, text, Kind.PRONOUN, head=index, category="person", likelihood=0.4))
    return missed
