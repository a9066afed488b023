"""A cluster's names, each with the entities that it may refer to under any of its spellings."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, islice

from rdflib import URIRef

from sanaphor.document import Candidate, Cluster, Document, Facts, Gender, Mention
from sanaphor.english import titled_gender, untitled
from sanaphor.knowledge.kb.manifests import is_entity
from sanaphor.knowledge.own.matching import Match, match_of
from sanaphor.knowledge.phrases import name_forms, name_of, other_name_forms
from sanaphor.knowledge.spellings import respellings, unqualified, without_legal_form
from sanaphor.names.person import PersonName, may_be_same_person, parse_name
from sanaphor.vocabulary import DBR

_SHORT_USES = 0.02
"""How often, for each link to an entity, text uses its surname or bare title without linking it."""
_LINKS_FOR_PROMINENCE = 20
_ARTICLES = str(DBR)
_WITHOUT_ARTICLE = 0.02
"""How often an entity with no Wikipedia article is meant, beside a namesake that has one."""
_MOST_NAMESAKES = 20
_MENTIONS_READ = 5

_is_public = lru_cache(maxsize=4096)(is_entity)


@dataclass(slots=True, eq=False)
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
    own: dict[URIRef, Match] = field(default_factory=dict)
    """The user's entities that it matches. They are not among the other candidates."""
    person: PersonName | None = None
    fuller: list["Name"] = field(default_factory=list)
    """For a first name or a surname alone, the full names in the text that it may stand for."""


def names_in(document: Document, cluster: Cluster) -> list[Name]:
    groups: dict[tuple[str, Gender | None], list[Mention]] = {}
    for mention in cluster.mentions:
        if mention.name and not (mention.inside_name or mention.is_defined):
            groups.setdefault((name_of(document, mention), titled_gender(mention.text)), []).append(mention)
    is_person = bool(groups) and cluster.category == "person"
    return [
        _with_candidates(document, Name(text, group, person=parse_name(text) if is_person else None), gender)
        for (text, gender), group in groups.items()
    ]


def note_fuller_names(clusters: list[list[Name]]) -> None:
    """Set `Name.fuller`. A full name in the same cluster comes before those elsewhere in the text."""
    with_word: dict[str, dict[PersonName, Name]] = defaultdict(dict)
    for name in chain(*clusters):
        for word in name.person.words if name.person and name.person.is_full else ():
            with_word[word].setdefault(name.person or PersonName(()), name)
    for names in clusters:
        inside = {other.person: other for other in names if other.person and other.person.is_full}
        for name in names:
            if (short := name.person) and len(short.words) == 1:
                for others in (inside, with_word[short.words[0]]):
                    some = islice(others.items(), _MOST_NAMESAKES)
                    name.fuller = name.fuller or [
                        other for full, other in some if may_be_same_person(short, full)
                    ]


def _with_candidates(document: Document, name: Name, titled: Gender | None) -> Name:
    facts = document.facts
    # "Mrs. Obama" is not Barack. With a full name, it is likelier the KB's gender that is wrong.
    genders = (None, titled) if titled and name.mentions[0].text.count(" ") < 2 else (None, *Gender)
    forms = [name_forms(document, mention) for mention in name.mentions]
    own = _own_matches(document, name, forms[0])
    name.own = {iri: match for iri, match in own.items() if match and facts.entities[iri].gender in genders}

    def public(form: str) -> list[Candidate]:
        return [candidate for candidate in facts.candidates.get(form, ()) if candidate.entity not in own]

    for form in _known_forms(document, name, dict.fromkeys(chain(*forms)), public):
        is_whole_phrase = len(form.removeprefix("The ")) > len(name.text)
        for candidate in public(form):
            if facts.entities[entity := candidate.entity].gender in genders:
                name.counts[entity] = name.counts.get(entity, 0) + candidate.count
                if candidate.exact:
                    name.exact.add(entity)
                if is_whole_phrase:
                    name.of_whole_phrase.add(entity)
    uses = {entity: _estimated_uses(name, entity, facts) for entity in name.counts}
    if len(others := [iri for iri in uses if not str.startswith(iri, _ARTICLES)]) < len(uses):
        uses.update((iri, uses[iri] * _WITHOUT_ARTICLE) for iri in others)
    total = sum(uses.values())
    name.shares = {entity: use / total for entity, use in uses.items()}
    return name


def _own_matches(document: Document, name: Name, forms: Iterable[str]) -> dict[URIRef, Match | None]:
    """Return the candidates that are the user's, with None for those that the name does not match here."""
    facts, matches = document.facts, dict[URIRef, Match | None]()
    for form in forms:
        for candidate in facts.candidates.get(form, ()):
            iri, entity = candidate.entity, facts.entities[candidate.entity]
            is_public = _is_public(iri)
            if (is_public and not entity.own_names) or matches.get(iri):
                continue
            # An endpoint's entity has no names of its own, but the endpoint knows it by this one.
            named = entity if entity.own_names else replace(entity, own_names=(form,))
            each = (match_of(document, m.name or m.span, form, named) for m in name.mentions[:_MENTIONS_READ])
            if (match := next(filter(None, each), None)) or not is_public:
                matches[iri] = match
    return matches


def _known_forms(
    document: Document, name: Name, spellings: Iterable[str], is_known: Callable[[str], object]
) -> list[str]:
    """Return the closest spellings that the KB knows, and change `name.text` if they differ from it."""
    forms = list(filter(is_known, spellings))
    # "President Mubarak" is looked up without its title only if it is unknown with it.
    if fuller := [form for form in forms if len(form) >= len(name.text)]:
        return fuller
    if forms:
        name.text = untitled(name.text)
        return forms
    if not (other := next(filter(is_known, other_name_forms(document, name.mentions[0])), None)):
        return []
    name.is_respelled = other in respellings(name.text)
    name.is_shortened = not name.is_respelled
    name.text = other
    return [other]


def _estimated_uses(name: Name, iri: URIRef, facts: Facts) -> float:
    entity = facts.entities[iri]
    is_short = entity.label != name.text and f" {unqualified(entity.label)}".endswith(f" {name.text}")
    links = entity.link_count + _LINKS_FOR_PROMINENCE * entity.is_prominent
    # The link counts are old, and say little of what has become prominent since.
    is_title = entity.is_prominent and name.text in (entity.label, without_legal_form(entity.label))
    return name.counts[iri] + 0.1 + (iri in name.exact) + 3 * is_title + is_short * _SHORT_USES * links
