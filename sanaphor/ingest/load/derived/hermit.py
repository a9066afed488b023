"""Classify the user's own files with HermiT, the OWL reasoner that comes with owlready2. It needs Java."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing
from io import BytesIO
from typing import Any

import pyoxigraph as ox

from sanaphor.knowledge.kb.local import kb_query
from sanaphor.vocabulary import PREFIXES


def check_java() -> None:
    if not shutil.which("java"):
        raise FileNotFoundError("--classify needs Java for HermiT; install it, or load without --classify")


def classify(database: ox.Store, graphs: Sequence[ox.NamedNode]) -> list[ox.Quad]:
    """Return the types and superclasses that follow from the graphs. Raises ValueError on a contradiction."""
    from owlready2 import OwlReadyError, OwlReadyInconsistentOntologyError, World, sync_reasoner_hermit

    check_java()
    premises = BytesIO(ox.serialize(set(_premises(database, graphs)), format=ox.RdfFormat.N_TRIPLES) or b"")
    conclusions = BytesIO()
    with closing(World()) as world:
        world.get_ontology("urn:sanaphor:premises#").load(fileobj=premises, format="ntriples")
        try:
            with world.get_ontology("urn:sanaphor:conclusions#"):
                sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        except OwlReadyInconsistentOntologyError:
            raise ValueError(
                "HermiT finds that your files contradict each other or the KB's classes; look for an entity "
                "in two disjoint classes, or load without --classify"
            ) from None
        except (OwlReadyError, TypeError) as error:
            cause = " ".join(str(error).split())[:300]
            raise ValueError(
                f"HermiT cannot classify your files ({cause}); load without --classify"
            ) from None
        world.get_ontology("urn:sanaphor:conclusions#").save(conclusions, format="ntriples")
    return list(ox.parse(conclusions.getvalue(), ox.RdfFormat.N_TRIPLES))


def _premises(database: ox.Store, graphs: Sequence[ox.NamedNode]) -> Iterator[ox.Triple]:
    for name in ("premises", "premises-of-kb"):
        triples: Any = database.query(kb_query(f"kb/own/{name}"), prefixes=PREFIXES, named_graphs=[*graphs])
        yield from triples
