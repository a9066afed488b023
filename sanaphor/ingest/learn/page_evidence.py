"""What an article says of its own subject: in its infobox, first sentence, categories and pronouns."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sanaphor.document import Gender
from sanaphor.ingest.taxonomy import CONCEPT, NAMED_TYPES, PERSON, Taxonomy, endings
from sanaphor.knowledge.types.classes import most_specific
from sanaphor.wikipedia.article import Article

_BRACKETS = re.compile(r" ?\([^()]*\)")
# The noun phrases after "is a", up to the first preposition, relative pronoun or participle that follows one.
_DEFINITION = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the|one of the) (.+?)"
    r"(?=,? (?:about|along|as|at|based|belonging|best|between|born|built|by|connecting|during|featuring|for"
    r"|found|from|held|in|into|known|living|made|near|of|on|over|playing|running|serving|starring"
    r"|that|to|under|used|where|which|who|whose|with|within|written)\b|[;:]|\.?(?:\n|$)|\. [A-Z])"
)
# "A state of tension" is tension, and no province.
_CONDITION = re.compile(r"\bstate of (?!the )(?=[a-z])")
_TRAILING_MODIFIER = re.compile(r"(?<=[a-z]) (?:[a-z]+ly )?[a-z]+(?:ed|ly)$")
_CONJUNCTION = re.compile(r",? and |, |/")
_LIFE_CATEGORY = re.compile(r"Living people|.* (?:births|deaths)")
_ANIMAL_CATEGORY = re.compile(r".*(?:animal|racehorse) (?:births|deaths)")
_LIFE_DATES = re.compile(r"[^.]*\([^()]*(?:\bborn\b|\bb\. |\d{4} ?[-–—] ?[\w ,]*\d{4})")
_PRONOUN = re.compile(r"\b(?:([Hh]e|[Hh]is|him)|([Ss]he|[Hh]er)|[Ii]ts?)\b")
_OPENING = 600  # characters in which the first sentence is sought
_PRONOUNS_READ = 4000  # characters; later ones stray to other people


@dataclass(frozen=True, slots=True)
class EntityType:
    """An entity's coarse type, its classes under that type, and its gender, as far as they are known."""

    coarse: str | None = None
    classes: tuple[str, ...] = ()
    gender: Gender | None = None


def page_evidence(article: Article, taxonomy: Taxonomy) -> EntityType:
    """Return the type of the article's subject. It is empty where the clues are weak or disagree."""
    pronouns = Counter(
        Gender.MALE if male else Gender.FEMALE if female else None
        for male, female in _PRONOUN.findall(article.text, 0, _PRONOUNS_READ)
    )
    heads = definition_heads(article.text[:_OPENING])
    votes = list(_votes(article, heads, taxonomy))
    if pronouns[Gender.MALE] + pronouns[Gender.FEMALE] > 2 * pronouns[None] + 1:
        votes.append((PERSON, 1))

    weights: Counter[str | None] = Counter()
    for class_, weight in votes:
        weights[taxonomy.coarse(class_)] += weight
    del weights[None]
    (coarse, best), (_, second), *_ = [*weights.most_common(2), (None, 0), (None, 0)]
    if _is_about_a_kind(article) and (coarse is None or coarse in NAMED_TYPES):
        return EntityType(CONCEPT)
    if coarse is None or best < 2 or best == second:
        return EntityType()
    if coarse == CONCEPT:
        return EntityType(CONCEPT)

    classes = [coarse, *(class_ for class_, _ in votes)]
    for phrase in heads:
        # WordNet's usual sense is safe for a person. Otherwise our own class must vouch for the sense.
        if described := taxonomy.described_by(phrase):
            senses = [sense for noun in endings(phrase) for sense in taxonomy.senses(noun)]
            classes += [sense for sense in senses if taxonomy.is_a(sense, described)][:1]
        elif coarse == PERSON:
            classes += list(filter(None, map(taxonomy.usual_sense, endings(phrase))))[:1]
    classes = most_specific(
        (class_ for class_ in classes if taxonomy.coarse(class_) == coarse), taxonomy.is_a
    )
    return EntityType(coarse, tuple(classes), _gender(pronouns) if coarse == PERSON else None)


def definition_heads(opening: str) -> list[str]:
    """Return "English poet" and "critic" for "Ada (born 1815) is an English poet and critic who..."."""
    for _ in range(2):
        opening = _BRACKETS.sub("", opening)
    definition = _DEFINITION.search(_CONDITION.sub("", opening))
    phrases = _CONJUNCTION.split(definition[1]) if definition else []
    return [_TRAILING_MODIFIER.sub("", phrase).strip(" ,") for phrase in phrases[:4]]


def _votes(article: Article, heads: list[str], taxonomy: Taxonomy) -> Iterator[tuple[str, int]]:
    # Later infoboxes are about a part of the subject, such as a town's historic district.
    for name in article.infoboxes[:1]:
        words = [word for word in name.split() if word != "infobox" and not word.isdigit()]
        classes = taxonomy.infobox_classes(" ".join(words))
        yield from ((class_, 3 if len(classes) == 1 else 1) for class_ in classes)

    described = [class_ for class_ in map(taxonomy.described_by, heads) if class_]
    # In "a singer, songwriter and band leader", only the first noun votes on the coarse type.
    yield from ((class_, 2 if position == 0 else 0) for position, class_ in enumerate(described))
    if heads and not described and (sense := taxonomy.usual_sense(heads[-1].rpartition(" ")[2])):
        yield taxonomy.coarse(sense) or CONCEPT, 1

    if any(map(_ANIMAL_CATEGORY.fullmatch, article.categories)):
        return
    if any(map(_LIFE_CATEGORY.fullmatch, article.categories)):
        yield PERSON, 3
    if _LIFE_DATES.match(article.text, 0, _OPENING):
        yield PERSON, 1


def _is_about_a_kind(article: Article) -> bool:
    """Say whether the page is on a kind of thing, as in "A carpenter is a person who..."."""
    name = article.bold_names[0] if article.bold_names else article.title
    is_generic = name.islower() or article.text.startswith((f"A {name} ", f"An {name} "))
    return is_generic and not article.infoboxes


def _gender(pronouns: Counter[Gender | None]) -> Gender | None:
    male, female = pronouns[Gender.MALE], pronouns[Gender.FEMALE]
    return Gender.MALE if male > 2 * female else Gender.FEMALE if female > 2 * male else None
