"""What every request must satisfy, and the headers of every answer."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST_BYTES = 4096
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


class Guard:
    """Other sites reach a local server by a name that they control, or from their own origin."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], any_address: bool) -> None:
        self._app, self._any_address = app, any_address
        self._hosts = {"localhost", "127.0.0.1", "::1", *(host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope)):
            app = JSONResponse({"error": refusal[1]}, refusal[0])
        await app(scope, receive, send_with_headers)

    def _is_ours(self, authority: str) -> bool:
        try:
            host = urlsplit(f"//{authority}").hostname or ""
        except ValueError:
            return False
        return host in self._hosts or (self._any_address and _is_address(host))

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        authority, length = headers.get("host", ""), headers.get("content-length", "0")
        if not self._is_ours(authority):
            return 403, "This server does not answer to that name. Start it with --allow-host."
        if headers.get("origin") not in (None, f"http://{authority}", f"https://{authority}"):
            return 403, "Requests from other sites are refused."
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        if not (length.isdecimal() and len(length) < 10 and int(length) <= MAX_REQUEST_BYTES):
            return 413, f"A request is at most {MAX_REQUEST_BYTES} bytes."
        if (
            scope["method"] == "POST"
            and "application/json" not in headers.get("content-type", "")[:16]
        ):
            return 415, "A request must be JSON."
        return None
