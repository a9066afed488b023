"""The profile of an article's main concept, from its page and the KB (Ghaddar 2016, section 4.3.1)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rdflib import URIRef

from sanaphor.document import Document, Entity, Facts, Gender, Kind, LinkSource, MainConcept, Mention
from sanaphor.english import PLURAL_TAGS, bare, personal_pronoun, plain, singulars, untitled
from sanaphor.knowledge.kb.lookup import Lookup
from sanaphor.knowledge.spellings import is_demonym
from sanaphor.knowledge.types.classes import UPPER_CLASS_OF, ancestors
from sanaphor.main_concept.definition import Definition, read_definition
from sanaphor.rdf.class_names import class_noun, is_wordnet
from sanaphor.wikipedia.titles import capitalised, dbpedia_iri, split_qualifier

_PRONOUNS_READ = 20
_MOST_NAMES = 50


def with_profile(document: Document, lookup: Lookup) -> Document:
    """Give a linked document that has a title its `main_concept`, and the KB's facts about that.

    Until the sieve has run, the concept's `first_mention` is the subject of the sentence that defines it.
    """
    title = " ".join(document.title.replace("_", " ").split())
    name, qualifier = split_qualifier(title)
    mentions = document.found_mentions
    definition = read_definition(document, mentions, name)
    iri = _given_link(name, definition, mentions) or _entity(title, mentions, lookup)
    entity = lookup.entities([iri])[iri]
    nouns = [_singular(document, index, lookup) for index in definition.nouns]
    nouns = nouns or qualifier.lower().split()[-1:]
    # "The Battle of Hastings took place..." has no defining noun, but its title has.
    nouns = nouns or [head.rpartition(" ")[2].lower() for head, of, _ in [name.partition(" of ")] if of]
    wanted = {*nouns, name.lower(), *filter(None, map(class_noun, entity.types))}
    facts = _with_nouns(document.facts, wanted, iri, entity, lookup)
    coarse_type = _coarse_type(facts, entity, definition, mentions)
    is_person = coarse_type == "person"
    names = {name, name.partition(", ")[0], *_names_on_page(document, name, definition, is_person)}
    if is_person and definition.subject and definition.subject.name:
        names.add(name.partition(", ")[0].partition(" of ")[0].rpartition(" ")[2])
    if _is_common_noun(definition, name):
        names.add(_plural(name))
    professions = {*nouns, *(class_noun(class_) for class_ in entity.types if is_wordnet(class_))}
    concept = MainConcept(
        iri,
        inferred_type=nouns[0] if nouns else "",
        names=tuple(sorted({*names, *_names_in_kb(facts, iri)} - {""})),
        types=tuple(sorted(entity.types)),
        professions=tuple(sorted(professions - {"", "person"})) if is_person else (),
        coarse_type=coarse_type,
        gender=_gender(mentions, entity) if is_person else None,
        plural=definition.is_plural,
        first_mention=definition.subject.span if definition.subject else None,
    )
    return replace(document, facts=facts, main_concept=concept)


def _given_link(name: str, definition: Definition, mentions: list[Mention]) -> URIRef | None:
    linked = (mention for mention in mentions if mention.link_source is LinkSource.INPUT)
    return next((m.own_link for m in linked if m is definition.subject or bare(m.text) == name), None)


def _entity(title: str, mentions: list[Mention], lookup: Lookup) -> URIRef:
    """Return the KB's entity of exactly this title, or else the title's own IRI. A namesake will not do."""
    own = URIRef(dbpedia_iri(capitalised(title)))
    candidates = lookup.candidates([title])[title]
    if any(candidate.entity == own for candidate in candidates):
        return own
    linked = {mention.own_link for mention in mentions if mention.own_link and bare(mention.text) == title}
    return next((c.entity for c in candidates if c.exact or c.entity in linked), own)


def _singular(document: Document, index: int, lookup: Lookup) -> str:
    noun = document.word(index).lower()
    forms = singulars(noun) if document.tokens[index].tag in PLURAL_TAGS else []
    return next(filter(lookup.senses(forms).get, forms), noun)


def _with_nouns(facts: Facts, nouns: set[str], iri: URIRef, entity: Entity, lookup: Lookup) -> Facts:
    senses = lookup.senses(sorted(nouns - facts.senses.keys()))
    classes = {*entity.types, *(sense.type for found in senses.values() for sense in found)}
    return replace(
        facts,
        senses={**facts.senses, **senses},
        entities={**facts.entities, iri: entity},
        ancestors={**facts.ancestors, **lookup.ancestors(sorted(classes - facts.ancestors.keys()))},
    )


def _coarse_type(facts: Facts, entity: Entity, definition: Definition, mentions: list[Mention]) -> str:
    """Choose a category by a vote of the KB, the subject and the defining noun: each is wrong at times."""
    above = ancestors(facts, entity.types)
    votes = [category for category, upper in UPPER_CLASS_OF.items() if upper in above]
    votes = votes if len(votes) == 1 else []
    votes += [m.category for m in mentions if m.head in definition.nouns[:1]][:1]
    votes += [definition.subject.category] if definition.subject else []
    # A text that never names its subject may open with "She".
    votes = votes or [mention.category for mention in mentions[:1] if mention.kind is Kind.PRONOUN]
    return max(votes, key=votes.count, default="")


def _names_on_page(document: Document, title: str, definition: Definition, is_person: bool) -> Iterator[str]:
    yield from (plain(document.text[begin:end]) for begin, end in document.bold_names[:_MOST_NAMES])
    yield from definition.aliases
    if definition.subject and definition.subject.name:
        name = plain(document.text[slice(*definition.subject.name)])
        if is_person:
            yield untitled(name)
        # "Jhimpir" is no name for what the page calls "Jhimpir railway station".
        elif name not in title or title not in plain(definition.subject.text):
            yield name


def _is_common_noun(definition: Definition, name: str) -> bool:
    subject = definition.subject
    is_common = subject and not subject.name and (name[1:].islower() and name[-1] != "s")
    return bool(is_common) and " of " not in name


def _plural(name: str) -> str:
    """Return the plural, since an article on "the otter" also speaks of "otters"."""
    if name.endswith("y") and name[-2:-1] not in "aeou":
        return f"{name[:-1]}ies"
    return name + ("es" if name.endswith(("s", "x", "ch", "sh")) else "s")


def _names_in_kb(facts: Facts, iri: URIRef) -> list[str]:
    """Return those of the entity's redirects, aliases and link texts that the page uses."""
    names = (
        name
        for name, found in facts.candidates.items()
        if any(c.entity == iri and (c.exact or (c is found[0] and not name.islower())) for c in found)
        and not is_demonym(name, facts.entities[iri].label)
    )
    return sorted(names)[:_MOST_NAMES]


def _gender(mentions: list[Mention], entity: Entity) -> Gender | None:
    """Return the gender of the page's first pronouns if nearly all agree, and otherwise prefer the KB's."""
    pronouns = map(personal_pronoun, mentions)
    genders = [pronoun.gender for pronoun in pronouns if pronoun and pronoun.gender][:_PRONOUNS_READ]
    if not genders:
        return entity.gender
    gender, count = Counter(genders).most_common(1)[0]
    return gender if count > 2 and count >= 0.8 * len(genders) else entity.gender or gender
