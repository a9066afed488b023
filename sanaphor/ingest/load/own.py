"""Restate the user's own files in our terms. The result is one graph, rebuilt whenever they change."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any
from urllib.parse import unquote

import pyoxigraph as ox
from rdflib import SKOS

from sanaphor.ingest import terms
from sanaphor.ingest.load import writing
from sanaphor.ingest.load.derived.classes import objects
from sanaphor.ingest.load.layer import article_iri, english, source_namespace
from sanaphor.ingest.load.name_lists import OWN_IRIS
from sanaphor.ingest.names import normalise_name
from sanaphor.knowledge.kb.local import kb_query
from sanaphor.knowledge.kb.manifests import OWN, Role, is_entity, manifests
from sanaphor.knowledge.kb.owl import class_closure
from sanaphor.knowledge.own.keys import beginnings, label_keys, person_keys
from sanaphor.knowledge.spellings import without_legal_form
from sanaphor.names.first_names import is_first_name
from sanaphor.names.person import parse_name
from sanaphor.rdf.class_names import split_camel_case
from sanaphor.store.loaded import OWN_LAYER
from sanaphor.vocabulary import DBR, PREFIXES, SANA

_PERSON = ox.NamedNode(SANA.Person)
_KINDS_OF_TERM = {str(SKOS.Concept), "http://schema.org/DefinedTerm", "https://schema.org/DefinedTerm"}


def rebuild_own_layer(database: ox.Store, graphs: list[ox.NamedNode], inferred: list[ox.Quad]) -> None:
    """Rebuild that graph from the files' graphs, and the types and superclasses that HermiT inferred."""
    database.remove_graph(OWN_LAYER)
    if graphs:
        writing.append(database, _OwnFiles(database, graphs, inferred).lines(), OWN_LAYER)


def lacks_keys(database: ox.Store) -> bool:
    """Say whether the graph has labels and no match keys, as one that release 0.2.0 built does."""
    has_labels, has_keys = (
        any(database.quads_for_pattern(None, ox.NamedNode(term), None, OWN_LAYER))
        for term in (SANA.label, SANA.matchKey)
    )
    return has_labels and not has_keys


