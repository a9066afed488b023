import bz2
import gzip
import lzma
from pathlib import Path
from types import SimpleNamespace

import pytest

from sanaphor import read, write
from tests.samples import CONLL, mubarak


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, content="Ada sang."):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def names(*paths, **options):
    return [document.iri.removeprefix("urn:sanaphor:doc:") for document in read(*paths, **options)]


@pytest.mark.parametrize(
    "text", ["   Ada sang.", "Ada sang.\r\nShe left.\r", "e\u0301 🎻", "", " \n", "Ada\0 sang."]
)
def test_the_text_is_kept_as_it_is(text):
    assert [document.text for document in read(put("a.txt", text))] == [text]


def test_a_byte_order_mark_is_no_part_of_the_text():
    assert next(read(put("a.txt", "\ufeffAda"))).text == "Ada"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_another_encoding_must_be_named(encoding):
    path = put("a.txt", "Zoë sang.".encode(encoding))
    with pytest.raises(ValueError, match=r"a\.txt: .*--encoding"):
        list(read(path))
    assert next(read(path, encoding=encoding)).text == "Zoë sang."


def test_utf_16_that_happens_to_be_valid_utf_8_is_not_misread():
    with pytest.raises(ValueError, match="NUL"):
        list(read(put("a.txt", "Ada".encode("utf-16-le"))))


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(suffix, codec):
    packed = codec.compress(CONLL.encode())
    assert len(next(read(put(f"a.conll.{suffix}", packed))).tokens) == 9
    for damaged in (packed[:-9], CONLL.encode()):
        with pytest.raises(ValueError, match="cannot be decompressed"):
            list(read(put(f"b.conll.{suffix}", damaged)))


def test_an_iri_holds_the_file_name_and_never_an_absolute_path(tmp_path):
    assert names(tmp_path / put("deep/a.txt")) == ["a.txt"]
    assert names("deep/a.txt", base="https://example.org/docs") == ["https://example.org/docs/a.txt"]


def test_a_folder_is_read_in_order_under_its_own_name(tmp_path, caplog):
    for name in ("news/b.txt", "news/a/Roe v. Wade", "news/.hidden", "news/photo.png"):
        put(name)
    (tmp_path / "news/loop").symlink_to(tmp_path / "news")
    assert names("news") == ["news/a/Roe%20v.%20Wade", "news/b.txt"]
    assert "photo.png: skipped" in caplog.text
    assert names("news/a/..") == names("news")


def test_a_link_to_a_folder_is_named_only_if_its_documents_are_missed(tmp_path, caplog):
    for name in ("news/a/b.txt", "other/c.txt"):
        put(name)
    for link, target in (("inner", "news/a"), ("outer", "other")):
        (tmp_path / "news" / link).symlink_to(tmp_path / target)
    assert names("news") == ["news/a/b.txt"]
    assert "outer: skipped" in caplog.text and "inner" not in caplog.text


def test_files_of_one_name_take_their_parents_and_a_repeated_file_counts_once():
    paths = [put(name) for name in ("a/x.txt", "b/x.txt", "p/c/y.txt", "q/c/y.txt", "q/z.txt", "a/x.txt")]
    assert names(*paths) == ["a/x.txt", "b/x.txt", "p/c/y.txt", "q/c/y.txt", "z.txt"]


def test_any_file_name_stays_text():
    assert names(put('" } <script> # %.txt')) == ["%22%20%7D%20%3Cscript%3E%20%23%20%25.txt"]


def test_an_id_follows_its_files_name_and_a_repeated_id_loses_nothing():
    iri = "a.conll/(story)%3B%20part%20000"
    assert names(put("a.conll", CONLL * 2)) == [iri, f"{iri}~2"]


def test_an_empty_file_of_annotations_gets_a_warning(caplog):
    assert names(put("a.conll", "")) == []
    assert "a.conll: it is empty" in caplog.text


