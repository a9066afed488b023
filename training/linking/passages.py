"""Texts whose names are labelled with their entities, from Wikipedia's hyperlinks and from GUM."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec

from sanaphor.document import Document, Mention, Span
from sanaphor.english import plain
from sanaphor.knowledge.phrases import name_forms, name_of
from sanaphor.names.person import parse_name
from sanaphor.pipeline import Pipeline
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import dbpedia_iri, split_qualifier

NIL = ""
_PASSAGE_LENGTHS = (200, 500, 1200, 2500)
_INNER_CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
_MOST_CHARACTERS_FOR_NAME = 170
_SHORTEST_SENTENCE = 50
_SENTENCES_IN = 3
"""Every third sentence of GUM is also used alone, as a short text that cannot lean on earlier names."""


class Passage(msgspec.Struct):
    """A text with its answers, each an entity or `NIL`. Nothing in it depends on the network."""

    source: str
    text: str
    by_name: dict[str, str] = {}
    by_span: list[tuple[int, int, str]] = []
    own_links: list[tuple[str, str, int]] = []
    """The page's names, their targets and their counts, which the KB has counted too."""
    disguise: str = ""
    """The text with an unknown name for the famous one. The encoder then reads this."""

    @property
    def is_worth_reading(self) -> bool:
        """Whether it has enough names for its length. Much of GUM is talk and fiction, with hardly any."""
        return self.source != "GUM" or len(
            set(_INNER_CAPITAL.findall(self.text))
        ) * _MOST_CHARACTERS_FOR_NAME > len(self.text)

    def annotated(self, pipeline: Pipeline) -> Document:
        document = pipeline.prepare(Document(self.text))
        if self.disguise and len((other := pipeline.prepare(Document(self.disguise))).tokens) == len(
            document.tokens
        ):
            document = replace(document, word_vectors=other.word_vectors)
        return replace(document, word_vectors=document.word_vectors.astype("float16"))

    def answers(self, document: Document) -> dict[Span, str]:
        by_span = {(begin, end): answer for begin, end, answer in self.by_span}
        found = {m.span: self._answer(document, m, by_span) for m in document.mentions if m.name}
        return {span: answer for span, answer in found.items() if answer is not None}

    def _answer(self, document: Document, mention: Mention, by_span: dict[Span, str]) -> str | None:
        if by_span:
            return by_span.get(mention.span, by_span.get(mention.name))
        name = name_of(document, mention)
        forms = sorted((form for form in name_forms(document, mention) if len(form) >= len(name)), key=len)
        if known := [form for form in forms if form in self.by_name]:
            return self.by_name[known[-1]]
        if mention.category != "person" or not (words := parse_name(name).words):
            return None
        # A surname alone, or a name with a title.
        answers = {a for full, a in self.by_name.items() if parse_name(full).words[-len(words) :] == words}
        return answers.pop() if len(answers) == 1 else None


def from_wikipedia(articles: Iterable[Article]) -> Iterator[Passage]:
    """Label one passage of each article. A name has the meaning that the article links it to anywhere."""
    for article in articles:
        own_links = Counter(
            (plain(part.text[link.begin : link.end]), dbpedia_iri(link.title))
            for part in (article, *article.fields)
            for link in part.links
        )
        subject = dbpedia_iri(article.title)
        own_links.update((plain(name), subject) for name in article.bold_names)
        senses = defaultdict(set)
        for name, target in (*own_links, (split_qualifier(article.title)[0], subject)):
            senses[name].add(target)
        by_name = {name: min(targets) for name, targets in senses.items() if len(targets) == 1}
        counted = [(name, target, count) for (name, target), count in own_links.items()]
        if len(text := _passage(article)) > _SHORTEST_SENTENCE:
            yield Passage("Wikipedia", text, by_name, own_links=counted)


def from_gum(documents: Iterable[Document]) -> Iterator[Passage]:
    """Label GUM's texts. GUM links every name that Wikipedia has a page for, so the other names are NIL."""
    for gold in documents:
        links = [(m.begin, m.end, str(m.own_link or NIL)) for m in gold.mentions if not m.text.islower()]
        sentences = ((s.begin, s.end) for s in gold.sentences if s.end - s.begin > _SHORTEST_SENTENCE)
        with_names = [(begin, end) for begin, end in sentences if not gold.text[begin + 2 : end].islower()]
        for begin, end in ((0, len(gold.text)), *with_names[::_SENTENCES_IN]):
            if inside := [(b - begin, e - begin, link) for b, e, link in links if begin <= b and e <= end]:
                yield Passage("GUM", gold.text[begin:end], by_span=inside)


def _passage(article: Article) -> str:
    chance = random.Random(article.title)
    paragraphs = [line for line in article.text.splitlines() if line.endswith(".")] or [""]
    start = chance.choice((0, chance.randrange(len(paragraphs))))
    text = "\n\n".join(paragraphs[start:])
    return text[: text.find(". ", chance.choice(_PASSAGE_LENGTHS) * 3 // 4) + 1 or 2500]
