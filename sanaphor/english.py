"""The few facts of English that several stages need: pronouns, titles, and the plain form of a name."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sanaphor.document import Document, Gender, Kind, Mention, Token
from sanaphor.names.first_names import folded
from sanaphor.names.gendered_words import GENDER_OF_WORD
from sanaphor.names.person import TITLES, PersonName, parse_name


class Pronoun(NamedTuple):
    subject: str
    """The form that it takes as a subject: "she" for "herself"."""
    person: int
    gender: Gender | None


PRONOUNS = {
    form: Pronoun(forms.split()[0], person, gender)
    for forms, person, gender in (
        ("i me my mine myself", 1, None),
        ("we us our ours ourselves", 1, None),
        ("you your yours yourself yourselves", 2, None),
        ("he him his himself", 3, Gender.MALE),
        ("she her hers herself", 3, Gender.FEMALE),
        ("it its itself", 3, None),
        ("they them their theirs themselves themself", 3, None),
    )
    for form in forms.split()
}
_TITLES = re.compile(
    r"(?:(?:Mr|Dr|Prof|Professor|Rev|Reverend|Vice|President|Prime Minister|Chancellor|Senator|Sen|Sir"
    r"|Governor|Mayor|Judge|Justice|General|Gen|Admiral|Colonel|Major|Captain|Lieutenant|Sergeant|Bishop"
    r"|Cardinal)\.? )+(?=\w)"
)
PLURAL_TAGS = ("NNS", "NNPS")
POSSESSIVE_MARKS = frozenset(("'s", "’s", "'", "’"))

_PLURAL_ENDINGS = (
    ("ies", "y"),
    ("sses", "ss"),
    ("s", ""),
    ("es", ""),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("children", "child"),
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_TOKEN_GAP = re.compile(r" (?=[,.:;!?)]|'s\b|'(?: |$)|n't\b)|(?<=\() |(?<=\w) (?=[-–] )|(?<=\w [-–]) ")
_ARTICLE_OR_POSSESSIVE = re.compile(r"^(?:[Tt]he|[Aa]n?) (?=.)|(?<=.)'s?$")


@lru_cache(maxsize=2_000)
def plain(phrase: str) -> str:
    """Return the phrase as a KB would spell it, whatever its line breaks, quotation marks and tokens."""
    if phrase.isalpha() and phrase.isascii():
        return phrase
    spaced = " ".join(unicodedata.normalize("NFC", phrase).translate(_STRAIGHT_QUOTES).split())
    return _TOKEN_GAP.sub("", spaced)


def bare(phrase: str) -> str:
    """Return the plain phrase with no leading article and no possessive mark."""
    return _ARTICLE_OR_POSSESSIVE.sub("", plain(phrase))


def personal_pronoun(mention: Mention) -> Pronoun | None:
    return PRONOUNS.get(mention.text.lower()) if mention.kind is Kind.PRONOUN else None


def subject_form(mention: Mention) -> str:
    """Return "i" for the pronoun "my", and "" for a mention that is no personal pronoun."""
    pronoun = personal_pronoun(mention)
    return pronoun.subject if pronoun else ""


def is_plural(document: Document, mention: Mention) -> bool:
    """Whether a mention is a list, or has a plural noun as its head."""
    return mention.coordinated or document.tokens[mention.head or 0].tag in PLURAL_TAGS


def titled_gender(phrase: str) -> Gender | None:
    """Return the gender that an opening title gives: "Mrs. Bennet" is a woman."""
    return parse_name(phrase).titled_gender


def stated_gender(document: Document, mention: Mention) -> Gender | None:
    """Return the gender that a mention states: by a pronoun, a title, or a noun such as "sister"."""
    if pronoun := personal_pronoun(mention):
        return pronoun.gender
    if mention.category != "person" or mention.coordinated or mention.head is None:
        return None
    head = document.tokens[mention.head]
    by_noun = GENDER_OF_WORD.get(document.word(mention.head).lower()) if head.tag == "NN" else None
    return by_noun or (personal_name(document, mention).titled_gender if mention.name else None)


def personal_name(document: Document, mention: Mention) -> PersonName:
    """Parse the name in a mention, with a title that the front end left just outside it."""
    begin, end = mention.name or mention.span
    name = document.text[begin:end]
    before = "".join(document.text[max(mention.begin, begin - 30) : begin].split()[-1:])
    return parse_name(f"{before} {name}" if folded(before) in TITLES and before[-1] != "," else name)


def is_office(document: Document, mention: Mention) -> bool:
    """Whether what looks like a person's name only describes them, as "the Governor of Virginia" does."""
    if not mention.name or mention.category != "person":
        return False
    before = document.text[mention.begin : mention.name[0]].lower().split()
    return before[-1:] in (["the"], ["a"]) or not parse_name(document.text[slice(*mention.name)]).words


def untitled(name: str) -> str:
    """Return a person's plain name with no title. "Mrs" stays, since it tells a wife from her husband."""
    titles = _TITLES.match(name)
    return name[titles.end() :] if titles else name


def narrows(word: str, token: Token, category: str) -> bool:
    """Whether a phrase that opens with this word is only an instance or a part of what its name names.

    "A World Cup" and "northern Canada" are; "a weary Churchill" is Churchill.
    """
    return category != "person" and (word.lower() in ("a", "an") or token.pos in ("ADJ", "NUM"))


def with_article_and_possessive(
    words: Sequence[str], tokens: Sequence[Token], first: int, last: int
) -> tuple[int, int]:
    """Widen a name to the words that OntoNotes counts into its mention: "the Senate's"."""
    if first and words[first - 1].lower() == "the" and first <= (tokens[first - 1].head or 0) <= last:
        first -= 1
    if last + 1 < len(words) and words[last + 1] in POSSESSIVE_MARKS and tokens[last + 1].pos == "PART":
        last += 1
    return first, last


def singulars(plural: str) -> list[str]:
    """Return the forms that the singular may have. A dictionary must tell which is a word."""
    return [plural.removesuffix(end) + stem for end, stem in _PLURAL_ENDINGS if plural.endswith(end)]
