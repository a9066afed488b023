"""Redirects that a partial dump lacks. Without them, "USA" and "United States" would be two countries."""

from collections.abc import Iterator, Mapping

from sanaphor.ingest.taxonomy import Taxonomy

_FEWEST_LINKS = 5
_LEAST_SHARE = 0.1


def likely_redirects(links: Mapping[tuple[str, str], int], taxonomy: Taxonomy) -> Iterator[tuple[str, str]]:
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
