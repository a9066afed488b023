"""Collections of documents in which it is known who is who: ECB+'s topics, and namesakes from Wikipedia."""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sanaphor.document import Document, Span
from sanaphor.rdf.iris import named_iri
from sanaphor.wikipedia.dump import read_dump
from sanaphor.wikipedia.wikitext import parse_article
from training.data import DATA, text_of
from training.overlap import ReportOnly

_DUMPS = {"train": ("01", "02"), "report": ("07",)}
_DOCUMENTS_OF_EACH = (8, 6, 5, 4, 3, 3, 2, 2, 1, 1, 1, 1)
"""How many documents each of a collection's namesakes has."""
_WORDS_IN_PASSAGE = 200
_COMMON_NAMES = ("John Smith", "David Brown", "Michael Johnson", "James Wilson", "Paul Taylor", "Mark Davis")
_FIRST_NAMES = "Aled Bruno Colin Denzil Ewan Felix Gareth Hugo Ivor Jasper Keith Lionel".split()
_SURNAMES = ("Trevanion", "Miller", "Oakeshott", "Fletcher")
_TWO_WORDS = re.compile(r"([A-Z][a-z]{2,}) ([A-Z][a-z]{2,})")
_CLINGS = re.compile(r"[.,;:!?)]|['’]s|n't")
_OPENERS = frozenset("the in at on of to from into near off for by with".split())
_BIOGRAPHY = re.compile(r"birth_date|Category:\d+ births")


class Collection(NamedTuple):
    """Documents that share a store."""

    documents: list[Document]
    gold: dict[tuple[str, Span], str]
    """Who each name is, by its document's IRI and its span."""


def ecb_topics(part: str) -> Iterator[Collection]:
    """Yield each topic of "Train" or "Dev", as raw text, with its names of people, groups and places."""
    rows = [
        line.split("\t") for line in text_of(DATA / f"ecb-plus/ECB_{part}_corpus.txt.gz").split("\n") if line
    ]
    uses = Counter(row[3] for row in rows if row[2] != "0")
    mentions = defaultdict(list)
    for mention in json.loads(text_of(DATA / f"ecb-plus/ECB_{part}_Entity_gold_mentions.json.gz")):
        name = _name_in(mention["tokens_str"].split(), uses)
        if name and mention["mention_type"] in ("HUM", "LOC", "NON"):
            mentions[mention["doc_id"]].append(
                mention | {"tokens_number": mention["tokens_number"][name.start : name.stop]}
            )
    topics: dict[str, Collection] = defaultdict(lambda: Collection([], {}))
    for name, tokens in groupby(rows, lambda row: row[0]):
        text, span_of = "", {}
        for _, sentence, position, word, *_ in tokens:
            gap = "" if not text or _CLINGS.fullmatch(word) or text.endswith(("(", "$")) else " "
            text += ("\n\n" if position == "0" and text else gap) + word
            span_of[int(sentence), int(position)] = len(text) - len(word), len(text)
        topic, iri = topics[name.partition("_")[0]], named_iri(name)
        topic.documents.append(Document(text, iri))
        for mention in mentions[name]:
            first, last = (span_of[mention["sent_id"], mention["tokens_number"][end]] for end in (0, -1))
            topic.gold[str(iri), (first[0], last[1])] = mention["coref_chain"]
    yield from topics.values()


def _name_in(words: list[str], uses: Counter[str]) -> range:
    """Return the positions of the name that opens a mention, or none. ECB+ does not mark names.

    A name is a run of capital words after any preposition or "the", and one of them
    is usually written so. "A bank in Athens" is no name, and neither is a headline's "Teen".
    """
    start = next((n for n, word in enumerate(words) if word.lower() not in _OPENERS), len(words))
    stop = next((n for n in range(start, len(words)) if not words[n][0].isupper()), len(words))
    is_name = any(uses[word] >= uses[word.lower()] and word != "I" for word in words[start:stop])
    is_whole = stop == len(words) or not (words[stop].isalpha() and words[stop] not in _OPENERS)
    return range(start, stop) if is_name and is_whole else range(0)


