"""Find the one IRI under which a KB knows an entity."""

from collections.abc import Callable

import pyoxigraph as ox

from sanaphor.vocabulary import SANA
from sanaphor.wikipedia.titles import canonical_iri

_CANONICAL = ox.NamedNode(SANA.canonical)


def canonical_in(store: ox.Store) -> Callable[[str], str]:
    """Return a function that follows redirects and identities. An IRI that the KB lacks stays as it is."""

    def canonical(iri: str) -> str:
        iri = canonical_iri(str(iri))
        targets = (quad.object for quad in store.quads_for_pattern(ox.NamedNode(iri), _CANONICAL, None))
        return next((target.value for target in targets if isinstance(target, ox.NamedNode)), iri)

    return canonical
