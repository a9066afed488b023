"""What an entity's title says of it, with WordNet's help."""

import re
from collections.abc import Iterator

from sanaphor.ingest.learn.page_evidence import EntityType
from sanaphor.ingest.learn.tally import Profile
from sanaphor.ingest.names import is_date
from sanaphor.ingest.taxonomy import CONCEPT, NAMED_TYPES, PERSON, TIME, Taxonomy
from sanaphor.wikipedia.titles import split_qualifier

_OF = re.compile(r" (?:of|for|in|at|on) ")
_YEAR_IN = re.compile(r"\d{4}s? in .+")
_OVERVIEW = re.compile(
    r"(?:Lists?|History|Timeline|Politics|Economy|Culture|Geography|Music|Demographics) of .+"
)
_DOCTRINE = re.compile(r"\w{4,}ism")
_OFFICE = re.compile(
    r"(?:Prime Minister|President|Governor|Mayor|Secretary|Archbishop|Bishop|Duke|Earl) of [^,]+"
)
_TELLING_HEAD = re.compile(
    r"(Battle|Siege|Treaty|University|Kingdom|Republic|Province|Gulf|Parliament) of [^,]+"
    r"|.+ (Award|Prize|Corporation|Party|Association|Regiment|River|Airport|Stadium|Festival|Championship"
    r"|language|people|season|election|team)(?:, \d{4})?"
)


def title_evidence(profile: Profile, taxonomy: Taxonomy) -> EntityType:
    """Return a type where the title leaves little doubt. The classifiers train on these too."""
    class_ = (_common_noun_class if profile.is_common_noun else _name_class)(profile, taxonomy)
    coarse = taxonomy.coarse(class_ or "")
    return EntityType(coarse, (class_,)) if class_ and coarse else EntityType()


def title_clues(title: str, taxonomy: Taxonomy) -> Iterator[str]:
    name, qualifier = split_qualifier(title)
    name, comma, region = name.partition(", ")
    words = re.sub(r"\d", "0", name).split() or [name]
    head = _head(name)
    shape = "".join("A" if w[:1].isupper() else "a" if w[:1].isalpha() else w[:1] for w in words[:5])
    yield from (f"word={word.lower()}" for word in words)
    yield from (f"first={words[0]}|{len(words) > 1}", f"last={words[-1]}|{len(words) > 1}")
    yield from (f"shape={shape}{comma}{name.isupper()}", f"head={head.rpartition(' ')[2]}")
    yield from (f"suffix={words[-1][-length:]}|{len(words) > 1}" for length in (2, 3, 4))
    yield from (f"first_suffix={words[0][-length:]}" for length in (1, 2) if len(words) > 1)
    yield from (f"region={word}" for word in region.split())
    yield from (f"qualifier={word}" for word in re.sub(r"\d", "0", qualifier).split()[-2:])

    for role, phrase in (("head", head.lower()), ("qualifier", qualifier), ("title", name)):
        if class_ := taxonomy.described_by(phrase):
            yield f"{role}_class={class_}"
        sense = taxonomy.usual_sense(phrase) or taxonomy.usual_sense(phrase.rpartition(" ")[2])
        if kind := taxonomy.coarse(class_ or sense or "") or (sense and CONCEPT):
            yield f"{role}_kind={kind}|{head != name}"
    for role, phrase in (("instance", name), ("region_instance", region), ("qualifier_instance", qualifier)):
        yield from (f"{role}={taxonomy.coarse(class_)}" for class_ in taxonomy.instance_classes(phrase))
    yield from (f"instance_class={class_}" for class_ in taxonomy.instance_classes(name))


def _common_noun_class(profile: Profile, taxonomy: Taxonomy) -> str | None:
    name, qualifier = split_qualifier(profile.title)
    sense = None if qualifier else taxonomy.usual_sense(name.lower())
    if not sense:
        return None
    coarse = taxonomy.coarse(sense)
    return CONCEPT if coarse is None or coarse in NAMED_TYPES else coarse


def _name_class(profile: Profile, taxonomy: Taxonomy) -> str | None:
    title = profile.title
    name, qualifier = split_qualifier(title)
    if is_date(title) or _YEAR_IN.fullmatch(title):
        return TIME
    if _OVERVIEW.fullmatch(title) or _DOCTRINE.fullmatch(title):
        return CONCEPT
    if qualifier:
        sense = taxonomy.usual_sense(qualifier.rpartition(" ")[2]) if qualifier[-1].islower() else None
        is_profession = sense and taxonomy.coarse(sense) == PERSON and qualifier.split()[-1].islower()
        return taxonomy.described_by(qualifier) or (sense if is_profession else None)
    if telling := _TELLING_HEAD.fullmatch(title):
        return taxonomy.described_by((telling[1] or telling[2]).lower())

    classes = taxonomy.instance_classes(name)
    kinds = {taxonomy.coarse(class_) for class_ in classes}
    # WordNet knows people by their bare surnames too, and "Bath" or "Wells" is no person on Wikipedia.
    if len(kinds) == 1 and None not in kinds and (" " in name or kinds != {PERSON}):
        return classes[0] if len(taxonomy.instances(name)) == 1 or len(classes) == 1 else kinds.pop()
    # WordNet has many names, such as "Red Cross" and "Buddhism", as classes.
    if not classes and (sense := taxonomy.usual_sense(name)) and taxonomy.coarse(sense) != PERSON:
        return sense if taxonomy.coarse(sense) else None

    is_rank = not classes and taxonomy.coarse(taxonomy.usual_sense(name.lower()) or "") == PERSON
    return CONCEPT if is_rank or _OFFICE.fullmatch(name) else None


def _head(name: str) -> str:
    """Return "Second Battle" for "Second Battle of Ypres"."""
    return _OF.split(name, maxsplit=1)[0]
