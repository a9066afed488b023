import pytest
from pynif import NIFCollection
from pyoxigraph import RdfFormat
from rdflib import RDF, Dataset, Graph, URIRef

from sanaphor import read, write
from sanaphor.document import Document
from sanaphor.formats import nif
from sanaphor.vocabulary import DBR, NIF
from tests.formats.examples import parsed
from tests.samples import mubarak

SPACED = Document(" <Ada> &\r\n\tBo ")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("name", "syntax"),
    [("a.nt", "nt"), ("a.nq", "nquads"), ("a.trig", "trig"), ("a.jsonld", "json-ld"), ("a.rdf", "xml")],
)
def test_rdflib_finds_the_same_triples_in_each_syntax_and_its_own_spelling_reads_back(tmp_path, name, syntax):
    documents, path = [mubarak(), parsed(), SPACED], tmp_path / name
    write(documents, path)
    found = Dataset(default_union=True)
    found.parse(path, format=syntax)
    expected = Graph().parse(data="".join(nif.write_turtle(documents)), format="turtle")
    assert set(found.triples((None, None, None))) == set(expected)
    if has_graphs := syntax in ("nquads", "trig"):
        assert mubarak().iri in {graph.identifier for graph in found.graphs()}
    (found if has_graphs else expected).serialize(path, format=syntax, encoding="utf-8")
    assert mubarak() in read(path)


@pytest.mark.parametrize("version", ["2.0", "2.1"])
def test_pynif_finds_the_text_and_the_links(version):
    (context,) = NIFCollection.loads("".join(nif.write_turtle([mubarak()], version))).contexts
    links = {(p.beginIndex, p.mention): p.taIdentRef for p in context.phrases}
    assert (context.mention, links[26, "He"]) == (mubarak().text, str(DBR.Hosni_Mubarak))


def test_nif_2_0_has_its_own_iris_and_class():
    graph = Graph().parse(data="".join(nif.write_turtle([mubarak()], "2.0")), format="turtle")
    assert (URIRef("urn:sanaphor:doc:a.txt#char=26,28"), RDF.type, NIF.RFC5147String) in graph
    assert (None, None, NIF.OffsetBasedString) not in graph


def test_xml_refuses_a_character_that_it_cannot_hold():
    with pytest.raises(ValueError, match=r"'\\x0c', which XML cannot; write Turtle"):
        list(nif.write_rdfxml([Document("page\fpage")]))


def test_json_ld_may_not_nest_without_end_but_its_text_may_hold_any_brackets():
    with pytest.raises(ValueError, match="nested more than 64 deep"):
        list(nif.read('{"urn:p":' * 100 + "1" + "}" * 100, syntax=RdfFormat.JSON_LD))
    text = '"\\' + "{" * 100
    assert next(nif.read("".join(nif.write_jsonld([Document(text)])), syntax=RdfFormat.JSON_LD)).text == text


def test_rdf_xml_is_read_as_xml_whatever_its_declaration_and_is_never_cut_short():
    xml = "".join(nif.write_rdfxml([mubarak()]))
    saved = xml.replace("UTF-8", "ISO-8859-1").replace("\n", "\r\n")
    assert list(nif.read(saved, syntax=RdfFormat.RDF_XML)) == [mubarak()]
    with pytest.raises(ValueError, match="not valid XML"):
        list(nif.read(xml[: xml.rindex("<sana:Cluster")], syntax=RdfFormat.RDF_XML))
