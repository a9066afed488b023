import json
from dataclasses import replace
from urllib.parse import quote_plus
from xml.etree import ElementTree

import pytest
import spotlight
from rdflib import URIRef

from sanaphor.server.spotlight.gerbil import with_unknown_entities
from sanaphor.vocabulary import DBR
from tests.marking import marked
from tests.server.client import TEXT, assert_refused, documents_of

MUBARAK, EGYPT = str(DBR.Hosni_Mubarak), str(DBR.Egypt)


def linked(server, text=TEXT, support=0, **filters):
    found = spotlight.annotate(server.address + "/rest/annotate", text, support=support, filters=filters)
    return [(resource["surfaceForm"], resource["offset"], resource["URI"]) for resource in found]


def test_pyspotlight_gets_the_names_and_on_request_the_pronouns(server):
    assert linked(server) == [("Hosni Mubarak", 0, MUBARAK), ("Egypt", 32, EGYPT)]
    assert ("He", 24, MUBARAK) in linked(server, mentions="all")


def test_offsets_count_utf16_units_in_the_text_as_it_came(server):
    text = "  🎻 Hosni Mubarak resigned.\r\nHe left Egypt."
    assert [offset for _, offset, _ in linked(server, text)] == [5, 38]


@pytest.mark.parametrize(
    ("filters", "entity"),
    [
        ({"types": "DBpedia:Person"}, MUBARAK),
        ({"types": "Work, Place"}, EGYPT),
        ({"types": "DBpedia:Person", "policy": "blacklist"}, EGYPT),
        ({"sparql": "SELECT ?x { VALUES ?x { dbr:Egypt } }"}, EGYPT),
    ],
)
def test_filters_choose_among_the_entities(server, filters, entity):
    assert [uri for *_, uri in linked(server, **filters)] == [entity]


def test_with_nothing_left_there_are_no_resources_as_in_spotlight(server):
    with pytest.raises(spotlight.SpotlightException, match="No Resources"):
        linked(server, support=10**9)
    assert "Resources" not in server.get("/rest/annotate", text="").json()


def test_pyspotlight_gets_candidates_best_first(server):
    forms = spotlight.candidates(server.address + "/rest/candidates", TEXT)
    assert [(form["name"], form["offset"]) for form in forms] == [("Hosni Mubarak", 0), ("Egypt", 32)]
    best, second, *_ = forms[1]["resource"]
    assert best["uri"] == "Egypt" and best["finalScore"] > second["finalScore"]
    assert "DBpedia:Place" in best["types"]
    sure = spotlight.candidates(server.address + "/rest/candidates", TEXT, confidence=0.5)
    assert sure[1]["resource"]["uri"] == "Egypt"


def test_spot_gives_names_that_have_no_link_too(server):
    answer = server.get("/rest/spot", text="Zed Quuxley left Egypt.").json()
    assert answer["annotation"]["surfaceForm"] == [
        {"@name": "Zed Quuxley", "@offset": "0"},
        {"@name": "Egypt", "@offset": "17"},
    ]


def test_xml_is_well_formed_whatever_the_text(server):
    text = TEXT + ' "<a>" &\r\n'
    root = ElementTree.fromstring(server.get("/rest/annotate", "text/xml", text=text + "\x0c").content)
    assert root.tag == "Annotation" and root.get("text").startswith(text)
    assert [resource.get("URI") for resource in root.iterfind("Resources/Resource")][:2] == [MUBARAK, EGYPT]
    root = ElementTree.fromstring(server.get("/rest/candidates", "text/xml", text=TEXT).content)
    assert root.find("surfaceForm/resource").get("uri") == "Hosni_Mubarak"


def test_nif_holds_just_the_links(server):
    (document,) = documents_of(server.get("/rest/annotate", "text/turtle", text=TEXT))
    assert [str(mention.entity) for mention in document.mentions] == [MUBARAK, EGYPT]


def test_the_answer_has_the_keys_of_a_real_one_and_only_strings(server, data):
    real = json.loads((data / "formats/spotlight/petrobras.json").read_bytes())
    ours = server.get("/rest/annotate", text=TEXT).json()
    for theirs, mine in ((real["Resources"][0], ours.pop("Resources")[0]), (real, ours)):
        assert set(mine) == set(theirs) - {"Resources"}
        assert all(isinstance(value, str) for value in mine.values())


def test_a_bad_request_names_its_parameter(server):
    assert_refused(server.get("/rest/annotate"), 400, "'text'", "required")
    assert_refused(server.get("/rest/annotate", text=TEXT, confidence="high"), 400, "'confidence'")
    assert_refused(server.get("/rest/annotate", text=TEXT, spotter="SpotXmlParser"), 400, "NIF")
    assert_refused(server.get("/rest/annotate", url=server.address), 400, "no address is ever fetched")


def test_blank_parameters_and_any_letter_case_pass_as_in_spotlight(server):
    blanks = {"confidence": "", "support": "", "sparql": "", "url": ""}
    answer = server.get("/rest/annotate", text=TEXT, types="Person", policy="BlackList", **blanks).json()
    assert [resource["@URI"] for resource in answer["Resources"]] == [EGYPT]


def test_plain_text_means_n_triples_as_in_spotlight(server):
    (document,) = documents_of(server.get("/rest/annotate", "text/plain", text=TEXT), "ntriples")
    assert len(document.mentions) == 2


@pytest.mark.parametrize(
    ("types", "entity"),
    [("person", MUBARAK), ("DBpedia:place", EGYPT), ("DBpedia:Agent", MUBARAK), ("Wikidata:Q5", MUBARAK)],
)
def test_types_are_read_as_spotlight_reads_them(server, types, entity):
    assert [uri for *_, uri in linked(server, types=types)] == [entity]


@pytest.mark.parametrize("encoded", [str, quote_plus], ids=["as Spotlight asks", "as GERBIL sends it"])
def test_disambiguate_links_just_the_marked_spans(server, encoded):
    text, name = encoded("🎻 Hosni Mubarak left Egypt."), encoded("Hosni Mubarak")
    xml = f'<annotation text="{text}"><surfaceForm name="{name}" offset="3"/></annotation>'
    answer = server.get("/rest/disambiguate", text=xml).json()
    assert [(r["@URI"], r["@offset"]) for r in answer["Resources"]] == [(MUBARAK, "3")]
    assert_refused(server.get("/rest/disambiguate", text=xml.replace('"3"', '"4"')), 400, "offset 4")


def test_gerbil_alone_gets_an_iri_for_an_entity_outside_the_kb():
    document = marked("[Zed Quuxley]1 left, and [he]1 sang.")
    assert with_unknown_entities(document) == document
    answer = with_unknown_entities(
        replace(document, iri=URIRef("http://www.aksw.org/gerbil/NifWebService/request_7"))
    )
    assert [str(mention.entity) for mention in answer.mentions] == ["urn:sanaphor:unknown:request_7:0-11"] * 2
