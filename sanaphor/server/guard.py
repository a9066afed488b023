"""Keeps other web sites out: any page that the user visits can make the browser call a local server."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sanaphor.views.html import content_policy

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": content_policy("'self'") + "; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app, self._hosts, self._origins = app, {*_LOOPBACK, *map(str.lower, hosts)}, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        app = PlainTextResponse(refusal + "\n", 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        # A site can point its own name at this machine, but cannot pass for the address that was called.
        if (name := _host_name(host)) not in self._hosts and name != scope["server"][0]:
            return f"the host {host!r} is not this server's; start it with --allow-host NAME to accept a name"
        if origin in self._origins:
            return None
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return f"pages of {origin!r} may not call this server; start it with --allow-origin to let them"
        # An image or a link on another site sends no Origin.
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and scope["path"] != "/":
            return "another site may link only to the page at /; paste this address into the browser instead"
        return None


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
