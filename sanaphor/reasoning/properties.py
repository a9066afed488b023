"""The properties of a mention in the working graph. `ontologies/working-graph.ttl` says what each means."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from sanaphor.document import Document, Kind, Mention
from sanaphor.english import bare, is_plural, personal_pronoun, plain, stated_gender, untitled
from sanaphor.rdf.terms import quoted

Property = Callable[[Document, Mention], Sequence[str]]
"""Returns the values of one property for a mention, as Turtle."""

_WORD = re.compile(r"[^\W_]+")
_DOTS_AND_ACCENTS = re.compile(r"[.\u0300-\u036f]")
_FUNCTION_WORDS = frozenset(("the", "a", "an", "of", "and", "s", "for", "in", "on", "at", "to"))
_DATE = re.compile(r"(?:(?:\d\d?\s+)?[A-Z][a-z]+\.?\s+(?:\d\d?\s*,?\s+)?)?\d{4}")
_CAPITAL_FOLLOWS = re.compile(r'\s[“"]?[A-Z]')
_MOST_WORDS = 20
_RECENT_SENTENCES = 5
_TRUE = ("true",)


@lru_cache(maxsize=4096)
def _words(phrase: str) -> tuple[str, ...]:
    """Return the content words in lower case. "U.S." gives "us", and "Fauré" gives "faure"."""
    found = _WORD.findall(_DOTS_AND_ACCENTS.sub("", unicodedata.normalize("NFD", plain(phrase))).lower())
    return tuple(word for word in found if word not in _FUNCTION_WORDS)[:_MOST_WORDS]


def _name_words(document: Document, mention: Mention) -> tuple[str, ...]:
    if mention.name is None or mention.inside_name:
        return ()
    return _words_of_name(document.text[slice(*mention.name)], mention.category)


@lru_cache(maxsize=4096)
def _words_of_name(name: str, category: str) -> tuple[str, ...]:
    return _words(untitled(plain(name)) if category == "person" else name)


def _as_literal(words: Iterable[str]) -> tuple[str, ...]:
    text = " ".join(words)
    return (f'"{text}"',) if text else ()


def _own_words(_: Document, mention: Mention) -> tuple[str, ...]:
    return () if mention.kind is Kind.PRONOUN else _words(mention.text)


def _initials(document: Document, mention: Mention) -> Sequence[str]:
    words = _name_words(document, mention)
    return (f'"{"".join(word[0] for word in words)}"',) if len(words) > 1 else ()


def _acts_as(document: Document, mention: Mention) -> Sequence[str]:
    """Return the name of a person who is a grammatical subject. "The President" is an office, not a name."""
    is_subject = document.tokens[mention.head or 0].relation == "nsubj"
    is_person = mention.category == "person" and not mention.text.lower().startswith("the ")
    return _as_literal(_name_words(document, mention)) if is_subject and is_person else ()


def _is_acronym(document: Document, mention: Mention) -> Sequence[str]:
    is_acronym = mention.name and document.text[slice(*mention.name)].isupper()
    return _TRUE if is_acronym and len(_name_words(document, mention)) == 1 else ()


def definite_noun(document: Document, mention: Mention) -> str | None:
    """Return "company" for "the company": a singular noun with the definite article, and nothing else."""
    if mention.kind is not Kind.DESCRIPTION or mention.text[:3].lower() != "the":
        return None
    noun = document.word(mention.head or 0).lower()
    is_singular = document.tokens[mention.head or 0].tag == "NN"
    # "The planet" in "the planet Mercury" is a title, and refers back to nothing.
    is_title = _CAPITAL_FOLLOWS.match(document.text, mention.end)
    return noun if is_singular and not is_title and bare(mention.text).lower() == noun else None


def _sentence_number(document: Document, mention: Mention) -> int:
    return bisect_right(document.sentences, mention.begin, key=lambda sentence: sentence.begin)


def _recent_sentences(document: Document, mention: Mention) -> Sequence[str]:
    backs = range(_RECENT_SENTENCES if definite_noun(document, mention) else 0)
    return [str(_sentence_number(document, mention) - back) for back in backs]


def _date(document: Document, mention: Mention) -> Sequence[str]:
    """Return a date that has a year, unless it only modifies a noun, as in "the 2010 census"."""
    is_date = mention.category == "time" and _DATE.fullmatch(mention.text)
    modifies = document.tokens[mention.head or 0].relation in ("compound", "nummod")
    return _as_literal(_words(mention.text)) if is_date and not modifies and not mention.inside_name else ()


def _listed(document: Document, mention: Mention) -> Sequence[str]:
    """Return the head word of each name in a list."""
    if not mention.coordinated or mention.head is None:
        return ()
    tokens = document.tokens[mention.head : mention.head + _MOST_WORDS]
    members = [tokens[0], *(t for t in tokens if t.relation == "conj" and t.end <= mention.end)]
    return [quoted(document.text[t.begin : t.end].lower()) for t in members if t.pos == "PROPN"]


PROPERTIES: dict[str, Property] = {
    "nif:anchorOf": lambda _, m: (quoted(plain(m.text)),),
    "nif:beginIndex": lambda _, m: (str(m.begin),),
    "nif:endIndex": lambda _, m: (str(m.end),),
    "sana:sentenceNumber": lambda d, m: (str(_sentence_number(d, m)),),
    "sana:recentSentence": _recent_sentences,
    "sana:kind": lambda _, m: (f"sana:{m.kind.title()}",) if m.kind else (),
    "sana:category": lambda _, m: (quoted(m.category),) if m.category else (),
    "sana:given": lambda _, m: _TRUE if m.given else (),
    "sana:ownLink": lambda _, m: (f"<{m.own_link}>",) if m.own_link else (),
    "sana:ownConfidence": lambda _, m: (f"{m.own_confidence:.2f}",) if m.own_link else (),
    "sana:linkSource": lambda _, m: (f"sana:{m.link_source.title()}",) if m.link_source else (),
    "sana:ownType": lambda _, m: [f"<{class_}>" for class_ in m.own_types],
    "sana:word": lambda d, m: [f'"{word}"' for word in _own_words(d, m)],
    "sana:words": lambda d, m: _as_literal(_own_words(d, m)),
    "sana:headWord": lambda d, m: (quoted(d.word(m.head or 0).lower()),),
    "sana:properName": lambda d, m: _as_literal(_name_words(d, m)),
    "sana:firstWord": lambda d, m: _as_literal(_name_words(d, m)[:-1][:1]),
    "sana:lastWord": lambda d, m: _as_literal(_name_words(d, m)[1:][-1:]),
    "sana:actsAs": _acts_as,
    "sana:initials": _initials,
    "sana:acronym": _is_acronym,
    "sana:date": _date,
    "sana:definiteNoun": lambda d, m: (quoted(noun),) if (noun := definite_noun(d, m)) else (),
    "sana:pronoun": lambda _, m: (f'"{p.subject}"',) if (p := personal_pronoun(m)) else (),
    "sana:gender": lambda d, m: (f"sana:{g.title()}",) if (g := stated_gender(d, m)) else (),
    "sana:person": lambda _, m: (quoted(m.persons[0]),) if len(m.persons) == 1 else (),
    "sana:plural": lambda d, m: _TRUE if is_plural(d, m) else (),
    "sana:listedName": _listed,
    "sana:coordinated": lambda _, m: _TRUE if m.coordinated else (),
    "sana:insideName": lambda _, m: _TRUE if m.inside_name else (),
}
