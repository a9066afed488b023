"""Routes that take the same parameters by GET and by POST, as Spotlight's and SPARQL's clients expect.

FastAPI's own forms would need a route for each method, and would replace bytes that are not UTF-8.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from email.message import Message
from typing import Any, TypeVar
from urllib.parse import parse_qs

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from sanaphor.files.decoding import decode
from sanaphor.server.backend import Backend
from sanaphor.server.limits import Limits

FORM = "application/x-www-form-urlencoded"
_MOST_PARAMETERS = 10_000
_Parameters = TypeVar("_Parameters", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Call:
    """A request without its parameters."""

    backend: Backend
    accept: str
    body: bytes | None
    """None unless something other than a form was posted."""
    media_type: str | None
    charset: str | None
    has_token: bool


def get_or_post(
    router: APIRouter,
    path: str,
    model: type[_Parameters],
    *,
    takes: Iterable[str] = (),
    gives: Iterable[str],
    post_only: bool = False,
) -> Callable[[Callable[[Call, _Parameters], Awaitable[Response]]], None]:
    """Register a handler, and describe its parameters and media types in OpenAPI."""
    schema = model.model_json_schema()
    fields = schema["properties"]
    in_address = [{"name": name, "in": "query", "schema": field} for name, field in fields.items()]
    bodies = {FORM: {"schema": schema}} | {name: {"schema": {"type": "string"}} for name in takes}
    described: dict[str, dict[str, Any]] = {"GET": {}, "POST": {"requestBody": {"content": bodies}}}
    if post_only:
        del described["GET"]

    def register(handler: Callable[[Call, _Parameters], Awaitable[Response]]) -> None:
        async def endpoint(request: Request) -> Response:
            try:
                call, given = await _read(request)
                return await _while_connected(request, handler(call, _validated(model, given, fields)))
            except asyncio.CancelledError:
                # uvicorn cancels a request only to shut down, and would print a traceback.
                raise HTTPException(503, "the server is stopping; ask again when it is back") from None

        for method, extra in described.items():
            router.add_api_route(
                path,
                endpoint,
                methods=[method],
                name=handler.__name__,
                description=handler.__doc__,
                response_class=Response,
                responses={200: {"content": {name: {} for name in gives}}},
                openapi_extra={"parameters": in_address, **extra},
            )

    return register


async def _while_connected(request: Request, answering: Awaitable[Response]) -> Response:
    """Cancel the work if the client leaves. That is how the page's Cancel stops a query."""

    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    answer, gone = asyncio.ensure_future(answering), asyncio.ensure_future(departure())
    try:
        await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ClientDisconnect
        return answer.result()
    finally:
        answer.cancel()
        gone.cancel()


async def _read(request: Request) -> tuple[Call, dict[str, list[str]]]:
    backend, header = request.app.state.backend, Message()
    header["Content-Type"] = request.headers.get("content-type", "")
    media_type = header.get_content_type() if header["Content-Type"] else None
    charset = header.get_content_charset()
    body = await _body(request, backend.limits) if request.method == "POST" else None
    is_packed = request.headers.get("content-encoding", "").lower() in ("gzip", "deflate", "br", "zstd")
    if is_packed and "name" not in request.query_params:
        raise HTTPException(415, "Content-Encoding is not undone; send it plain, or add ?name=a.txt.gz")
    given = _parameters(request.scope["query_string"], "utf-8")
    given.pop("token", None)
    if media_type == FORM and body is not None:
        for name, values in _parameters(body, charset or "utf-8").items():
            given.setdefault(name, []).extend(values)
        body = None
    accept = ",".join(request.headers.getlist("accept"))
    return Call(backend, accept, body, media_type, charset, request.scope["has_token"]), given


def _parameters(encoded: bytes, encoding: str) -> dict[str, list[str]]:
    if encoded.count(b"&") >= _MOST_PARAMETERS:
        advice = "to post a text as it is, say Content-Type: text/plain"
        raise ValueError(f"there are more than {_MOST_PARAMETERS:,} parameters; {advice}")
    try:
        return parse_qs(decode(encoded, encoding), keep_blank_values=True, encoding=encoding, errors="strict")
    except ValueError:
        raise ValueError(f"the parameters are not {encoding[:40]}; encode them as UTF-8") from None


async def _body(request: Request, limits: Limits) -> bytes:
    """Read the body to its end, even past the limit: a client that is still sending misses the answer."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) <= limits.body_bytes:
            body += chunk
    return within_limit(bytes(body), limits)


def within_limit(content: bytes, limits: Limits) -> bytes:
    if len(content) > limits.body_bytes:
        advice = "send it in parts, or start the server with a higher --max-body"
        raise HTTPException(413, f"the content is larger than {limits.body_megabytes:g} MB; {advice}")
    return content


def _validated(model: type[_Parameters], given: dict[str, list[str]], known: dict[str, Any]) -> _Parameters:
    values: dict[str, object] = dict(given)
    for name in (name for name in given if name in known and known[name].get("type") != "array"):
        if len(given[name]) > 1:
            raise ValueError(f"the parameter {name!r} is given {len(given[name])} times; give it once")
        values[name] = given[name][0]
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])[:40]
        if fault["type"] == "extra_forbidden":
            advice = f"use {', '.join(known)}; to post a text as it is, say Content-Type: text/plain"
            raise ValueError(f"there is no parameter {name!r}; {advice}") from None
        raise ValueError(f"the parameter {name!r}: {fault['msg'].lower()}; see /openapi.json") from None
