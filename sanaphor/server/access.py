"""Asks for the server's token, where the server has one."""

import secrets
from hmac import compare_digest
from ipaddress import ip_address

from starlette.datastructures import Headers, QueryParams
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

NEEDS_TOKEN = (
    "this needs the token that the server printed at its start; "
    "send it as ?token=TOKEN or in the header Authorization: Bearer TOKEN"
)
CHALLENGE = {"WWW-Authenticate": "Bearer"}


def new_token(address: str, *, edit: bool, public: bool) -> str | None:
    """Return a random token if a server at this IP address needs one."""
    is_open = public or ip_address(address).is_loopback
    return secrets.token_urlsafe(24) if edit or not is_open else None


class TokenCheck:
    """Refuses requests without `token`. If `public`, it lets them in, and only routes that write refuse them.

    The token is never put in a cookie, since a browser sends cookies to every port of a host.
    """

    def __init__(self, app: ASGIApp, token: str | None, public: bool) -> None:
        self._app, self._token, self._public = app, token, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            scope["has_token"] = self._has_token(scope)
            # The page's own files hold no data, and the page has to load before it can send a token.
            is_page = scope["path"] == "/" or scope["path"].startswith("/page/")
            if self._token and not (scope["has_token"] or self._public or is_page):
                app = PlainTextResponse(NEEDS_TOKEN + "\n", 401, CHALLENGE)
        await app(scope, receive, send)

    def _has_token(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        offered = (
            # The page uses this header, which leaves Authorization to the login of a proxy.
            headers.get("x-sanaphor-token", ""),
            headers.get("authorization", "").partition(" ")[2],
            QueryParams(scope["query_string"]).get("token", ""),
        )
        token = (self._token or "").encode()
        return bool(token) and any(compare_digest(token, offer.encode()) for offer in offered)
