"""Turn labelled texts into the linker's training examples, altering the KB to teach it the rare cases."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Store
from rdflib import URIRef

from sanaphor.document import Candidate, Document, Entity, Facts, Span
from sanaphor.ingest.names import spelling_key
from sanaphor.knowledge.kb.identity import canonical_in
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.linkers.default import Floats
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.context import NameContext
from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF
from sanaphor.knowledge.linkers.features.matrix import candidate_features, document_names
from sanaphor.knowledge.linkers.features.topics import Vectors
from sanaphor.knowledge.phrases import other_name_forms
from sanaphor.knowledge.types.classes import coarse_types
from sanaphor.knowledge.types.descriptions import with_described_types
from sanaphor.wikipedia.titles import title_of
from training.linking.passages import Passage

HIDDEN_SHARE = 0.02
"""The share of right entities that are taken out of the KB, to teach that it may lack one."""
NAMESAKE_SHARE = 0.07
"""The share whose names and links go to another entity, which half the time has the same coarse type."""
UNCOUNTED_SHARE = 0.06
"""The share of texts that are shown with no link counts, as some KBs have none."""
_LINKS_OF_FAME = 25
_NEWS = ("famous", "strangers in news")
_SURE_SHARE, _SURE_SHARE_OF_COMPANY = 0.85, 0.6


class Example(NamedTuple):
    """One name of one text."""

    text: int
    begin: int
    source: str
    form: str
    rows: Floats
    right: NDArray[np.bool_]
    """Whether each row's candidate is right. It may be that none is."""
    topics: Vectors
    """The topic of each row's candidate."""
    clues: Vectors
    role_terms: set[str]
    is_person: bool
    is_known: bool
    """Whether Wikipedia has the one who is meant, even if this KB does not."""


def examples(
    texts: Sequence[tuple[Passage, Document]], store: Store, chance_for: Callable[[int], random.Random | None]
) -> Iterator[Example]:
    """Yield an example for each labelled name. Where a text gets a chance, the KB is altered at random."""
    lookup, canonical = Lookup(LocalKB(store)), cache(canonical_in(store))
    namesakes = _Namesakes(lookup)
    for number, (passage, document) in enumerate(texts):
        answers = {span: URIRef(iri and canonical(iri)) for span, iri in passage.answers(document).items()}
        # Without the page's own links, a known name may be unknown.
        others = (name for mention in document.mentions for name in other_name_forms(document, mention))
        facts = lookup.with_facts(document, others if passage.own_links else ()).facts
        facts = _without_links(facts, passage.own_links, canonical)
        if chance := chance_for(number):
            if passage.source in ("Wikipedia", "GUM"):
                facts = namesakes.altered(facts, sorted(facts.entities.keys() & answers.values()), chance)
            facts = _without_counts(facts) if chance.random() < UNCOUNTED_SHARE else facts
        yield from _of_text(number, with_described_types(replace(document, facts=facts)), answers, passage)


def _of_text(
    number: int, document: Document, answers: dict[Span, URIRef], passage: Passage
) -> Iterator[Example]:
    if not answers or not (matrix := candidate_features(document, document_names(document), None)):
        return
    each = zip(
        matrix.uses, matrix.forms, matrix.clues, np.split(matrix.rows, np.cumsum(matrix.sizes)), strict=False
    )
    for use, form, clues, rows in each:
        name = use.name
        answer = next((answers[m.span] for m in name.mentions if m.span in answers), None)
        source = passage.source if answer is not None else "only meaning"
        if answer is None and not (passage.source in _NEWS and (answer := _only_meaning(use, rows))):
            continue
        right = np.array(_which_is_right(name, answer))
        # Editors link "Georgia" to its disambiguation page by mistake, and "the French" to France.
        if not (passage.own_links and rows[right, COLUMN_OF["label_leads_elsewhere"]].any()):
            right &= rows[:, COLUMN_OF["its_people"]] == 0
            topics, begin = use.text.topics.of_entities(list(name.counts)), name.mentions[0].begin
            yield Example(
                number,
                begin,
                source,
                form,
                rows,
                right,
                topics,
                clues,
                use.said.terms,
                bool(name.person),
                bool(answer),
            )