class Biography(NamedTuple):
    first_name: str
    surname: str
    passages: list[str]


def biographies(part: str) -> list[Biography]:
    """Return the articles on men whose title is two plain words, cut into passages that mention them."""
    report_only, found = ReportOnly(DATA) if part == "train" else None, []
    for number in _DUMPS[part]:
        for page in read_dump(DATA / f"wikipedia/sample/enwiki-sample-{number}.xml.bz2"):
            name = _TWO_WORDS.fullmatch(page.title)
            if name and not page.redirect and _BIOGRAPHY.search(page.wikitext):
                text = parse_article(page.title, page.wikitext).text
                is_man = text.count(" he ") > 2 * text.count(" she ")
                if is_man and not (report_only and report_only.shares_sentence(text)):
                    found.append(Biography(*name.groups(), list(_passages(text, name[2]))))
    return found


def _passages(text: str, surname: str) -> Iterator[str]:
    passage: list[str] = []
    for paragraph in (line for line in text.split("\n") if len(line.split()) > 20):
        passage.append(paragraph)
        if len((joined := "\n\n".join(passage)).split()) >= _WORDS_IN_PASSAGE:
            if re.search(rf"(?<![\w-]){surname}\b", joined):
                yield joined
            passage = []


def namesakes(people: list[Biography], seed: int = 0) -> Iterator[Collection]:
    """Yield collections in which twelve men have one common name. Each passage gives it in full once."""
    chance = random.Random(seed)
    for name, chosen in zip(_COMMON_NAMES, _dozens(people, chance), strict=False):
        yield _collection([(person, passage, name, name) for person, passage in chosen], chance)


def families(people: list[Biography], seed: int = 0) -> Iterator[Collection]:
    """Yield collections in which twelve men share a surname. Half the passages give only that."""
    chance = random.Random(seed)
    for surname, chosen in zip(_SURNAMES, _dozens(people, chance), strict=False):
        first_names = dict(zip(dict.fromkeys(person[:2] for person, _ in chosen), _FIRST_NAMES, strict=True))
        uses = []
        for person, passage in chosen:
            full = f"{first_names[person[:2]]} {surname}"
            form = chance.choice((full, surname))
            uses.append((person, passage, full, form))
        yield _collection(uses, chance)


def _dozens(people: list[Biography], chance: random.Random) -> Iterator[list[tuple[Biography, str]]]:
    left = chance.sample(people, len(people))
    while True:
        chosen = []
        for count in _DOCUMENTS_OF_EACH:
            if not (person := next((person for person in left if len(person.passages) >= count), None)):
                return
            left.remove(person)
            chosen += [(person, passage) for passage in chance.sample(person.passages, count)]
        yield chosen


def _collection(uses: list[tuple[Biography, str, str, str]], chance: random.Random) -> Collection:
    """Each use is a person, a passage, his new name, and the form of it that the passage first gives."""
    collection = Collection([], {})
    for number, (person, passage, name, form) in enumerate(chance.sample(uses, len(uses))):
        old = re.compile(rf"(?<![\w-])(?:{person.first_name} (?:[A-Z][\w.]* ){{0,2}})?{person.surname}\b")
        # "Mary Jones" is a relative, so the man himself is first named where no capital word comes before.
        own = (use for use in old.finditer(passage) if not re.search(r"[A-Z]\w+ $", passage[: use.start()]))
        if first := next(own, None):
            before, after = (
                re.sub(rf"\b{person.first_name}\b", form.split()[0], old.sub(name.split()[-1], text))
                for text in (passage[: first.start()], passage[first.end() :])
            )
            iri = named_iri(f"{name.split()[-1]}/{number}")
            collection.documents.append(Document(before + form + after, iri))
            collection.gold[str(iri), (len(before), len(before) + len(form))] = " ".join(person[:2])
    return collection