class _OwnFiles:
    def __init__(self, database: ox.Store, graphs: list[ox.NamedNode], inferred: list[ox.Quad]) -> None:
        self._database, self._graphs, self._inferred = database, graphs, inferred
        self._source = manifests()[OWN]
        self._axioms = [ox.Quad(*triple) for triple in self._ask("axioms")]
        self._axioms += (quad for quad in inferred if quad.predicate == terms.SUBCLASS)
        classes = {class_ for quad in self._axioms for class_ in (quad.subject, quad.object)}
        classes |= {class_ for _, class_ in self._stated(Role.TYPE)}
        named = (class_ for class_ in classes if isinstance(class_, ox.NamedNode))
        self._classes: set[Any] = {class_ for class_ in named if self._source.keeps_type(class_.value)}
        self._no_entities = self._classes | {term for (term,) in self._ask("vocabulary")}
        self._built_names = list(map(tuple, self._ask("built-names")))
        self._canonical = self._identities()

    def lines(self) -> Iterator[str]:
        above = yield from self._taxonomy()
        yield from self._class_names(above)
        yield from self._entities(above)

    def _ask(self, name: str, predicates: Sequence[str] = ()) -> Any:
        query = kb_query(f"kb/own/{name}").replace("$VALUES", " ".join(f"<{iri}>" for iri in predicates))
        return self._database.query(query, prefixes=PREFIXES, default_graph=[*self._graphs])

    def _stated(self, role: Role) -> Iterator[Any]:
        predicates = self._source.predicates(role)
        yield from map(tuple, self._ask("stated", predicates))
        yield from ((q.subject, q.object) for q in self._inferred if q.predicate.value in predicates)

    def _names(self, role: Role) -> Iterator[tuple[Any, str]]:
        built = (row[:2] for row in self._built_names if (row[2].value == "true") == (role is Role.LABEL))
        for subject, text in chain(self._stated(role), built):
            is_english = isinstance(text, ox.Literal) and (text.language or "en").split("-")[0] == "en"
            if is_english and (name := normalise_name(text.value)):
                yield subject, name

    def _in_kb(self, entity: ox.NamedNode) -> ox.NamedNode:
        if not is_entity(iri := article_iri(entity.value)):
            return entity
        return min(objects(self._database, ox.NamedNode(iri), terms.CANONICAL), default=ox.NamedNode(iri))

    def _identities(self) -> dict[ox.NamedNode, ox.NamedNode]:
        """Map IRIs stated to be the same to one of them: the KB's if there is one, or a labelled one."""
        groups: dict[ox.NamedNode, set[ox.NamedNode]] = {}
        for a, b in self._stated(Role.IDENTITY):
            if isinstance(b, ox.NamedNode) and a not in self._no_entities:
                pair = (groups.setdefault(node, {node}) for node in (self._in_kb(a), self._in_kb(b)))
                small, large = sorted(pair, key=len)
                large |= small
                groups.update(dict.fromkeys(small, large))
        labelled = {subject for subject, _ in self._names(Role.LABEL) if subject in groups}

        def rank(node: ox.NamedNode) -> tuple[bool, bool, bool, str]:
            return not node.value.startswith(DBR), not is_entity(node.value), node not in labelled, node.value

        distinct = {id(group): group for group in groups.values()}.values()
        chosen = ((group, min(group, key=rank)) for group in distinct)
        # A user's file never merges two of the KB's entities.
        return {n: best for group, best in chosen for n in group - {best} if not n.value.startswith(DBR)}

    def _taxonomy(self) -> Any:
        database = self._database
        known = {class_: objects(database, class_, terms.ANCESTOR) for class_ in self._classes}
        steps = [ox.Quad(c, terms.SUBCLASS, ancestor) for c in known for ancestor in known[c] | {c}]
        # A class of the KB that gains an ancestor hands it to those of the KB that lie between.
        between = {ancestor for ancestors in known.values() for ancestor in ancestors} - self._classes
        steps += (
            ox.Quad(class_, terms.SUBCLASS, ancestor)
            for class_ in between
            for ancestor in objects(database, class_, terms.ANCESTOR) & self._classes
        )
        above: dict[Any, set[Any]] = defaultdict(set)
        for quad in class_closure([*self._axioms, *steps]):
            if quad.predicate == terms.ANCESTOR:
                above[quad.subject].add(quad.object)
            else:
                yield f"{quad.subject} sana:disjointWith {quad.object} ."
        for class_, stored in known.items():
            if gained := above[class_] - stored:
                below = database.quads_for_pattern(None, terms.ANCESTOR, class_, ox.DefaultGraph())
                for heir in {class_, *(quad.subject for quad in below)}:
                    new = gained - objects(database, heir, terms.ANCESTOR)
                    yield from (f"{heir} sana:ancestor {ancestor} ." for ancestor in new)
        return above

    def _class_names(self, above: dict[Any, set[Any]]) -> Iterator[str]:
        names = [*self._class_labels(Role.LABEL), *self._class_labels(Role.REDIRECT_NAME)]
        unnamed = self._classes - {class_ for class_, _ in names}
        names += ((c, _name_in(c)) for c in unnamed if not objects(self._database, c, terms.ANCESTOR))
        for class_, name in names:
            noun = terms.english(name.lower())
            usual = self._database.quads_for_pattern(None, terms.USUAL_SENSE_OF, noun, ox.DefaultGraph())
            # The user's class becomes the noun's usual sense, unless the usual sense already includes it.
            is_covered = any(quad.subject in above[class_] for quad in usual)
            yield f"{class_} {'sana:className' if is_covered else 'sana:ownSenseOf'} {noun} ."

    def _class_labels(self, role: Role) -> Iterator[tuple[Any, str]]:
        return ((subject, name) for subject, name in self._names(role) if subject in self._classes)

    def _entities(self, above: dict[Any, set[Any]]) -> Iterator[str]:
        own = source_namespace(self._source)
        yield from (f"<{own}{name}> rdfs:subPropertyOf sana:{name} ." for name in ("type", "gender"))
        yield from (f"{node} sana:canonical {entity} ." for node, entity in self._canonical.items())
        in_kb = lru_cache(maxsize=1)(self._in_kb)
        for subject, predicate, value in self._facts(own, above):
            if subject not in self._no_entities:
                entity = in_kb(subject)
                yield f"{self._canonical.get(entity, entity)} {predicate} {value} ."

    def _facts(self, own: str, above: dict[Any, set[Any]]) -> Iterator[tuple[Any, str, str]]:
        names = [(subject, "sana:label", name) for subject, name in self._names(Role.LABEL)]
        labelled = {subject for subject, _, _ in names}
        names += ((subject, "sana:otherLabel", name) for subject, name in self._names(Role.REDIRECT_NAME))
        is_person: dict[Any, bool] = {}
        concepts = set()
        for subject, class_ in self._stated(Role.TYPE):
            if getattr(class_, "value", None) in _KINDS_OF_TERM:
                concepts.add(subject)
            if class_ in self._classes:
                yield subject, f"<{own}type>", str(class_)
                if _PERSON in above[class_] or not class_.value.startswith(OWN_IRIS):
                    is_person[subject] = is_person.get(subject) or _PERSON in above[class_]
                # Ontology editors name an individual by its IRI alone.
                if subject not in labelled and not is_entity(subject.value):
                    names.append((subject, "sana:label", _name_in(subject)))
        starts = set[str]()
        for subject, predicate, name in names:
            yield subject, predicate, english(name)
            spelled, variants = _keys(name, is_person.get(subject), subject in concepts)
            starts.update(*map(beginnings, spelled))
            yield from ((subject, "sana:matchKey", f'"{key}"') for key in spelled | variants)
        yield from ((OWN_LAYER, "sana:matchKey", f'"{start}"') for start in starts)
        for subject in concepts - is_person.keys():
            if not is_entity(self._canonical.get(subject, subject).value):
                yield subject, "sana:commonNoun", "true"
        for subject, value in self._stated(Role.GENDER):
            if gender := self._source.genders.get(getattr(value, "value", "")):
                yield subject, f"<{own}gender>", str(terms.GENDERS[gender])


def _keys(name: str, is_person: bool | None, is_term: bool) -> tuple[set[str], set[str]]:
    """Return the keys that spell a name, and those of a person's variants. None leaves it to the name."""
    if is_person is None:
        words = parse_name(name).words
        is_person = (
            not is_term
            and 1 < len(words) < 5
            and is_first_name(words[0])
            and without_legal_form(name) == name
        )
    variants = set(person_keys(name, of_label=True)) if is_person else set()
    return label_keys(name, is_person=is_person, is_term=is_term or name.islower()), variants


def _name_in(iri: ox.NamedNode) -> str:
    """Return "Research Vessel" for <https://example.org/ns#ResearchVessel>."""
    return normalise_name(split_camel_case(unquote(re.split("[#/:]", iri.value)[-1])))
