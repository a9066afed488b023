import threading
from contextlib import contextmanager
from dataclasses import dataclass

import requests

from sanaphor.formats.registry import input_format
from sanaphor.server.app import create_app
from sanaphor.server.backend import Backend
from sanaphor.server.listening import address_of, listen, web_server

TEXT = "Hosni Mubarak resigned. He left Egypt."
TOKEN = "a-token-for-the-tests"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f }"


@dataclass
class Client:
    address: str
    backend: Backend
    token: str | None = None

    def call(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            session.headers.update({"Authorization": f"Bearer {self.token}"} if self.token else {})
            return session.request(method, self.address + path, timeout=120, **options)

    def get(self, path, accept="*/*", **parameters):
        return self.call("GET", path, params=parameters, headers={"Accept": accept})

    def post(self, path, body, media_type="text/plain", accept="*/*", **parameters):
        body = body.encode() if isinstance(body, str) else body
        headers = {"Content-Type": media_type, "Accept": accept}
        return self.call("POST", path, data=body, params=parameters, headers=headers)

    def page_call(self, name, /, **parameters):
        """The reply to one of the page's own calls."""
        return self.call("POST", f"/api/{name}", data=parameters)

    def annotate(self, *arguments, **parameters):
        """The one document in the Turtle that /annotate answers with."""
        reply = self.post("/annotate", *arguments, **parameters)
        assert reply.status_code == 200, reply.text
        (document,) = documents_of(reply)
        return document


@contextmanager
def serving(store, limits, settings=None, **access):
    with listen("127.0.0.1", 0) as listener, Backend(store, limits, **settings or {}) as backend:
        server = web_server(create_app(backend, **access))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield Client(address_of(listener), backend, access.get("token"))
        finally:
            server.should_exit = True
            thread.join()


def documents_of(reply, format="turtle"):
    return list(input_format(None, format).parse(reply.content.decode()))


def assert_refused(reply, status, *phrases):
    assert reply.status_code == status, reply.text
    assert reply.headers["Content-Type"].startswith("text/plain") and reply.text.count("\n") == 1
    assert all(phrase in reply.text for phrase in phrases), reply.text
