"""What the surroundings of a link say of its target. A clue is a word-like string for a classifier."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sanaphor.ingest.learn.page_evidence import EntityType
from sanaphor.ingest.names import normalise_name
from sanaphor.ingest.taxonomy import Taxonomy
from sanaphor.wikipedia.article import Article, Link

_WORD = re.compile(r"'s\b|\w+(?:-\w+)*|\S")
_NUMBER = re.compile(r"\d+")
_PRONOUNS_OF = {"male": "he his him", "female": "she her", "thing": "it its", "many": "they their"}
_PRONOUNS = {word: kind for kind, words in _PRONOUNS_OF.items() for word in words.split()}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_PRONOUNS)})\b", re.IGNORECASE | re.ASCII)
_APPOSITION = re.compile(
    r"(?:,| \(| is| was) ?(?:an?|the) ((?:[\w-]+ ){0,4}?[a-z]+)(?= (?:in|of|by|from|who|that)\b|[,.)])"
)
_JOINER = re.compile(r",? (?:and|or) |, |\n\n|\"?,?(?: and)? \"")
_WINDOW = 60  # characters


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One link in an article, with the clues around it."""

    title: str
    name: str
    mid_sentence: bool
    """Whether it stands inside a sentence, where a capital letter marks a proper name."""
    clues: list[str]
    neighbours: list[tuple[str, str]]
    """The links listed beside this one: how each is joined to it, and its title."""


def occurrences(article: Article, subject: EntityType, taxonomy: Taxonomy) -> Iterator[Occurrence]:
    """Yield every link of the prose, then those of the fields."""
    topic = _short(subject.classes[0] if subject.classes else subject.coarse or "")
    starts = [section.begin for section in article.sections]
    for link, occurrence in _in_text(article.text, article.links, taxonomy):
        section = bisect_right(starts, link.begin)
        heading = _plain(article.sections[section - 1].heading) if section else "lead"
        before = occurrence.clues[0]
        occurrence.clues.append(f"topic={topic}|{before}")
        if not occurrence.mid_sentence:
            occurrence.clues.append(f"section={heading}|{before}")
        if pronoun := _PRONOUN.search(article.text, link.end, link.end + 2 * _WINDOW):
            # On a woman's page, "she" says little about anyone else.
            kind = _PRONOUNS[pronoun[0].lower()]
            occurrence.clues.append(f"own_pronoun={kind}" if kind == subject.gender else f"pronoun={kind}")
        yield occurrence

    for field in article.fields:
        name = _plain(field.name).rstrip("0_")
        for _, occurrence in _in_text(field.text, field.links, taxonomy):
            before = occurrence.clues[0]
            own = [f"field={name}", f"field={name}|{before}", f"field={_plain(field.box)}|{name}|{topic}"]
            occurrence.clues[:] = [clue for clue in occurrence.clues if "¶" not in clue] + own
            yield occurrence


def _in_text(text: str, links: Sequence[Link], taxonomy: Taxonomy) -> Iterator[tuple[Link, Occurrence]]:
    for i, link in enumerate(links):
        *_, left2, left1 = ["¶", "¶", *_words(text[max(0, link.begin - _WINDOW // 2) : link.begin])]
        right1, right2, *_ = [*_words(text[link.end : link.end + _WINDOW // 2]), "¶", "¶"]
        clues = [f"before={left1}", f"before={left2}_{left1}", f"after={right1}", f"after={right1}_{right2}"]
        clues.append(f"between={left1}_{right1}")
        if link.italic:
            clues.append("italic")
        apposition = _APPOSITION.match(text, link.end)
        for place, phrase in {
            "titled": left1,  # "singer X"
            "of": left2 if left1 in ("of", ",") else "",  # "city of X"
            "apposed": apposition[1] if apposition else "",  # "X, a river in"
        }.items():
            if class_ := taxonomy.described_by(phrase):
                clues.append(f"{place}={_short(class_)}")
            if coarse := taxonomy.coarse(class_ or taxonomy.usual_sense(phrase.rpartition(" ")[2]) or ""):
                clues.append(f"{place}_kind={_short(coarse)}")

        neighbours = []
        for side, other in (("left", links[max(i - 1, 0)]), ("right", links[min(i + 1, len(links) - 1)])):
            joiner = _JOINER.fullmatch(text, min(link.end, other.end), max(link.begin, other.begin))
            if joiner and other is not link:
                neighbours.append((f"{side}_comma" if joiner[0] == ", " else "listed", other.title))
        name = normalise_name(text[link.begin : link.end])
        yield link, Occurrence(link.title, name, left1[0].isalpha() or left1 == ",", clues, neighbours)


def _words(text: str) -> list[str]:
    return _WORD.findall(_NUMBER.sub("0", text.lower()).replace("\n\n", "¶"))


def _plain(text: str) -> str:
    return "_".join(_NUMBER.sub("0", text.lower()).split())


def _short(iri: str) -> str:
    return iri.rpartition("/")[2]
