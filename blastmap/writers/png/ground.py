"""What lies under the rings: Earth, a graticule, or the GM's own map."""

import math
from typing import Any

import numpy as np
import orjson
from PIL import Image

from blastmap.geometry import basemap
from blastmap.geometry.grids import Path, graticule_step
from blastmap.geometry.worlds import Box
from blastmap.render.drawing import Drawing
from blastmap.render.style import BASEMAP, BASEMAP_LAYERS, rgb
from blastmap.scenario import Picture
from blastmap.writers.lettering import Lettering
from blastmap.writers.png.canvas import ZOOM, Canvas
from blastmap.writers.png.places import draw_places

COLOURS = BASEMAP["light"]
MOST_TOWNS = 45
SMALLEST_CELL_PIXELS = 14

Label = tuple[str, Any]


def draw_ground(canvas: Canvas, drawing: Drawing) -> list[Label]:
    """Draw the ground, and return its towns, to be named once all else has had its room."""
    scenario, labels = drawing.scenario, list[Label]()
    base_map, picture_box, grid = drawing.ground()
    west, south, east, north = drawing.world.ground_in(canvas.box)
    corners = np.clip(canvas.pixels([(west, north), (east, south)]), 0, 1e6).ravel().tolist()
    canvas.draw.rectangle(corners, COLOURS["water" if base_map == "earth" else "land"])
    if base_map == "earth":
        labels = _draw_earth(canvas)
    elif base_map == "graticule":
        _draw_graticule(canvas)
    if scenario.picture and picture_box:
        _draw_picture(canvas, scenario.picture, picture_box)
    if grid:
        _draw_grid(canvas, *grid)
    draw_places(canvas, drawing)
    return labels


def label_towns(canvas: Canvas, labels: list[Label]) -> None:
    placed = 0
    for name, spot in labels[:2000]:
        placed += canvas.label(spot, Lettering(name, 14 * ZOOM, bold=False), COLOURS["text"])
        if placed >= MOST_TOWNS:
            return


def _draw_earth(canvas: Canvas) -> list[Label]:
    level, names = basemap.cells_in_view(*canvas.box)
    cells = [orjson.loads(basemap.read_cell(name)) for name in names]
    for layer, (colour, width) in BASEMAP_LAYERS.items():
        for shape in (shape for cell in cells for shape in cell.get(layer, ())):
            for index, steps in enumerate(shape):
                points = np.cumsum(np.reshape(steps, (-1, 2)), axis=0) / level.units_a_degree
                for path in canvas.copies(points):
                    if width:
                        canvas.line(path, COLOURS[colour], width)
                    else:
                        hole = "water" if layer == "land" else "land"
                        canvas.fill(path, COLOURS[hole if index else colour])
    towns = sorted((town for cell in cells for town in cell.get("towns", ())), key=lambda t: -t[3])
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
    west, south, east, north = canvas.box
    south, north = max(south, -90), min(north, 90)
    step, ink = graticule_step(north - south), (*rgb(COLOURS["lines"]), 110)
    # By a pole, a view spans far more longitude than latitude.
    apart = max(step, graticule_step((east - west) / 4))
    for lon in np.arange(np.ceil(west / apart), east / apart) * apart:
        canvas.line(canvas.pixels([(lon, south), (lon, north)]), ink, 1)
    for lat in np.arange(np.ceil(south / step), north / step) * step:
        canvas.line(canvas.pixels([(west, lat), (east, lat)]), ink, 1)


def _draw_grid(canvas: Canvas, period: tuple[float, float], paths: list[Path]) -> None:
    if min(period) * canvas.stretch[0] < SMALLEST_CELL_PIXELS:
        return
    across, down = period
    west, south, east, north = canvas.box
    for x in np.arange(west // across, east / across + 1) * across:
        for y in np.arange(south // down, north / down + 1) * down:
            for path in paths:
                canvas.line(canvas.pixels(np.add(path, (x, y))), (0, 0, 0, 70), 0.5)
