"""Sends a store's graphs to the user's own triple store, by the SPARQL Graph Store protocol."""

import logging
from collections.abc import Iterable
from hashlib import sha256
from http import HTTPStatus
from http.client import HTTPException
from itertools import islice
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import unquote, urlencode, urlsplit
from urllib.request import (
    HTTPBasicAuthHandler,
    HTTPDigestAuthHandler,
    HTTPPasswordMgrWithDefaultRealm,
    HTTPRedirectHandler,
    Request,
    build_opener,
)

from sanaphor.document import Document
from sanaphor.files.writing import replacing
from sanaphor.rdf import writer

_TIMEOUT = 300
_TRIPLES_AT_ONCE = 20_000
_ADVICE = {
    401: "put the user and the password in the address, as in https://user:password@host/path",
    403: "give this user the right to write",
}
_log = logging.getLogger(__name__)


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        """A redirected POST would become a GET, and so seem to succeed."""


class GraphStore:
    """The address may hold `user:password@`. Raises ValueError unless it is HTTP."""

    def __init__(self, address: str) -> None:
        parts = urlsplit(address)
        self._parts = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="")
        self.name = self._parts._replace(query="").geturl()
        """Safe to show: no password, and no key from the query string."""
        if (
            parts.scheme not in ("http", "https")
            or not parts.hostname
            or not address.isascii()
            or " " in address
        ):
            raise ValueError(
                f"{self.name!r} is no graph store's address; give one such as http://localhost:7878/store"
            )
        self.key = sha256(self._parts.geturl().encode()).hexdigest()[:24]
        """The same for each use of this address, whatever the user and the password."""
        self._passwords = HTTPPasswordMgrWithDefaultRealm()
        if parts.username:
            self._passwords.add_password(
                None, self.name, unquote(parts.username), unquote(parts.password or "")
            )

    def send_document(self, document: Document, nif: writer.NifVersion = "2.1") -> None:
        """Replace the graph that has the document's IRI."""
        self._send(str(document.iri), writer.HEADER + writer.turtle(document, nif))

    def send_graph(self, graph: str, triples: Iterable[str]) -> None:
        """Replace a graph with these triples, which go in several requests if they are many."""
        lines, is_first = (f"{triple} .\n" for triple in triples), True
        while (part := "".join(islice(lines, _TRIPLES_AT_ONCE))) or is_first:
            self._send(graph, part, "PUT" if is_first else "POST")
            is_first = False

    def delete_graph(self, graph: str) -> None:
        """Delete a graph, if it is there."""
        self._send(graph, "", "DELETE")

    def _send(self, graph: str, turtle: str, method: str = "PUT") -> None:
        """Replace a graph, add to it or delete it. Raises ConnectionError. No redirect is followed."""
        query = "&".join(filter(None, (self._parts.query, urlencode({"graph": graph}))))
        address, headers = self._parts._replace(query=query).geturl(), {"Content-Type": "text/turtle"}
        request = Request(address, turtle.encode(), headers, method=method)
        opener = build_opener(
            HTTPDigestAuthHandler(self._passwords), HTTPBasicAuthHandler(self._passwords), _NoRedirects
        )
        try:
            opener.open(request, timeout=_TIMEOUT).close()
        except HTTPError as error:
            if method == "DELETE" and error.code == HTTPStatus.NOT_FOUND:
                return
            advice = _ADVICE.get(error.code, "check that this is its address for the Graph Store protocol")
            raise ConnectionError(
                f"{self.name} refused <{graph}> with status {error.code}; {advice}"
            ) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            raise ConnectionError(
                f"{self.name} gave no answer ({cause}); check it, and run this again"
            ) from None


def remember_sent(file: Path, iris: Iterable[str]) -> None:
    """Note that these documents go to a graph store, so that they are deleted there once they are removed."""
    lines = "".join(f"{iri}\n" for iri in sorted(iris))
    try:
        file.parent.mkdir(exist_ok=True)
        with replacing(file) as stream:
            stream.write(lines.encode())
    except OSError as error:
        _log.warning("a document that you remove later will stay in the graph store (%s)", error)


def sent_before(file: Path) -> set[str]:
    """Return the IRIs that `remember_sent` has noted in this file."""
    return set(file.read_text("utf-8").split("\n")[:-1]) if file.exists() else set()
