"""Passages of news and mail in which a famous name is, or is not, the famous person's.

Real text has too few strangers with famous names to learn from. So a famous name takes the place of a person
whom no KB knows, and is then wrong. The reverse teaches that the words around a name count, and not its look.
"""

import email
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pyoxigraph import Store

from sanaphor.document import Gender
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.linkers.features.topics import Topics
from sanaphor.knowledge.spellings import lower_words
from sanaphor.names.first_names import female_log_odds
from training.data import DATA, json_lines, text_of
from training.linking.passages import NIL, Passage
from training.linking.people import People, Person
from training.overlap import ReportOnly

_NEWS = ("tne/train", "text/wikinews", "text/onestop")
_FULL_NAME = re.compile(r"(?=\b([A-Z][a-z]+) ([A-Z][a-z]{2,})\b(?![ -][A-Z]|[@/]))")
_GREETED = re.compile(
    r"\b(?:with|to|and|ask|tell|call|Thanks,?|Hi|Dear|that|if) ([A-Z][a-z]{2,})\b(?! [A-Z])"
)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?])[\"”]?\s+(?=[A-Z\"“])|\n\s*\n")
_OPENING_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr)\.? ")
_FEWEST_BEARERS = 6
_LEAST_FAME_OUTSIDE_NEWS = 40
_MOST_OF_ONE_NAME = 4
_LONGEST_PASSAGE = 700
_STRANGERS = {"news": 330, "mail": 330, "other": 330}
_FAMOUS, _WITH_ROLE, _FIRST_NAMES, _SURNAMES = 1500, 600, 200, 600
_DISGUISED_SHARE, _SURNAME_SHARE = 0.15, 0.15
_ROLE_PATTERNS = ("{name}, {a} {role},", "{name}, {a} {role},", "{name}, {age}, {a} {role},", "{role} {name}")
_ROLE_PATTERNS += ("{name} ({role})", "{name}, who is {a} {role},", "the {role}, {name},")


class Use(NamedTuple):
    """The first use of a person's full name in a text, with some words around it."""

    genre: str
    name: str
    sentence: str
    passage: str


