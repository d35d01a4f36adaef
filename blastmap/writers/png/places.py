"""The GM's places, under the rings."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing
from blastmap.render.style import BASEMAP
from blastmap.writers.png.canvas import ZOOM, Canvas

INK = BASEMAP["light"]["text"]
# A path this small needs no bending or cutting, and thousands can be placed at once.
SMALL_PIXELS = 60 * ZOOM
DOT_PIXELS = 4


def draw_places(canvas: Canvas, drawing: Drawing) -> None:
    places = drawing.scenario.places
    figures = zip(places, places.on(drawing.world).paths, strict=True)
    paths = [path for place, own in figures if not place.is_hot_zone for path in own]
    if not paths:
        return
    sizes = np.array(list(map(len, paths)))
    starts = np.cumsum(sizes) - sizes
    pixels = _pixels(canvas, np.concatenate(paths), starts, sizes)
    low, high = np.minimum.reduceat(pixels, starts), np.maximum.reduceat(pixels, starts)
    is_small = (high - low).max(axis=1) < SMALL_PIXELS
    is_seen = is_small & (high >= 0).all(axis=1) & (low <= canvas.size).all(axis=1)
    for index in np.flatnonzero(~is_small):
        for copy in canvas.copies(paths[index]):
            canvas.line(copy, INK, 1.5)
    for index in np.flatnonzero(is_seen & (sizes > 1)):
        canvas.line(pixels[starts[index] : starts[index] + sizes[index]], INK, 1.5)
    dots = pixels[starts[is_seen & (sizes == 1)]]
    _, apart = np.unique((dots // (DOT_PIXELS * ZOOM)) @ (1, 1e6), return_index=True)
    for dot in dots[apart].tolist():
        canvas.dot(dot, DOT_PIXELS, INK)


def place_names(drawing: Drawing) -> Iterator[tuple[str, list[float]]]:
    places = drawing.scenario.places
    for place, anchor in zip(places, places.on(drawing.world).anchors.tolist(), strict=True):
        if place.name and not place.is_hot_zone:
            yield place.name, anchor


def _pixels(
    canvas: Canvas, points: Floats, starts: NDArray[np.intp], sizes: NDArray[np.intp]
) -> Floats:
    """Each path on the turn of the world that is nearest the middle."""
    if canvas.wraps:
        turns = np.round((points[starts, 0] - (canvas.box.west + canvas.box.east) / 2) / 360)
        points[:, 0] -= 360 * np.repeat(turns, sizes)
    return canvas.pixels(points)
