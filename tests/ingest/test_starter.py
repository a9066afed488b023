import lzma
import subprocess
import sys

import pyoxigraph as ox
import pytest

from sanaphor.ingest import starter
from sanaphor.ingest.starter import unpacked_starter
from sanaphor.store.version import kb_version


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SANAPHOR_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def archive(folder, triples):
    path = folder / "starter.ttl.xz"
    path.write_bytes(
        lzma.compress("".join(f"<urn:s> <urn:p> {n} ." for n in range(triples)).encode(), preset=0)
    )
    return path


def test_the_cache_is_keyed_by_content_and_records_the_version(cache, tmp_path):
    first, again, other = (unpacked_starter(archive(tmp_path, triples)) for triples in (3, 3, 4))
    assert first == again != other
    versions = [kb_version(ox.Store.read_only(str(folder))) for folder in (first, other)]
    assert versions[0].startswith("starter-") and versions[0] != versions[1]


def test_what_a_killed_run_left_is_not_used(cache, tmp_path):
    cache.mkdir()
    ox.Store(cache / "unpacking").update("INSERT DATA { <urn:left> <urn:p> 1 }")
    assert len(ox.Store.read_only(str(unpacked_starter(archive(tmp_path, 3))))) == 3 + 1


def test_an_archive_is_cut_between_statements_and_each_part_has_the_prefixes(cache, tmp_path, monkeypatch):
    monkeypatch.setattr(starter, "_PART_BYTES", 150)
    turtle = "@prefix a: <urn:a:> .\n" + "".join(f'a:s{n} a:p "a . b" ;\n\ta:q {n} .\n' for n in range(20))
    (path := tmp_path / "starter.ttl.xz").write_bytes(lzma.compress(turtle.encode()))
    unpacked = set(ox.Store.read_only(str(unpacked_starter(path))))
    assert set(ox.parse(turtle, ox.RdfFormat.TURTLE)) < unpacked and len(unpacked) == 40 + 1


def test_two_first_runs_at_once_both_get_the_whole_kb(cache, tmp_path):
    script = """
import pathlib, sys, pyoxigraph
from sanaphor.ingest.starter import unpacked_starter
print(len(pyoxigraph.Store.read_only(str(unpacked_starter(pathlib.Path(sys.argv[1]))))))
"""
    command = [sys.executable, "-c", script, archive(tmp_path, 30_000)]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [run.communicate()[0] for run in runs] == ["30001\n"] * 2


def test_a_cache_that_cannot_be_written_names_the_way_out(cache, tmp_path):
    cache.touch()
    with pytest.raises(OSError, match="SANAPHOR_CACHE"):
        unpacked_starter(archive(tmp_path, 3))
