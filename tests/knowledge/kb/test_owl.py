from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse

from sanaphor.knowledge.kb.owl import class_closure
from sanaphor.vocabulary import PREFIXES

HEADER = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in {**PREFIXES, "": "urn:"}.items())


def closure(turtle, predicate="ancestor"):
    found = {}
    for quad in class_closure(parse(HEADER + turtle, RdfFormat.TURTLE)):
        if quad.predicate.value.endswith(predicate):
            found.setdefault(quad.subject.value[4:], set()).add(quad.object.value[4:])
    return found


def test_ancestors_hold_the_class_its_superclasses_and_their_equivalents():
    found = closure(
        ":poet rdfs:subClassOf :writer . :author owl:equivalentClass :writer ; rdfs:subClassOf :man ."
    )
    assert found["poet"] == {"poet", "writer", "author", "man"}
    assert found["man"] == {"man"}


def test_the_classes_of_a_cycle_are_equivalent(capfd):
    found = closure(":a rdfs:subClassOf :b . :b rdfs:subClassOf :c, :b . :c rdfs:subClassOf :a, :d .")
    assert found["a"] == found["b"] == found["c"] == set("abcd")
    assert capfd.readouterr().err == ""


def test_a_denied_superclass_is_not_followed():
    found = closure(
        ":poet rdfs:subClassOf :man . :man rdfs:subClassOf :animal ; sana:notSubClassOf :animal ."
    )
    assert found["poet"] == {"poet", "man"}


def test_disjointness_is_stated_both_ways():
    assert closure(":a owl:disjointWith :b .", "disjointWith") == {"a": {"b"}, "b": {"a"}}


def test_anonymous_classes_and_imports_are_ignored():
    assert closure(":o owl:imports :missing . :a rdfs:subClassOf [ a owl:Restriction ] .") == {}


@given(st.sets(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=10))
def test_the_closure_is_reachability(edges):
    expected = {name: {name} for edge in edges for name in edge}
    for _ in expected:
        for a, b in edges:
            expected[a] |= expected[b]
    assert closure("".join(f":{a} rdfs:subClassOf :{b} ." for a, b in edges)) == expected
