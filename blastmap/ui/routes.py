"""What the server answers beside Streamlit's own page."""

import re
import secrets
from urllib.parse import urlsplit

from font_source_sans_pro import SourceSansPro, SourceSansProSemibold
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blastmap.geometry.basemap import read_cell
from blastmap.ui.blobs import find_blob
from blastmap.ui.line import answer

BROWSER_COOKIE = "blastmap-browser"
_COOKIE_RULES = f"Max-Age={400 * 24 * 3600}; Path=/; HttpOnly; SameSite=Lax"
_KEEP_A_DAY = {"Cache-Control": "private, max-age=86400"}


def browser_id(cookie: str | None) -> str:
    """The random name under which a browser's drafts are kept."""
    return cookie if cookie and re.fullmatch("[0-9a-f]{32}", cookie) else secrets.token_hex(16)


def _map(_: Request) -> Response:
    from blastmap.render.map.page import map_page

    return HTMLResponse(map_page())


def _cell(request: Request) -> Response:
    name = "{level}-{column}-{row}".format_map(request.path_params)
    return Response(read_cell(name), media_type="application/json", headers=_KEEP_A_DAY)


def _font(request: Request) -> Response:
    path = SourceSansProSemibold if request.path_params["name"] == "bold" else SourceSansPro
    return FileResponse(path, headers=_KEEP_A_DAY)


def _blob(request: Request) -> Response:
    blob = find_blob(request.path_params["key"])
    if blob is None:
        return Response(status_code=404)
    return Response(blob.content, media_type=blob.mime, headers=_KEEP_A_DAY)


class Doorkeeper:
    """Names each browser, and turns away other sites' pages.

    Streamlit would turn them away too, but only after looking up this machine's public address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        origin = request.headers.get("origin")
        if origin and urlsplit(origin).netloc != request.headers.get("host"):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await Response(status_code=403)(scope, receive, send)

        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                name = browser_id(request.cookies.get(BROWSER_COOKIE))
                cookie = f"{BROWSER_COOKIE}={name}; {_COOKIE_RULES}"
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        return await self.app(scope, receive, send_with_name if scope["path"] == "/" else send)


class Uncompressed:
    """On one machine, compressing a response takes longer than sending it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            del MutableHeaders(scope=scope)["accept-encoding"]
        await self.app(scope, receive, send)


ROUTES = [
    Route("/blastmap/map", _map),
    Route("/blastmap/cells/{level:int}-{column:int}-{row:int}", _cell),
    Route("/blastmap/fonts/{name}", _font),
    Route("/blastmap/blobs/{key}", _blob),
    WebSocketRoute("/blastmap/lines/{key}", answer),
]
MIDDLEWARE = [Middleware(Doorkeeper), Middleware(Uncompressed)]
