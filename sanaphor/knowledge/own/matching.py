"""Judge how well a phrase of a text matches the labels of one of the user's entities."""

import re
from enum import Enum, auto
from functools import partial

from sanaphor.document import Document, Entity, Span
from sanaphor.english import plain
from sanaphor.knowledge.everyday_words import is_everyday_word
from sanaphor.knowledge.own.keys import key_of, label_keys, phrase_keys
from sanaphor.knowledge.types.classes import ancestors
from sanaphor.names.person import may_be_same_person, parse_name
from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.titles import split_qualifier
from sanaphor.word_index import token_range

_SENTENCE_START = re.compile(r"(?:^|[.!?:\n])[\s\"“'‘(*•-]*$")
_UNMISTAKABLE_WORDS = 3


class Match(Enum):
    LABEL = auto()
    """The label, but for accents, hyphens, case, a plural or a company's legal form."""
    VARIANT = auto()
    """A person's name with initials, a nickname or other middle names."""
    SURNAME = auto()


def match_of(document: Document, span: Span, phrase: str, entity: Entity) -> Match | None:
    """Return how a phrase at this span matches the entity, or None if it is other words or another sense."""
    keys, labels = set(phrase_keys(phrase)), entity.own_names or (entity.label,)
    is_term = entity.is_common_noun
    spelled = [
        label
        for label in labels
        if keys & label_keys(label, is_person=True, is_term=is_term or label.islower())
    ]
    if spelled:
        return Match.LABEL if any(_is_in_sense(document, span, label, entity) for label in spelled) else None
    name = parse_name(phrase)
    if phrase.islower() or not any(is_form_of_name(phrase, label) for label in labels):
        return None
    return Match.VARIANT if name.is_full else Match.SURNAME


def is_form_of_name(phrase: str, label: str) -> bool:
    """Say whether a phrase can be the name of the person with this label."""
    return may_be_same_person(parse_name(phrase), parse_name(split_qualifier(label)[0]))


def _is_in_sense(document: Document, span: Span, label: str, entity: Entity) -> bool:
    """Say whether the words are used as the label. Only everyday words leave any doubt."""
    written, words = plain(document.text[slice(*span)]), key_of(label).split()
    is_everyday = partial(is_everyday_word, document)
    if not (tokens := token_range(document, span)):
        return False
    last = document.tokens[tokens[-1]]
    if label.isupper() and len(words) < _UNMISTAKABLE_WORDS:
        # "IT" is not "it", nor "AT-300" the words "at 300".
        is_one_word = " " not in written and (
            len(words) > 1 or (len(label) > 3 and not is_everyday(words[0]))
        )
        return written.removesuffix("s").isupper() or is_one_word
    if entity.is_common_noun or label.islower():
        return len(words) > 1 or last.pos in ("NOUN", "PROPN") or not is_everyday(words[0])
    is_plural = key_of(written) != key_of(label) and key_of(written).startswith(key_of(label)[:-1])
    above = ancestors(document.facts, entity.types)
    is_agent = SANA.Person in above or SANA.Organisation in above
    if is_plural and is_agent and len(key_of(written).split()) == len(words):
        return False
    is_rare = any(len(word) > 3 and word.isalpha() and not is_everyday(word) for word in words)
    if written.islower():
        return len(words) >= _UNMISTAKABLE_WORDS or (is_rare and (len(words) > 1 or last.pos == "PROPN"))
    if len(words) > 1 or is_rare or not _SENTENCE_START.search(document.text[max(span[0] - 9, 0) : span[0]]):
        return True
    # Any word has a capital here. "Pulse crashed" has no article, so it is a name, but "Sales rose" is not.
    has_complement = document.text.startswith(" of ", span[1])
    return not has_complement and (last.tag == "NNP" or (last.tag == "NN" and not is_agent))
