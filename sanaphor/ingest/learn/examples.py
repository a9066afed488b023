"""Entities as rows of features, for the classifiers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from math import sqrt
from typing import Any, NamedTuple

from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize

from sanaphor.ingest.learn.page_evidence import EntityType
from sanaphor.ingest.learn.tally import Profile
from sanaphor.ingest.learn.title_evidence import title_clues, title_evidence
from sanaphor.ingest.taxonomy import Taxonomy
from sanaphor.vocabulary import DBO
from sanaphor.wikipedia.titles import split_qualifier

Matrix = Any  # scipy's sparse matrices have no type stubs

_hashed = FeatureHasher(2**23, alternate_sign=False, dtype="float32").transform
_TITLE_WEIGHT = 0.25
_COMPANY_FIELDS = ("developer", "distributor", "label", "manufacturer", "studio")
_FAMOUS = 50  # links
_CHUNK = 5_000


class Example(NamedTuple):
    title: str
    links: int
    is_common_noun: bool
    evidence: EntityType
    """Its type according to its page, its title, or the infobox fields that link to it."""
    neighbours: Counter[tuple[str, str]]


class Examples:
    """Two views of each entity, as matrices: its title, and the surroundings of its links."""

    def __init__(self, profiles: Iterable[Profile], taxonomy: Taxonomy) -> None:
        self.rows: list[Example] = []
        titles, contexts = [], []
        remaining = iter(profiles)
        # A profile's strings take far more memory than its rows.
        while chunk := list(islice(remaining, _CHUNK)):
            for p in chunk:
                evidence = _own_evidence(p, taxonomy)
                self.rows.append(Example(p.title, p.links, p.is_common_noun, evidence, p.neighbours))
            of_titles = (dict.fromkeys(title_clues(p.title, taxonomy), _TITLE_WEIGHT) for p in chunk)
            titles.append(_hashed(of_titles))
            surroundings = _hashed({clue: sqrt(count) for clue, count in p.clues.items()} for p in chunk)
            others = _hashed(_spelling(p, taxonomy) | _pronouns(p) for p in chunk)
            contexts.append(normalize(surroundings) + others)
        self.titles: Matrix = sparse.vstack(titles, format="csr") if titles else None
        self.contexts: Matrix = sparse.vstack(contexts, format="csr") if contexts else None

    def neighbours(self, types: Mapping[str, Iterable[str]]) -> Matrix:
        """Describe what each entity is listed with: "France, Spain and X" makes X a country."""

        def shares(example: Example) -> dict[str, float]:
            found: dict[str, float] = {}
            total = example.neighbours.total() + 1
            for (joiner, title), count in example.neighbours.items():
                for class_ in types.get(title, ()):
                    found[f"{joiner}={class_}"] = found.get(f"{joiner}={class_}", 0) + count / total
            return found

        return _hashed(map(shares, self.rows)) * 0.5


def _own_evidence(profile: Profile, taxonomy: Taxonomy) -> EntityType:
    if profile.page.coarse and not _is_misread(profile, taxonomy):
        return profile.page
    if (evidence := title_evidence(profile, taxonomy)).coarse or profile.is_common_noun:
        return evidence
    # Few companies have a telling title, and without these examples "Nestlé" passes for a person.
    if sum(profile.clues[f"field={name}"] for name in _COMPANY_FIELDS) > 1:
        return EntityType(str(DBO.Organisation), (str(DBO.Company),))
    return EntityType()


def _is_misread(profile: Profile, taxonomy: Taxonomy) -> bool:
    """Say whether WordNet contradicts a famous page's type: the Cold War was "a state", but is no place."""
    kinds = {taxonomy.coarse(class_) for class_ in taxonomy.instance_classes(profile.title)}
    is_famous_name = profile.links >= _FAMOUS and not profile.is_common_noun
    return is_famous_name and bool(kinds) and profile.page.coarse not in kinds


def _spelling(profile: Profile, taxonomy: Taxonomy) -> dict[str, float]:
    """Describe how the links' texts differ from the title: a surname, an acronym, an adjective."""
    name = split_qualifier(profile.title)[0]
    found = {"lower_case": profile.lower_case / (profile.lower_case + profile.upper_case + 0.5)}
    total = profile.names.total()
    for text, count in profile.names.most_common(5):
        if text.lower() == name.lower():
            continue
        relation = (
            "last_word" if name.endswith(f" {text}")
            else "start" if name.startswith(text)
            else "acronym" if text.isupper()
            else "same_end" if text.split()[-1] == name.split()[-1]
            else f"ending_{text[-2:]}"
        )  # fmt: skip
        for clue in (f"text={relation}", f"text_class={taxonomy.described_by(text.lower())}"):
            found[clue] = found.get(clue, 0) + _TITLE_WEIGHT * sqrt(count / total)
    return found


def _pronouns(profile: Profile) -> dict[str, float]:
    """Make features of the pronouns after the links, which weigh too little among the other clues."""
    counts = {clue: count for clue, count in profile.clues.items() if clue.startswith("pronoun=")}
    total = sum(counts.values()) + 1
    return {f"share_{clue}": count / total for clue, count in counts.items()}
