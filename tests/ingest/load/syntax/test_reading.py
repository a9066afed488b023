import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import py7zr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sanaphor.ingest.load.syntax import parsing
from sanaphor.ingest.load.syntax.reading import RdfFile
from sanaphor.ingest.load.syntax.unpacking import members, naming_damage, rdf_files
from sanaphor.vocabulary import DBR
from tests.ingest.load.dump_lines import OWN, YAGO3, YAGO45, freebase, label

LABELS = "".join(label(f"Town_{number}") for number in range(5))


def read(content):
    content = content if isinstance(content, bytes) else content.encode()
    quads, bad = [], []
    with naming_damage("file"):
        for name, stream in members("file", io.BufferedReader(io.BytesIO(content))):
            for batch in RdfFile(name, stream).batches():
                quads += batch.quads
                bad += [line for line, _ in batch.bad]
    return quads, bad


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", "Not RDF.")
        archive.writestr("dump/labels.ttl.gz", gzip.compress(content))
    return packed.getvalue()


def seven_zipped(content):
    with py7zr.SevenZipFile(packed := io.BytesIO(), "w", filters=[{"id": py7zr.FILTER_DEFLATE}]) as archive:
        first, rest = content.split(b"\n", 1)
        for name, part in {"a.ttl": first, "README": b"Not RDF.", "b.ttl": rest}.items():
            archive.writestr(part, name)
    return packed.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo("labels.nt")
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


PACKINGS = [bz2.compress, gzip.compress, lzma.compress, zipped, seven_zipped, tarred]


@pytest.mark.parametrize("pack", PACKINGS)
def test_packing_is_told_from_the_content(pack):
    assert read(pack(LABELS.encode())) == read(LABELS)


@pytest.mark.parametrize("pack", PACKINGS)
def test_a_packed_file_that_is_cut_short_is_an_error(pack):
    packed = pack(LABELS.encode())
    with pytest.raises(ValueError, match="file is damaged or cut short"):
        read(packed[: len(packed) // 2])


@pytest.mark.parametrize("text", [LABELS[:-20], OWN + ':a :b :c .\n:d :e :f .\n:g rdfs:label "G" ;\n'])
def test_a_plain_file_that_is_cut_short_is_an_error(text):
    with pytest.raises(ValueError, match="cut short"):
        read(text)


@pytest.mark.parametrize(
    "content", ["Dear all,\nhello.\n", LABELS.encode("utf-16"), "<html><p>404</p></html>\n"]
)
def test_a_file_that_is_mostly_bad_is_an_error(content):
    with pytest.raises(ValueError, match="not RDF"):
        read(content)


@pytest.mark.parametrize("header", ["", OWN])
@pytest.mark.parametrize(
    "line",
    [
        label("A", r"cut \u00"),
        label("A", language="e1-"),
        label("A")[:-12] + "\n",
        label("A")[:32] + "\n",
        "?\n",
    ],
)
def test_a_bad_line_costs_only_itself(header, line):
    quads, bad = read(header + label("First") + line + LABELS)
    assert (len(quads), bad) == (6, [header.count("\n") + 2])


def test_invalid_utf8_costs_only_its_line():
    assert read(label("A").encode().replace(b'"A', b'"\xff') + LABELS.encode()) == (read(LABELS)[0], [1])


@pytest.mark.parametrize("at", [1, 2])
def test_a_bad_line_within_a_statement_spares_the_rest_of_it(at):
    lines = [":a :p 0 ;", "  :p 1 ;", "  :p 2 .", ":b :p 3 ."]
    lines[at] = lines[at].replace(":p", r':p "\u1", ')
    quads, bad = read(OWN + "\n".join(lines) + "\n")
    assert (len(quads), bad) == (3, [OWN.count("\n") + at + 1])


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ('Al_"Bo"_Li', "Al_%22Bo%22_Li"),
        ("99%", "99%25"),
        (r"A\B", "A%5CB"),
        ("C#_#", "C#_%23"),
        (r"\u0022", "%22"),
    ],
)
def test_an_iri_that_lacks_escapes_gets_them(written, read_as):
    ((quad,), bad) = read(label(written, "<a|b>"))
    assert (quad.subject.value, quad.object.value, bad) == (DBR + read_as, "<a|b>", [])


