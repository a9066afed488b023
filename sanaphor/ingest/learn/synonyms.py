"""Redirects that a partial dump lacks. Without them, "USA" and "United States" would be two countries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sanaphor.ingest.names import spelling_key
from sanaphor.ingest.taxonomy import Taxonomy

_FEWEST_LINKS = 5
_LEAST_SHARE = 0.1
_LEAST_OF_REGIONS = 0.15
_LEAST_OF_LINKS = 0.03
_HOUSE_STYLE = re.compile(r"[^\x00-\x7f]|\b[A-Z]\. [A-Z]\.")


class Target(NamedTuple):
    """A title, by the links to it."""

    title: str
    links: int
    is_common_noun: bool
    regions: Counter[str]
    """What follows its links after a comma: "France" for "[[Paris]], [[France]]"."""


def family(title: str) -> str:
    """What the titles share that `twin_redirects` compares."""
    return spelling_key(title.partition(", ")[0])


def twin_redirects(targets: Iterable[Target], taxonomy: Taxonomy) -> Iterator[tuple[str, str]]:
    """Yield each title of one family that means the same as a likelier one, with that one."""
    kept: list[Target] = []
    for target in sorted(targets, key=lambda t: (-_claim(t), t.title)):
        twins = (
            other
            for other in kept
            if _is_respelling(target, other)
            or _adds_its_region(target, other, taxonomy)
            or (target.links >= _FEWEST_LINKS and _adds_its_region(other, target, taxonomy))
        )
        if twin := next(twins, None):
            yield target.title, twin.title
        else:
            kept.append(target)


def _claim(target: Target) -> float:
    """To be the article's own title. Editors add regions that it lacks, and drop its accents and dashes."""
    return (
        target.links * (0.45 if ", " in target.title else 1) * (4 if _HOUSE_STYLE.search(target.title) else 1)
    )


def _is_respelling(a: Target, b: Target) -> bool:
    """Case tells "Ice Cube" from "Ice cube" only by their links, and one word from another too often."""
    is_one_word = " " not in a.title + b.title
    return (
        spelling_key(a.title) == spelling_key(b.title)
        and a.is_common_noun == b.is_common_noun
        and not (is_one_word and sum(map(str.isupper, a.title)) != sum(map(str.isupper, b.title)))
    )


def _adds_its_region(long: Target, short: Target, taxonomy: Taxonomy) -> bool:
    """As "Paris, France" does to "Paris". "Cambridge, Massachusetts" is much linked for being another."""
    name, _, region = long.title.partition(", ")
    least = max(_LEAST_OF_REGIONS * short.regions.total(), _LEAST_OF_LINKS * short.links)
    return (
        name == short.title != region
        and short.regions[region] > least
        and bool(taxonomy.instances(region))
        and (len(taxonomy.instances(name)) < 2 or long.links < _LEAST_SHARE * short.links)
    )


def known_redirects(links: Mapping[tuple[str, str], int], taxonomy: Taxonomy) -> Iterator[tuple[str, str]]:
    """Yield a title and its target, given how often each text links to each title.

    WordNet and the editors must agree: the one knows a single thing by the title and calls it by the
    target too, and the others link the title's text to the target, which is the more used of the two.
    """
    for (name, title), count in sorted(links.items(), key=lambda item: (-item[1], item[0])):
        own_links = links.get((name, name), 0)
        meanings = taxonomy.instances(name)
        if (
            0 < own_links < links.get((title, title), 0)
            and count >= max(_FEWEST_LINKS, _LEAST_SHARE * own_links)
            and (" " in name or name.isupper())  # a bare "Watt" or "Amazon" has pages of its own
            and len(meanings) == 1
            and meanings[0] in taxonomy.instances(title)
        ):
            yield name, title