def _only_meaning(use: NameContext, rows: Floats) -> URIRef | None:
    """Return the vital article that is a name's title and nearly its only meaning. In news, that is right."""
    name, entities = use.name, use.text.document.facts.entities
    # "Amazon" is a river too, but only one organisation.
    for entity, row in zip(name.counts, rows, strict=True):
        if row[COLUMN_OF["company_title"]] and row[COLUMN_OF["share_of_fitting"]] > _SURE_SHARE_OF_COMPANY:
            return None if use.is_definite_noun else entity
    best = max(name.shares, key=name.shares.get)
    is_title = entities[best].is_prominent and entities[best].label == name.text
    is_doubtful = use.is_definite_noun or use.first_name_bearers or entities[best].is_common_noun
    return best if is_title and name.shares[best] > _SURE_SHARE and not is_doubtful else None


def _which_is_right(name: Name, answer: URIRef) -> list[bool]:
    """Mark the right candidate. Its title may have changed in case or accents since the KB was made."""
    if answer in name.counts or not (title := title_of(answer)):
        return [entity == answer for entity in name.counts]
    return [spelling_key(title_of(entity) or "") == spelling_key(title) for entity in name.counts]


def _changed(facts: Facts, change: Callable[[str, Candidate], Iterable[Candidate]]) -> Facts:
    """Replace each candidate with those that `change` gives for it."""
    found = facts.candidates.items()
    return replace(facts, candidates={n: tuple(new for c in old for new in change(n, c)) for n, old in found})


def _without_links(
    facts: Facts, own_links: list[tuple[str, str, int]], canonical: Callable[[str], str]
) -> Facts:
    """Return the facts as if the KB had never seen the page. What only that page links to is gone."""
    links, totals = Counter[tuple[str, URIRef]](), Counter[URIRef]()
    for name, target, count in own_links:
        links[name, entity := URIRef(canonical(target))] += count
        totals[entity] += count
    entities = dict(facts.entities)
    for iri in entities.keys() & totals.keys():
        entities[iri] = replace(entities[iri], link_count=max(entities[iri].link_count - totals[iri], 0))

    def remaining(name: str, candidate: Candidate) -> list[Candidate]:
        if candidate.entity not in totals:
            return [candidate]
        count = max(candidate.count - links[name, candidate.entity], 0)
        keeps_name = count or candidate.exact or not candidate.count
        entity = entities[candidate.entity]
        return [replace(candidate, count=count)] * bool(
            keeps_name and (entity.link_count or entity.is_prominent)
        )

    return _changed(replace(facts, entities=entities), remaining)


def _without_counts(facts: Facts) -> Facts:
    entities = {
        iri: replace(entity, link_count=0, is_prominent=False) for iri, entity in facts.entities.items()
    }
    return _changed(replace(facts, entities=entities), lambda _, c: [replace(c, count=0)] * c.exact)


class _Namesakes:
    """The right entities of earlier texts, which stand in as namesakes with their own types and topics."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._of_type: dict[tuple[URIRef, ...] | None, list[URIRef]] = defaultdict(list)
        self._ancestors: dict[URIRef, frozenset[URIRef]] = {}

    def altered(self, facts: Facts, right: list[URIRef], chance: random.Random) -> Facts:
        self._ancestors.update(facts.ancestors)
        entities: dict[URIRef, Entity] = dict(facts.entities)
        instead: dict[URIRef, list[URIRef]] = {}
        for iri in right:
            # Few things share the name of something famous.
            own = entities[iri]
            draw = chance.random() * (
                1 + (own.link_count + _LINKS_OF_FAME * own.is_prominent) / _LINKS_OF_FAME
            )
            coarse = tuple(coarse_types(facts, own.types))
            namesake = chance.choice(self._of_type[chance.choice((coarse, None))] or [iri])
            if draw < HIDDEN_SHARE:
                instead[iri] = []
            elif draw < HIDDEN_SHARE + NAMESAKE_SHARE and namesake not in entities:
                other = self._lookup.entities([namesake])[namesake]
                entities[namesake] = replace(own, types=other.types, gender=other.gender)
                instead[iri] = [namesake]
            self._of_type[coarse].append(iri)
            self._of_type[None].append(iri)
        return _changed(
            replace(facts, entities=entities, ancestors=self._ancestors),
            lambda _, c: [replace(c, entity=e) for e in instead[c.entity]] if c.entity in instead else [c],
        )
