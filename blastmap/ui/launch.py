"""Starting the page from the command."""

import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import Iterator
from typing import Any

import streamlit as st
from streamlit import delta_generator

from blastmap.errors import BlastmapError
from blastmap.files import shipped
from blastmap.render.scene import check_fits_a_map
from blastmap.server.players.port import PORT
from blastmap.server.routes import ROUTES
from blastmap.simulate import Simulation
from blastmap.ui.page import page
from blastmap.ui.session import MIDDLEWARE
from blastmap.workspace.library import greet_with

USUAL_PORTS = range(8501, 8601)


def serve(
    opening: Simulation | None, port: int | None, *, open_browser: bool, players: bool, share: bool
) -> None:
    if opening:
        check_fits_a_map(opening.scenario)
        greet_with(opening.scenario)
        if players or share:
            PORT.screen.begin_with(opening.scenario)
    settings = dict(_dotted(tomllib.loads(shipped(".streamlit/config.toml").read_text("utf-8"))))
    address = settings["server.address"]
    port = _free_port(address, port)
    print(f"blastmap is at http://{address}:{port}/ (Ctrl-C stops it)", flush=True)
    if PORT.recall() or players or share:
        PORT.open(shared=share)
        print(f"Players' screen: {PORT.url()}", flush=True)
        for url in PORT.shared_urls():
            print(f"On the local network: {url}", flush=True)
    threading.Thread(target=_when_up, args=(address, port, open_browser), daemon=True).start()
    # Deciding whether to warn of bare mode reads every module's path, and delays the first map.
    delta_generator._use_warning_has_been_displayed = True
    app = st.App(page, routes=ROUTES, middleware=MIDDLEWARE)
    quiet = {"logger.hideWelcomeMessage": True, "logger.level": "warning"}
    app.run(config=settings | quiet | {"server.port": port})


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else USUAL_PORTS:
        try:
            with socket.create_server((address, port)):
                return port
        except OSError:
            continue
    raise BlastmapError(f"Port {port} is in use or not allowed. Choose another with --port.")


def _when_up(address: str, port: int, open_browser: bool) -> None:
    while True:
        time.sleep(0.05)
        with socket.socket() as probe:
            if probe.connect_ex((address, port)) == 0:
                break
    if open_browser:
        webbrowser.open(f"http://{address}:{port}/")
    # Folium is slow to import, and the browser has a second's loading of its own to do.
    from blastmap.render.map.page import map_page

    map_page()
