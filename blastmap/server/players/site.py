"""All that the players' port answers. It has no way in to a tab, a campaign or the store."""

import asyncio
import ipaddress
import secrets
from contextlib import suppress

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from blastmap.server.map_routes import map_routes
from blastmap.server.players.broadcast import Broadcast

MOST_SCREENS = 40
LONGEST_SEND_S = 20
_POLICY_VIOLATION = 1008
_UNKNOWN = "Ask the GM for the address."


class Site:
    def __init__(self, key: str, broadcast: Broadcast) -> None:
        self.key, self.broadcast, self.screens = key, broadcast, 0
        self._app = Starlette(
            routes=[
                Route(f"/{key}/", _page),
                Route(f"/{key}/alive", lambda _: Response(status_code=204)),
                WebSocketRoute(f"/{key}/live", self._serve),
                *map_routes(f"/{key}", broadcast.attachments, broadcast.shows_ground),
            ]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._admits(HTTPConnection(scope)):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await PlainTextResponse(_UNKNOWN, 404)(scope, receive, send)

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Referrer-Policy"] = "no-referrer"
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        return await self._app(scope, receive, send_privately)

    def _admits(self, request: HTTPConnection) -> bool:
        """By its key, and by number: a name for this machine could be another site's."""
        key = request.scope["path"].removeprefix("/").partition("/")[0]
        host = request.headers.get("host", "")
        with suppress(ValueError):
            ipaddress.IPv4Address(host.partition(":")[0].replace("localhost", "127.0.0.1"))
            is_own = request.headers.get("origin") in (None, f"http://{host}")
            return is_own and secrets.compare_digest(key.encode(), self.key.encode())
        return False

    async def _serve(self, socket: WebSocket) -> None:
        if self.screens >= MOST_SCREENS:
            return await socket.close()
        self.screens += 1
        try:
            await socket.accept()
            # A screen has nothing to say, so its first word ends the connection.
            tasks = [asyncio.create_task(c) for c in (self._feed(socket), socket.receive())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            with suppress(RuntimeError, WebSocketDisconnect, TimeoutError):
                await asyncio.wait_for(socket.close(_POLICY_VIOLATION), 1)
        finally:
            self.screens -= 1

    async def _feed(self, socket: WebSocket) -> None:
        with suppress(RuntimeError, WebSocketDisconnect, TimeoutError):
            async for message in self.broadcast.messages():
                await asyncio.wait_for(socket.send_text(message), LONGEST_SEND_S)


def _page(_: Request) -> Response:
    from blastmap.render.map.page import screen_page

    return HTMLResponse(screen_page())
