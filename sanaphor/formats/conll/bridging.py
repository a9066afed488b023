"""CorefUD's `Bridge=` and `SplitAnte=`, carried over from the input's clusters to those that are written."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from sanaphor.document import Mention

_LINK = re.compile(r"([^<,]++)<([^<,:]++)(:[^,]*+)?")


class Bridging:
    """Rules may have split or merged a cluster, so a link follows the mentions at its two ends."""

    def __init__(self, mentions: Iterable[tuple[int, Mention, str]]) -> None:
        """Take, for each mention, its first token, the mention itself and the new id of its cluster."""
        self._places: dict[str | None, list[tuple[int, str]]] = defaultdict(list)
        for first, mention, entity in mentions:
            self._places[mention.given_cluster].append((first, entity))
        for places in self._places.values():
            places.sort()

    def renamed(self, item: str, token: int) -> str:
        """Return an item of the last column with the new ids, or "" if none of its links still holds."""
        key, _, stated = item.partition("=")
        links: dict[str, dict[str, str]] = defaultdict(dict)
        for link in filter(None, map(_LINK.fullmatch, stated.split(","))):
            antecedent, anaphor = self._nearest(link[1], token), self._starting(link[2], token)
            if antecedent and anaphor and antecedent != anaphor:
                links[anaphor].setdefault(antecedent, link[3] or "")
        kept = (
            f"{antecedent}<{anaphor}{relation}"
            for anaphor, antecedents in links.items()
            # SplitAnte needs at least two antecedents.
            if key == "Bridge" or len(antecedents) > 1
            for antecedent, relation in antecedents.items()
        )
        return f"{key}={spelled}" if (spelled := ",".join(kept)) else ""

    def _nearest(self, cluster: str, token: int) -> str | None:
        """Return the new id of the old cluster's last mention before the token, or else of its first."""
        places = self._places.get(cluster)
        return places[max(bisect_left(places, (token,)) - 1, 0)][1] if places else None

    def _starting(self, cluster: str, token: int) -> str | None:
        places = self._places.get(cluster, [])
        index = bisect_left(places, (token,))
        return places[index][1] if index < len(places) and places[index][0] == token else None
