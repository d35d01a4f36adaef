"""The GM's places, under the rings."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing
from blastmap.render.style import BASEMAP, rgb
from blastmap.writers.png.canvas import ZOOM, Canvas
from blastmap.writers.png.round_canvas import RoundCanvas

INK = BASEMAP["light"]["text"]
# A path this small needs no bending or cutting, and thousands can be placed at once.
SMALL_PIXELS = 60 * ZOOM
DOT_PIXELS = 4


def draw_places(canvas: Canvas, drawing: Drawing) -> None:
    places = drawing.scenario.places
    if not places:
        return
    layout = places.on(drawing.world)
    points, ends = layout.traced
    starts, sizes = ends[:-1], np.diff(ends)
    pixels = _pixels(canvas, points, starts, sizes)
    low, high = np.minimum.reduceat(pixels, starts), np.maximum.reduceat(pixels, starts)
    meets_itself = canvas.wraps and canvas.box.east - canvas.box.west > 180
    is_plain = not (meets_itself or isinstance(canvas, RoundCanvas))
    is_small = (high - low).max(axis=1) < (canvas.size[0] / 2 if is_plain else SMALL_PIXELS)
    hot = [n for n, place in enumerate(places) if place.is_hot_zone] if places.hot_zones else []
    is_drawn = ~np.isin(layout.owners, hot)
    is_seen = is_drawn & is_small & (high >= 0).all(axis=1) & (low <= canvas.size).all(axis=1)
    for index in np.flatnonzero(is_drawn & ~is_small):
        for copy in canvas.copies(points[ends[index] : ends[index + 1]]):
            canvas.line(copy, INK, 1.5)
    _draw_lines(canvas, pixels, ends, is_seen & (sizes > 1))
    dots = pixels[starts[is_seen & (sizes == 1)]]
    _, apart = np.unique((dots // (DOT_PIXELS * ZOOM)) @ (1, 1e6), return_index=True)
    for dot in dots[apart].tolist():
        canvas.dot(dot, DOT_PIXELS, INK)


def place_names(canvas: Canvas, drawing: Drawing) -> Iterator[tuple[str, list[float]]]:
    """Of those in view."""
    places = drawing.scenario.places
    anchors, each = places.on(drawing.world).anchors, np.arange(len(places))
    pixels = _pixels(canvas, anchors, each, np.ones_like(each))
    for number in np.flatnonzero(((pixels >= 0) & (pixels <= canvas.size)).all(axis=1)).tolist():
        if places[number].name and not places[number].is_hot_zone:
            yield places[number].name, anchors[number].tolist()


def _draw_lines(
    canvas: Canvas, pixels: Floats, ends: NDArray[np.intp], chosen: NDArray[np.bool_]
) -> None:
    """Of the points that follow each other within a line's width, one is enough."""
    kept = np.count_nonzero(np.diff(pixels // (2 * ZOOM), axis=0, prepend=np.inf), axis=1) > 0
    kept[ends[:-1]] = kept[ends[1:] - 1] = True
    kept &= np.repeat(chosen, np.diff(ends))
    flat, ink = pixels[kept].ravel().tolist(), rgb(INK)
    bounds = 2 * np.append(0, np.cumsum(kept))[ends]
    for start, end in np.column_stack([bounds[:-1], bounds[1:]])[chosen].tolist():
        canvas.draw.line(flat[start:end], ink, round(1.5 * ZOOM))


def _pixels(
    canvas: Canvas, points: Floats, starts: NDArray[np.intp], sizes: NDArray[np.intp]
) -> Floats:
    """Each path on the turn of the world that is nearest the middle."""
    if canvas.wraps:
        turns = np.round((points[starts, 0] - (canvas.box.west + canvas.box.east) / 2) / 360)
        points = points - np.outer(np.repeat(turns, sizes), (360, 0))
    return canvas.pixels(points)
