"""What lies under the rings: Earth, a graticule, or the GM's own map."""

import math
from itertools import compress
from typing import Any

import numpy as np
import orjson
from PIL import Image

from blastmap.geometry import basemap
from blastmap.geometry.azimuthal import Window
from blastmap.geometry.grids import Path, graticule
from blastmap.geometry.worlds import Box
from blastmap.render.drawing import Drawing
from blastmap.render.style import BASEMAP, BASEMAP_LAYERS, rgb
from blastmap.render.windows import pinned_window
from blastmap.scenario import Picture
from blastmap.writers.lettering import Lettering
from blastmap.writers.png.canvas import ZOOM, Canvas
from blastmap.writers.png.places import draw_places
from blastmap.writers.png.rasters import paint_ground, pin_picture, wrap_picture
from blastmap.writers.png.round_canvas import RoundCanvas

COLOURS = BASEMAP["light"]
MOST_TOWNS = 45
SMALLEST_CELL_PIXELS = 14

Label = tuple[str, Any]


def draw_ground(canvas: Canvas, drawing: Drawing) -> list[Label]:
    """Draw the ground, and return its towns, to be named once all else has had its room."""
    scenario, labels = drawing.scenario, list[Label]()
    base_map, picture_box, grid = drawing.ground()
    pinned = pinned_window(scenario)
    is_round = isinstance(canvas, RoundCanvas)
    canvas.fill_world(COLOURS["water" if base_map == "earth" else "land"])
    if base_map == "earth":
        labels = _draw_earth(canvas, pinned)
    elif (ground := drawing.world.ground) and not scenario.picture:
        paint_ground(canvas, ground)
    if base_map == "graticule" or (base_map == "earth" and is_round):
        _draw_graticule(canvas)
    if scenario.picture and is_round:
        wrap_picture(canvas, scenario.picture)
    elif scenario.picture and picture_box:
        _draw_picture(canvas, scenario.picture, picture_box)
    if scenario.pinned and pinned:
        pin_picture(canvas, scenario.pinned.picture, pinned.patch)
    if grid:
        _draw_grid(canvas, picture_box or canvas.box, *grid)
    draw_places(canvas, drawing)
    return labels


def label_towns(canvas: Canvas, labels: list[Label]) -> None:
    placed = 0
    for name, spot in labels[:2000]:
        placed += canvas.label(spot, Lettering(name, 14 * ZOOM, bold=False), COLOURS["text"])
        if placed >= MOST_TOWNS:
            return


def _draw_earth(canvas: Canvas, pinned: Window | None) -> list[Label]:
    level, names = basemap.cells_in_view(*canvas.box, canvas.size[0] / canvas.stretch[0])
    cells = [orjson.loads(basemap.read_cell(name)) for name in names]
    for layer, (colour, width) in BASEMAP_LAYERS.items():
        for shape in (shape for cell in cells for shape in cell.get(layer, ())):
            for index, steps in enumerate(shape):
                points = np.cumsum(np.reshape(steps, (-1, 2)), axis=0) / level.units_a_degree
                for path in canvas.copies(points) if width else canvas.areas(points):
                    if width:
                        canvas.line(path, COLOURS[colour], width)
                    else:
                        hole = "water" if layer == "land" else "land"
                        canvas.fill(path, COLOURS[hole if index else colour])
    towns = sorted((town for cell in cells for town in cell.get("towns", ())), key=lambda t: -t[3])
    if pinned and towns:
        # A pinned picture has names of its own.
        towns = list(compress(towns, ~pinned.patch.holds([town[1:3] for town in towns])))
    return [(name, spot[0]) for name, *at, _ in towns for spot in canvas.copies([at])]


def _draw_picture(canvas: Canvas, picture: Picture, box: Box) -> None:
    image = picture.pixels(
        math.ceil(min(box.east - box.west, box.north - box.south) * -canvas.stretch[1])
    )
    for (left, top), (right, bottom) in canvas.copies(
        [(box.west, box.north), (box.east, box.south)]
    ):
        seen = np.clip([(left, top), (right, bottom)], 0, canvas.size).round()
        source = (seen - (left, top)) / (right - left, bottom - top) * image.size
        (x, y), (width, height) = seen[0].astype(int), (seen[1] - seen[0]).astype(int)
        if width and height:
            crop = tuple(np.clip(source, 0, image.size).ravel())
            part = image.resize((width, height), Image.Resampling.BILINEAR, crop, reducing_gap=2)
            canvas.image.paste(part, (x, y), part if part.mode == "RGBA" else None)


def _draw_graticule(canvas: Canvas) -> None:
    for line in graticule(*canvas.box):
        # On a plain canvas the lines already run right across, whichever turn that is on.
        for path in (
            canvas.copies(line) if isinstance(canvas, RoundCanvas) else [canvas.pixels(line)]
        ):
            canvas.line(path, (*rgb(COLOURS["lines"]), 70 if canvas.world.ground else 110), 1)


def _draw_grid(canvas: Canvas, within: Box, period: tuple[float, float], paths: list[Path]) -> None:
    if min(period) * canvas.stretch[0] < SMALLEST_CELL_PIXELS:
        return
    across, down = period
    (west, south), (east, north) = np.clip(
        np.reshape(within, (2, 2)), canvas.box[:2], canvas.box[2:]
    )
    for x in np.arange(west // across, east / across + 1) * across:
        for y in np.arange(south // down, north / down + 1) * down:
            for path in paths:
                lines = np.clip(np.add(path, (x, y)), (west, south), (east, north))
                canvas.line(canvas.pixels(lines), (0, 0, 0, 70), 0.5)
