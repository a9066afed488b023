import pyoxigraph as ox
import pytest

from sanaphor import Sanaphor
from sanaphor.document import Document
from sanaphor.store.disk import closing
from sanaphor.store.store import Store

PRIVATE = "Zenobia Quillfeather-Xu met Orla Penhale. She owes her 7319 pounds."
WORDS = (b"Quillf", b"quillf", b"7319")
KB_FACT = ox.Quad(ox.NamedNode("urn:kb:a"), ox.NamedNode("urn:kb:b"), ox.Literal("a fact of the KB's own"))


def fill(path, starter=False):
    with Sanaphor(path, starter=starter) as nlp:
        for name, text in (("private.txt", PRIVATE), ("public.txt", "Orla Penhale spoke. She was brief.")):
            nlp.add(nlp.annotate(Document(text, id=name)))
        return nlp.get("public.txt")


def own_files(path):
    return [file for file in path.rglob("*") if file.is_file() and file.stat().st_nlink == 1]


def holds_private_words(path):
    return any(word in file.read_bytes() for file in own_files(path) for word in WORDS)


def test_a_removed_document_leaves_no_word_in_the_files_and_all_else_stays(tmp_path):
    fill(tmp_path)
    assert holds_private_words(tmp_path)
    with Sanaphor(tmp_path) as nlp:
        nlp.store.database.add(KB_FACT)
        nlp.rename_entity("Orla Penhale", "Orla M. Penhale")
        nlp.remove("private.txt")
        nlp.store.flush()
        left = set(nlp.store.database)
    assert not holds_private_words(tmp_path)
    with Sanaphor(tmp_path) as nlp:
        assert set(nlp.store.database) == left
        assert [entity.label for entity in nlp.entities()] == ["Orla M. Penhale"]


def test_the_starter_is_still_shared_after_erasing(tmp_path):
    public = fill(tmp_path, starter=True)
    with Sanaphor(tmp_path) as nlp:
        nlp.remove("private.txt")
    assert not holds_private_words(tmp_path)
    assert sum(file.stat().st_size for file in own_files(tmp_path)) < 5_000_000
    with Sanaphor(tmp_path) as nlp:
        assert nlp.get("public.txt") == public
        assert nlp.annotate("Barack Obama spoke.").clusters[0].entity.endswith("Barack_Obama")


def test_erasing_can_be_left_out(tmp_path):
    fill(tmp_path)
    with Sanaphor(tmp_path) as nlp:
        nlp.remove("private.txt", erase=False)
    assert holds_private_words(tmp_path)


def test_the_next_writer_erases_what_a_full_disk_left(tmp_path, monkeypatch, caplog):
    def fail(_folder):
        raise OSError("No space left on device")

    fill(tmp_path)
    with monkeypatch.context() as patch, Sanaphor(tmp_path) as nlp:
        patch.setattr(closing, "erase_removed_words", fail)
        nlp.remove("private.txt")
    assert "still hold the words" in caplog.text
    Store.open(tmp_path, write=True).close()
    assert not holds_private_words(tmp_path)


@pytest.mark.parametrize("write", [False, True])
def test_a_store_opens_after_a_kill_between_moving_the_old_database_and_the_new(tmp_path, write):
    public = fill(tmp_path)
    (tmp_path / "oxigraph").rename(tmp_path / "oxigraph.new")
    with Store.open(tmp_path, write=write) as store:
        assert store.get("public.txt") == public
