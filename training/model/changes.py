"""Changes to real text that teach what the corpora lack. Each keeps the number of words, so labels hold."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sanaphor.document import Gender, WordSpan
from sanaphor.english import PRONOUNS
from sanaphor.names.first_names import female_log_odds, folded, is_first_name
from sanaphor.names.gendered_words import COUNTERPARTS, GENDER_OF_WORD
from training.people import Person

_THEY = {
    "he": "they",
    "she": "they",
    "him": "them",
    "her": "them",
    "himself": "themself",
    "herself": "themself",
}
_OTHER_PRONOUN = {"he": "she", "him": "her", "his": "her", "himself": "herself"} | {
    "she": "he",
    "her": "him",
    "hers": "his",
    "herself": "himself",
}
_OTHER_NOUN = {a: b for pair in reversed(COUNTERPARTS) for a, b in (pair, pair[::-1])}
_SWAPPED_SHARE = 0.4
_UNEXPECTED_GENDER = 0.02
"""The share of new first names that do not fit their pronouns, since the text has the last word."""


class NameChanger:
    """Gives the people of a text other names, and some of them the other gender."""

    def __init__(self, people: Iterable[Person]) -> None:
        people = list(people)
        # Each name once, so that rare names from many countries come up as often as "John".
        self._surnames = sorted({person.surname for person in people})
        self._first_names = {g: sorted({p.first_name for p in people if p.gender is g}) for g in Gender}

    def changed(
        self,
        words: Sequence[str],
        tags: Sequence[str],
        names: Sequence[WordSpan],
        clusters: dict[WordSpan, int],
        chance: random.Random,
    ) -> list[str]:
        """`names` are the spans of people's names. `clusters` says whose each pronoun is."""
        swapped = _words_of_swapped_people(words, clusters, chance)
        swapped_words = {words[index] for index in swapped}
        # The labels may mark only the surname, and the first name must change with it.
        swapped_words |= {word for a, b in names if words[b] in swapped_words for word in words[a:b]}
        new_names: dict[str, str] = {}
        for first, last in sorted(names, key=lambda name: name[0] - name[1]):
            for index in range(first, last + 1):
                word, key = words[index], folded(words[index])
                if word in new_names or tags[index] != "NNP" or key in GENDER_OF_WORD or len(key) < 3:
                    continue
                if first < index == last:
                    new_names[word] = chance.choice(self._surnames)
                elif index < last and is_first_name(key):
                    is_female = (female_log_odds(key) > 0) ^ (word in swapped_words)
                    is_female ^= chance.random() < _UNEXPECTED_GENDER
                    new_names[word] = chance.choice(
                        self._first_names[Gender.FEMALE if is_female else Gender.MALE]
                    )
        # A first name that stands alone changes only with its bearer's gender.
        for word in sorted(swapped_words - new_names.keys()):
            if (
                word.istitle()
                and any(words[a] == word for a, _ in names)
                and abs(female_log_odds(folded(word))) > 2
            ):
                other = Gender.MALE if female_log_odds(folded(word)) > 0 else Gender.FEMALE
                new_names[word] = chance.choice(self._first_names[other])
        changed = [new_names.get(word, word) for word in words]
        for index in swapped:
            changed[index] = _in_other_gender(changed[index], tags[index])
        return changed


def _words_of_swapped_people(
    words: Sequence[str], clusters: dict[WordSpan, int], chance: random.Random
) -> set[int]:
    """Return the words of some random clusters. An unlabelled "his" goes with the nearest labelled "he"."""
    chosen = {number for number in sorted(set(clusters.values())) if chance.random() < _SWAPPED_SHARE}
    owner: dict[int, int] = {}
    for (first, last), number in sorted(clusters.items(), key=lambda item: item[0][0] - item[0][1]):
        # The words that tell a person's gender come early: not "mother" in "Tom, whose mother died".
        owner.update(dict.fromkeys(range(first, min(first + 3, last) + 1), number))
    pronouns = defaultdict(list)
    for index, word in enumerate(words):
        if word.lower() in _OTHER_PRONOUN:
            pronouns[PRONOUNS[word.lower()].gender].append(index)
            if (index, index) not in clusters:
                owner.pop(index, None)
    for indexes in pronouns.values():
        labelled = [index for index in indexes if index in owner]
        for index in indexes if labelled else ():
            owner[index] = owner[min(labelled, key=lambda other: abs(other - index))]
    return {index for index, number in owner.items() if number in chosen}


def _in_other_gender(word: str, tag: str) -> str:
    key = word.lower().rstrip(".")
    other = "his" if (key, tag) == ("her", "PRP$") else _OTHER_PRONOUN.get(key) or _OTHER_NOUN.get(key)
    if other is None:
        return word
    return (other.title() if word[0].isupper() else other) + "." * word.endswith(".")


def with_they(words: list[str], tags: Sequence[str]) -> list[str]:
    """Put "they" for "he" or for "she", where the text has only one of them and no verb would disagree."""
    subjects = {PRONOUNS[word.lower()].subject for word in words if word.lower() in _OTHER_PRONOUN}
    # In the past tense, only "was" has to agree.
    if len(subjects) != 1 or "VBZ" in tags:
        return words
    return list(map(_as_they, words, tags, ["", *words]))


def _as_they(word: str, tag: str, previous: str) -> str:
    if word == "was" and previous.lower() in ("he", "she"):
        return "were"
    they = "their" if word.lower() in ("his", "her") and tag == "PRP$" else _THEY.get(word.lower(), word)
    return they.title() if they != word and word.istitle() else they


def with_other_capitals(words: list[str], names: Sequence[WordSpan], chance: random.Random) -> list[str]:
    """Now and then, drop all capitals as a chat does, or write names in capitals as a contract does."""
    luck = chance.random()
    if luck < 0.1:
        return [word.lower() for word in words]
    shouted = {index for first, last in names for index in range(first, last + 1)} if luck < 0.13 else ()
    return [word.upper() if index in shouted else word for index, word in enumerate(words)]
