"""The GM's places, under the rings."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing
from blastmap.render.style import BASEMAP, rgb
from blastmap.writers.png.canvas import ZOOM, Canvas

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
    is_small = (high - low).max(axis=1) < SMALL_PIXELS
    hot = [n for n, place in enumerate(places) if place.is_hot_zone] if places.hot_zones else []
    is_drawn = ~np.isin(layout.owners, hot)
    is_seen = is_drawn & is_small & (high >= 0).all(axis=1) & (low <= canvas.size).all(axis=1)
    for index in np.flatnonzero(is_drawn & ~is_small):
        for copy in canvas.copies(points[ends[index] : ends[index + 1]]):
            canvas.line(copy, INK, 1.5)
    flat, lines, ink = pixels.ravel().tolist(), is_seen & (sizes > 1), rgb(INK)
    for start, end in (2 * np.column_stack([starts, ends[1:]])[lines]).tolist():
        canvas.draw.line(flat[start:end], ink, round(1.5 * ZOOM))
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


def _pixels(
    canvas: Canvas, points: Floats, starts: NDArray[np.intp], sizes: NDArray[np.intp]
) -> Floats:
    """Each path on the turn of the world that is nearest the middle."""
    if canvas.wraps:
        turns = np.round((points[starts, 0] - (canvas.box.west + canvas.box.east) / 2) / 360)
        points = points - np.outer(np.repeat(turns, sizes), (360, 0))
    return canvas.pixels(points)
