"""The verbs that report speech, and the mentions that are their subjects and objects."""

from sanaphor.analysis.speech.attribution.parsed_text import ParsedText
from sanaphor.document import Kind, Mention

_VERBS = frozenset(
    """accuse acknowledge add admit advise agree allege announce answer argue ask assert assure bark beg
    begin bellow blast boast brag brand call caution chant characterise characterize charge claim comment
    compare complain concede conclude condemn confess confide confirm contend continue counter criticise
    criticize cry declare demand deny describe dismiss dub echo email emphasise emphasize enquire exclaim
    explain gasp groan growl grumble hail hiss inform inquire insist interject interrupt joke label lament
    laugh liken maintain mumble murmur muse mutter note object observe offer opine order persist plead
    pledge point post praise predict proclaim promise propose protest pursue quip quote read reason recall
    recount refer reflect reiterate rejoin remark remember remind repeat reply report respond resume retort
    return reveal roar say scream shout shriek sigh sing slam snap sneer sob speak stammer state stress
    suggest tell term testify text think tweet urge vow wail warn whisper wonder write yell""".split()
)
_IRREGULAR = "said told wrote written spoke sang began thought went according"


def _forms(verb: str) -> tuple[str, ...]:
    stem = verb.removesuffix("e")
    if verb.endswith("y") and verb[-2] not in "aeo":
        return verb, f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"
    doubled = verb + verb[-1]
    return verb, f"{verb}s", f"{verb}es", f"{stem}ed", f"{stem}ing", f"{doubled}ed", f"{doubled}ing"


_FORMS = frozenset((*_IRREGULAR.split(), *(form for verb in _VERBS for form in _forms(verb))))
_PLAIN = frozenset("said says told wrote asked replied tweeted according".split())
_TAKE_A_LISTENER = tuple("tell told ask assur remind warn inform promis beg urg advis answer text".split())
_RELATIVES = ("who", "which", "that")
_NOUNS = ("NOUN", "PROPN", "PRON")
_MOST_STEPS = 6


def reports_speech(parsed: ParsedText, word: int) -> bool:
    form = parsed.word(word)
    return form in _FORMS and (form in _PLAIN or parsed.tokens[word].pos == "VERB")


def subject_of(parsed: ParsedText, verb: int) -> Mention | None:
    """Return who does what the verb says: its subject, or that of the verb that it hangs on."""
    tokens, sentence = parsed.tokens, parsed.sentence(verb)
    if parsed.word(verb) == "according":
        return phrase_from(parsed, verb + 2)
    # In "a film of Ann saying", the parse often hangs the verb on "film".
    named = phrase_before(parsed, verb) if tokens[verb].tag == "VBG" else None
    if named and named.name and parsed.is_one_person(named) and tokens[named.head or 0].relation == "nmod":
        return named
    for _ in range(_MOST_STEPS):
        token = tokens[verb]
        subjects = [w for w in sentence if tokens[w].head == verb and tokens[w].relation.startswith("nsubj")]
        subject = max((w for w in subjects if w < verb), default=subjects[0] if subjects else None)
        if token.head is None or token.head not in sentence:
            return None
        is_relative = subject is not None and parsed.word(subject) in _RELATIVES
        if subject is not None and not is_relative:
            return phrase_around(parsed, subject)
        if token.relation.startswith("acl") and tokens[token.head].pos in _NOUNS:
            owner = phrase_around(parsed, token.head)
            if owner and (owner.category in ("person", "organization") or is_relative):
                return owner
        if is_relative and subject is not None:
            return phrase_before(parsed, subject - (parsed.word(subject - 1) == ","))
        if token.head == verb:
            return None
        verb = token.head
    return None


def phrase_around(parsed: ParsedText, word: int) -> Mention | None:
    """Return the mention that has this word as its head, or the smallest that holds it, or else a new one."""
    token, sentence = parsed.tokens[word], parsed.sentence(word)
    around = [
        m for m in parsed.mentions_from(parsed.tokens[sentence.start].begin, token.end) if m.end >= token.end
    ]
    headed = [m for m in around if m.head == word or (m.name and m.name[0] <= token.begin < m.name[1])]
    if headed:
        return _with_name_beside(
            parsed, max(headed, key=lambda m: (m.likelihood > 0.5, m.coordinated, m.likelihood))
        )
    if around and around[-1].category == "person" and token.pos != "PRON":
        return around[-1]
    if token.pos not in _NOUNS:
        return None
    first = word
    while (
        first > sentence.start
        and first - 1 < (parsed.tokens[first - 1].head or 0) <= word
        and parsed.tokens[first - 1].pos not in ("PUNCT", "ADP", "VERB")
    ):
        first -= 1
    begin = parsed.tokens[first].begin
    kind = Kind.PRONOUN if token.pos == "PRON" and first == word else Kind.DESCRIPTION
    new = Mention(begin, token.end, parsed.text[begin : token.end], kind, head=word, likelihood=0)
    return _with_name_beside(parsed, parsed.at_span.get(new.span, new))


def phrase_from(parsed: ParsedText, word: int) -> Mention | None:
    """Return the longest noun phrase that begins with this word."""
    if word >= len(parsed.tokens):
        return None
    token = parsed.tokens[word]
    found = parsed.mentions_from(token.begin, token.end)
    if found := [mention for mention in found if mention.likelihood > 0.5] or found:
        # "Clinton" is no speaker in "said Clinton spokesman Tom Blake".
        after = parsed.words_of(found[0]).stop
        is_modifier = after < len(parsed.tokens) and parsed.tokens[found[0].head or 0].relation in (
            "compound",
            "nmod:poss",
            "amod",
        )
        if not (is_modifier and parsed.tokens[after].pos in ("NOUN", "PROPN", "ADJ", "PART")):
            return _with_name_beside(parsed, found[0])
    last = None
    for index in range(word, parsed.sentence(word).stop):
        if (
            parsed.tokens[index].pos not in (*_NOUNS, "DET", "ADJ", "NUM", "PART")
            and parsed.word(index) != "-"
        ):
            break
        last = index if parsed.tokens[index].pos in (*_NOUNS, "NUM") else last
    return None if last is None else phrase_around(parsed, last)


def phrase_before(parsed: ParsedText, word: int) -> Mention | None:
    """Return the noun phrase that ends just before this word."""
    if word <= 0 or parsed.tokens[word - 1].pos not in _NOUNS:
        return None
    return phrase_around(parsed, word - 1)


def _with_name_beside(parsed: ParsedText, mention: Mention) -> Mention:
    """Prefer the name where the model drew "spokesman" and "Tom Blake" apart."""
    if mention.kind is Kind.PRONOUN or (mention.name and mention.category == "person"):
        return mention
    beside = parsed.mentions_from(mention.end, mention.end + 2)
    return next((m for m in beside if m.name and m.category == "person"), mention)


def listener_of(parsed: ParsedText, verb: int) -> Mention | None:
    """Return the one person in "told Ann" or "said to Ann"."""
    form, tokens = parsed.word(verb), parsed.tokens
    for word in range(verb + 1, min(verb + 7, parsed.sentence(verb).stop)):
        is_object = word == verb + 1 and form.startswith(_TAKE_A_LISTENER)
        if is_object or (parsed.word(word - 1) == "to" and form != "according"):
            found = parsed.mentions_from(tokens[word].begin, tokens[word].end)
            if (
                found
                and parsed.is_one_person(found[0])
                and parsed.word(word) not in ("he", "she", "i", "himself", "herself")
            ):
                return found[0]
        if tokens[word].pos == "PUNCT":
            break
    return None
