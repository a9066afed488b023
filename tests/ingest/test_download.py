from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from sanaphor.cli import main
from sanaphor.ingest.download import Download
from tests.ingest.load.dump_lines import label

DUMP = "".join(label(f"Town_{number}") for number in range(50)).encode()


class Publisher(BaseHTTPRequestHandler):
    """Serves `content`, and drops each connection after `most` bytes."""

    def do_GET(self):
        server = self.server
        if self.path != "/dumps/labels.nt":
            return self.send_error(404)
        resumes = self.headers["Range"] and self.headers["If-Range"] == server.edition
        start = int(self.headers["Range"].strip("bytes=-")) if resumes else 0
        server.starts.append(start)
        self.send_response(206 if resumes else 200)
        self.send_header("Content-Length", len(server.content) - start)
        self.send_header("ETag", server.edition)
        self.end_headers()
        return self.wfile.write(server.content[start:][: server.most])

    def log_message(self, *_):
        """Keep standard error for the command."""


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.content, server.edition, server.most, server.starts = DUMP, '"1"', None, []
        server.base = f"http://127.0.0.1:{server.server_port}"
        (tmp_path / "towns.toml").write_text(
            f'[download]\nbase = "{server.base}/dumps/"\nfiles = ["labels.nt"]\n'
        )
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def interrupted_download(server):
    def interrupt(*_):
        raise KeyboardInterrupt

    server.most = 1000
    with pytest.raises(KeyboardInterrupt):
        Download("towns.toml").fetch(interrupt)
    server.most = None


def test_the_size_is_said_first_and_the_files_load(server, capsys):
    assert main(["kb", "download", "towns.toml", "--store", "db", "--no-starter"]) == 0
    said = capsys.readouterr().err.splitlines()
    assert said[0] == f"1 file: {len(DUMP) / 1000:.1f} kB to fetch into towns."
    assert said[-1] == "Loaded 50 triples into db."
    assert Download("towns.toml").remaining == 0


def test_a_dropped_connection_is_taken_up_again(server):
    server.most = 2000
    (path,) = Download("towns.toml").fetch()
    assert (path.read_bytes(), server.starts) == (DUMP, [0, 0, 2000, 4000])
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_download_resumes(server):
    interrupted_download(server)
    download = Download("towns.toml")
    assert download.remaining == len(DUMP) - 1000
    assert (download.fetch()[0].read_bytes(), server.starts[-1]) == (DUMP, 1000)


def test_a_part_of_an_older_edition_is_not_continued(server):
    interrupted_download(server)
    server.content, server.edition = DUMP.replace(b"Town", b"City"), '"2"'
    assert Download("towns.toml").fetch()[0].read_bytes() == server.content


def test_a_file_that_fails_its_checksum_gets_no_name(server, tmp_path):
    with (tmp_path / "towns.toml").open("a") as manifest:
        manifest.write(f'sha256 = {{ "labels.nt" = "{sha256(DUMP).hexdigest()}" }}\n')
    server.content = DUMP.replace(b"Town", b"City")
    with pytest.raises(ValueError, match="checksum"):
        Download("towns.toml").fetch()
    assert list((tmp_path / "towns").iterdir()) == []
    server.content = DUMP
    assert Download("towns.toml").fetch()[0].read_bytes() == DUMP


def test_another_file_of_that_name_is_not_overwritten(server, tmp_path):
    (tmp_path / "labels.nt").write_text("mine")
    with pytest.raises(ValueError, match="move it away"):
        Download("towns.toml", ".")


def test_failures_name_the_address_and_the_way_out(server):
    with pytest.raises(ConnectionError, match=r"/gone/labels\.nt failed \(HTTP Error 404.*--mirror"):
        Download("towns.toml", mirror=f"{server.base}/gone")
    server.most = 0
    with pytest.raises(ConnectionError, match="run this again to resume"):
        Download("towns.toml").fetch()
    with pytest.raises(ValueError, match="choose one of dbpedia"):
        Download("wikipedia")
