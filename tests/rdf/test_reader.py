import pytest

from sanaphor import read
from sanaphor.document import LinkSource
from sanaphor.formats import nif
from sanaphor.vocabulary import DBR
from tests.samples import mubarak

NIF_20 = """
@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix itsrdf: <http://www.w3.org/2005/11/its/rdf#> .
@prefix : <http://example.org/d#char=> .
:0\\,11 a nif:Context ; nif:isString "🎻 Ada sang."@en ; nif:referenceContext :0\\,11 .
:2\\,5 nif:referenceContext :0\\,11 ; nif:anchorOf "Ada" ; nif:beginIndex 2 ; nif:endIndex 5 ;
    itsrdf:taIdentRef <http://dbpedia.org/resource/Ada_Lovelace> .
:6\\,10 a nif:Word ; nif:referenceContext :0\\,11 ; nif:beginIndex 6 ; nif:endIndex 10 .
"""


def test_another_tools_annotations_count_as_given_and_its_words_do_not():
    (document,) = nif.read(NIF_20)
    (ada,) = document.mentions
    assert str(document.iri) == "http://example.org/d"
    assert (ada.text, ada.given, ada.link_source) == ("Ada", True, LinkSource.INPUT)
    assert ada.own_link == ada.entity == document.clusters[0].entity == DBR.Ada_Lovelace


def test_a_local_iri_gives_way_to_the_dbpedia_entity_that_it_is_the_same_as():
    local = NIF_20.replace("http://dbpedia.org/resource/Ada_Lovelace", "urn:local:ada")
    same = "<urn:local:ada> <http://www.w3.org/2002/07/owl#sameAs> <http://dbpedia.org/page/Ada_Lovelace> ."
    assert str(next(nif.read(local)).mentions[0].entity) == "urn:local:ada"
    (document,) = nif.read(local + same)
    assert document.mentions[0].own_link == document.clusters[0].entity == DBR.Ada_Lovelace


def test_a_link_in_an_annotation_unit_counts_and_the_surest_wins():
    units = (
        "nif:annotationUnit [ itsrdf:taIdentRef <urn:other> ; nif:confidence 0.1 ], [ nif:confidence 0.9 ;"
    )
    (document,) = nif.read(
        NIF_20.replace("itsrdf:taIdentRef", f"{units} itsrdf:taIdentRef").replace("ace>", "ace> ]")
    )
    assert [(m.entity, m.confidence) for m in document.mentions] == [(DBR.Ada_Lovelace, 0.9)]


def test_offsets_missing_from_the_triples_come_from_the_iri():
    (document,) = nif.read(NIF_20.replace("nif:beginIndex 2 ; nif:endIndex 5 ;", ""))
    assert document.mentions[0].span == (2, 5)


def test_offsets_in_utf_16_units_become_code_points():
    (document,) = nif.read(NIF_20.replace("beginIndex 2 ; nif:endIndex 5", "beginIndex 3 ; nif:endIndex 6"))
    assert document.mentions[0].span == (2, 5)


def test_another_tools_words_are_the_tokens_if_they_cover_the_text():
    words = "".join(
        f":{span} a nif:Word ; nif:referenceContext :0\\,11 ." for span in (r"0\,1", r"2\,5", r"10\,11")
    )
    assert next(nif.read(NIF_20)).words == []
    assert next(nif.read(NIF_20 + words.replace(".", ".\n"))).words == ["🎻", "Ada", "sang", "."]


def test_contexts_that_differ_in_their_fragments_alone_stay_apart():
    text = "".join(f'<http://example.org/d#s={n}> nif:isString "{n}" .' for n in (1, 2))
    assert len({document.iri for document in nif.read(NIF_20 + text)}) == 3


def test_a_relative_iri_is_left_for_the_files_name_to_complete():
    (document,) = nif.read(NIF_20.replace("http://example.org/d", "d"))
    assert (document.iri, document.id, len(document.mentions)) == (None, "d", 1)


def test_the_order_of_triples_does_not_matter():
    lines = "".join(nif.write_ntriples([mubarak()])).splitlines(keepends=True)
    assert list(nif.read("".join(reversed(lines)))) == [mubarak()]


def test_a_span_that_misses_its_anchor_is_named():
    shifted = NIF_20.replace("nif:beginIndex 2 ; nif:endIndex 5", "nif:beginIndex 4 ; nif:endIndex 7")
    with pytest.raises(ValueError, match=r"char=2,5> says 'Ada', but the text at 4\.\.7 is 'a s'"):
        list(nif.read(shifted))
    problems = []
    assert [document.mentions for document in nif.read(shifted, problems.append)] == [[]]
    assert len(problems) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<urn:a> <urn:b> <urn:c> .", "not NIF"),
        ("\n<urn:a> <urn:b> .", "not valid Turtle.*line 2"),
        (NIF_20.replace("@en ;", ', "Bo sang too" ;'), "has several texts"),
        (
            NIF_20.replace("nif:referenceContext :0\\,11 ; nif:anchorOf", "nif:anchorOf"),
            "no nif:referenceContext",
        ),
        (NIF_20.replace("nif:endIndex 5", 'nif:endIndex 5 ; itsrdf:taConfidence "NaN"'), "make it a number"),
        (
            NIF_20.replace("nif:endIndex 5", 'nif:endIndex 5 ; itsrdf:taClassRef "a poet"'),
            "<a poet> is no IRI",
        ),
        (NIF_20.replace("nif:endIndex 5", "nif:endIndex 50"), r"2\.\.50 of a text of 11"),
        (NIF_20.replace(":0\\,11 ; nif:anchorOf", ":other ; nif:anchorOf"), "whose text is missing"),
    ],
)
def test_a_malformed_file_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        list(nif.read(text))


def test_the_public_corpora_read_and_survive_a_round_trip(data):
    assert len(list(read(data / "linking/kore50.ttl", on_bad_span=print))) == 50
    for path in [*sorted((data / "linking").glob("*.ttl")), *sorted((data / "formats/nif").iterdir())]:
        documents = list(read(path, on_bad_span=print))
        assert any(document.mentions for document in documents), path
        assert list(nif.read("".join(nif.write_turtle(documents)))) == documents
