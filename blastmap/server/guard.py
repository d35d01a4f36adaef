"""What every request passes through."""

import re
import secrets
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BROWSER_COOKIE = "blastmap-browser"
_COOKIE_RULES = f"Max-Age={400 * 24 * 3600}; Path=/; HttpOnly; SameSite=Lax"


def browser_id(cookie: str | None) -> str:
    """The random name under which a browser's campaigns are kept."""
    return cookie if cookie and re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)


class Doorkeeper:
    """Names each browser, and turns away other sites' pages and other names for this machine.

    Streamlit guards only its own socket, and only after looking up this machine's public address.
    """

    def __init__(self, app: ASGIApp, allows_host: Callable[[str | None], bool]) -> None:
        self.app, self.allows_host = app, allows_host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        host, origin = request.headers.get("host"), request.headers.get("origin")
        if not self.allows_host(host) or origin not in (None, f"http://{host}", f"https://{host}"):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await Response(status_code=403)(scope, receive, send)

        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    name = browser_id(request.cookies.get(BROWSER_COOKIE))
                    headers.append("set-cookie", f"{BROWSER_COOKIE}={name}; {_COOKIE_RULES}")
            await send(message)

        return await self.app(scope, receive, send_with_name)


class Uncompressed:
    """On one machine, compressing a response takes longer than sending it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            del MutableHeaders(scope=scope)["accept-encoding"]
        await self.app(scope, receive, send)
