"""A flat map as Universal VTT: its picture with the rings on it, and its walls and doors.

Importers want whole squares of whole pixels, a format of 0.2 or 0.3, two points to a door, and
every list present. Not all of them heed `map_origin`, so it is always zero.
"""

import base64
import io
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import orjson
from PIL import Image

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Box, Position
from blastmap.render.drawing import Drawing
from blastmap.render.framing import frame
from blastmap.scenario import Scenario
from blastmap.scenario.walls import Wall
from blastmap.simulate import Simulation
from blastmap.writers.png.canvas import ZOOM, Canvas
from blastmap.writers.png.ground import COLOURS
from blastmap.writers.png.overlay import draw_rings

BARE_MEGAPIXELS, LEAST_PIXELS = 16, 5
# Less of a square than this at a picture's edge is a rounding error.
_SLIVER = 0.01


class Sheet(NamedTuple):
    """The whole squares that are written."""

    corner: tuple[int, int]
    squares: tuple[int, int]
    square: float
    """In the scenario's pixels."""
    pixels: int
    """To a square, in the file."""

    def point(self, at: Position) -> dict[str, float]:
        x, y = (side / self.square - start for side, start in zip(at, self.corner, strict=True))
        return {"x": round(x, 6), "y": round(y, 6)}

    def path(self, path: Sequence[Position]) -> list[dict[str, float]]:
        return [self.point(at) for at in path]


def plan_sheet(simulation: Simulation) -> Sheet:
    """The picture; or on a bare table, the rings and walls."""
    scenario = simulation.scenario
    if not simulation.world.has_squares:
        raise BlastmapError("A .dd2vtt file is of a flat map. Load a battle map, or choose Flat.")
    west, south, east, north = frame(simulation)
    spots = [(west, -north), (east, -south)]
    spots += () if scenario.picture else (at for wall in scenario.walls for at in wall.path)
    square = scenario.scale.pixels_per_square
    left, top = map(math.floor, np.min(spots, axis=0) / square + _SLIVER)
    right, bottom = map(math.ceil, np.max(spots, axis=0) / square - _SLIVER)
    squares = max(right - left, 1), max(bottom - top, 1)
    megapixels = limits.MEGAPIXELS.most if scenario.picture else BARE_MEGAPIXELS
    most = math.isqrt(megapixels * 10**6 // math.prod(squares))
    if most < LEAST_PIXELS:
        raise BlastmapError(
            "That map would be {:,} × {:,} squares. Make the squares larger.".format(*squares)
        )
    return Sheet((left, top), squares, square, min(round(square), most))


def write_uvtt(simulation: Simulation, sheet: Sheet) -> Iterator[bytes]:
    scenario, (across, down) = simulation.scenario, sheet.squares
    walls = scenario.walls
    yield orjson.dumps({
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": across, "y": down},
            "pixels_per_grid": sheet.pixels,
        },
        "line_of_sight": [sheet.path(wall.path) for wall in walls if wall.kind == "wall"],
        "objects_line_of_sight": [sheet.path(wall.path) for wall in walls if wall.kind == "low"],
        "portals": [p for wall in walls if wall.kind == "door" for p in _portals(wall, sheet)],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "blastmap": {"square_m": scenario.scale.square_m, "grid": scenario.scale.grid},
        "image": base64.b64encode(_encoded(_paint(simulation, sheet), scenario)).decode(),
    })  # fmt: skip


def _portals(door: Wall, sheet: Sheet) -> Iterator[dict[str, Any]]:
    for (x1, y1), (x2, y2) in pairwise(door.path):
        yield {
            "position": sheet.point(((x1 + x2) / 2, (y1 + y2) / 2)),
            "bounds": sheet.path([(x1, y1), (x2, y2)]),
            "rotation": round(math.atan2(y2 - y1, x2 - x1), 6),
            "closed": not door.open,
            "freestanding": False,
        } | ({"secret": True} if door.secret else {})


def _paint(simulation: Simulation, sheet: Sheet) -> Image.Image:
    """The canvas is not shrunk afterwards, so the GM's picture keeps its own pixels."""
    width, height = (count * sheet.pixels for count in sheet.squares)
    size = math.ceil(width / ZOOM), math.ceil(height / ZOOM)
    step = sheet.square / sheet.pixels
    west, north = sheet.corner[0] * sheet.square, -sheet.corner[1] * sheet.square
    box = Box(west, north - size[1] * ZOOM * step, west + size[0] * ZOOM * step, north)
    canvas = Canvas(simulation.world, box, size, is_exact=True)
    canvas.draw.rectangle((0, 0, *canvas.size), COLOURS["land"])
    if picture := simulation.scenario.picture:
        wide, high = (max(round(side / step), 1) for side in picture.size)
        ground = picture.pixels(max(picture.size)).resize((wide, high), Image.Resampling.BICUBIC)
        canvas.image.paste(ground, mask=ground if ground.mode == "RGBA" else None)
    draw_rings(canvas, Drawing(simulation))
    return canvas.image.crop((0, 0, width, height))


def _encoded(image: Image.Image, scenario: Scenario) -> bytes:
    """Lossless if the GM's own picture is a PNG, unless that would be too large to open again."""
    if not scenario.picture or scenario.picture.mime == "image/png":
        image.save(file := io.BytesIO(), "PNG", compress_level=3)
        if file.tell() <= limits.IMAGE_MB.most * limits.MB:
            return file.getvalue()
    image.save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()
