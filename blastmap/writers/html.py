"""One HTML file that opens from disk and asks nothing of any network."""

from importlib.resources import files

import orjson

from blastmap.files import data_url
from blastmap.geometry import basemap
from blastmap.render import scene
from blastmap.render.framing import frame
from blastmap.render.map.page import map_page, script_json
from blastmap.render.map.tiles import sheets
from blastmap.render.places import places
from blastmap.render.replay import replay
from blastmap.render.tokens import portraits_inline
from blastmap.render.walls import walls
from blastmap.render.windows import plain
from blastmap.scenario import Picture
from blastmap.simulate import Simulation

# Detail is carried around each strike until it comes to this; the whole world is always there.
MOST_BASEMAP_BYTES = 4_000_000
DETAIL_DEGREES = 1.5
# Beyond this latitude a view of a strike may take in every longitude.
POLAR_DEGREES = 70


def standalone_page(simulation: Simulation) -> str:
    scenario = simulation.scenario
    scene.check_fits_a_map(scenario)
    pinned = scenario.pinned.picture if scenario.pinned else None
    urls = _address(scenario.picture), _address(pinned)
    view: scene.Json = scene.scene(simulation, *urls) | {
        "overview": {"id": "", "box": plain(frame(simulation))},
        "live": scene.bundle(simulation, simulation.blasts, omit=scenario.hidden),
        "portraits": portraits_inline(scenario),
        "footprints": scene.footprints(simulation),
        "walls": walls(simulation),
        "places": places(scenario),
    }
    cells = _cells(simulation) if view["stage"].get("earth") else {}
    page = map_page({"title": scenario.name, "scene": view, "cells": cells}, sheets(simulation))
    record = replay(simulation, view["live"])
    return _with_replay(page, record) if record else page


def _address(picture: Picture | None) -> str | None:
    return data_url(picture.mime, picture.for_browsers) if picture else None


def _with_replay(page: str, record: scene.Json) -> str:
    style = (files("blastmap.render.map") / "static/replay.css").read_text("utf-8")
    start = (
        'import { Replay } from "blastmap/replay.js";'
        f"new Replay(window.blastmap, {script_json(record)});"
    )
    before, end, after = page.rpartition("</html>")
    before = before.replace("</head>", f"<style>{style}</style></head>", 1)
    return f'{before}<script type="module">{start}</script>{end}{after}'


def _cells(simulation: Simulation) -> dict[str, orjson.Fragment]:
    scenario = simulation.scenario
    views: list[tuple[float, ...]] = [(-180.0, -90.0, 180.0, 90.0), tuple(frame(simulation))]
    for strike in (scenario.strike, *scenario.strikes):
        lat, lon = strike.at
        views += ((lon - d, lat - d, lon + d, lat + d) for d in (DETAIL_DEGREES, 8))
        if abs(lat) > POLAR_DEGREES:
            views.append((-180, lat - 8, 180, lat + 8, 16))
    cells, size = dict[str, orjson.Fragment](), 0
    for name in dict.fromkeys(name for view in views for name in basemap.cells_in_view(*view)[1]):
        if size < MOST_BASEMAP_BYTES:
            cell = basemap.read_cell(name)
            cells[name], size = orjson.Fragment(cell), size + len(cell)
    return cells
