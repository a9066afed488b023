"""Unlabelled passages, with the teacher's vector for each word."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import torch
from torch import Tensor

from sanaphor.analysis.builtin.segments import Segments
from sanaphor.document import Document
from sanaphor.wikipedia.article import Article
from training.model.changes import with_they
from training.model.description import TAGS
from training.model.encoders import word_vectors
from training.model.example import Example, segments_of
from training.model.network import HAS_BF16, Network, WordScores, fast_precision

_OPENINGS, _OPENING_CHARACTERS = 2200, 4500
_PARAGRAPHS_OF_EACH_GENDER = 6500
_PRONOUNS = {"he": re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b"), "she": re.compile(r"\b(?:[Ss]he|[Hh]er)\b")}
# A capitalised word that acts or owns is most often a person.
_AGENT = re.compile(r"\b([A-Z][a-z]+)(?:['’]s| [a-z]+(?:ed|s))\b")


def wikipedia_passages(articles: Iterable[Article]) -> dict[str, list[Segments]]:
    """The openings of articles, and paragraphs in which "he" or "she" has several people to choose from."""
    openings: list[str] = []
    paragraphs: dict[str, list[str]] = {subject: [] for subject in _PRONOUNS}
    for article in articles:
        opening = article.text[:_OPENING_CHARACTERS].rpartition(".\n")[0]
        if len(opening) > _OPENING_CHARACTERS / 3 and opening.count("\n") < len(opening) / 150:
            openings.append(f"{opening}.")
        for subject, pronoun in _PRONOUNS.items():
            paragraphs[subject] += _contested(article.text, pronoun)[:6]
    chance = random.Random(0)

    def some(texts: list[str], count: int) -> list[Segments]:
        return [segments_of(Document(text)) for text in chance.sample(texts, min(count, len(texts)))]

    return {
        "openings": some(openings, _OPENINGS),
        "pronouns": [
            text for texts in paragraphs.values() for text in some(texts, _PARAGRAPHS_OF_EACH_GENDER)
        ],
    }


def _contested(text: str, pronoun: re.Pattern[str]) -> list[str]:
    return [
        paragraph
        for paragraph in text.split("\n")
        if 250 < len(paragraph) < 1000
        and len(pronoun.findall(paragraph)) >= max(2, len(paragraph) / 250)
        and len(set(_AGENT.findall(paragraph)) - {"He", "She", "The", "Her", "His", "This", "It"}) >= 3
    ]


def taught(teacher: Network, texts: Iterable[Segments]) -> Iterator[Example]:
    # Otherwise autocast converts these weights anew for each text, which takes as long as a paragraph.
    for module in teacher.encoder.layers.modules():
        if HAS_BF16 and isinstance(module, torch.nn.Linear):
            module.bfloat16()
    for text in texts:
        vectors = word_vectors(teacher, text)
        if not text.given_starts[1:].any():
            starts = _word_scores(teacher, vectors)["sentence_starts"][:, 0] > 0
            text = replace(text, sentence_starts=text.paragraph_starts | starts.numpy())
        yield Example(text, teacher_vectors=vectors.half())


def with_singular_they(teacher: Network, examples: Iterable[Example]) -> Iterator[Example]:
    """The student reads "they" where the teacher read "he" or "she"."""
    for example in examples:
        tags = [TAGS[tag] for tag in _word_scores(teacher, example.teacher_vectors)["tags"].argmax(dim=1)]
        if (words := with_they(example.segments.words, tags)) != example.segments.words:
            yield replace(example, segments=replace(example.segments, words=words))


@torch.no_grad()
def _word_scores(teacher: Network, vectors: Tensor) -> dict[str, Tensor]:
    with fast_precision():
        parts = teacher.words.project(vectors.float()).split(teacher.words.sizes, dim=1)
    return dict(zip(WordScores._fields, parts, strict=True))
