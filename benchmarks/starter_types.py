"""The starter KB's coarse types against DBpedia's in data/kb: python -m benchmarks.starter_types

An entity is right if its coarse type is one of those that DBpedia's classes lie under. One that DBpedia
leaves untyped cannot be judged; one whose class lies under none of our upper classes counts as wrong.
"""

import bz2
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from pyoxigraph import Quad, RdfFormat, parse
from rdflib import OWL

from sanaphor.ingest import terms
from sanaphor.ingest.taxonomy import Taxonomy
from sanaphor.knowledge.kb.owl import class_closure
from sanaphor.resources import ONTOLOGIES, TRIPLESTORE
from sanaphor.vocabulary import DBO
from sanaphor.wikipedia.titles import canonical_iri
from training.data import DATA

ENTITIES = 20_000
DBPEDIA = DATA / "kb" / "dbpedia"
UNINFORMATIVE = {str(OWL.Thing), str(DBO.Agent)}


def statements(name: str) -> Iterator[Quad]:
    with bz2.open(DBPEDIA / f"{name}_en.ttl.bz2") as file:
        yield from parse(file, RdfFormat.N_TRIPLES, lenient=True)


def most_linked() -> list[str]:
    links = Counter(quad.subject.value for quad in statements("anchor_text"))
    return [canonical_iri(entity) for entity in sorted(links, key=lambda entity: (-links[entity], entity))]


def dbpedia_types() -> dict[str, set[str]]:
    axioms = [*parse(path=DBPEDIA / "ontology.owl", format=RdfFormat.RDF_XML, lenient=True)]
    # Only DBpedia's tree is read: its equivalences with other ontologies join classes that differ.
    tree = [q for q in axioms if q.predicate == terms.SUBCLASS and q.object.value.startswith(str(DBO))]
    upper = list(parse(path=ONTOLOGIES / "upper.ttl"))
    coarse_of_upper = {q.subject: q.object.value for q in upper if q.predicate == terms.COARSE_TYPE}
    coarse = defaultdict(set)
    for quad in class_closure(chain(tree, upper)):
        if quad.predicate == terms.ANCESTOR and quad.object in coarse_of_upper:
            coarse[quad.subject.value].add(coarse_of_upper[quad.object])

    types = defaultdict(set)
    for quad in statements("instance_types"):
        if quad.object.value not in UNINFORMATIVE:
            types[canonical_iri(quad.subject.value)] |= coarse[quad.object.value]
    return dict(types)


def starter_types(archive: Path) -> dict[str, str]:
    with lzma.open(archive) as file:
        quads = list(parse(file, RdfFormat.TURTLE))
    taxonomy = Taxonomy(quads)
    found = defaultdict(set)
    for quad in quads:
        if quad.predicate == terms.TYPE:
            found[quad.subject.value].add(taxonomy.coarse(quad.object.value))
    # An entity with two coarse types would have two chances.
    types = {entity: kinds.pop() for entity, kinds in found.items() if len(kinds) == 1 and None not in kinds}
    redirects = ((q.subject.value, q.object.value) for q in quads if q.predicate == terms.CANONICAL)
    return types | {title: types[target] for title, target in redirects if target in types}


def report(heading: str, entities: list[str], ours: dict[str, str], gold: dict[str, set[str]]) -> None:
    typed = [entity for entity in entities if entity in ours]
    judged = [entity for entity in typed if entity in gold]
    right = [entity for entity in judged if ours[entity] in gold[entity]]
    print(
        f"{heading}: {len(typed) / len(entities):.1%} typed; of {len(judged):,} that can be judged, ", end=""
    )
    print(f"{len(right) / len(judged):.1%} right")
    right_by_type = Counter(ours[entity] for entity in right)
    for coarse, count in Counter(ours[entity] for entity in judged).most_common():
        print(f"  {coarse.removeprefix(str(DBO)):22}{count:7,}{right_by_type[coarse] / count:8.1%}")


def main() -> None:
    ranked, gold, ours = most_linked(), dbpedia_types(), starter_types(TRIPLESTORE / "starter.ttl.xz")
    report(f"The {ENTITIES:,} most linked entities", ranked[:ENTITIES], ours, gold)
    with_type = [entity for entity in ranked if entity in gold]
    report(f"The {ENTITIES:,} most linked that DBpedia types", with_type[:ENTITIES], ours, gold)


if __name__ == "__main__":
    main()
