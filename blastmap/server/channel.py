"""The socket between a tab and its page: actions come in, and scenes go out.

A click that went through Streamlit would wait for the whole panel to be run and drawn. Here the map
is answered first, and the page then asks Streamlit for the panel.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket

from blastmap.render.places import handles
from blastmap.render.scene import to_json
from blastmap.scenario import Scenario
from blastmap.server.attachments import FOR_THE_GM, Attachment
from blastmap.server.scenes import Scenes
from blastmap.workspace.commands.campaigns import Visit
from blastmap.workspace.tab import File, Look, Request, Tab

MOST_FILES_WAITING = 8

_CHANNELS = WeakValueDictionary[str, "Channel"]()


class Channel:
    def __init__(self, tab: Tab) -> None:
        self.tab, self.key = tab, secrets.token_urlsafe(16)
        self._scenes = Scenes(FOR_THE_GM)
        self._files = deque[Attachment](maxlen=MOST_FILES_WAITING)
        self._send: Callable[[str], object] | None = None
        _CHANNELS[self.key] = self

    def connect(self, send: Callable[[str], object], resumes: Mapping[str, str]) -> None:
        """A page that has outlived its server says where it was, and what had been answered."""
        with self.tab.library.lock:
            if resumes.get("done", "").isdecimal():
                self.tab.done = max(self.tab.done, int(resumes["done"]))
                self.tab.perform(Visit(query=resumes.get("query", "")))
            self._send, self.tab.on_change = send, self._publish
            self._publish()

    def disconnect(self, send: Callable[[str], object]) -> None:
        if self._send is send:
            self._send, self.tab.on_change = None, lambda: None

    def _publish(self) -> None:
        tab, send = self.tab, self._send
        if send is None:
            return
        overview, tool = tab.cues["overview"], tab.cues.get("tool")
        cues = {
            "overview": {"id": overview.id, "box": overview.value},
            "marked": tab.choices.marked,
            "handles": handles(tab.scenario, tab.choices.open_place),
            "tool": tool and {"id": tool.id, **tool.value},
            "secrets": _secrets(tab.scenario) if tab.minds_secrets else None,
        }
        window = tab.cues.pop("window", None)
        files, tab.files = tab.files, []
        message = {
            "scene": self._scenes.scene_of(tab.simulation) | cues,
            "done": tab.done,
            "revision": tab.revision,
            "campaign": tab.campaign.header.id,
            "query": urlencode(tab.address, safe=","),
            "files": [self._offer(file) for file in files],
            "window": window and window.value,
        }
        send(to_json(message).decode())

    def _offer(self, file: File) -> dict[str, Any]:
        attachment = FOR_THE_GM.add(lambda: b"".join(file.chunks()), "application/octet-stream")
        self._files.append(attachment)
        return {"name": file.name, "url": attachment.url}


def _secrets(scenario: Scenario) -> dict[str, list[str | None]]:
    return {
        "strike": [strike.id for strike in scenario.strikes if strike.is_secret(scenario.now_s)],
        "token": [token.id for token in scenario.tokens if token.is_secret],
    }


async def answer(socket: WebSocket) -> None:
    channel = _CHANNELS.get(socket.path_params["key"])
    if channel is None:
        await socket.close()
        return
    await socket.accept()
    loop = asyncio.get_running_loop()

    def send(text: str) -> None:
        asyncio.run_coroutine_threadsafe(socket.send_text(text), loop)

    try:
        await run_in_threadpool(channel.connect, send, socket.query_params)
        async for batch in socket.iter_json():
            if isinstance(batch, dict):
                await run_in_threadpool(channel.tab.look, Look.read(batch))
            else:
                await run_in_threadpool(channel.tab.receive, map(Request.read, batch))
    finally:
        channel.disconnect(send)
