"""Read an article's opening: "NAME, also known as OTHER NAME, is a NOUN and NOUN that..."."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from sanaphor.document import Document, Kind, Mention
from sanaphor.english import bare, plain

_COPULAS = frozenset(("is", "was", "are", "were"))
# "A species of frog" is a frog, and "one of the rivers" a river.
_VAGUE_NOUNS = frozenset("one type kind form sort species genus variety name term part".split())
_SENTENCES_READ = 3
_LONGEST_OPENING = 1_500
_ALIAS_CUE = re.compile(
    r"(?:\b(?:(?:known|referred to|abbreviated|styli[sz]ed)(?: \w+)? as|called|titled|named|abbreviated|born"
    r"|formerly|officially|simply|or)|\()[\s\"“]*$"
)


@dataclass(frozen=True, slots=True)
class Definition:
    """What an article's opening says of its subject."""

    subject: Mention | None = None
    aliases: tuple[str, ...] = ()
    nouns: tuple[int, ...] = ()
    """The indexes of the nouns that say what the subject is."""
    is_plural: bool = False


def read_definition(document: Document, mentions: list[Mention], title: str) -> Definition:
    """Read the first sentence whose subject may be the title. A text that has none has no definition."""
    title_words = {word.removesuffix("s") for word in re.findall(r"\w+", title.lower())} - {"the"}
    tokens = [(i, t) for i, t in enumerate(document.tokens[:_LONGEST_OPENING]) if t.end <= _LONGEST_OPENING]
    # "The mayor of Paris is..." does not define Paris.
    after_preposition = {after.begin for (_, before), (_, after) in pairwise(tokens) if before.pos == "ADP"}
    clustered = {mention.span for cluster in document.clusters for mention in cluster.mentions}
    for sentence in document.sentences[:_SENTENCES_READ]:
        words = [i for i, token in tokens if sentence.begin <= token.begin < sentence.end]
        verb = next(_finite_verbs(document, words), None)
        if verb is None:
            continue
        stop = document.tokens[verb].begin
        before = [m for m in mentions if sentence.begin < m.end <= stop and m.kind is not Kind.PRONOUN]
        likely = [m for m in before if m.likelihood > 0.5 or m.span in clustered or bare(m.text) == title]
        free = (m for m in likely if m.begin not in after_preposition)
        named = [m for m in free if _names_the_title(document, m, title_words)]
        # Several spans may begin there. Prefer one that holds the whole title, and then one in a cluster.
        variants = [m for m in named if m.begin == named[0].begin]
        if variants:
            subject = max(variants, key=lambda m: (title in plain(m.text), m.span in clustered, m.end))
            is_copula = document.word(verb) in _COPULAS
            return Definition(
                subject,
                tuple(_aliases(document, subject, likely)),
                tuple(_predicate_nouns(document, verb, words[-1])) if is_copula else (),
                document.word(verb) in ("are", "were") or document.tokens[verb].tag == "VBP",
            )
    return Definition()


def _outside_brackets(document: Document, words: Iterable[int]) -> Iterator[int]:
    depth = 0
    for index in words:
        depth = max(depth + {"(": 1, ")": -1}.get(document.word(index), 0), 0)
        if not depth:
            yield index


def _finite_verbs(document: Document, words: list[int]) -> Iterator[int]:
    """Yield the finite verbs, copulas first: the model often mistakes "born" and "known" for finite."""
    outside = list(_outside_brackets(document, words))
    yield from (index for index in outside if document.word(index) in _COPULAS)
    yield from (index for index in outside if document.tokens[index].tag in ("VBD", "VBZ", "VBP"))


def _names_the_title(document: Document, mention: Mention, title_words: set[str]) -> bool:
    is_bold = any(mention.begin < end and begin < mention.end for begin, end in document.bold_names)
    head = document.tokens[mention.head or 0]
    core = document.text[mention.begin : mention.name[1] if mention.name else head.end].lower()
    words = {word.removesuffix("s") for word in re.findall(r"\w+", core)}
    is_possessed = "'s " in plain(core)
    is_mostly_title = 2 * len(words & title_words) >= len(words - {"the", "a", "an"}) > 0
    return is_bold or (is_mostly_title and not is_possessed)


def _aliases(document: Document, subject: Mention, mentions: list[Mention]) -> Iterator[str]:
    for mention in mentions:
        cue = _ALIAS_CUE.search(document.text, max(mention.begin - 40, 0), mention.begin)
        if not (cue and mention.name and mention.begin > subject.begin):
            continue
        name = bare(document.text[slice(*mention.name)])
        # After a bracket only an acronym counts, since a birthplace or a language may stand there too.
        if name.isupper() or not cue[0].startswith("("):
            yield name


def _predicate_nouns(document: Document, copula: int, last: int) -> Iterator[int]:
    tokens = document.tokens
    noun = _next_noun(document, copula + 1, last)
    while noun and document.word(noun) in _VAGUE_NOUNS and noun < last and document.word(noun + 1) == "of":
        noun = _next_noun(document, noun + 2, last)
    if noun:
        yield noun
        later = (index for index in range(noun + 1, last + 1) if tokens[index].pos == "NOUN")
        yield from (i for i in later if tokens[i].relation == "conj" and tokens[i].head == noun)


def _next_noun(document: Document, first: int, last: int) -> int | None:
    """Return the head of the noun phrase that starts at `first`: the first noun that modifies no other."""
    tokens, found = document.tokens, None
    for index in _outside_brackets(document, range(first, last + 1)):
        token, word = tokens[index], document.word(index)
        is_passive = token.pos == "VERB" and all(t.pos == "ADV" for t in tokens[first:index])
        if is_passive or (token.pos in ("ADP", "SCONJ") and document.word(index - 1) != "-"):
            break
        if word == "one" and index < last and document.word(index + 1) == "of":
            return index
        if token.pos in ("NOUN", "PROPN"):
            found = index
            modifies = index < (token.head or 0) and token.relation in ("compound", "nmod:poss", "amod")
            runs_on = index < last and (tokens[index + 1].pos == "NOUN" or document.word(index + 1) == "-")
            if token.pos == "NOUN" and not modifies and not runs_on:
                break
    return found
