"""The working graph: a document's mentions, their clusters and the KB facts about them, in memory."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import islice
from typing import Any

import pyoxigraph as ox
from rdflib import URIRef

from sanaphor.document import Document, Mention, Span
from sanaphor.english import personal_pronoun
from sanaphor.rdf.terms import quoted
from sanaphor.reasoning.properties import PROPERTIES, definite_noun
from sanaphor.vocabulary import PREFIXES, SANA

_DIGITS = 7
_TURTLE_PREFIXES = "".join(f"@prefix {name}: <{PREFIXES[name]}> .\n" for name in ("sana", "nif", "owl"))


def _is_part_of(part: Any, whole: Any) -> ox.Literal | None:
    """Return whether the words of one string are some, but not all, of the words of another."""
    if not isinstance(part, ox.Literal) or not isinstance(whole, ox.Literal):
        return None
    return ox.Literal(set(part.value.split()) < set(whole.value.split()))


FUNCTIONS: dict[ox.NamedNode, Any] = {
    ox.NamedNode(SANA.isPartOf): _is_part_of,
    ox.NamedNode(SANA.log): lambda number: ox.Literal(math.log(float(number.value))),
}


class WorkingGraph:
    """A graph with only these `terms` of each mention. Mentions' IRIs sort in the order of the text."""

    def __init__(
        self,
        document: Document,
        mentions: Sequence[Mention],
        terms: Set[str],
        functions: Mapping[URIRef, Any] | None = None,
    ) -> None:
        self._functions = FUNCTIONS | {ox.NamedNode(iri): run for iri, run in (functions or {}).items()}
        self._document, self._mentions, self._terms = document, mentions, terms
        self._store = ox.Store()
        self._cluster_of: list[int] = []
        self.load(self._mention_triples())

    def load_kb_facts(self) -> None:
        """State the labels, genders and classes of the linked entities."""
        self.load(self._kb_triples())

    def add(self, quads: Iterable[ox.Quad]) -> None:
        self._store.extend(quads)

    def set_clusters(self, cluster_of: Sequence[int]) -> None:
        """State each mention's `sana:inCluster`, in place of the earlier one."""
        earlier = self._cluster_of
        moved = [i for i, cluster in enumerate(cluster_of) if not earlier or cluster != earlier[i]]
        for index in moved if earlier else ():
            mention, cluster = mention_node(index)[1:-1], cluster_node(earlier[index])[1:-1]
            self._store.remove(ox.Quad(ox.NamedNode(mention), _property("inCluster"), ox.NamedNode(cluster)))
        self.load(f"{mention_node(i)} sana:inCluster {cluster_node(cluster_of[i])} ." for i in moved)
        self._cluster_of = list(cluster_of)

    def note_splits(self, former_cluster_of: Mapping[int, int], left_over: Collection[int]) -> None:
        """For the mentions of split clusters, state the former cluster, the antecedents and `leftOver`."""
        index_of = {self._mentions[index].span: index for index in former_cluster_of}
        facts = [(index, f"sana:formerCluster {cluster_node(c)}") for index, c in former_cluster_of.items()]
        facts += ((index, "sana:leftOver true") for index in left_over)
        facts += ((i, fact) for i in former_cluster_of for fact in may_follow(self._mentions[i], index_of))
        self.load(f"{mention_node(index)} {fact} ." for index, fact in facts)

    def has_triples(self, needs: Mapping[str, int]) -> bool:
        """Return whether each of these `sana:` properties has at least that many triples."""
        return all(
            any(islice(self._store.quads_for_pattern(None, _property(name), None), count - 1, None))
            for name, count in needs.items()
        )

    def update(self, sparql: str) -> None:
        self._store.update(sparql, prefixes=PREFIXES, custom_functions=self._functions)

    def proposals(self, sparql: str) -> list[tuple[int, int, str]]:
        """Return a rule's rows of ?a, ?b and ?evidence. Raises ValueError if ?a or ?b is no mention."""
        rows = [(row["a"], row["b"], row["evidence"]) for row in self._solutions(sparql)]
        return [(self._index(a), self._index(b), getattr(why, "value", "")) for a, b, why in rows if a and b]

    def trusted_entities(self) -> dict[int, str]:
        """Return the `sana:standsForEntity` of each mention that has one."""
        quads = list(self._store.quads_for_pattern(None, _property("standsForEntity"), None))
        return {self._index(quad.subject): str(quad.object) for quad in quads}

    def _solutions(self, sparql: str) -> Any:
        """Read all rows before raising anything: pyoxigraph aborts if a traceback moves them to a thread."""
        return self._store.query(sparql, prefixes=PREFIXES, custom_functions=self._functions)

    def features(self, sparql: str) -> list[tuple[int, str, float]]:
        """Run a SELECT of a mention, a feature's name and perhaps its value, which is otherwise 1."""
        solutions = self._solutions(sparql)
        if len(solutions.variables) == 2:
            return [(int(m.value[-_DIGITS:]), name.value, 1.0) for m, name in solutions]
        return [(int(m.value[-_DIGITS:]), name.value, float(value.value)) for m, name, value in solutions]

    def _index(self, node: Any) -> int:
        prefix, _, number = node.value.rpartition(":")
        if prefix != "urn:mention" or not number.isdecimal() or int(number) >= len(self._mentions):
            raise ValueError(f"?a and ?b must be mentions, and {node} is none")
        return int(number)

    def load(self, lines: Iterable[str]) -> None:
        self._store.load(_TURTLE_PREFIXES + "\n".join(lines), ox.RdfFormat.TURTLE, lenient=True)

    def _mention_triples(self) -> Iterator[str]:
        document = self._document
        properties = [(term, values) for term, values in PROPERTIES.items() if term in self._terms]
        for index, mention in enumerate(self._mentions):
            if facts := [f"{term} {v}" for term, values in properties for v in values(document, mention)]:
                yield f"{mention_node(index)} {' ; '.join(facts)} ."
        index_of = {mention.span: index for index, mention in enumerate(self._mentions)}
        for constraint in document.constraints if self._terms & {"sana:tiedTo", "sana:saidBy"} else ():
            if constraint.together and constraint.a in index_of and constraint.b in index_of:
                a, b = index_of[constraint.a], index_of[constraint.b]
                yield f"{mention_node(a)} sana:tiedTo {mention_node(b)} ."
                if (pronoun := personal_pronoun(self._mentions[a])) and pronoun.subject == "i":
                    yield f"{mention_node(a)} sana:saidBy {mention_node(b)} ."

    def _kb_triples(self) -> Iterator[str]:
        document, facts = self._document, self._document.facts
        classes: set[URIRef] = set()
        if "sana:ownType" in self._terms:
            classes.update(class_ for mention in self._mentions for class_ in mention.own_types)
        wanted = classes | facts.disjoint.keys()
        if "sana:mayMean" in self._terms:
            for index, mention in enumerate(self._mentions):
                senses = facts.senses.get(definite_noun(document, mention) or "", ())
                wanted.update(sense.type for sense in senses)
                yield from (f"{mention_node(index)} sana:mayMean <{s.type}> ." for s in senses if s.is_label)
        for iri in {m.own_link for m in self._mentions if m.own_link} & facts.entities.keys():
            entity = facts.entities[iri]
            classes.update(entity.types)
            yield from (f"<{iri}> sana:type <{class_}> ." for class_ in entity.types)
            yield f"<{iri}> sana:label {quoted(entity.label or iri)} ."
            if entity.gender:
                yield f"<{iri}> sana:gender sana:{entity.gender.title()} ."
        # A class has a dozen ancestors. Only those that a rule could match are stated.
        wanted |= classes | {URIRef(term[1:-1]) for term in self._terms if term.startswith("<")}
        upper_classes: set[URIRef] = set()
        for class_ in classes:
            ancestors = (facts.ancestors.get(class_, frozenset()) | {class_}) & wanted
            upper_classes |= ancestors & facts.disjoint.keys()
            yield from (f"<{class_}> sana:ancestor <{ancestor}> ." for ancestor in ancestors)
        yield from (
            f"<{a}> owl:disjointWith <{b}> ."
            for a in upper_classes
            for b in facts.disjoint[a] & upper_classes
        )


def may_follow(mention: Mention, index_of: Mapping[Span, int]) -> Iterator[str]:
    """Yield a `sana:mayFollow` and its object for each antecedent whose span is in `index_of`."""
    for span, chance in mention.antecedents:
        if span in index_of:
            antecedent = mention_node(index_of[span])
            yield f"sana:mayFollow [ sana:mention {antecedent} ; sana:probability {chance:.3f} ]"


def mention_node(index: int) -> str:
    return f"<urn:mention:{index:0{_DIGITS}}>"


@cache
def _property(name: str) -> ox.NamedNode:
    return ox.NamedNode(SANA.term(name))


def cluster_node(number: int) -> str:
    return f"<urn:cluster:{number}>"
