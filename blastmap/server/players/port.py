"""Opening and shutting the players' port. Its address is kept, so screens outlive a restart."""

import asyncio
import ipaddress
import secrets
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn
from pydantic import Field

from blastmap.errors import BlastmapError
from blastmap.files import write_file
from blastmap.model import Model
from blastmap.server.players.broadcast import Broadcast
from blastmap.server.players.site import MOST_SCREENS, Site
from blastmap.workspace.library import library_of
from blastmap.workspace.screen import SCREEN, Screen
from blastmap.workspace.store import open_store

LOOPBACK, EVERYWHERE = "127.0.0.1", ""
KEPT_S = 12 * 3600
MOST_BYTES_IN = 1024
# A browser opens several connections to load a page.
MOST_CONNECTIONS = 5 * MOST_SCREENS


class Address(Model):
    port: int = 0
    key: str = Field(default_factory=lambda: secrets.token_urlsafe(16), pattern=r"^[\w-]{22}$")
    campaign: tuple[str, str] | None = None


class Port:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.address, self.is_shared = screen, Address(), False
        self._running: tuple[uvicorn.Server, threading.Thread] | None = None
        self._lock = threading.RLock()

    def url(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.address.port}/{self.address.key}/"

    def shared_urls(self) -> list[str]:
        """One for each of this machine's networks, with the likeliest home network first."""
        found = [str(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
        hosts = [host for host in map(ipaddress.ip_address, found) if not host.is_loopback]
        hosts.sort(key=lambda host: (host.is_link_local, not str(host).startswith("192.168.")))
        return [self.url(str(host)) for host in hosts] if self.is_shared else []

    def recall(self) -> bool:
        """Take up the address and campaign of a screen that was in use a few hours ago."""
        with suppress(OSError, ValueError):
            if time.time() - _record().stat().st_mtime > KEPT_S:
                return False
            self.address = Address.model_validate_json(_record().read_bytes())
            with suppress(BlastmapError):
                if self.address.campaign and not self.screen.showing:
                    browser, id = self.address.campaign
                    campaign = library_of(browser).open(id)
                    self.screen.tie_to(campaign.header, campaign.simulation.scenario)
            return True
        return False

    def open(self, *, shared: bool) -> None:
        with self._lock:
            if self._running and shared == self.is_shared:
                return
            self._stop()
            listener = _listen(EVERYWHERE if shared else LOOPBACK, self.address.port)
            self.address = self.address.but(port=listener.getsockname()[1])
            self._start(listener)
            self.is_shared, self.screen.is_open = shared, True
            self._keep()

    def replace_address(self) -> None:
        """Every screen is cut off."""
        with self._lock:
            self._stop()
            self.address = Address(port=self.address.port)
            self.open(shared=self.is_shared)

    def shut(self) -> None:
        with self._lock:
            self._stop()
            self.is_shared = False
            self.screen.campaign = self.screen.showing = None
            with suppress(OSError):
                _record().unlink()

    def _start(self, listener: socket.socket) -> None:
        broadcast, loop = Broadcast(self.screen), asyncio.new_event_loop()
        server = uvicorn.Server(
            uvicorn.Config(
                Site(self.address.key, broadcast),
                interface="asgi3",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                limit_concurrency=MOST_CONNECTIONS,
                ws_max_size=MOST_BYTES_IN,
                ws_per_message_deflate=False,
                timeout_graceful_shutdown=1,
            )
        )

        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(server.serve([listener]))

        def on_change() -> None:
            with suppress(RuntimeError):  # The port has just been shut.
                loop.call_soon_threadsafe(broadcast.wake)
                loop.call_soon_threadsafe(self._keep)

        thread = threading.Thread(target=run, name="players", daemon=True)
        thread.start()
        self._running, self.screen.on_change = (server, thread), on_change

    def _stop(self) -> None:
        self.screen.is_open, self.screen.on_change = False, lambda: None
        if self._running:
            server, thread = self._running
            server.should_exit = True
            thread.join()
        self._running = None

    def _keep(self) -> None:
        """If this fails, the screen still works until blastmap stops."""
        address = self.address.but(campaign=self.screen.campaign)
        content = address.model_dump_json().encode()
        with suppress(OSError, BlastmapError):
            _record().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _record().exists() and _record().read_bytes() == content:
                _record().touch()
            else:
                write_file(_record(), [content])


def _listen(host: str, port: int) -> socket.socket:
    for wanted in (port, 0):
        with suppress(OSError, OverflowError):
            return socket.create_server((host, wanted))
    raise BlastmapError("No port could be opened for the players' screen.")


def _record() -> Path:
    return open_store().path.with_name("screen.json")


PORT = Port(SCREEN)
