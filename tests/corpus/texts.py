"""Annotated documents that need no model: "[Orla Penhale]1 spoke. [She]1 left."."""

import re
from dataclasses import replace

from rdflib import URIRef

from sanaphor.corpus.identities.keeper import triples_of
from sanaphor.corpus.identities.records import CLASS_OF_TYPE
from sanaphor.document import Cluster, Kind, LinkSource, Sentence, Versions
from sanaphor.english import PRONOUNS
from sanaphor.rdf.iris import named_iri
from sanaphor.store.changes.change import IDENTITIES
from tests.marking import marked

VERSIONS = Versions("fixed", "none", "empty")


def document(name, source, *, links=None, types=None, roles=None):
    """`links`, `types` and `roles` go by the number of a cluster. A cluster is a person by default."""
    found = marked(source)

    def cluster(mentions):
        number = int(mentions[0].given_cluster)
        link = (links or {}).get(number)
        entity, type = link and URIRef(link), (types or {}).get(number, "person")

        def annotated(mention):
            is_name = mention.text[0].isupper() and mention.text.lower() not in PRONOUNS
            kind = (
                Kind.NAME
                if is_name
                else Kind.PRONOUN
                if mention.text.lower() in PRONOUNS
                else Kind.DESCRIPTION
            )
            own = {"own_link": entity, "link_source": LinkSource.LINKER} if entity and is_name else {}
            return replace(
                mention,
                kind=kind,
                name=mention.span if is_name else None,
                entity=entity,
                confidence=entity and 0.75,
                types=(CLASS_OF_TYPE[type],),
                given=False,
                given_cluster=None,
                roles=(roles or {}).get(number, ()) if mention is mentions[0] else (),
                **own,
            )

        return Cluster(tuple(map(annotated, mentions)), mentions[0].text, entity)

    sentences = (Sentence(*match.span()) for match in re.finditer(r"\S.*?(?:(?<!\b[A-Z])\.|$)", found.text))
    clusters = tuple(cluster(each.mentions) for each in found.clusters)
    return replace(
        found, iri=named_iri(name), sentences=tuple(sentences), clusters=clusters, versions=VERSIONS
    )


def add(corpus, name, source, **details):
    return corpus._corrector.add(document(name, source, **details), overwrite=True)


def groups(corpus):
    """Each identity as the set of its clusters, such as "a:Orla Penhale"."""
    return {
        frozenset(
            f"{iri.rpartition(':')[2]}:{corpus.store.text_of(iri)[slice(*span)]}"
            for iri in identity.documents
            for span, other in corpus.identities_in(iri).items()
            if other == identity
        )
        for identity in corpus.entities()
    }


def graph(store):
    return {str(quad.triple) for quad in store.database.quads_for_pattern(None, None, None, IDENTITIES)}


def assert_in_step(corpus):
    """The triples that were written a change at a time must be those that the index gives as a whole."""
    with corpus._directory.keeper.opened() as (index, _):
        assert graph(corpus.store) == set(triples_of(index))
