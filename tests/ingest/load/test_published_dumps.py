"""What the sources' own export scripts write, and files whose size is out of all proportion."""

import gzip
import io
import zipfile

import pytest
from rdflib import URIRef

from sanaphor.document import Gender
from sanaphor.ingest.load.files import load
from sanaphor.vocabulary import DBR, PREFIXES, SANA, YAGO
from tests.ingest.load.dump_lines import OWN, WD, YAGO45

WDT = "http://www.wikidata.org/prop/direct/"


def test_the_zip_of_yago45_loads_whole(loading):
    header = YAGO45 + "".join(f"@prefix {name}: <{PREFIXES[name]}> .\n" for name in ("schema", "rdf", "xsd"))
    files = {
        "yago-facts.ttl": """yago:Ada_Quill\trdf:type\tyago:Poet\t.
yago:Ada_Quill\tschema:gender\tyago:Female__u0028_gender_u0029_\t.
yago:Ada_Quill\tschema:url\t"https://en.wikipedia.org/wiki/Ada_Quill"^^xsd:anyURI\t.
yago:Bo\tschema:gender\tyago:Male_gender\t.
""",
        "yago-meta-facts.ntx": '<<\tyago:Ada_Quill\tschema:spouse\tyago:Bo\t>>\tschema:startDate\t"1977"\n'
        * 30,
        "yago-taxonomy.ttl": "yago:Poet\trdfs:subClassOf\tschema:Person\t.\n",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, header + content)
    (report,) = load(loading.store, [loading.write("yago.zip", packed.getvalue())])
    ada = loading.entity(DBR.Ada_Quill)
    assert (report.bad_lines, ada.types, ada.gender) == (0, (YAGO.Poet,), Gender.FEMALE)
    assert SANA.Person in loading.kb.ancestors([YAGO.Poet])[YAGO.Poet]
    assert loading.entity(YAGO.Bo).gender is Gender.MALE


def item(number, label, class_, more=""):
    return f'<{WD}Q{number}> rdfs:label "{label}"@en ; <{WDT}P31> <{WD}{class_}> {more}.\n'


def test_wikidatas_pages_about_a_name_are_no_entities_but_its_diseases_are(loading):
    names = [
        item(n, "Quill", class_) for n, class_ in enumerate(("Q5", "Q22808320", "Q101352", "Q202444"), 901)
    ]
    disease = item(910, "Pox", "Q112193867", f"; <{WDT}P279> <{WD}Q12136> ")
    loading.load(
        OWN + "".join(names) + disease + item(911, "Cowpox", "Q112193867", f"; <{WDT}P279> <{WD}Q910> ")
    )
    assert list(loading.linked("Quill")) == [WD + "Q901"]
    assert list(loading.linked("Pox")) == [WD + "Q910"]
    (class_,) = loading.entity(URIRef(WD + "Q910")).types
    assert SANA.Disease in loading.kb.ancestors([class_])[class_]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b'<urn:a> <urn:b> "' + b"x" * 17_000_000 + b'" .\n', "more than 16 MB"),
        (lambda: gzip.compress(b"\n" * 10_000_000, 1) * 100, "0 triples in"),
    ],
    ids=["a long literal", "blank lines"],
)
def test_a_file_out_of_all_proportion_is_refused_in_one_line(loading, content, cause):
    with pytest.raises(ValueError, match=rf"0\.ttl has .*{cause}"):
        loading.load(content())
