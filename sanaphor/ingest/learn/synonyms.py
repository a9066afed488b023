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
_WIKIPEDIA_SPELLING = re.compile(r"[^\x00-\x7f]|\b[A-Z]\. [A-Z]\.")


class Target(NamedTuple):
    """A title that is linked to, with what its links say."""

    title: str
    links: int
    is_common_noun: bool
    regions: Counter[str]
    """What follows its links after a comma: "France" for "[[Paris]], [[France]]"."""


def family_key(title: str) -> str:
    """Return a key that is equal for the titles that `variant_redirects` should compare."""
    return spelling_key(title.partition(", ")[0])


def variant_redirects(targets: Iterable[Target], taxonomy: Taxonomy) -> Iterator[tuple[str, str]]:
    """Yield a redirect from each of these titles that means the same as a likelier one."""
    kept: list[Target] = []
    for target in sorted(targets, key=lambda t: (-_title_likelihood(t), t.title)):
        variants = (
            other
            for other in kept
            if _is_respelling(target, other)
            or _adds_its_region(target, other, taxonomy)
            or (target.links >= _FEWEST_LINKS and _adds_its_region(other, target, taxonomy))
        )
        if variant := next(variants, None):
            yield target.title, variant.title
        else:
            kept.append(target)


def _title_likelihood(target: Target) -> float:
    """Score a title as the article's own. Editors add regions to a title, and drop its accents and dashes."""
    for_region = 0.45 if ", " in target.title else 1
    return target.links * for_region * (4 if _WIKIPEDIA_SPELLING.search(target.title) else 1)


def _is_respelling(a: Target, b: Target) -> bool:
    """Say whether two titles differ only in spelling. "Ice Cube" and "Ice cube" are told apart by use."""
    is_one_word = " " not in a.title + b.title
    return (
        spelling_key(a.title) == spelling_key(b.title)
        and a.is_common_noun == b.is_common_noun
        and not (is_one_word and sum(map(str.isupper, a.title)) != sum(map(str.isupper, b.title)))
    )


def _adds_its_region(long: Target, short: Target, taxonomy: Taxonomy) -> bool:
    """Say whether `long` is `short` with its region: "Paris, France", but not "Cambridge, Massachusetts"."""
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

    WordNet must know one thing by the title, and know it by the target's name too. Editors must also link
    the title's text to the target, and the target must be the more linked of the two.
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
