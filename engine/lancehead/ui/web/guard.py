"""Keeps out other users of this machine, and the other sites that the browser has open.

The token is the first part of every path. A cookie would not do: browsers send it to every port of a host.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Wraps an application that is mounted at `/token`."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        self._ticket: str | None = None
        self._root = f"http://{LOOPBACK}:{port}"
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    @property
    def address(self) -> str:
        return f"{self._root}/{self._token}/"

    def ticket(self) -> str:
        """An address that leads to `address` once. It is for the browser's command line, which any user can read."""
        self._ticket = new_token()
        return f"{self._root}/{self._ticket}/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._respondent(scope)(scope, receive, send_with_headers)

    def _respondent(self, scope: Scope) -> ASGIApp:
        headers, given = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        if (host := headers.get("host")) not in self._hosts:
            return _refusal("it was sent to another host's name")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refusal("it comes from another site")
        if self._ticket and _is_same(given, self._ticket):
            self._ticket = None
            return RedirectResponse(self.address)
        if not _is_same(given, self._token):
            return _refusal("it lacks the token. Open the whole address that `lancehead board` printed")
        return self._app


def new_token() -> str:
    return secrets.token_hex(16)


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _refusal(cause: str) -> ASGIApp:
    return PlainTextResponse(f"Lancehead refused this request, as {cause}.", 403)
