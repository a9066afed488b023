"""Texts whose names are labelled with their entities, from Wikipedia's hyperlinks and from GUM."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sanaphor.analysis.frontend import FrontEnd
from sanaphor.document import Document, Span
from sanaphor.english import plain
from sanaphor.knowledge.phrases import name_forms, name_of
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import dbpedia_iri, split_qualifier

NIL = ""
_PASSAGE_LENGTHS = (300, 1200, 3000, 5000)
_SHORTEST_SENTENCE = 50
_SENTENCES_IN = 3
"""Every third sentence of GUM is also used alone, as a short text that cannot lean on earlier names."""


@dataclass(frozen=True)
class Labelled:
    document: Document
    """The text, with the model's mentions and clusters."""
    answers: dict[Span, str]
    """The entity, or `NIL`, of the mentions that are labelled."""
    own_links: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The page's names and their targets, which the KB has counted."""


def from_wikipedia(articles: Iterable[Article], front_end: FrontEnd) -> Iterator[Labelled]:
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
        document = _resolved(_passage(article), front_end)
        answers = {}
        for mention in document.mentions:
            if not (name := name_of(document, mention)):
                continue
            forms = sorted(
                (form for form in name_forms(document, mention) if len(form) >= len(name)), key=len
            )
            targets = next(filter(None, map(senses.get, reversed(forms))), set())
            if not targets and mention.category == "person":
                targets = {t for full, of in senses.items() if full.endswith(f" {name}") for t in of}
                targets = targets & {subject} or targets
            if len(targets) == 1:
                answers[mention.span] = min(targets)
        yield Labelled(document, answers, own_links)


def from_gum(documents: Iterable[Document], front_end: FrontEnd) -> Iterator[Labelled]:
    """Label GUM's texts. GUM links every name that Wikipedia has a page for, so the other names are NIL."""
    for gold in documents:
        links = {mention.span: str(mention.own_link or NIL) for mention in gold.mentions}
        sentences = ((s.begin, s.end) for s in gold.sentences if s.end - s.begin > _SHORTEST_SENTENCE)
        with_names = [(begin, end) for begin, end in sentences if not gold.text[begin + 1 : end].islower()]
        for begin, end in ((0, len(gold.text)), *with_names[::_SENTENCES_IN]):
            document = _resolved(gold.text[begin:end], front_end)
            answers = {
                mention.span: links[span]
                for mention in document.mentions
                if mention.name
                for first, last in (mention.name, mention.span)
                if (span := (begin + first, begin + last)) in links
            }
            yield Labelled(document, answers)


def _passage(article: Article) -> str:
    chance = random.Random(article.title)
    paragraphs = [line for line in article.text.splitlines() if line.endswith(".")] or [""]
    start = chance.choice((0, chance.randrange(len(paragraphs))))
    return "\n\n".join(paragraphs[start:])[: chance.choice(_PASSAGE_LENGTHS)].rpartition(".")[0] + "."


def _resolved(text: str, front_end: FrontEnd) -> Document:
    reading = front_end.read(Document(text))
    return reading.resolve(reading.document)
