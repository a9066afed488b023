"""The names and genders of real people from many countries, from the benchmark KB."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from sanaphor.document import Gender
from training.data import DATA, text_of

_GENDER_FACTS = {
    "kb/dbpedia/genders_en.ttl.bz2": re.compile(r'/resource/([^>]+)> \S+ "(male|female)"'),
    "kb/yago/yagoFacts.ttl.gz": re.compile(r"<([^>]+)>\t<hasGender>\t<(male|female)>"),
}


class Person(NamedTuple):
    first_name: str
    surname: str
    gender: Gender


def people() -> Iterator[Person]:
    """Yield each person whose name is two plain words."""
    genders = {}
    for file, fact in _GENDER_FACTS.items():
        genders.update(fact.findall(text_of(DATA / file)))
    for title, gender in sorted(genders.items()):
        words = unquote(title).partition("_(")[0].split("_")
        if len(words) == 2 and all(word.isalpha() and word.istitle() and len(word) > 1 for word in words):
            yield Person(*words, Gender(gender))
