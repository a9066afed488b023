"""Damaged and hostile KB files give triples or a ValueError, and reach nothing outside themselves."""

import gzip
import io
import random
import socket
import tarfile
import zipfile
from collections import Counter

import py7zr
import pyoxigraph as ox
import pytest

from sanaphor.ingest.load.layer import DumpLayer
from sanaphor.ingest.load.report import Report
from sanaphor.ingest.load.syntax import rdf_xml
from sanaphor.ingest.load.syntax.reading import RdfFile
from sanaphor.ingest.load.syntax.unpacking import members, naming_damage
from sanaphor.vocabulary import DBO, PREFIXES
from tests.ingest.load import dump_lines as lines
from tests.ingest.load.dump_lines import FB, OWN, WD, YAGO3, YAGO45, freebase
from tests.ingest.load.syntax.test_reading import LABELS, PACKINGS, read


def xml(body, entities=""):
    return f"""<?xml version="1.0"?><!DOCTYPE r [{entities}]>
    <rdf:RDF xmlns:rdf="{PREFIXES["rdf"]}" xmlns:owl="{PREFIXES["owl"]}" rdf:version="1.2">
    <rdf:Description rdf:about="urn:a">{body}</rdf:Description></rdf:RDF>"""


DUMPS = [
    lines.label("A_(b)")
    + lines.redirect("C%C3%A9", "A")
    + lines.typed("A", DBO.City)
    + lines.link("A", "An a")
    + lines.same("A", f"{WD}Q1")
    + lines.fact("A", "wikiPageDisambiguates", "B"),
    YAGO3 + '<A:_b> rdf:type <wikicat_B> .\n<A> <redirectedFrom> "Aa"@eng .\n<A> <hasGender> <male> .\n',
    "<id_1>\t<CSI:_Miami>\trdf:type\t<wikicat_B>\t\n" * 3,
    YAGO45
    + 'yago:A schema:mainEntityOfPage "https://en.wikipedia.org/wiki/A_b" ;\n  rdfs:label """A\nb"""@en .\n',
    freebase("m.01", "wikipedia.en_title", '"A$0028b$0029"')
    + freebase("m.01", "people.person.profession", f"<{FB}m.02>")
    + freebase("m.01", "type.object.name", '"A"@en'),
    xml(
        '<rdf:value rdf:parseType="Collection"><owl:Class rdf:about="&a;"/></rdf:value>',
        '<!ENTITY a "urn:b">',
    ),
]
SPLINTERS = [
    *rb'" """ < > <<( )>> \ \u \u000A \uD800 \n % %0A %FF %22 # ? $D800 $000A'.split(),
    *b"_:b [ ] ( ; , . @en @en--ltr ^^ & &a;".split(),
    *(b"\n", b"\r", b"\t", b" ", b"\0", b"\xff", "\u2028".encode()),
]


