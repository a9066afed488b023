"""The application: routes, guard and error messages."""

import re
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from sanaphor.server.access import TokenCheck
from sanaphor.server.backend import Backend
from sanaphor.server.guard import Guard
from sanaphor.server.page_api import corrections, documents, entities
from sanaphor.server.routes import annotate, page, sparql, spotlight
from sanaphor.views.printable import one_line

_STATUSES = {LookupError: 404, ConnectionError: 502, OSError: 500}
_OPTION = re.compile(r"--(from|to|encoding|base|document|text-column|id-column)\b ?")


def create_app(
    backend: Backend,
    *,
    hosts: Collection[str] = (),
    origins: Collection[str] = (),
    token: str | None = None,
    public: bool = False,
) -> FastAPI:
    """Build the application. `hosts` are its further names, and `origins` the sites that may call it.

    With a `token`, every request needs it; if `public`, only those that change the store do.
    """

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await backend.queries.close()

    # FastAPI's pages of documentation would load their scripts from another site.
    app = FastAPI(title="Sanaphor", version="1", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.backend = backend
    for module in (annotate, spotlight, sparql, page, documents, entities, corrections):
        app.include_router(module.router)
    for error in (HTTPException, ValueError, LookupError, OSError, ClientDisconnect):
        app.add_exception_handler(error, _error_line)
    # The last to be added is the first to run. A browser's preflight has no token, so CORS answers it first.
    app.add_middleware(TokenCheck, token=token, public=public)
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=list(origins), allow_methods=["*"], allow_headers=["*"]
        )
    app.add_middleware(Guard, hosts=hosts, origins=origins)
    return app


def check_origin(origin: str) -> None:
    parts = urlsplit(origin)
    if not parts.netloc or origin != f"{parts.scheme}://{parts.netloc}".lower():
        raise ValueError(f"{origin!r} is no origin; give a scheme and a host, such as http://localhost:3000")


async def _error_line(request: Request, error: Exception) -> Response:
    if isinstance(error, KeyError | IndexError):
        # These come from our own bugs and never from bad input.
        raise error
    if isinstance(error, HTTPException):
        advice = "; /openapi.json lists the addresses and their methods" * (error.status_code in (404, 405))
        return PlainTextResponse(one_line(error.detail) + advice + "\n", error.status_code, error.headers)
    # The readers' advice names options of the command line, which are parameters here.
    message = _OPTION.sub(r"?\1=", one_line(str(error)))
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return PlainTextResponse(message + "\n", status)
