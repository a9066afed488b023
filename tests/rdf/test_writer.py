from dataclasses import replace

import pyshacl
import pytest
from pyoxigraph import NamedNode
from rdflib import RDFS, XSD, Graph, Literal, Namespace, URIRef

from sanaphor.correction import Correction, CorrectionKind, Place
from sanaphor.document import Cluster, Document, Mention
from sanaphor.formats import nif
from sanaphor.formats.json.records import from_record, to_record
from sanaphor.ingest import terms as kb_terms
from sanaphor.rdf.terms import quoted
from sanaphor.resources import ONTOLOGIES
from sanaphor.vocabulary import DBO, DBR, ITSRDF, NIF, SANA
from tests.formats.examples import parsed
from tests.samples import conversation, mubarak, one_word

DOC = Namespace("urn:sanaphor:doc:a.txt#")


def turtle(*docs):
    return "".join(nif.write_turtle(docs))


def graph(*docs):
    return Graph().parse(data=turtle(*docs), format="turtle")


def validate(data):
    return pyshacl.validate(data, shacl_graph=Graph().parse(ONTOLOGIES / "shapes.ttl"))


def test_a_pronoun_carries_its_clusters_link():
    found, he = graph(mubarak()), DOC.offset_26_28
    assert found.value(he, NIF.anchorOf) == Literal("He")
    assert found.value(he, NIF.beginIndex) == Literal("26", datatype=XSD.nonNegativeInteger)
    assert found.value(he, NIF.sentence) == DOC.offset_26_42
    assert found.value(he, SANA.inCluster) == DOC.cluster_0_13
    assert found.value(he, ITSRDF.taIdentRef) == DBR.Hosni_Mubarak
    assert found.value(he, ITSRDF.taConfidence).datatype == XSD.decimal
    assert set(found.objects(he, ITSRDF.taClassRef)) == {DBO.Politician, DBO.Person}
    assert found.value(he, SANA.ownLink) is None


def test_a_quotation_leads_to_its_speakers_cluster_and_that_to_its_roles():
    found, talk = graph(conversation()), Namespace("urn:sanaphor:doc:talk.txt#")
    assert found.value(talk.offset_37_46, SANA.spokenBy) == talk.cluster_10_30
    assert found.value(talk.cluster_10_30, SANA.role) == Literal("mayor")
    assert set(found.objects(talk.cluster_47_51, SANA.member)) == {talk.cluster_0_8, talk.cluster_10_30}


@pytest.mark.parametrize(
    "through", [lambda d: next(nif.read(turtle(d))), lambda d: from_record(to_record(d))]
)
def test_names_and_categories_are_read_back(through):
    document = through(conversation())
    assert document == conversation()
    assert [(m.name, m.category) for m in document.mentions] == [
        ((0, 8), "person"),
        ((21, 30), "person"),
        (None, ""),
    ]


@pytest.mark.parametrize(
    "through", [lambda d: next(nif.read(turtle(d))), lambda d: from_record(to_record(d))]
)
def test_markup_and_corrections_are_read_back(through):
    correction = Correction(CorrectionKind.NO_LINK, (Place.of(mubarak().text, (0, 13)),))
    document = through(replace(mubarak(), markup=((14, 18), (29, 32)), corrections=(correction,)))
    assert (document.markup, document.corrections) == (((14, 18), (29, 32)), (correction,))


def test_two_ids_make_two_documents_of_one_text():
    assert len({next(nif.read(turtle(Document("Hi", id=name)))).iri for name in ("", "a", "b")}) == 3


def test_both_syntaxes_hold_the_same_triples_and_n_triples_repeats_none():
    docs = mubarak(), one_word(), parsed()
    lines = "".join(nif.write_ntriples(docs))
    assert set(Graph().parse(data=lines, format="nt")) == set(graph(*docs))
    assert lines.count("\n") == len(graph(*docs))


def test_the_output_is_valid_under_the_shapes():
    conforms, _, report = validate(graph(mubarak(), conversation(), one_word(), Document(""), parsed()))
    assert conforms, report


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('nif:anchorOf "He"', 'nif:anchorOf "She"'), ('"26"^^xsd:nonNegativeInteger', "26"), ("0.97", "1.97")],
)
def test_the_shapes_catch_a_fault(right, wrong):
    assert not validate(Graph().parse(data=turtle(mubarak()).replace(right, wrong), format="turtle"))[0]


def test_every_term_of_ours_is_declared():
    vocabulary = Graph().parse(ONTOLOGIES / "sanaphor.ttl")
    used = graph(mubarak(), conversation(), one_word(), replace(parsed(), columns={})) + Graph().parse(
        ONTOLOGIES / "shapes.ttl"
    )
    used += Graph().parse(ONTOLOGIES / "upper.ttl")
    vocabulary += Graph().parse(ONTOLOGIES / "upper.ttl") + Graph().parse(ONTOLOGIES / "kb.ttl")
    terms = {term for _, *rest in used for term in rest if isinstance(term, URIRef) and term.startswith(SANA)}
    terms |= {URIRef(term.value) for term in vars(kb_terms).values() if isinstance(term, NamedNode)} - {
        RDFS.label,
        RDFS.subClassOf,
    }
    assert terms <= set(vocabulary.subjects())


def test_control_characters_are_escaped():
    assert r'"\u001B[2J\u009B\r\n"' in turtle(Document("\x1b[2J\x9b\r\n"))


def test_an_iri_is_quoted_as_a_plain_string():
    assert (quoted(DBR.Ada), type(quoted(DBR.Ada))) == (f'"{DBR}Ada"', str)


def test_a_text_without_an_iri_is_named_by_its_hash():
    first, again, other = (next(nif.read(turtle(Document(text)))).iri for text in ("a", "a", "b"))
    assert first == again != other


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (replace(mubarak(), iri=URIRef("urn:a#b")), "fragment"),
        (replace(mubarak(), iri=URIRef("a.txt")), "is no IRI"),
        (Document("Ada", clusters=(Cluster((Mention(0, 2, "Bo"),)),)), "not the text at 0..2"),
        (Document("Bo", clusters=(Cluster((Mention(0, 2, "Bo", entity=DBR["a> b"]),)),)), "is no IRI"),
    ],
)
def test_what_would_make_invalid_nif_is_refused(document, message):
    with pytest.raises(ValueError, match=message):
        turtle(document)
