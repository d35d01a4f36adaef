"""A socket between one tab's desk and its map.

A click that went through Streamlit would wait for the whole panel to be run and drawn. On this
line it waits only for a run that is already under way, and the panel follows.
"""

import asyncio
import secrets
import threading
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket

from blastmap.render.scene import to_json
from blastmap.ui.actions import carry_out
from blastmap.ui.desk import Desk
from blastmap.ui.feed import Feed

# How long the panel holds back, to leave the processor to the map.
HEAD_START_SECONDS = 0.1

_LINES = WeakValueDictionary[str, "Line"]()


class Line:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.feed, self.key = desk, Feed(), secrets.token_urlsafe(16)
        self.painted = threading.Event()
        self.painted.set()
        self._send: Callable[[str], object] | None = None
        self._shown: object = None
        self._done = 0
        _LINES[self.key] = self

    def connect(self, send: Callable[[str], object]) -> None:
        with self.desk.lock:
            self._send, self._shown = send, None
            self._publish()

    def catch_up(self) -> None:
        """Show the map what the panel has changed."""
        with self.desk.lock:
            self._publish()
        self.painted.wait(HEAD_START_SECONDS)
        self.painted.set()

    def receive(self, actions: list[dict[str, Any]]) -> None:
        """After a break the map repeats what was not answered, so each action has a number."""
        with self.desk.lock:
            for action in actions:
                if action["number"] > self._done:
                    self._done = action["number"]
                    self.desk.attempt(carry_out, self.desk, action)
            self._publish()
            self.desk.keep()

    def _publish(self) -> None:
        desk = self.desk
        extras = {"overview": desk.overview, "tool": desk.tool, "done": self._done}
        if self._send and self._shown != (desk.simulation, extras):
            self._shown = desk.simulation, extras
            self.painted.clear()
            self._send(to_json(self.feed.scene_of(desk.simulation) | extras).decode())


async def answer(socket: WebSocket) -> None:
    line = _LINES.get(socket.path_params["key"])
    if line is None:
        await socket.close()
        return
    await socket.accept()
    loop = asyncio.get_running_loop()
    await run_in_threadpool(
        line.connect, lambda text: asyncio.run_coroutine_threadsafe(socket.send_text(text), loop)
    )
    async for message in socket.iter_json():
        if message == "painted":
            line.painted.set()
        else:
            await run_in_threadpool(line.receive, message)