def test_two_files_that_claim_one_iri_are_refused():
    write(mubarak(), "a.ttl")
    write(mubarak(), "b.nt")
    with pytest.raises(ValueError, match=r"a\.ttl and b\.nt both hold"):
        list(read("a.ttl", "b.nt"))


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.png", "x", {}, r"a\.png: .*--from"),
        ("a.doc", "x", {}, r"a\.doc: .*save it as \.docx"),
        ("a.txt", "x", {"format": "png"}, "no format 'png'"),
        ("a.txt", "x", {"encoding": "klingon"}, "no encoding 'klingon'"),
        ("a.txt", r"\ud800", {"encoding": "unicode_escape"}, "no encoding 'unicode_escape'"),
        ("a.txt", "x", {"base": "https://example.org/#"}, "fragment"),
        ("a.conll", CONLL.replace("0)\n", "-\n", 1), {}, r"a\.conll: line 2"),
        ("a.conll", "# a remark", {}, "holds no document"),
    ],
)
def test_bad_input_is_named(name, content, options, message):
    with pytest.raises(ValueError, match=message):
        list(read(put(name, content), **options))


@pytest.mark.parametrize("path", ["missing.txt", "."])
def test_a_missing_file_or_an_empty_folder_fails_at_once(path):
    with pytest.raises(FileNotFoundError):
        read(path)


def test_rows_with_no_text_get_a_warning(caplog):
    assert len(names(put("a.csv", "id,text,weight\n,,kg\n1,Ada,3\n"))) == 2
    assert "a.csv: there is no text in 1 of its 2 documents" in caplog.text


@pytest.mark.parametrize(("name", "limit"), [("huge.txt", "20 MB"), ("huge.jsonl", "4 GB")])
def test_a_huge_file_is_refused_unread(tmp_path, name, limit):
    with (tmp_path / name).open("wb") as sparse:
        sparse.truncate(5 * 10**9)
    with pytest.raises(ValueError, match=f"{name}: it has more than {limit}"):
        list(read(tmp_path / name))


@pytest.mark.parametrize("encoding", [None, "cp1252"])
@pytest.mark.parametrize("saved_as", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_says_the_encoding(saved_as, encoding):
    assert next(read(put("a.txt", "Zoë sang.".encode(saved_as)), encoding=encoding)).text == "Zoë sang."


@pytest.mark.parametrize(
    "meta", ['charset="windows-1252"', 'http-equiv="Content-Type" content="text/html; charset=ISO-8859-1"']
)
def test_a_page_says_its_encoding_unless_the_user_does(meta):
    page = f"<meta {meta}><p>Zoë’s"
    assert next(read(put("a.html", page.encode("cp1252")))).text == "Zoë’s"
    assert next(read(put("a.html", page), encoding="utf-8")).text == "Zoë’s"


def test_a_bad_file_in_a_folder_gives_none_of_its_documents_unless_the_reading_is_strict():
    put("in/a.txt"), put("in/b.conll", CONLL + CONLL.replace("0)\n", "-\n", 1))
    warnings = []
    assert names("in", warn=warnings.append) == ["in/a.txt"]
    assert len(warnings) == 1 and warnings[0].startswith("left out: in/b.conll: line")
    with pytest.raises(ValueError, match=r"b\.conll: line"):
        names("in", strict=True)


def test_an_endless_pipe_is_refused_at_the_limit(monkeypatch):
    endless = SimpleNamespace(buffer=SimpleNamespace(read=lambda size: b"a" * size))
    monkeypatch.setattr("sys.stdin", endless)
    with pytest.raises(ValueError, match="standard input: it has more than 20 MB"):
        names("-")


@pytest.mark.parametrize(
    ("text", "is_foreign"),
    [
        ("Le maire est arrivé à Paris et il a parlé avec les habitants.", True),
        ("Die Kanzlerin ist nach Berlin gefahren und hat mit dem Minister gesprochen.", True),
        ("La alcaldesa llegó a Madrid y habló con una vecina en su casa.", True),
        ("Мэр приехал в Москву.", True),
        ("Ludwig van der Rohe met Charles de la Tour at the Café des Arts, and said 'c'est la vie'.", False),
        ("ana@il.com, bo@en.es, li@se.un.org", False),
    ],
)
def test_a_text_in_another_language_gets_a_warning(text, is_foreign):
    warnings = []
    names(put("a.txt", text), warn=warnings.append)
    assert ["a.txt: the text seems not to be English" in warning for warning in warnings] == [
        True
    ] * is_foreign