@given(st.lists(st.booleans(), max_size=8), st.sampled_from(["", OWN]), st.integers(1, 300))
def test_blocks_of_any_size_give_the_same_quads_and_places(faults, header, size):
    lines = [label(f"T{i}", r"\u1" if is_bad else None) for i, is_bad in enumerate([False] * 400 + faults)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parsing, "BLOCK", size + 200)
        quads, bad = read(header + "".join(lines) + ':z :p """a .\nb .\n""" .\n' * bool(header))
    assert bad == [header.count("\n") + 401 + i for i, is_bad in enumerate(faults) if is_bad]
    assert len(quads) == len(lines) - len(bad) + bool(header)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (LABELS, "dbpedia"),
        (label("A")[:-2] + "<http://en.wikipedia.org/wiki/A?oldid=1> .\n", "dbpedia"),
        (YAGO3 + "<A> rdf:type <wikicat_B> .\n", "yago3"),
        ("<id_1>\t<CSI:_Miami>\trdf:type\t<wikicat_B>\t\n", "yago3"),
        (YAGO45 + "schema:Book\trdfs:subClassOf\tschema:Thing\t.\n", "yago45"),
        (freebase("m.01", "type.object.name", '"A"@en'), "freebase"),
        ("m.010h8rqf\t/comedy/comedy_genre\n", "freebase"),
        (OWN + "<http://www.wikidata.org/entity/Q1> rdfs:label 'A'@en .\n", "wikidata"),
        ("\ufeff" + OWN + ":a owl:sameAs dbr:A .\r\n", "own"),
        (OWN + "dbr:Canada skos:altLabel 'The Client' .\n", "own"),
        (OWN + "dbr:Microsoft rdfs:label 'MSFT' .\n", "own"),
        (OWN + "dbr:Microsoft a :Supplier ; rdfs:label 'Microsoft'@en .\ndbr:IBM a :Supplier .\n", "own"),
        (
            OWN + "dbr:Microsoft a <http://dbpedia.org/ontology/Company>, <http://schema.org/Thing> .\n",
            "dbpedia",
        ),
    ],
)
def test_the_source_is_told_from_the_content(text, source):
    rdf = RdfFile("file", io.BufferedReader(io.BytesIO(text.encode())))
    (batch,) = rdf.batches()
    assert (rdf.source.name, bool(batch.quads), batch.bad) == (source, True, [])


def test_an_xml_entity_reads_no_other_file(tmp_path):
    (secret := tmp_path / "secret").write_text("classified")
    xml = f"""<?xml version="1.0"?><!DOCTYPE r [<!ENTITY x SYSTEM "{secret.as_uri()}">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="urn:a"><rdf:value>&x;</rdf:value></rdf:Description></rdf:RDF>"""
    with pytest.raises(ValueError, match="not RDF/XML"):
        read(xml)


def test_xml_entities_may_shorten_iris():
    xml = """<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "urn:a"><!ENTITY b "&a;:b">]>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="&b;"><rdf:value>1</rdf:value></rdf:Description></rdf:RDF>"""
    assert read(xml)[0][0].subject.value == "urn:a:b"


def test_rdf_xml_that_is_cut_short_is_an_error():
    xml = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description rdf:about="urn:a"><rdf:value>1</rdf:value></rdf:Description>"""
    assert len(read(xml + "</rdf:RDF>")[0]) == 1
    with pytest.raises(ValueError, match="cut short"):
        read(xml)


def test_a_folder_gives_its_rdf_files_and_no_others(tmp_path):
    for name in ("a.ttl", "sub/b.nt.gz", "README.md", ".git/c.ttl", "d.gz.part"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert rdf_files([tmp_path]) == [tmp_path / "a.ttl", tmp_path / "sub/b.nt.gz"]
    with pytest.raises(FileNotFoundError, match="missing"):
        rdf_files([tmp_path / "missing"])
