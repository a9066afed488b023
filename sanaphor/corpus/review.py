"""The queue for review: the doubtful links, and the pairs of identities that are nearly one."""

from collections.abc import Generator
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from typing import Literal

from sanaphor.corpus.directory import Directory
from sanaphor.corpus.explaining import group_of_identity
from sanaphor.corpus.identities.grouping import obstacle
from sanaphor.corpus.identities.names import Relation, relation
from sanaphor.corpus.profile import Identity, Passage, sentence_at

_SURE_LINK = 0.9

_DOUBTFUL_LINKS = """
SELECT SUM(mentions) AS touched, MIN(confidence), bundle, identity
FROM records JOIN bundles ON bundles.id = bundle
WHERE confidence < ? GROUP BY identity ORDER BY touched DESC, identity
"""
# Of two identities that may be one, the smaller is the part that a merge would put right.
_NEAR_MISSES = """
SELECT MIN(one.mentions, other.mentions) AS touched, MAX(probability), edges.a, edges.b, one.iri, other.iri
FROM edges JOIN bundles x ON x.id = a JOIN bundles y ON y.id = b
JOIN identities one ON one.iri = x.identity JOIN identities other ON other.iri = y.identity
WHERE x.identity < y.identity GROUP BY one.iri, other.iri
ORDER BY touched DESC, one.mentions + other.mentions DESC, one.iri, other.iri
"""


@dataclass(frozen=True, slots=True)
class Question:
    """Something for a person to check. It prints as a sentence."""

    kind: Literal["link", "identity"]
    identities: tuple[Identity, ...]
    """The linked one, or the two that may be one."""
    probability: float
    """That the link is right, or that the two are one."""
    mentions: int
    """How many mentions the answer touches."""
    name: str
    """The name in the texts that raises the doubt."""
    examples: tuple[Passage, ...]
    """A sentence for each of the identities."""

    def __str__(self) -> str:
        if self.kind == "link":
            return f"Is “{self.name}” <{self.identities[0].iri}>?"
        return f"Are “{self.identities[0].label}” and “{self.identities[1].label}” one?"


_Entry = tuple[int, float, tuple[int, ...], tuple[str, ...]]
"""The mentions touched, the probability, and the bundles with their identities."""


def questions(directory: Directory, limit: int | None = 25, offset: int = 0) -> list[Question]:
    """Return the open questions, those that touch the most mentions first."""
    with directory.keeper.opened() as (index, _):
        links = [(n, p, (bundle,), (iri,)) for n, p, bundle, iri in index.rows(_DOUBTFUL_LINKS, _SURE_LINK)]
        entries = merge(pairs := _near_misses(directory), links, key=lambda entry: -entry[0])
        page = list(islice(entries, offset, None if limit is None else offset + limit))
        pairs.close()
        return [_question(directory, *entry) for entry in page]


def _near_misses(directory: Directory) -> Generator[_Entry, None, None]:
    with directory.keeper.opened() as (index, bundles):
        for touched, probability, a, b, one, other in index.rows(_NEAR_MISSES):
            groups = group_of_identity(directory, one), group_of_identity(directory, other)
            if relation(bundles[a].name, bundles[b].name) is Relation.SHORT_FORM_OF_OTHER_TYPE:
                groups[0].names.clear()
            if not obstacle(*groups):
                yield touched, probability, (a, b), (one, other)


def _question(
    directory: Directory, touched: int, probability: float, ids: tuple[int, ...], iris: tuple[str, ...]
) -> Question:
    least_sure = (
        "SELECT iri, begin, end FROM records JOIN documents ON documents.id = document "
        "WHERE bundle = ? ORDER BY confidence, rank LIMIT 1"
    )
    with directory.keeper.opened() as (index, bundles):
        places, name = [index.rows(least_sure, id)[0] for id in ids], bundles[ids[0]].text
    examples = tuple(sentence_at(directory.store, iri, (begin, end)) for iri, begin, end in places)
    identities = tuple(map(directory.find, iris))
    return Question("link" if len(ids) == 1 else "identity", identities, probability, touched, name, examples)
