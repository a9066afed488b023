"""A cluster's names, each with the entities that it may refer to under any of its spellings."""

from dataclasses import dataclass, field

from rdflib import URIRef

from sanaphor.document import Cluster, Document, Facts, Gender, Mention
from sanaphor.english import titled_gender, untitled
from sanaphor.knowledge.phrases import name_forms, name_of, other_name_forms
from sanaphor.knowledge.spellings import respellings, unqualified

_SHORT_USES = 0.02
"""How often, for each link to an entity, text uses its surname or bare title without linking it."""


@dataclass(slots=True)
class Name:
    """The mentions of one cluster that have the same name. They get the same link."""

    text: str
    mentions: list[Mention]
    counts: dict[URIRef, int] = field(default_factory=dict)
    """The candidates, each with the number of links that lead to it under this name."""
    exact: set[URIRef] = field(default_factory=set)
    of_whole_phrase: set[URIRef] = field(default_factory=set)
    shares: dict[URIRef, float] = field(default_factory=dict)
    """Each candidate's estimated share of the uses of this name."""
    is_respelled: bool = False
    is_shortened: bool = False


def names_in(document: Document, cluster: Cluster) -> list[Name]:
    groups: dict[tuple[str, Gender | None], list[Mention]] = {}
    for mention in cluster.mentions:
        if mention.name and not mention.inside_name:
            groups.setdefault((name_of(document, mention), titled_gender(mention.text)), []).append(mention)
    return [_with_candidates(document, Name(text, group), gender) for (text, gender), group in groups.items()]


def _with_candidates(document: Document, name: Name, titled: Gender | None) -> Name:
    facts = document.facts
    # "Mrs. Obama" is not Barack. With a full name, it is likelier the KB's gender that is wrong.
    genders = (None, titled) if titled and name.mentions[0].text.count(" ") < 2 else (None, *Gender)
    for form in _known_forms(document, name):
        is_whole_phrase = len(form.removeprefix("The ")) > len(name.text)
        for candidate in facts.candidates[form]:
            if facts.entities[entity := candidate.entity].gender in genders:
                name.counts[entity] = name.counts.get(entity, 0) + candidate.count
                if candidate.exact:
                    name.exact.add(entity)
                if is_whole_phrase:
                    name.of_whole_phrase.add(entity)
    uses = {entity: _estimated_uses(name, entity, facts) for entity in name.counts}
    total = sum(uses.values())
    name.shares = {entity: use / total for entity, use in uses.items()}
    return name


def _known_forms(document: Document, name: Name) -> list[str]:
    """Return the closest spellings that the KB knows, and change `name.text` if they differ from it."""
    is_known = document.facts.candidates.get
    forms = {form: None for m in name.mentions for form in name_forms(document, m) if is_known(form)}
    # "President Mubarak" is looked up without its title only if it is unknown with it.
    if fuller := [form for form in forms if len(form) >= len(name.text)]:
        return fuller
    if forms:
        name.text = untitled(name.text)
        return list(forms)
    if not (other := next(filter(is_known, other_name_forms(document, name.mentions[0])), None)):
        return []
    name.is_respelled = other in respellings(name.text)
    name.is_shortened = not name.is_respelled
    name.text = other
    return [other]


def _estimated_uses(name: Name, iri: URIRef, facts: Facts) -> float:
    entity = facts.entities[iri]
    is_short = entity.label != name.text and f" {unqualified(entity.label)}".endswith(f" {name.text}")
    return name.counts[iri] + 0.1 + (iri in name.exact) + is_short * _SHORT_USES * entity.link_count
