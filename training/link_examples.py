"""Turn labelled texts into the linker's training examples, altering the KB to teach it the rare cases."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Store
from rdflib import URIRef

from sanaphor.document import Candidate, Entity, Facts
from sanaphor.ingest.names import spelling_key
from sanaphor.knowledge.kb.identity import canonical_in
from sanaphor.knowledge.kb.local import LocalKB
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.linkers.default import Floats
from sanaphor.knowledge.linkers.features.candidates import Name
from sanaphor.knowledge.linkers.features.definitions import COLUMN_OF
from sanaphor.knowledge.linkers.features.matrix import FeatureMatrix, candidate_features
from sanaphor.knowledge.phrases import other_name_forms
from sanaphor.knowledge.types.classes import coarse_types
from sanaphor.knowledge.types.descriptions import with_described_types
from sanaphor.wikipedia.titles import title_of
from training.link_labels import Labelled

HIDDEN_SHARE = 0.02
"""The share of right entities that are taken out of the KB, to teach that it may lack one."""
NAMESAKE_SHARE = 0.05
"""The share whose names and links go to another entity, which half the time has the same coarse type."""
OWN_SHARE = 0.03
"""The share of texts whose entities are copied into a user's file. The copies are then the right answers."""
UNCOUNTED_SHARE = 0.1
"""The share of texts that are shown with no link counts, as some KBs have none."""

_OWN = "urn:own:"


class Example(NamedTuple):
    form: str
    rows: Floats
    right: list[bool]
    """Whether each row's candidate is right. It may be that none is."""


def examples(
    texts: Iterable[Labelled], store: Store, chance: random.Random | None, model: Path | None = None
) -> Iterator[Example]:
    """Yield an example for each labelled name. With `chance`, the KB is altered at random."""
    lookup, canonical = Lookup(LocalKB(store)), canonical_in(store)
    namesakes = _Namesakes(lookup)
    for text in texts:
        answers = {span: URIRef(iri and canonical(iri)) for span, iri in text.answers.items()}
        # Without the page's own links, a known name may be unknown.
        others = (name for m in text.document.mentions for name in other_name_forms(text.document, m))
        document = lookup.with_facts(text.document, others if text.own_links else ())
        facts = _without_links(document.facts, text.own_links, canonical)
        right = sorted(facts.entities.keys() & answers.values())
        is_own = bool(chance and chance.random() < OWN_SHARE)
        if is_own:
            facts = _with_own_copies(facts, right)
            answers = {span: URIRef(_OWN + iri) for span, iri in answers.items()}
        elif chance:
            facts = namesakes.altered(facts, right, chance)
            facts = _without_counts(facts) if chance.random() < UNCOUNTED_SHARE else facts
        matrix = candidate_features(with_described_types(replace(document, facts=facts, model_folder=model)))
        for name, form, rows in _by_name(matrix) if matrix else ():
            answer = next((answers[m.span] for m in name.mentions if m.span in answers), None)
            if answer is None or (is_own and not rows[:, COLUMN_OF["users_entity"]].any()):
                continue
            is_right = _which_is_right(name, answer)
            # Editors link "Georgia" to its disambiguation page by mistake, and "the French" to France.
            if not (text.own_links and rows[is_right, COLUMN_OF["label_leads_elsewhere"]].any()):
                is_people = rows[:, COLUMN_OF["its_people"]]
                yield Example(
                    form, rows, [yes and not no for yes, no in zip(is_right, is_people, strict=True)]
                )


def _by_name(matrix: FeatureMatrix) -> Iterator[tuple[Name, str, Floats]]:
    start = 0
    for name, form, size in zip(matrix.names, matrix.forms, matrix.sizes, strict=True):
        yield name, form, matrix.rows[start : start + size]
        start += size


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
    facts: Facts, own_links: Counter[tuple[str, str]], canonical: Callable[[str], str]
) -> Facts:
    """Return the facts as if the KB had never seen the page. What only that page links to is gone."""
    links, totals = Counter[tuple[str, URIRef]](), Counter[URIRef]()
    for (name, target), count in own_links.items():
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
        return (
            [replace(candidate, count=count)] if keeps_name and entities[candidate.entity].link_count else []
        )

    return _changed(replace(facts, entities=entities), remaining)


def _without_counts(facts: Facts) -> Facts:
    entities = {iri: replace(entity, link_count=0) for iri, entity in facts.entities.items()}
    return _changed(replace(facts, entities=entities), lambda _, c: [replace(c, count=0)] * c.exact)


def _with_own_copies(facts: Facts, iris: list[URIRef]) -> Facts:
    copies = {URIRef(_OWN + iri): replace(facts.entities[iri], link_count=0) for iri in iris}
    return _changed(
        replace(facts, entities={**facts.entities, **copies}),
        lambda _, c: [c, Candidate(URIRef(_OWN + c.entity), exact=True)][
            : 1 + (c.exact and c.entity in iris)
        ],
    )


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
            own, draw = entities[iri], chance.random()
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
