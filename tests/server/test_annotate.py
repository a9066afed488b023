import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

from sanaphor import read
from sanaphor.formats.registry import FORMATS, writer_for
from sanaphor.server.replies import INPUT_TYPES, OUTPUT_TYPES
from sanaphor.vocabulary import DBR
from tests.marking import texts
from tests.samples import CONLL, mubarak
from tests.server.client import TEXT, assert_refused, documents_of

GERBIL = ("application/x-turtle;charset=UTF-8", "application/x-turtle")
NIF = f"""@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
<http://example.org/d#char=0,38> a nif:Context, nif:RFC5147String ; nif:isString "{TEXT}" .
"""
SPAN = """<http://example.org/d#char=32,37> a nif:RFC5147String ; nif:anchorOf "Egypt" ;
    nif:beginIndex 32 ; nif:endIndex 37 ; nif:referenceContext <http://example.org/d#char=0,38> .
"""


def test_a_text_gets_the_same_result_as_in_python_however_it_is_sent(server):
    expected = [server.backend.annotator().annotate(TEXT)]
    assert expected[0].clusters[0].entity == DBR.Hosni_Mubarak
    assert documents_of(server.post("/annotate", TEXT)) == expected
    assert documents_of(server.post("/annotate", TEXT, None)) == expected
    assert documents_of(server.get("/annotate", text=TEXT)) == expected
    assert documents_of(server.call("POST", "/annotate", data={"text": TEXT})) == expected


@pytest.mark.parametrize("media_type", OUTPUT_TYPES)
def test_the_answer_is_in_the_format_that_accept_asks_for(server, media_type):
    reply = server.post("/annotate", TEXT, accept=f"image/png, {media_type};q=0.5")
    assert reply.headers["Content-Type"].startswith(media_type)
    assert reply.content.decode() == "".join(
        writer_for(None, OUTPUT_TYPES[media_type].name)([server.backend.annotator().annotate(TEXT)])
    )


def test_every_output_format_can_be_named(server):
    for name in (entry.name for entry in FORMATS if entry.write):
        assert server.post("/annotate", TEXT, to=name).status_code == 200


@pytest.mark.parametrize(
    "media_type", sorted(INPUT_TYPES.keys() & OUTPUT_TYPES.keys() - {"text/x-brat", "text/csv"})
)
def test_what_it_writes_it_reads_by_the_same_media_type(server, media_type):
    written = server.post("/annotate", TEXT, accept=media_type).content
    assert "Hosni Mubarak" in server.post("/annotate", written, media_type, to="resolved").text


def test_a_table_takes_the_names_of_its_columns(server):
    table = f"key,body\nr1,{TEXT}\n"
    assert_refused(server.post("/annotate", table, "text/csv"), 400, "?text-column=")
    document = server.annotate(table, "text/csv", **{"text-column": "body", "id-column": "key"})
    assert (document.id, document.text) == ("r1", TEXT)


def test_brats_two_files_come_in_one_form(server):
    ann = "T1\tPerson 0 5\tHosni\n"
    (document,) = documents_of(server.call("POST", "/annotate", data={"text": TEXT, "ann": ann}))
    assert [mention.text for mention in document.mentions if mention.given] == ["Hosni"]
    assert_refused(server.post("/annotate", ann, name="a.ann"), 400, "'text' and 'ann'")


def test_a_file_is_read_and_named_by_its_name(server):
    document = server.annotate(
        gzip.compress(CONLL.encode()), "application/gzip", name="../a b.conll.gz", rules="none"
    )
    assert str(document.iri).startswith("urn:sanaphor:doc:a%20b.conll")
    assert texts(document) == [["Ada King", "She"], ["Zoë", "her"]]


def test_each_request_may_choose_its_rules(server):
    assert server.annotate(TEXT, rules="none").versions.rules == "none"
    assert server.annotate(TEXT).versions.rules.startswith("default")


def test_gerbil_gets_mentions_and_no_sentences(server):
    document = server.annotate(NIF, *GERBIL)
    assert str(document.iri) == "http://example.org/d" and not document.sentences
    assert {DBR.Hosni_Mubarak, DBR.Egypt} <= {mention.entity for mention in document.mentions}
    names = server.annotate(NIF, *GERBIL, mentions="names").mentions
    assert [mention.text for mention in names] == ["Hosni Mubarak", "Egypt"]