class Strangers:
    def __init__(self, starter: Store, larger: Store, topics: Topics) -> None:
        self._chance, self._topics = random.Random(0), topics
        self._people, self._larger = People(starter, topics, self._chance), LocalKB(larger)
        self._texts = list(_texts())
        self._words = Counter(word for _, text in self._texts for word in set(lower_words(text)))

    def passages(self) -> Iterator[Passage]:
        uses = self._uses()
        famous = list(islice(filter(self._is_famous, uses), _FAMOUS))
        unknown = [use for use in uses if use.name not in self._people.by_name]
        strangers = [
            use
            for genre, number in _STRANGERS.items()
            for use in islice((u for u in unknown if u.genre == genre and self._is_unknown(u.name)), number)
        ]
        for use in famous:
            yield self._famous(use, self._chance.choice(strangers).name)
        for use in strangers:
            namesake = self._people.namesake(_gender(use.name))
            text = _renamed(self._chance.choice((use.sentence, use.passage)), use.name, namesake.name)
            yield self._labelled(f"strangers in {use.genre}", text, namesake, NIL)
        for _ in range(_WITH_ROLE):
            yield from self._with_roles(self._chance.choice(strangers), self._chance.choice(famous))
        yield from islice(self._first_names(), _FIRST_NAMES)
        yield from self._surnames(strangers)

    def _uses(self) -> list[Use]:
        uses, seen = [], Counter[str]()
        for genre, text in self._chance.sample(self._texts, len(self._texts)):
            firsts = {f"{found[1]} {found[2]}": found for found in reversed(list(_FULL_NAME.finditer(text)))}
            for name, found in firsts.items():
                is_name = name in self._people.by_name or self._is_first_name(found[1])
                if is_name and seen[name] < _MOST_OF_ONE_NAME:
                    seen[name] += 1
                    uses.append(
                        Use(genre, name, _around(text, found.start(), 0), _around(text, found.start(), 2))
                    )
        return self._chance.sample(uses, len(uses))

    def _is_first_name(self, word: str) -> bool:
        bearers = self._topics.first_names.get(word.lower(), 0)
        is_gendered = abs(female_log_odds(word.lower())) > 2
        return is_gendered and bearers >= max(_FEWEST_BEARERS, 2 * self._topics.surnames.get(word.lower(), 0))

    def _is_unknown(self, name: str) -> bool:
        surname = name.split()[1].lower()
        return not self._larger.candidates([name]) and not self._larger.senses([surname])

    def _is_famous(self, use: Use) -> bool:
        """Say whether a name is surely the KB's person: it is famous, or in the news and not too common."""
        if not (person := self._people.by_name.get(use.name)):
            return False
        is_rare_enough = self._people.commonness(use.name) < 600 * (person.fame + 1)
        return person.fame >= _LEAST_FAME_OUTSIDE_NEWS or (use.genre == "news" and is_rare_enough)

    def _famous(self, use: Use, unknown_name: str) -> Passage:
        person = self._people.by_name[use.name]
        text = self._chance.choice((use.sentence, use.sentence, use.passage))
        passage = self._labelled("famous", text, person, person.iri)
        if self._chance.random() < _DISGUISED_SHARE:
            passage.disguise = _renamed(passage.text, use.name, unknown_name)
        return passage

    def _labelled(self, source: str, text: str, person: Person, answer: str) -> Passage:
        """Label a person's name. Some texts have only the surname, as they do of very famous people."""
        if self._chance.random() < _SURNAME_SHARE * (1 if answer == NIL else 3 * (person.fame >= 30)):
            title = self._chance.choice(("", "Mr " if person.gender is Gender.MALE else "Ms "))
            text = text.replace(person.name, title + person.name.split()[1])
        return Passage(source, text, {person.name: answer})

    def _with_roles(self, stranger: Use, famous: Use) -> Iterator[Passage]:
        """Put a role beside a name: the person's own, or one that shows that this is someone else."""
        person, draw = self._people.by_name[famous.name], self._chance.random()
        if own := self._people.occupation(person):
            yield Passage(
                "own role", self._beside(famous.sentence, person.name, own), {person.name: person.iri}
            )
        text = famous.sentence
        if draw < 0.7:
            person = self._people.namesake(_gender(stranger.name))
            text = _renamed(stranger.sentence, stranger.name, person.name)
        role = self._people.everyday_occupation(self._words)
        yield Passage("everyday role", self._beside(text, person.name, role), {person.name: NIL})

    def _beside(self, text: str, name: str, role: str) -> str:
        before, _, after = text.partition(name)
        # Any title that the text gave would contradict the new role.
        before = re.sub(r"(?:\b[A-Z][\w.]* )+$", "", before)
        article, age = "an" if role[0] in "aeiou" else "a", self._chance.randrange(19, 80)
        phrase = self._chance.choice(_ROLE_PATTERNS).format(name=name, role=role, a=article, age=age)
        joined = before + (phrase if after.startswith(" ") else phrase.rstrip(",")) + after
        return joined[0].upper() + joined[1:]

    def _surnames(self, strangers: list[Use]) -> Iterator[Passage]:
        """Yield texts that call a stranger by a famous surname alone, most of them with a title."""
        for use in self._chance.sample(strangers, _SURNAMES):
            person = self._people.known_by_surname(_gender(use.name))
            own_title = "Mr " if person.gender is Gender.MALE else self._chance.choice(("Mrs ", "Ms "))
            title = self._chance.choice(("", "", own_title, own_title, "Dr "))
            text = self._chance.choice((use.sentence, use.sentence, use.passage))
            text = _renamed(_OPENING_TITLE.sub("", text), use.name, person.name)
            first_name, surname = person.name.split()
            text = re.sub(rf"\b(?:{first_name} )?{surname}\b", title + surname, text)
            yield Passage("surnames of strangers", text, {person.name: NIL})

    def _first_names(self) -> Iterator[Passage]:
        """Yield sentences of mail with a bare first name, which is never that of a famous person."""
        for text in (text for genre, text in self._texts if genre == "mail"):
            for found in islice(_GREETED.finditer(text), 1):
                if self._is_first_name(found[1]):
                    yield Passage("first names", _around(text, found.start(1), 0), {found[1]: NIL})


def _texts() -> Iterator[tuple[str, str]]:
    report_only = ReportOnly(DATA)
    news = (("news", row["text"]) for corpus in _NEWS for row in json_lines(f"{corpus}.jsonl.gz"))
    others = (
        row for corpus in ("masc", "press-releases") for row in json_lines(f"text/{corpus}.jsonl.gz")[:900]
    )
    messages = map(
        email.message_from_string, re.split(r"(?m)^From .*\n", text_of(DATA / "text/enron.mbox.gz"))
    )
    mail = (("mail", message.get_payload()) for message in messages if not message.is_multipart())
    for genre, text in (*news, *(("other", row["text"]) for row in others), *mail):
        if not report_only.shares_sentence(text):
            yield genre, text


def _around(text: str, offset: int, more_sentences: int) -> str:
    """Return the sentence at an offset, with some that follow it."""
    window = text[(start := max(offset - 250, 0)) : offset + _LONGEST_PASSAGE]
    breaks = list(_SENTENCE_END.finditer(window))
    begin = max((found.end() for found in breaks if found.end() <= offset - start), default=0)
    ends = [found.start() for found in breaks if found.start() > offset - start][: more_sentences + 1]
    return window[begin : ends[-1] if ends else offset - start + 200].strip()


def _gender(name: str) -> Gender:
    return Gender.FEMALE if female_log_odds(name.split()[0].lower()) > 0 else Gender.MALE


def _renamed(text: str, old: str, new: str) -> str:
    words = dict(zip(old.split(), new.split(), strict=True))
    return re.sub(rf"\b(?:{'|'.join(words)})\b", lambda word: words[word[0]], text)
