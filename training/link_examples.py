"""Names with their right entities, from Wikipedia's hyperlinks and from GUM, as the linker meets them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pyoxigraph import Store
from rdflib import URIRef

from sanaphor.analysis.builtin import BuiltinFrontEnd
from sanaphor.document import Document, Facts, Gender, Mention
from sanaphor.english import plain
from sanaphor.knowledge.classes import coarse_types
from sanaphor.knowledge.descriptions import with_described_types
from sanaphor.knowledge.evidence import Evidence, weigh
from sanaphor.knowledge.identity import canonical_in
from sanaphor.knowledge.local import LocalKB
from sanaphor.knowledge.lookup import Lookup
from sanaphor.knowledge.phrases import name_forms
from sanaphor.knowledge.topics import Topics
from sanaphor.wikipedia.article import Article
from sanaphor.wikipedia.titles import dbpedia_iri, split_qualifier

NIL = ""
HIDDEN_SHARE = 0.03
"""Of the right entities, those taken out of the KB to teach that it may lack one."""
NAMESAKE_SHARE = 0.05
"""Those replaced by something else of the same name, with another type or gender."""
UNCOUNTED_SHARE = 0.1
"""Of the texts, those shown with no link counts, as some KBs have none."""
_PASSAGE_LENGTHS = (300, 1200, 3000, 5000)


@dataclass(frozen=True)
class Labelled:
    document: Document
    """With the model's mentions and clusters."""
    answers: dict[tuple[int, int], str]
    """The entity, or `NIL`, of the mentions that are labelled."""
    own_links: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The page's names and their targets, which the KB has counted."""


def from_wikipedia(articles: Iterable[Article], front_end: BuiltinFrontEnd) -> Iterator[Labelled]:
    """One passage of each article. A name keeps the sense in which the article links it anywhere."""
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
        document = _resolved(Document(_passage(article)), front_end)
        answers = {}
        for mention in document.mentions:
            name = _name(document, mention)
            forms = sorted(
                (form for form in name_forms(document, mention) if len(form) >= len(name)), key=len
            )
            targets = next(filter(None, map(senses.get, reversed(forms))), set()) if name else set()
            if name and not targets and mention.category == "person":
                targets = {t for full, of in senses.items() if full.endswith(f" {name}") for t in of}
                targets = targets & {subject} or targets
            if len(targets) == 1:
                answers[mention.span] = min(targets)
        yield Labelled(document, answers, own_links)


def from_gum(documents: Iterable[Document], front_end: BuiltinFrontEnd) -> Iterator[Labelled]:
    """GUM links every name that Wikipedia has a page for, so the other names are NIL."""
    for gold in documents:
        document = _resolved(Document(gold.text), front_end)
        links = {mention.span: str(mention.own_link or NIL) for mention in gold.mentions}
        answers = {m.span: links.get(m.span, links.get(m.name)) for m in document.mentions if m.name}
        yield Labelled(document, {span: link for span, link in answers.items() if link is not None})


def examples(
    texts: Iterable[Labelled], store: Store, topics: Topics, chance: random.Random | None
) -> Iterator[tuple[Evidence, str]]:
    """Yield each labelled name's evidence and answer. With `chance`, parts of the KB are hidden at random."""
    lookup = Lookup(LocalKB(store))
    canonical = canonical_in(store)
    for text in texts:
        answers = {span: iri and canonical(iri) for span, iri in text.answers.items()}
        own_links: Counter = Counter()
        for (name, iri), count in text.own_links.items():
            own_links[name, canonical(iri)] += count
        document = lookup.with_facts(text.document)
        facts = _without_links(document.facts, own_links)
        if chance:
            hidden = {iri for iri in sorted(set(answers.values())) if chance.random() < HIDDEN_SHARE}
            facts = _without_entities(facts, hidden)
            replaced = [
                iri
                for iri in facts.entities
                if str(iri) in answers.values() and chance.random() < NAMESAKE_SHARE
            ]
            facts = _with_namesakes(facts, replaced, chance)
            answers = {span: NIL if URIRef(iri) in replaced else iri for span, iri in answers.items()}
            facts = _without_counts(facts) if chance.random() < UNCOUNTED_SHARE else facts
        for evidence in weigh(with_described_types(replace(document, facts=facts)), topics):
            labels = [answers[mention.span] for mention in evidence.name.mentions if mention.span in answers]
            if labels:
                yield evidence, labels[0]


def _passage(article: Article) -> str:
    chance = random.Random(article.title)
    paragraphs = [line for line in article.text.splitlines() if line.endswith(".")] or [""]
    start = chance.choice((0, chance.randrange(len(paragraphs))))
    return "\n\n".join(paragraphs[start:])[: chance.choice(_PASSAGE_LENGTHS)].rpartition(".")[0] + "."


def _resolved(document: Document, front_end: BuiltinFrontEnd) -> Document:
    reading = front_end.read(document)
    return reading.resolve(reading.document)


def _name(document: Document, mention: Mention) -> str:
    return plain(document.text[slice(*mention.name)]) if mention.name else ""


def _without_links(facts: Facts, links: Counter) -> Facts:
    """The KB as it would be had it never seen the page. What only that page links to is gone."""
    totals: Counter = Counter()
    for (_, iri), count in links.items():
        totals[iri] += count
    entities = {
        iri: replace(e, link_count=max(e.link_count - totals[str(iri)], 0))
        for iri, e in facts.entities.items()
    }

    def remains(iri: URIRef) -> bool:
        return entities[iri].link_count > 0 or not totals[str(iri)]

    candidates = {}
    for name, found in facts.candidates.items():
        fewer = (replace(c, count=max(c.count - links[name, str(c.entity)], 0)) for c in found)
        candidates[name] = tuple(c for c in fewer if (c.count or c.exact) and remains(c.entity))
    return replace(facts, candidates=candidates, entities=entities)


def _without_entities(facts: Facts, hidden: set[str]) -> Facts:
    candidates = {
        n: tuple(c for c in found if str(c.entity) not in hidden) for n, found in facts.candidates.items()
    }
    return replace(facts, candidates=candidates)


def _with_namesakes(facts: Facts, iris: list[URIRef], chance: random.Random) -> Facts:
    entities = dict(facts.entities)
    for iri in iris:
        own, coarse = entities[iri], coarse_types(facts, entities[iri].types)
        others = [e for e in facts.entities.values() if coarse_types(facts, e.types) not in (coarse, [])]
        if own.gender and chance.random() < 0.5:
            entities[iri] = replace(own, gender=next(gender for gender in Gender if gender is not own.gender))
        elif others:
            entities[iri] = replace(own, types=chance.choice(others).types, gender=None)
    return replace(facts, entities=entities)


def _without_counts(facts: Facts) -> Facts:
    candidates = {
        n: tuple(replace(c, count=0) for c in found if c.exact) for n, found in facts.candidates.items()
    }
    entities = {iri: replace(entity, link_count=0) for iri, entity in facts.entities.items()}
    return replace(facts, candidates=candidates, entities=entities)
