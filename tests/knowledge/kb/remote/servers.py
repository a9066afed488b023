"""SPARQL servers on loopback: Debian's Virtuoso, and a small one that can be made to fail."""

import socket
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, unquote_plus

import pyoxigraph as ox

FILES = sorted(Path(__file__).parent.glob("*.ttl"))
RESULTS = {"Content-Type": "application/sparql-results+json"}

_VIRTUOSO_SETTINGS = """\
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = 127.0.0.1:{sql_port}
DisableUnixSocket = 1
DirsAllowed = ., {data}
NumberOfBuffers = 5000
[HTTPServer]
ServerPort = 127.0.0.1:{http_port}
ServerThreads = 4
EnableRequestTrap = 1
[SPARQL]
ResultSetMaxRows = {most_rows}
"""


class Virtuoso:
    def __init__(self, folder, sql_port, http_port):
        self.address = f"http://127.0.0.1:{http_port}/sparql"
        self._sql_port, self._log = sql_port, folder / "sys_http_recording"

    @contextmanager
    def logging(self):
        """Fills the list with the server's own record of each request, headers and body."""
        self._log.mkdir()
        self.sql(
            "registry_set('__save_http_history_on_disk', '1'); registry_set('__save_http_history', '/');"
        )
        requests = []
        yield requests
        self.sql("registry_remove('__save_http_history');")
        requests += (unquote_plus(file.read_text()) for file in sorted(self._log.iterdir()))

    def sql(self, statement):
        command = ["isql-vt", f"127.0.0.1:{self._sql_port}", "dba", "dba", f"exec={statement}"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert "*** Error" not in done.stdout + done.stderr, done


@contextmanager
def running_virtuoso(folder, most_rows):
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        ports = {"sql_port": one.getsockname()[1], "http_port": other.getsockname()[1]}
    settings = _VIRTUOSO_SETTINGS.format(data=FILES[0].parent, most_rows=most_rows, **ports)
    (folder / "virtuoso.ini").write_text(settings)
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(["virtuoso-t", "+foreground"], cwd=folder, **output) as process:
        try:
            assert any("Server online" in line for line in process.stdout), "Virtuoso did not start"
            server = Virtuoso(folder, **ports)
            for file in FILES:
                server.sql(f"DB.DBA.TTLP(file_to_string_output('{file}'), '', 'urn:{file.stem}');")
            yield server
        finally:
            process.kill()


class SmallServer(ThreadingHTTPServer):
    """Answers from Oxigraph, once it has given each of its `faults`: a status, headers and a body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/sparql"
        self.store, self.faults, self.queries, self.headers = ox.Store(), [], [], []
        self.damage = lambda answer: answer
        for file in FILES:
            self.store.load(path=file)
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        (query,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"]
        self.server.queries.append(query)
        self.server.headers.append(self.headers)
        answer = self.server.store.query(query).serialize(format=ox.QueryResultsFormat.JSON)
        answer = self.server.damage(answer)
        status, headers, body = self.server.faults.pop(0) if self.server.faults else (200, RESULTS, answer)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """The tests read `queries`."""
