import pytest
from openpyxl import Workbook
from rdflib import FOAF, URIRef

from sanaphor.document import Gender
from sanaphor.ingest.load.files import load, remove
from sanaphor.store.loaded import OWN_LAYER, loaded_files
from sanaphor.vocabulary import DBO, PREFIXES

STAFF = """ID;Name;Aliases;Type;Gender;Office
7;Zoë Brühl;Z. Brühl|Zo;person;F;Leeds
https://example.org/k;Kornhaus GmbH;;company;;
;;;;;Hull
"""


def loaded(loading, name, content, **options):
    return load(loading.store, [loading.write(name, content)], **options)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_row_is_an_entity_and_the_report_explains_the_columns(loading, encoding):
    report = loaded(loading, "staff.csv", STAFF.encode(encoding))
    assert list(loading.linked("Zo")) == ["urn:sanaphor:own:staff:7"]
    zoe = loading.entity(URIRef("urn:sanaphor:own:staff:7"))
    assert (zoe.label, zoe.types, zoe.gender) == ("Zoë Brühl", (FOAF.Person,), Gender.FEMALE)
    assert "Leeds" in zoe.description
    assert loading.entity(URIRef("https://example.org/k")).types == (DBO.Company,)
    notes = " ".join(report.notes)
    assert "Read 2 names" in notes and "'Aliases' as aliases" in notes
    assert "Kept 'Office'" in notes and "Skipped 1 " in notes


def test_a_folder_gives_its_lists_but_not_the_lock_file_of_an_open_workbook(loading):
    (loading.folder / "lists").mkdir()
    loading.write("lists/staff.csv", STAFF)
    loading.write("lists/~$staff.xlsx", b"\x05alice")
    load(loading.store, [loading.folder / "lists"])
    assert list(loading.linked("Zo")) == ["urn:sanaphor:own:staff:7"]


def test_a_list_with_no_name_in_any_row_is_refused(loading):
    with pytest.raises(ValueError, match=r"staff\.csv: no row has a name"):
        loaded(loading, "staff.csv", "name,office\n,Leeds\n,Hull\n")


def test_a_type_is_known_whatever_its_case_and_punctuation(loading):
    loaded(loading, "list.csv", "id,name,type\n1,Ann Lee,Person.\n")
    assert loading.entity(URIRef("urn:sanaphor:own:list:1")).types == (FOAF.Person,)


def test_a_workbook_may_have_names_in_two_columns_and_namesakes(loading):
    book = Workbook()
    for row in (
        ["Our team"],
        ["First name", "Last name", "Job"],
        ["Ann", "Lee", "cook"],
        ["Ann", "Lee", "vet"],
    ):
        book.active.append(row)
    book.save(loading.folder / "list.xlsx")
    load(loading.store, [loading.folder / "list.xlsx"])
    anns = [loading.entity(URIRef(iri)) for iri in loading.linked("A. Lee")]
    assert [(ann.types, ann.description) for ann in anns] == [
        ((FOAF.Person,), "cook"),
        ((FOAF.Person,), "vet"),
    ]


def test_the_heading_of_the_names_gives_their_type_and_a_list_can_be_removed(loading):
    loaded(loading, "range.tsv", "Product\tPrice\nNimbus\t3\n")
    (iri,) = loading.linked("Nimbus")
    assert loading.entity(URIRef(iri)).types == (URIRef(PREFIXES["schema"] + "Product"),)
    remove(loading.store, "range.tsv")
    assert loading.linked("Nimbus") == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("colour,size\nred,3\n", "no column holds names, of 'colour', 'size'"),
        ("name\n", "no rows"),
        ("name\nZoë\n".encode("cp1252"), "--encoding"),
        ("id,name\nhttp://a<b,Ann\n", "no valid IRI"),
    ],
)
def test_a_bad_list_is_refused_and_changes_nothing(loading, content, cause):
    with pytest.raises(ValueError, match=rf"bad\.csv.*{cause}"):
        loaded(loading, "bad.csv", content)
    assert loaded_files(loading.store.database) == []


def test_an_encoding_can_be_named(loading):
    loaded(loading, "old.csv", "name\nZoë Brühl\n".encode("cp1252"), encoding="cp1252")
    assert loading.linked("Zoe Bruhl")


def test_loading_again_gives_an_older_store_its_match_keys(loading):
    loaded(loading, "staff.csv", STAFF)
    loading.store.database.update(
        f"DELETE WHERE {{ GRAPH {OWN_LAYER} {{ ?s sana:matchKey ?o }} }}", prefixes=PREFIXES
    )
    assert loading.linked("Kornhaus GmbH") and not loading.linked("Kornhaus")
    assert loaded(loading, "staff.csv", STAFF).was_loaded and loading.linked("Kornhaus")
