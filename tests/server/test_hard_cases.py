"""Texts that trip similar tools. HTTP must change nothing of them, and nothing of their results."""

import textwrap
import unicodedata
from dataclasses import replace
from urllib.parse import unquote

import pytest

from sanaphor.document import LinkSource
from sanaphor.formats.registry import writer_for
from sanaphor.server.limits import Limits
from sanaphor.vocabulary import DBR
from tests.knowledge.kb.remote.servers import SmallServer
from tests.knowledge.kb.remote.test_endpoint import FAULTS
from tests.marking import find, marked, texts
from tests.samples import CONLL, mubarak
from tests.server.client import assert_refused, documents_of, serving

AWKWARD = '" } <script> # % a'
TEXTS = [
    "🎻 Ada met Bo. She left.",
    "   Ada sang.",
    "Ada sang.\r\nShe left.",
    "",
    " \n\t",
    "Canada",
    "Ada saw Bo and thanked him",
    "Egypt\n\n" + textwrap.fill("Hosni Mubarak’s aide said “no” in Bogotá. " * 3, 72),
    unicodedata.normalize("NFD", "Zoë left Bogotá. She came back."),
    'Ada, a poet, said: "I left." Bo said: "I stayed."',
    "Ada King (née Byron; born 1815) wrote. She died.",
    "New York University opened.",
    "Room 02 was -5 degrees.",
    "France and Spain signed. They agreed. France left.",
    f"Ada wrote {AWKWARD} + & =. She left.",
]


@pytest.mark.parametrize("text", TEXTS)
def test_a_body_and_a_form_give_the_result_that_python_gives(server, text):
    expected = [server.backend.annotator().annotate(text)]
    assert documents_of(server.post("/annotate", text)) == expected
    assert documents_of(server.call("POST", "/annotate", data={"text": text})) == expected


def test_offsets_count_code_points_in_the_text_as_it_came(server):
    assert find(server.annotate("🎻 Ada met Bo. She left."), "Ada").span == (2, 5)
    assert find(server.annotate("   Ada sang."), "Ada").span == (3, 6)
    assert find(server.annotate("Ada sang.\r\nShe left."), "She").span == (11, 14)


def test_a_byte_order_mark_is_dropped_and_another_encoding_must_be_named(server):
    assert server.annotate("Zoë sang.".encode("utf-8-sig")).text == "Zoë sang."
    latin = "Zoë sang.".encode("cp1252")
    assert_refused(server.post("/annotate", latin, name="zoe.txt"), 400, "zoe.txt", "?encoding=cp1252")
    assert server.annotate(latin, encoding="cp1252").text == "Zoë sang."
    assert server.annotate(latin, "text/plain; charset=windows-1252").text == "Zoë sang."


def test_a_long_text_with_no_space_is_answered(server):
    assert len(server.annotate("a" * 100_000).text) == 100_000


def test_a_given_cluster_comes_through_nif(server):
    given = marked("[Aspen Airways]1 flew west. [Aspen]1 was sold.")
    nif = "".join(writer_for(None, "turtle")([given]))
    assert texts(server.annotate(nif, "text/turtle")) == [["Aspen Airways", "Aspen"]]


def test_an_awkward_file_name_stays_text(server):
    assert unquote(server.annotate("Canada", name=AWKWARD).iri).endswith(AWKWARD)
    assert "<script> #" not in server.post("/annotate", AWKWARD, name=AWKWARD, to="html").text


def test_an_awkward_link_that_was_given_comes_back_as_it_was(server):
    link = DBR["99%25_&_B"]
    given = marked("[Bo]1 sang.").map_mentions(
        lambda m: replace(m, own_link=link, link_source=LinkSource.INPUT)
    )
    assert (
        server.annotate("".join(writer_for(None, "turtle")([given])), "text/turtle").mentions[0].entity
        == link
    )


def test_a_span_that_misses_its_anchor_is_named(server):
    nif = "".join(writer_for(None, "turtle")([mubarak()])).replace('anchorOf "Egypt"', 'anchorOf "Sudan"')
    assert_refused(server.post("/annotate", nif, "text/turtle"), 400, "offset_19_24", "Sudan")


def test_a_conll_bracket_that_never_closes_is_named_with_its_line(server):
    assert_refused(server.post("/annotate", CONLL.replace("0)\n", "-\n", 1), name="a.conll"), 400, "line")


def test_resolved_text_replaces_the_pronouns(server):
    nif = "".join(writer_for(None, "turtle")([marked("[Ada]1 lost [her]1 key. [Bo]2 saw [her]1.")]))
    reply = server.post("/annotate", nif, "text/turtle", to="resolved")
    assert reply.text.strip() == "Ada lost Ada's key. Bo saw Ada."


def test_a_name_finds_its_cluster_across_five_thousand_words(server):
    between = "The river rose in spring and the fields lay under water for weeks. " * 385
    document = server.annotate(f"Ada King won. {between}King retired.")
    assert ["Ada King", "King"] in texts(document)


def test_a_sentence_said_over_and_over_is_answered(server):
    assert len(server.annotate("Ada wrote. She read. " * 150).mentions) == 300


def test_an_endpoint_that_fails_is_a_bad_gateway_and_never_no_entities(monkeypatch):
    monkeypatch.setattr("sanaphor.knowledge.kb.remote.endpoint._PAUSES", (0, 0))
    with SmallServer() as endpoint, serving(None, Limits(), {"endpoint": endpoint.address}) as server:
        for cause in ("503", "S1TAT"):
            endpoint.faults = [FAULTS[cause]] * 3
            assert_refused(server.post("/annotate", "Orla Penhale won."), 502, endpoint.address, cause)
        endpoint.faults = [FAULTS["503"]] * 2
        assert str(server.annotate("Orla Penhale won.").mentions[0].entity) == "http://example.org/e17"
