"""Send a SPARQL query over HTTP, and get either its whole answer or an error."""

import json
import logging
import re
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from time import sleep, time
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit
from urllib.request import HTTPRedirectHandler, build_opener

from SPARQLWrapper import JSON, POST, SPARQLWrapper

from sanaphor.knowledge.kb.user_agent import CONTACT, user_agent

Bindings = list[dict[str, dict[str, str]]]

_HTTP_ADDRESS = re.compile(r"https?://(\[[0-9a-fA-F:]+\]|[\w.-]+)(:\d{1,5})?([/?][!-~]*)?")
_TIMEOUT = 130
"""In seconds: a little more than DBpedia allows a query, so that the server gives up first."""
_PAUSES = (1, 3, 9, 27)
_LONGEST_PAUSE = 300
_LARGEST_ANSWER = 100_000_000
_TEMPORARY_STATUSES = (408, 429, 500, 502, 503, 504)
_TIMEOUT_STATUSES = (408, 500, 504)
"""Wikidata and Virtuoso both answer 500 when a query takes too long."""

_log = logging.getLogger(__name__)


class TooMuchAsked(ConnectionError):
    """The server ran out of time, or cut its answer at its limit of rows. Fewer keys may fit."""


class _TemporaryFailure(Exception):
    """A failure that may be over at the next try."""

    def __init__(self, cause: str, pause: float = 0, *, is_timeout: bool = False) -> None:
        super().__init__(cause)
        self.pause, self.is_timeout = pause, is_timeout


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        """Follow no redirect, so that the caller gets an HTTPError."""


class _Client(SPARQLWrapper):
    def _query(self) -> tuple[HTTPResponse, str]:
        """Send the query. SPARQLWrapper would send the password after a redirect, and hide error headers."""
        return build_opener(_NoRedirects).open(self._createRequest(), timeout=_TIMEOUT), self.returnFormat


class Endpoint:
    """A SPARQL endpoint. Its address may hold `user:password@`. Raises ValueError unless it is HTTP."""

    def __init__(self, address: str) -> None:
        self._parts = urlsplit(address)
        self._address = self._parts._replace(netloc=self._parts.netloc.rpartition("@")[2]).geturl()
        self.name = self._address.partition("?")[0]
        """Safe to show and to store: no password, and no key from the query string."""
        self.identity = f"{self._parts.username} {self._address}"
        if not _HTTP_ADDRESS.fullmatch(self._address):
            raise ValueError(
                f"{self.name!r} is no endpoint's address; give one such as https://dbpedia.org/sparql"
            )

    def select(self, query: str, *, can_shrink: bool = False) -> Bindings:
        """Return the query's rows. A temporary failure is retried; any other raises ConnectionError.

        If the caller `can_shrink` the query, a time-out is not retried, and raises TooMuchAsked.
        """
        pauses = iter(_PAUSES)
        while True:
            try:
                return self._bindings(self._response(query))
            except _TemporaryFailure as failure:
                if can_shrink and failure.is_timeout and not failure.pause:
                    raise TooMuchAsked(self._error(str(failure), "ask for less")) from failure
                pause = next(pauses, None)
                if pause is None or failure.pause > _LONGEST_PAUSE:
                    raise self._error(str(failure), "try again later, or check its address") from failure
                pause = max(pause, round(failure.pause))
                _log.warning("%s %s; trying again in %d s", self.name, failure, pause)
                sleep(pause)

    def _response(self, query: str) -> HTTPResponse:
        client = _Client(self._address, returnFormat=JSON, agent=f"{user_agent()} SPARQLWrapper")
        client.setMethod(POST)
        client.setOnlyConneg(True)
        client.setCredentials(unquote(self._parts.username or ""), unquote(self._parts.password or ""))
        client.setQuery(query)
        try:
            return client.query().response
        except HTTPError as error:
            raise self._error_for_status(error) from error
        except (OSError, HTTPException, ValueError) as error:
            cause = f"does not answer ({getattr(error, 'reason', error)})"
            raise _TemporaryFailure(cause, is_timeout=isinstance(error, TimeoutError)) from error

    def _bindings(self, response: HTTPResponse) -> Bindings:
        with response:
            # Virtuoso, which DBpedia runs, answers 200 with whatever it had when a limit struck.
            if state := response.headers["X-SQL-State"]:
                raise _TemporaryFailure(f"gave a part of its answer (SQL state {state})", is_timeout=True)
            if "json" not in (media_type := response.headers.get_content_type()):
                raise self._error(f"sent {media_type}, not SPARQL results", "check its address")
            try:
                body = response.read(_LARGEST_ANSWER + 1)
                bindings = _bindings_in(body) if len(body) <= _LARGEST_ANSWER else None
            except (OSError, HTTPException, ValueError) as error:
                raise _TemporaryFailure("broke off its answer") from error
            except (KeyError, TypeError, AttributeError, RecursionError) as error:
                raise self.bad_result_error() from error
        if bindings is None:
            raise TooMuchAsked(self._error(f"sent over {_LARGEST_ANSWER // 10**6} MB", "check its address"))
        limit = response.headers.get("X-SPARQL-MaxRows", "")
        if limit.isdecimal() and len(bindings) >= float(limit):
            raise TooMuchAsked(self._error(f"cuts its answers at {limit} rows", "raise that limit"))
        return bindings

    def _error_for_status(self, error: HTTPError) -> Exception:
        cause = f"answered {error.code} {error.reason}"
        if error.code in _TEMPORARY_STATUSES:
            pause = _seconds(error.headers.get("Retry-After", ""))
            return _TemporaryFailure(cause, pause, is_timeout=error.code in _TIMEOUT_STATUSES)
        if error.code == 401:
            return self._error(cause, "log in with user:password@ in its address")
        if error.code == 403 and self._parts.username:
            return self._error(cause, "ask its operator to let this user run queries")
        if error.code == 403:
            return self._error(
                cause, f"it may have banned this client: wait, and set {CONTACT} to your e-mail"
            )
        if moved := error.headers["Location"]:
            return self._error(cause, f"it has moved to {moved.partition('?')[0]}")
        return self._error(cause, "check its address, and that it speaks SPARQL 1.1")

    def bad_result_error(self) -> ConnectionError:
        return self._error("sent JSON that is no SPARQL result for the query", "check its address")

    def _error(self, cause: str, advice: str) -> ConnectionError:
        return ConnectionError(f"the endpoint {self.name} {cause}; {advice}")


def _bindings_in(body: bytes) -> Bindings:
    bindings = json.loads(body)["results"]["bindings"]
    cells = (cell for binding in bindings for cell in binding.values())
    if type(bindings) is not list or any(type(part) is not str for cell in cells for part in cell.values()):
        raise TypeError("these are no rows of terms")
    return bindings


def _seconds(retry_after: str) -> float:
    """Return the pause that a Retry-After header asks for, whether it holds seconds or a date."""
    try:
        if retry_after.isdecimal():
            return int(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time()
    except (ValueError, OverflowError):
        return 0
