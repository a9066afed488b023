from dataclasses import replace

import pytest

from sanaphor import Document, read
from sanaphor.batch.executors import Threads
from sanaphor.batch.shards import write_shards
from sanaphor.wikipedia.dump import Page

PAGES = [Page(f"Page {number}", f"Bo sang {number} songs.") for number in range(7)]


def untitled(document):
    return replace(document, title="")


def run(folder, annotate=untitled, pieces=PAGES, **settings):
    return write_shards(folder, pieces, Threads(), annotate, settings=settings, size=3)


def failing_on(title, error):
    def annotate(document):
        if document.title == title:
            raise error
        return untitled(document)

    return annotate


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def test_a_stopped_run_resumes_and_gives_the_same_bytes(tmp_path):
    with pytest.raises(OSError, match="disk"):
        run(tmp_path / "a", failing_on("Page 4", OSError("disk")))
    assert len(list(read(tmp_path / "a"))) == 3
    assert run(tmp_path / "a", failing_on("Page 1", OSError())) == {"done": 3, "written": 4}
    run(tmp_path / "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_a_page_that_fails_is_reported_and_its_shard_can_be_done_again(tmp_path, caplog):
    assert run(tmp_path, failing_on("Page 4", RecursionError("too\ndeep"))) == {"written": 6, "failed": 1}
    assert (tmp_path / "failures-000001.tsv").read_text() == "Page 4\tRecursionError: too deep\n"
    assert "'Page 4' is left out" in caplog.text
    (tmp_path / "part-000001.nq.gz").unlink()
    run(tmp_path)
    assert [document.text for document in read(tmp_path)] == [page.wikitext for page in PAGES]
    assert not list(tmp_path.glob("failures*"))


def test_any_other_documents_error_is_raised(tmp_path):
    with pytest.raises(ValueError, match="bad"):
        run(tmp_path, failing_on("", ValueError("bad")), [Document("Bo sang.")])


def test_another_run_and_other_files_are_refused(tmp_path):
    run(tmp_path / "a", inputs="one")
    with pytest.raises(ValueError, match="differs in its inputs"):
        run(tmp_path / "a", inputs="two")
    with pytest.raises(ValueError, match="something other than shards"):
        run(tmp_path)
