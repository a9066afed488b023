import pytest

from sanaphor import read
from sanaphor.document import Kind

TOPIC = "http://rdf.freebase.com/ns/m.01ljg7"
MARKABLES = f"""<!DOCTYPE markables SYSTEM "markables.dtd"><markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="a" span="w1..w2" coref_class="set_3" topic="{TOPIC}" coreftype="ident" mentiontype="ne"/>
<markable id="b" span="w4" coref_class="set_3" topic="nan" coreftype="atr" mentiontype="np"/>
<markable id="c" span="w6..w6" coref_class="set_3" topic="nan" coreftype="ident" mentiontype="pro"/>
</markables>"""
WORDS = enumerate("Ada King -LRB- poet -RRB- She sang".split(), 1)
FILES = {
    "Ada.mmax": "<mmax_project><words>other.xml</words></mmax_project>",
    "Ada.txt": "Ada King (poet) She sang",
    "Basedata/Ada_words.xml": "<words>{}</words>".format(
        "".join(f'<word id="w{number}">{word}</word>' for number, word in WORDS)
    ),
    "Markables/Ada_sentence_level.xml": '<m><markable span="w1..w5"/><markable span="w6..w7"/></m>',
    "Markables/Ada_coref_level.xml": MARKABLES,
}


@pytest.fixture
def project(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path


def test_a_projects_folder_is_one_document(project):
    (document,) = read(project)
    assert (document.id, document.text) == ("Ada", "Ada King ( poet )\nShe sang\n")
    (cluster,) = document.clusters
    assert [(m.text, m.kind, m.entity and str(m.entity)) for m in cluster.mentions] == [
        ("Ada King", Kind.NAME, TOPIC),
        ("She", Kind.PRONOUN, None),
    ]
    assert document.columns == {"attributive": [{"begin": 11, "end": 15, "cluster": "3"}]}


def test_other_documents_beside_a_project_are_read(project):
    (project / "letters").mkdir()
    for name in ("notes.txt", "letters/a.txt"):
        (project / name).write_text(name)
    assert [document.text for document in read(project)][1:] == ["letters/a.txt", "notes.txt"]


def test_a_broken_project_is_an_error(project):
    (project / "Markables/Ada_coref_level.xml").write_text(MARKABLES.replace("w4", "w9"))
    with pytest.raises(ValueError, match=r"Ada\.mmax: b spans 'w9', which is no word"):
        list(read(project))
    (project / "Basedata/Ada_words.xml").unlink()
    with pytest.raises(ValueError, match=r"Basedata/Ada_words\.xml"):
        list(read(project))


def test_wikicoref_agrees_with_its_key(data):
    (document,) = read(data / "wikicoref/mmax2/Method_of_Fluxions")
    key = next(key for key in read(data / "wikicoref/key.conll") if key.id == document.id)
    assert [[m.span for m in c.mentions] for c in document.clusters] == [
        [m.span for m in c.mentions] for c in key.clusters
    ]