def mutated(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        # Most of a small file is its header.
        at = max(chance.randrange(len(content) + 1), len(content) - chance.randrange(600))
        start = chance.randrange(len(content) + 1)
        new = chance.choice(
            [b"", chance.randbytes(1), content[start : start + 30], *chance.sample(SPLINTERS, 5)]
        )
        content[at : at + chance.choice([0, 0, 1, 1, 4, 40])] = new
    return bytes(content)


def layer_of(content):
    written = []
    with naming_damage("file"):
        for name, stream in members("file", io.BufferedReader(io.BytesIO(content))):
            rdf = RdfFile(name, stream)
            layer = DumpLayer(rdf.source, True, "urn:blank:", written, Counter())
            for batch in rdf.batches():
                layer.add(batch.quads, Report(name))
    return "\n".join(written)


def outcomes(contents, seed, rounds):
    chance, tally = random.Random(seed), Counter()
    for _ in range(rounds):
        content = mutated(chance.choice(contents), chance)
        try:
            layer = layer_of(content)
        except ValueError as error:
            assert str(error).startswith("file"), content
            tally["refused"] += 1
        else:
            # The store takes these lines unchecked.
            tally["read"] += bool(list(ox.parse(OWN + layer, ox.RdfFormat.TURTLE)))
    return tally


def test_damaged_dumps_give_valid_triples_or_an_error_that_names_them():
    assert min(outcomes([dump.encode() for dump in DUMPS], 0, 400).values()) > 20


def test_damaged_archives_give_valid_triples_or_an_error_that_names_them():
    assert outcomes([pack(LABELS.encode()) for pack in PACKINGS], 0, 200)["refused"] > 100


@pytest.mark.parametrize(
    "declaration",
    ['<!ENTITY e{0} "{1}">', '<!ENTITY % e{0} "{1}">', '<!ENTITY e{0} "' + " " * 40_000 + '{1}">'],
    ids=["plain", "parameter", "padded"],
)
@pytest.mark.parametrize("before", [0, 1 << 21])
def test_entities_cannot_swell(declaration, before):
    entities = "".join(declaration.format(n + 1, f"&e{n};" * 10) for n in range(3))
    with pytest.raises(ValueError, match="an XML entity"):
        read(xml("<rdf:value>&e3;</rdf:value>", " " * before + '<!ENTITY e0 "ha">' + entities))


def test_many_uses_of_one_entity_cannot_swell(monkeypatch):
    monkeypatch.setattr(rdf_xml, "_LARGEST_BATCH", 1 << 20)
    with pytest.raises(ValueError, match="expand to more than 1 MB"):
        read(xml(f"<rdf:value>{'&a;' * 2000}</rdf:value>", f'<!ENTITY a "{"a" * 1000}">'))


@pytest.mark.parametrize("hiding", ["", '<a:s> <a:p> "' + ")>>" * 30_000 + '" . '], ids=["plain", "hidden"])
def test_triple_terms_that_nest_too_deep_are_a_bad_line(hiding):
    def nested(depth):
        return f"<a:s> <a:p> {'<<( <a:s> <a:p> ' * depth}<a:o>{' )>>' * depth} .\n"

    quads, bad = read(OWN + nested(100) * 2 + hiding + nested(30_000) + LABELS)
    assert (len(quads), bad) == (7, [OWN.count("\n") + 3])


def test_triple_terms_in_xml_cannot_nest_too_deep():
    opening = '<rdf:value rdf:parseType="Triple"><rdf:Description rdf:about="urn:a">'
    with pytest.raises(ValueError, match="triple terms"):
        read(xml(f"{opening * 30_000}<rdf:value>1</rdf:value>{'</rdf:Description></rdf:value>' * 30_000}"))


def test_blank_nodes_nest_to_any_depth():
    assert len(read(f"{OWN}:a :p {'[ :p ' * 20_000}1{' ]' * 20_000} .\n")[0]) == 20_001


@pytest.mark.parametrize(
    "statement",
    [":a :p 1 ;\n" + "  ? ;\n" * 5000 + "  :p 2 .\n", ':a :p "' + '\\"' * 200_000 + "\n"],
    ids=len,
)
def test_a_statement_full_of_faults_is_given_up(statement):
    quads, bad = read(OWN + LABELS * 1200 + statement + LABELS)
    assert len(quads) >= 6000 and bad


def test_packing_cannot_nest_without_end():
    content = LABELS.encode()
    for _ in range(6):
        content = gzip.compress(content)
    with pytest.raises(ValueError, match="packed more than 5 times"):
        read(content)


def test_a_tar_header_cannot_fill_the_memory():
    header = tarfile.TarInfo("name")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 1 << 32
    with pytest.raises(ValueError, match="a header has 4,294,967,296 bytes"):
        read(header.tobuf() + bytes(1024))


def test_an_archive_neither_writes_nor_follows_its_paths(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    (secret := tmp_path / "secret.nt").write_text(lines.label("Secret"))
    (link := tmp_path / "link.nt").symlink_to(secret)
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("../out.nt", LABELS)
    with tarfile.open(fileobj=(tarred := io.BytesIO()), mode="w") as archive:
        archive.add(link, "link.nt")
    with py7zr.SevenZipFile(seven := io.BytesIO(), "w", filters=[{"id": py7zr.FILTER_COPY}]) as archive:
        archive.write(link, "link.nt")

    assert (read(zipped.getvalue()), read(tarred.getvalue())) == (read(LABELS), ([], []))
    with pytest.raises(ValueError, match="not RDF"):
        read(seven.getvalue())
    assert {path.name for path in tmp_path.rglob("*")} == {"inner", "secret.nt", "link.nt"}


def test_no_address_in_a_file_is_fetched(loading):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        imports = f'<owl:imports rdf:resource="{address}"/>'
        loading.load(
            f"{OWN}:o a owl:Ontology ; owl:imports <{address}> .\n:A rdfs:subClassOf <{address}B> .\n",
            xml(imports).replace("r []", f'r SYSTEM "{address}"'),
        )
        for refused in (
            xml("<rdf:value>&x;</rdf:value>", f'<!ENTITY x SYSTEM "{address}">'),
            f'{{"@context": "{address}", "@id": "urn:a"}}\n',
        ):
            with pytest.raises(ValueError, match="not RDF"):
                loading.load(refused)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
