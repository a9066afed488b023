from dataclasses import replace
from pathlib import Path

import pytest

from sanaphor import read, write
from sanaphor.files.writing import check_output
from sanaphor.vocabulary import DBR
from tests.formats.examples import clustered, phrases
from tests.samples import mubarak

TEXT = "🎻 Ada\r\nKing met Bo. She thanked him herself."
ANNOTATIONS = """\
T1\tPerson 2 5;7 11\tAda King
T2\tPerson 16 18\tBo
T3\tPerson 20 23\tShe
T4\tPerson 32 35\thim
T5\tPerson 36 43\therself
R1\tCoreference Arg1:T5 Arg2:T3
R2\tKnows Arg1:T1 Arg2:T2
*\tEquiv T1 T3
N1\tReference T1 Wikipedia:974\tAda Lovelace
#1\tAnnotatorNotes T2\tWho?
"""


@pytest.fixture(autouse=True)
def collection(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, content in (("a.txt", TEXT), ("a.ann", ANNOTATIONS), ("annotation.conf", "")):
        Path("in", name).write_bytes(content.encode())


@pytest.mark.parametrize(("path", "format"), [("in", None), ("in", "brat"), ("in/a.ann", None)])
def test_a_pair_of_files_is_one_document(path, format, caplog):
    (document,) = read(path, format=format)
    assert phrases(document) == [["Ada\r\nKing", "She", "herself"], ["Bo"], ["him"]]
    ada = document.mentions[0]
    assert (document.id, ada.category, ada.own_link, caplog.text) == ("a", "person", DBR.Ada_Lovelace, "")


@pytest.mark.parametrize("name", ["b.ann", "b.ann.gz"])
def test_one_document_comes_back_with_its_links(name):
    for document in (mubarak(), next(read("in"))):
        write(document, path := f"{len(document.text)}{len(document.mentions)}{name}")
        (again,) = read(path)
        assert (again.text, phrases(again)) == (document.text, phrases(document))
        assert [m.entity for m in again.mentions] == [m.entity for m in document.mentions]


def test_many_documents_go_inside_a_folder_whatever_their_ids():
    ids = ["../up", "(x); part 0", "A", "a"]
    write([replace(clustered("Ada"), id=id) for id in ids], "out", format="brat")
    assert sorted(document.id for document in read("out")) == sorted([*ids[:3], "a~2"])
    with pytest.raises(ValueError, match="name a folder"):
        write([mubarak(), mubarak()], "two.ann")


def test_no_other_text_and_no_input_is_overwritten():
    with pytest.raises(ValueError, match=r"a\.txt holds another text"):
        write([mubarak("b.txt"), mubarak()], "in", format="brat")
    assert len(list(Path("in").iterdir())) == 3
    with pytest.raises(ValueError, match="also an input"):
        check_output(Path("in"), [Path("in/a.ann")], "brat")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("16 18", "17 19", "line 2: T2 says 'Bo'"),
        ("T2\tPerson", "T2 Person", "line 2 is no brat annotation"),
        ("T4\t", "T2\t", "line 4: an earlier line is T2 too"),
        ("Arg1:T5", "Arg1:T9", "line 6 names T9, which no line defines"),
        ("Wikipedia:974", "IRI:974", "<974> is no IRI"),
    ],
)
def test_a_bad_line_is_named(right, wrong, message):
    Path("in/a.ann").write_text(ANNOTATIONS.replace(right, wrong))
    with pytest.raises(ValueError, match=message):
        list(read("in"))


def test_the_text_must_lie_beside():
    Path("in/a.txt").unlink()
    with pytest.raises(ValueError, match=r"a\.ann: .*\.txt file of the same name"):
        list(read("in"))


@pytest.mark.parametrize("relation", ["President_of", "Same_family", "Bridging_anaphora", "Non-coreference"])
def test_a_relation_that_only_sounds_like_coreference_joins_nothing(relation):
    Path("in/a.ann").write_text(ANNOTATIONS.replace("Knows", relation))
    assert ["Bo"] in phrases(next(read("in")))


@pytest.mark.parametrize("relation", ["COREF", "Anaphoric", "IDENT", "Identity", "sameAs", "has_alias"])
def test_coreference_goes_by_many_names(relation):
    Path("in/a.ann").write_text(ANNOTATIONS.replace("Knows", relation))
    assert "Bo" in phrases(next(read("in")))[0]
