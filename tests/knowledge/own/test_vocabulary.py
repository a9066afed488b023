"""A user's vocabulary, from its file to the links in a text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor import Sanaphor
from sanaphor.knowledge.kb.own import own_entity_triples
from sanaphor.knowledge.own.keys import key_of, label_keys, phrase_keys

VOCABULARY = """
@prefix : <urn:mill:> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix s: <http://schema.org/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:flour a skos:Concept ; skos:prefLabel "Stoneground flour" .
:sieve a skos:Concept ; skos:prefLabel "sieve" .
:audit a skos:Concept ; xl:prefLabel :label . :label a xl:Label ; xl:literalForm "allergen audit"@en .
:pitch a skos:Concept ; skos:prefLabel "pitch" ;
    skos:definition "How high or low a musical note, melody or chord sounds" .
:it a s:Organization ; s:name "IT" .
:finance a s:Organization ; s:name "Orders" .
:mixer a s:Product ; s:name "IN-450" .
:venus a s:Product ; s:name "Venus" .
:tool a s:Product ; s:name "millctl" .
:firm a s:Organization ; s:name "Kornhaus Mühlen GmbH" .
:bakery a s:Organization ; s:name "Bakery" .
:will a foaf:Person ; foaf:givenName "William" ; foaf:familyName "Okonjo" .
:zoe a foaf:Person ; foaf:name "Brühl, Zoë" .
:ann1 a foaf:Person ; foaf:name "Ann Lee" ; rdfs:comment "Accountant in Leeds" .
:ann2 a foaf:Person ; foaf:name "Ann Lee" ; s:worksFor :bakery .
:star a foaf:Person ; foaf:name "Tom Cruise" .
"""


@pytest.fixture(scope="module")
def nlp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "mill.ttl").write_text(VOCABULARY, encoding="utf-8")
    with Sanaphor(folder / "db") as nlp:
        nlp.load(folder / "mill.ttl")
        yield nlp


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We sell stoneground\nflour by the sack.", "flour"),
        ("Two sieves were torn.", "sieve"),
        ("The allergen audit report is late.", "audit"),
        ("The singer changed the pitch of the song on her second album.", "pitch"),
        ("The team left the pitch after the striker scored a goal in the cup match.", ""),
        ("Ask IT about the printer.", "it"),
        ("They said it was broken.", ""),
        ("The IN450 is leaking.", "mixer"),
        ("It was built in 450 days.", ""),
        ("Orders for bread fell in May.", ""),
        ("We moved the accounts to Venus last week.", "venus"),
        ("Venus is a planet.", ""),
        ("We stayed at the Venus Hotel.", ""),
        ("Run millctl before you leave.", "tool"),
        ("Write to help@millctl.example today.", ""),
        ("Kornhaus Muhlen raised its prices.", "firm"),
        ("Bill Okonjo signed for it.", "will"),
        ("W. Okonjo signed for it.", "will"),
        ("Mr Okonjo signed for it.", "will"),
        ("Grace Okonjo came in. Okonjo signed for it.", ""),
        ("Zoe Bruhl signed for it.", "zoe"),
        ("Ann Lee, an accountant, signed for it.", "ann1"),
        ("Ann Lee runs the ovens in the bakery.", "ann2"),
        ("Ann Lee signed for it.", ""),
        ("Tom Cruise signed for it.", "star"),
    ],
)
def test_which_of_the_users_entities_a_text_means(nlp, text, expected):
    links = {str(mention.entity) for mention in nlp.annotate(text).mentions}
    assert {iri.removeprefix("urn:mill:") for iri in links if iri.startswith("urn:mill:")} == set(
        expected.split()
    )


def test_the_node_of_a_label_is_no_entity(nlp):
    assert [str(c.entity) for c in nlp.link("allergen audit").candidates] == ["urn:mill:audit"]


def test_the_labels_and_types_of_some_entities_can_be_exported(nlp):
    triples = own_entity_triples(nlp.store.database, ["urn:mill:will", "urn:mill:sieve", "urn:other"])
    said = {(t.subject.value, t.object.value) for t in triples}
    assert said >= {
        ("urn:mill:will", "William Okonjo"),
        ("urn:mill:will", "http://xmlns.com/foaf/0.1/Person"),
        ("urn:mill:sieve", "http://www.w3.org/2004/02/skos/core#Concept"),
    }
    assert not {subject for subject, _ in said} & {"urn:other", "urn:mill:zoe"}


@given(st.text(max_size=30))
def test_a_label_is_found_by_its_own_spelling_and_its_keys_need_no_escapes(label):
    keys = label_keys(label, is_person=True, is_term=True)
    assert not key_of(label) or keys & set(phrase_keys(label))
    assert not set('"\\\n\r') & set("".join(keys))
