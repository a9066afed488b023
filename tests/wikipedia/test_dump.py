import bz2
import gzip
import lzma

import pytest

from sanaphor.wikipedia.dump import Page, read_dump
from tests.wikipedia.dumps import export

XML = export({"Ada": "A poet.", "Talk:Ada": "Is she?", "Ada King": "#redirect [[ada#Life]]"})


def written(tmp_path, content):
    path = tmp_path / "dump"
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("compress", [bytes, bz2.compress, gzip.compress, lzma.compress])
def test_articles_and_redirects_are_read_whatever_the_compression(tmp_path, compress):
    path, positions = written(tmp_path, compress(XML)), []
    pages = list(read_dump(path, positions.append))
    assert pages == [Page("Ada", "A poet."), Page("Ada King", "#redirect [[ada#Life]]", "Ada")]
    assert positions[-1] == path.stat().st_size


def test_the_last_revision_of_a_history_is_read(tmp_path):
    history = XML.replace(b"<revision>", b"<revision><id>0</id><text>Old.</text></revision><revision>", 1)
    assert next(read_dump(written(tmp_path, history))).wikitext == "A poet."


@pytest.mark.parametrize("content", [b"", b"Ada sang.", b"<html></html>", gzip.compress(b"\xff\x00")])
def test_another_kind_of_file_is_no_dump(tmp_path, content):
    with pytest.raises(ValueError, match="dump is not a MediaWiki XML dump"):
        list(read_dump(written(tmp_path, content)))


@pytest.mark.parametrize(
    "content",
    [
        XML[:-20],
        bz2.compress(XML)[:-20],
        gzip.compress(XML)[:-20],
        lzma.compress(XML)[:-30],
        XML.replace(b"<ns>0", b"<ns>zero"),
        XML.replace(b"<title>Ada</title>", b""),
    ],
)
def test_a_damaged_dump_is_named(tmp_path, content):
    with pytest.raises(ValueError, match="dump is damaged or cut short"):
        list(read_dump(written(tmp_path, content)))


def test_a_real_dump_is_read(data):
    pages = {p.title: p for p in read_dump(data / "wikipedia/dumps/enwiki-first-206-pages.xml.bz2")}
    assert pages["AccessibleComputing"].redirect == "Computer accessibility"
    assert pages["Anarchism"].redirect is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused(tmp_path, encoding):
    content = ('<!DOCTYPE a [<!ENTITY b "c">]>' + XML.decode()).encode(encoding)
    with pytest.raises(ValueError, match="dump declares XML entities"):
        list(read_dump(written(tmp_path, content)))
