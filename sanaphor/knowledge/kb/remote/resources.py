"""What an endpoint says of one IRI, read through the manifest of the source that the IRI belongs to."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from sanaphor.document import Gender
from sanaphor.knowledge.kb.manifests import OWN, Manifest, Role, is_entity, is_vocabulary, manifests
from sanaphor.knowledge.kb.remote.questions import Row
from sanaphor.wikipedia.freebase_keys import key_title
from sanaphor.wikipedia.titles import dbpedia_iri, page_in_address, title_of

_SCHEMA_TYPE = re.compile(r"http://www\.w3\.org/.*(Class|Property|Ontology|ConceptScheme)")


def predicates_for(*roles: Role) -> set[str]:
    """Return the predicates with these roles in any source, since an endpoint may hold several."""
    return {p for source in manifests().values() for role in roles for p in source.predicates(role)}


class Resource:
    def __init__(self, iri: str, rows: Sequence[Row]) -> None:
        self.iri, self.rows = iri, rows
        # YAGO 3 and 4.5 share a namespace: their predicates_for and language tags tell them apart.
        self.source: Manifest = max(
            (source for source in manifests().values() if source.namespace.match(iri)),
            key=lambda s: sum(r.predicate in s.roles and r.language in ("", s.languages[0]) for r in rows),
            default=manifests()[OWN],
        )

    def values(self, role: Role) -> list[str]:
        return [row.value for row in self.rows if self.source.roles.get(row.predicate) is role]

    def links(self, role: Role) -> list[str]:
        return [row.value for row in self.rows if row.is_iri and self.source.roles.get(row.predicate) is role]

    @property
    def is_entity(self) -> bool:
        """Whether it is not a class, a property, a category or a disambiguation page."""
        types = self.links(Role.TYPE)
        # In Wikidata, a disease or a model of aircraft has a superclass, and a type too.
        is_class = self.links(Role.SUBCLASS) and not (is_entity(self.iri) and any(map(is_entity, types)))
        return (
            not is_vocabulary(self.iri)
            and not (is_class or self.links(Role.AMBIGUOUS))
            and self.source.ambiguous_types.isdisjoint(types)
            and not any(map(_SCHEMA_TYPE.fullmatch, types))
        )

    @property
    def title(self) -> str | None:
        """The title of its Wikipedia article, where its IRI or a Freebase key holds that."""
        if title := title_of(self.iri):
            return title
        if self.rows and self.source.titles and self.iri.startswith(self.source.titles):
            return unquote(self.iri.removeprefix(self.source.titles)).replace("_", " ")
        return next(map(key_title, self.values(Role.TITLE)), None)

    @property
    def types(self) -> list[str]:
        """Its types in its source's own vocabulary. DBpedia's endpoint adds dozens that its dumps lack."""
        own = self.source.vocabularies or ""
        return [c for c in self.links(Role.TYPE) if c.startswith(own) and self.source.keeps_type(c)]

    @property
    def genders(self) -> set[Gender]:
        return {self.source.genders[v] for v in self.values(Role.GENDER) if v in self.source.genders}


def article_entity(address: str) -> str:
    """Return the DBpedia IRI for a Wikipedia address, or for a DBpedia IRI however it is escaped."""
    return dbpedia_iri(unquote(page) if (page := page_in_address(address)) else title_of(address) or "")


def titled_iris(title: str) -> set[str]:
    """Return the IRI that the title has in each source that names entities by their titles."""
    rest = dbpedia_iri(title).removeprefix(dbpedia_iri(""))
    return {source.titles + rest for source in manifests().values() if source.titles}
