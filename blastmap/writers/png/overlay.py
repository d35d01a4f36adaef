"""Rings, pins and tokens, and their labels."""

from collections.abc import Iterable
from itertools import zip_longest

import numpy as np
import shapely
from PIL import Image, ImageDraw

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing, Point
from blastmap.render.style import (
    LOOKS,
    PAST_OPACITY,
    STROKE_WIDTH,
    TINT_ON_A_PICTURE,
    TOKEN_COLOUR,
    label_spots,
    rgb,
)
from blastmap.scenario import Token
from blastmap.simulate import Blast, Simulation
from blastmap.writers.png.canvas import ZOOM, Canvas

DASH_PIXELS = 9 * ZOOM
MOST_NAMES = 300
INK = "#222222"


def draw_rings(canvas: Canvas, drawing: Drawing) -> None:
    edges, on_a_picture = [], drawing.ground().picture_box is not None
    strength = TINT_ON_A_PICTURE if on_a_picture else 1
    for outline in drawing.outlines(smallest_m=canvas.metres_a_pixel(0, 1) / 2):
        look = LOOKS[outline.zone.family]
        tint = (*rgb(look.colour), round(255 * look.fill_opacity * strength))
        if outline.is_past:
            for path in (copy for edge in outline.edges for copy in canvas.copies(edge)):
                canvas.line(path, look.colour, STROKE_WIDTH * PAST_OPACITY)
            continue
        for paths in () if outline.is_rival else outline.polygons:
            copies = [list(canvas.copies(_short_of_the_cut(canvas, path))) for path in paths]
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


def draw_marks(canvas: Canvas, drawing: Drawing) -> None:
    colour = LOOKS["radiation"].colour
    for label, outline in drawing.hot_zones():
        for path in canvas.copies(outline):
            _fill(canvas, [path], [], (*rgb(colour), 64))
            canvas.line(path, colour, STROKE_WIDTH)
            canvas.label(path[1:].mean(axis=0), label, colour)
    for route in drawing.routes():
        for piece in (dash for path in canvas.copies(route) for dash in _dashes(canvas, path)):
            canvas.line(piece, TOKEN_COLOUR, STROKE_WIDTH)


def draw_pieces(canvas: Canvas, drawing: Drawing) -> None:
    def draw(
        pieces: Iterable[tuple[Blast | Token, Point]], radius: int, ink: str
    ) -> list[tuple[Floats, str, str]]:
        """Draw the pieces' dots, and return their names to be set once every dot has its room."""
        names = []
        for piece, point in pieces:
            for (spot,) in canvas.copies([point]):
                canvas.dot(spot, radius, ink)
                names.append((spot + np.array([0, 19 * ZOOM]), piece.name, ink))
                if len(names) <= MOST_NAMES:
                    canvas.reserve(*(spot - radius * ZOOM), *(spot + radius * ZOOM))
        return names[:MOST_NAMES]

    blasts = [blast for blast in drawing.simulation.blasts if not blast.is_rival]
    strikes, tokens = draw(drawing.pins(blasts), 4, INK), draw(drawing.tokens(), 7, TOKEN_COLOUR)
    for name in tokens + strikes if len(blasts) > 1 else tokens:
        canvas.label(*name)
    _label_rings(canvas, drawing.simulation)


def _label_rings(canvas: Canvas, simulation: Simulation) -> None:
    labelled = set[tuple[str, float]]()
    for blast in simulation.selected:
        for zone in simulation.shown(blast):
            centre, *spots = label_spots(simulation.world, blast.strike.at, zone)
            is_large = np.hypot(*(canvas.pixels(spots[0]) - canvas.pixels(centre))) > 20 * ZOOM
            if is_large and not blast.is_past(zone) and (zone.label, zone.radius_m) not in labelled:
                labelled.add((zone.label, zone.radius_m))
                # A rival's labels start from the other side, away from their twins.
                points = spots[1:] if blast.is_rival else spots
                seen = (spot for point in points for (spot,) in canvas.copies([point]))
                any(canvas.label(spot, zone.label, LOOKS[zone.family].colour) for spot in seen)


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


def _dashes(canvas: Canvas, path: Floats) -> list[Floats]:
    dashes = list[Floats]()
    for line in shapely.get_parts(
        shapely.clip_by_rect(shapely.LineString(path), 0, 0, *canvas.size)
    ):
        marks = shapely.line_interpolate_point(line, np.arange(0, line.length, DASH_PIXELS))
        points = shapely.get_coordinates(marks)
        dashes += [points[start : start + 2] for start in range(0, len(points), 2)]
    return dashes
