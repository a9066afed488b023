from io import BytesIO, StringIO

import pytest

from sanaphor import Document, read, write
from tests.samples import mubarak, one_word


@pytest.mark.parametrize("name", ["a.ttl", "a.nt", "a.TTL", "a.ttl.gz", "a.nt.bz2", "a.ttl.xz"])
def test_a_file_reads_back_and_has_the_same_bytes_under_any_name(tmp_path, name):
    first, second = tmp_path / name, tmp_path / f"other-{name}"
    for path in (first, second):
        write([mubarak(), one_word()], path)
    assert list(read(first)) == [mubarak(), one_word()]
    assert first.read_bytes() == second.read_bytes()


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    def failing():
        yield mubarak()
        raise ValueError("bad input")

    path = tmp_path / "a.ttl"
    path.write_text("old")
    with pytest.raises(ValueError, match="bad input"):
        write(failing(), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    target, link = tmp_path / "a.ttl", tmp_path / "link.ttl"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write(mubarak(), link)
    assert link.is_symlink()
    assert list(read(target)) == [mubarak()]
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["a.md", "a.tsv", "a.xyz", "a"])
def test_an_extension_that_cannot_be_written_lists_those_that_can(tmp_path, name):
    with pytest.raises(ValueError, match=r"--to: turtle \(\.ttl\)"):
        write(mubarak(), tmp_path / name)


def test_a_brat_folder_has_names_that_every_system_takes(tmp_path):
    ids = ["a:b", "con", "NUL.x", "../up", "console"]
    write([Document("Bo.", id=id_) for id_ in ids], tmp_path, format="brat")
    stems = {"a%3Ab", "%63on", "%4EUL.x", "%2E.%2Fup", "console"}
    assert {path.stem for path in tmp_path.iterdir()} == stems
    assert {document.id for document in read(tmp_path)} == set(ids)


def test_a_stream_gets_what_a_file_would(tmp_path):
    document = mubarak()
    write(document, tmp_path / "a.csv")
    with (tmp_path / "b.csv").open("w", encoding="ascii", newline="\r\n") as file:
        write(document, file)
    write(document, binary := BytesIO(), format="csv")
    write(document, text := StringIO(), format="csv")
    copies = {(tmp_path / "b.csv").read_bytes(), binary.getvalue(), text.getvalue().encode()}
    assert copies == {(tmp_path / "a.csv").read_bytes()}
    write(document, turtle := StringIO())
    assert turtle.getvalue().startswith("@prefix")