def test_gerbil_gets_its_own_version_of_nif_and_nothing_but_mentions_in_the_context(server):
    answer = server.post("/annotate", NIF, *GERBIL).text
    assert "<http://example.org/d#char=0,38> a nif:Context" in answer
    assert answer.count("nif:referenceContext") == answer.count("a sana:Mention")


def test_gerbil_gets_just_the_spans_that_it_marked(server):
    assert [(m.span, m.entity) for m in server.annotate(NIF + SPAN, *GERBIL).mentions] == [
        ((32, 37), DBR.Egypt)
    ]
    assert len(server.annotate(NIF + SPAN, *GERBIL, mentions="all").mentions) > 1


def test_gerbil_gets_an_iri_for_a_marked_span_that_has_no_link(server):
    request = (NIF + SPAN).replace("Egypt", "Zquux").replace("example.org/d", "www.aksw.org/gerbil/request_1")
    (mention,) = server.annotate(request, *GERBIL).mentions
    assert str(mention.entity) == "urn:sanaphor:unknown:request_1:32-37"


def test_gerbils_own_files_come_back_with_their_spans(server, data):
    path = data / "formats/nif/FOX-OKE_2015_Task_1_example_set-w-A2KB.ttl"

    def spans(documents):
        return {document.iri: [mention.span for mention in document.mentions] for document in documents}

    assert spans(documents_of(server.post("/annotate", path.read_bytes(), *GERBIL))) == spans(read(path))


def test_clients_at_once_each_get_their_own_answer(server):
    sent = [f"{TEXT} It was day {number}." for number in range(16)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(server.annotate, sent)) == list(
            server.backend.annotator().annotate_many(sent)
        )


def test_a_stored_document_comes_back_as_it_was_added(server):
    assert documents_of(server.get("/document", document="one.txt")) == [mubarak("one.txt")]
    assert_refused(server.get("/document", document="three.txt"), 404, "no document 'three.txt'")


def test_an_explanation_comes_as_text_json_or_html(server):
    assert "“Hosni Mubarak” (0:13) is dbr:" in server.post("/explain", TEXT, mention="0:13").text
    pair = {"document": "one.txt", "mention": "He", "other": "0:13"}
    why = server.get("/explain", "application/json", **pair).json()["sections"]["Why"]
    assert "default/attach/pronoun" in why[0]["text"]
    assert server.get("/explain", "text/html", **pair).text.startswith("<h3>")
    assert_refused(server.post("/explain", TEXT, mention="1:2"), 404, "no mention")


def test_a_bad_request_gets_one_line_with_the_way_out(server):
    assert_refused(server.get("/annotate"), 400, "'text'")
    assert_refused(server.call("POST", "/annotate", data={"Ada sang.": ""}), 400, "Content-Type: text/plain")
    assert_refused(server.get("/annotate?text=%FF"), 400, "UTF-8")
    assert_refused(server.post("/annotate", TEXT, rules="best"), 400, "default, paper, none")
    assert_refused(server.post("/annotate", TEXT, to="pdf"), 400, "?to=", "turtle")
    assert_refused(server.post("/annotate", TEXT, None, name="a.pdf"), 400, "a.pdf: it is no PDF")
    assert_refused(server.post("/annotate", TEXT, None, name="a.png"), 400, "a.png: ", "?from=")
    assert_refused(server.post("/annotate", TEXT, name=".."), 400, "no file name")
    assert_refused(server.post("/annotate", TEXT, name="a.txt.gz"), 400, "decompressed")
    assert_refused(server.post("/annotate", TEXT, "image/png"), 415, "text/plain")
    assert_refused(server.post("/annotate", TEXT, "text/turtle"), 400, "the content: ", "Turtle")
    assert_refused(server.post("/annotate", TEXT, accept="image/png"), 406, "text/turtle")
    assert_refused(server.call("DELETE", "/annotate"), 405, "/openapi.json")


def test_openapi_describes_the_addresses_and_their_parameters(server):
    paths = server.get("/openapi.json").json()["paths"]
    assert {"/annotate", "/explain", "/sparql", "/rest/annotate", "/rest/spot", "/rest/candidates"} <= set(
        paths
    )
    assert {"from", "to", "rules"} <= {
        parameter["name"] for parameter in paths["/annotate"]["get"]["parameters"]
    }
    assert "text/turtle" in paths["/annotate"]["post"]["requestBody"]["content"]
