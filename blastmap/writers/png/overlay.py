"""Rings, walls, hot zones and routes."""

from itertools import zip_longest

import numpy as np
import shapely
from PIL import Image, ImageDraw

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing
from blastmap.render.style import (
    LOOKS,
    PAST_OPACITY,
    STROKE_WIDTH,
    TOKEN_COLOUR,
    WALL_LOOKS,
    look_of,
    rgb,
    wall_look,
)
from blastmap.simulate import Simulation
from blastmap.writers.png.canvas import ZOOM, Canvas

DASH_PIXELS = 9 * ZOOM
# The rings of more strikes than this would be a smear, so they are merged.
MOST_APART = 100


def draw_rings(canvas: Canvas, drawing: Drawing) -> None:
    edges, on_a_picture = [], bool(drawing.scenario.picture or drawing.scenario.pinned)
    if len(drawing.simulation.blasts) > MOST_APART:
        drawing = Drawing(Simulation(drawing.scenario.but(merge=True)))
    for outline in drawing.outlines(smallest_m=canvas.metres_a_pixel(0, 1) / 2):
        look = look_of(outline.zone)
        tint = (
            *rgb(look.colour),
            round(255 * (look.on_a_picture if on_a_picture else look.fill_opacity)),
        )
        if outline.is_past:
            for path in (copy for edge in outline.edges for copy in canvas.copies(edge)):
                canvas.line(path, look.colour, STROKE_WIDTH * PAST_OPACITY)
            continue
        for paths in () if outline.is_rival else outline.polygons:
            copies = [list(canvas.areas(_short_of_the_cut(canvas, path))) for path in paths]
            _fill(canvas, copies[0], [hole for each in copies[1:] for hole in each], tint)
        for edge in outline.edges:
            edges += [(path, look.colour, outline.is_rival) for path in canvas.copies(edge)]
    for (path, colour, is_rival), after in zip_longest(edges, edges[1:]):
        # A ring that the next one lies exactly on is drawn wider, so that both colours show.
        is_covered = after and after[1] != colour and np.array_equal(after[0], path)
        for piece in _dashes(canvas, path) if is_rival else [path]:
            if on_a_picture:
                canvas.line(piece, "white", STROKE_WIDTH + 2)
            canvas.line(piece, colour, STROKE_WIDTH * (2.5 if is_covered else 1))


def draw_walls(canvas: Canvas, drawing: Drawing, *, doors: bool = False) -> None:
    """A ring that ends at a wall is drawn over it, but never over a door."""
    for wall, points in (each for each in drawing.walls() if (each[0].kind == "door") == doors):
        ink, width, dashes = WALL_LOOKS[wall_look(wall)]
        for path in canvas.copies(points):
            canvas.line(path, "white", width + 2)
            for piece in _dashes(canvas, path, dashes[0] * ZOOM) if dashes else [path]:
                canvas.line(piece, ink, width)


def draw_marks(canvas: Canvas, drawing: Drawing) -> None:
    draw_walls(canvas, drawing, doors=True)
    colour = LOOKS["radiation"].colour
    for _, outline in drawing.hot_zones():
        for path in canvas.copies(outline):
            _fill(canvas, [path], [], (*rgb(colour), 64))
            canvas.line(path, colour, STROKE_WIDTH)
    for route in drawing.routes():
        for piece in (dash for path in canvas.copies(route) for dash in _dashes(canvas, path)):
            canvas.line(piece, TOKEN_COLOUR, STROKE_WIDTH)


def _short_of_the_cut(canvas: Canvas, path: Floats) -> Floats:
    """Pillow fills a polygon's edge too, so both halves of a cut ring would tint it."""
    return np.minimum(path, (180 - 1 / canvas.stretch[0], 90)) if canvas.wraps else path


def _fill(
    canvas: Canvas, outlines: list[Floats], holes: list[Floats], tint: tuple[int, ...]
) -> None:
    if not holes:
        for outline in outlines:
            canvas.fill(outline, tint)
        return
    mask = Image.new("L", canvas.size)
    for paths, shade in ((outlines, tint[3]), (holes, 0)):
        for path in paths:
            ImageDraw.Draw(mask).polygon(path.ravel().tolist(), shade)
    canvas.image.paste(tint[:3], mask=mask)


def _dashes(canvas: Canvas, path: Floats, length: int = DASH_PIXELS) -> list[Floats]:
    dashes = list[Floats]()
    for line in shapely.get_parts(
        shapely.clip_by_rect(shapely.LineString(path), 0, 0, *canvas.size)
    ):
        marks = shapely.line_interpolate_point(line, np.arange(0, line.length, length))
        points = shapely.get_coordinates(marks)
        dashes += [points[start : start + 2] for start in range(0, len(points), 2)]
    return dashes
