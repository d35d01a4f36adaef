"""A window on a world's plane that Pillow can draw in."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import Box, World
from blastmap.writers.lettering import Lettering

# Pillow draws no smooth edges, so the picture is drawn larger and shrunk.
ZOOM = 2
MARGIN = 1.12
INK, FAINT = "#1c232b", "#59636e"
Ink = str | tuple[int, ...]


class Canvas:
    """On a globe, longitude is squeezed to suit the middle latitude, so nearby rings are round."""

    def __init__(
        self, world: World, box: Box, size: tuple[int, int], *, is_exact: bool = False
    ) -> None:
        """It holds the whole box, with a margin unless `is_exact`."""
        self.world, self.wraps = world, world.wraps
        self.size = size[0] * ZOOM, size[1] * ZOOM
        middle = np.array([box.west + box.east, box.south + box.north]) / 2
        squeeze = self._squeeze(box)
        spans = (box.east - box.west) * squeeze, box.north - box.south
        margin = 1 if is_exact or (self.wraps and spans[0] >= 360 > spans[1]) else MARGIN
        pixels = min(side / max(span, 1e-9) for side, span in zip(self.size, spans, strict=True))
        self.stretch = np.array([squeeze, -1]) * pixels / margin
        self.corner = middle - np.array(self.size) / 2 / self.stretch
        (west, north), (east, south) = self.corner, 2 * middle - self.corner
        self.box = Box(west, south, east, north)
        self.image = Image.new("RGB", self.size, "white")
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self._labelled = list[tuple[float, float, float, float]]()

    def _squeeze(self, box: Box) -> float:
        return self.world.squeeze(box)

    def pixels(self, points: Any) -> Floats:
        return np.asarray((np.asarray(points, dtype=float) - self.corner) * self.stretch)

    def points_under(self, size: tuple[int, int]) -> tuple[Floats, Floats]:
        """The x and y under each pixel of an image of some size that covers the canvas.

        Beyond a globe's edge, y is beyond 90 degrees.
        """
        sides = zip(size, self.size / self.stretch, self.corner, strict=True)
        x, y = np.meshgrid(*(start + (np.arange(n) + 0.5) / n * span for n, span, start in sides))
        return x, y

    def metres_a_pixel(self, across: int, down: int) -> float:
        """In the middle of the picture, in one direction."""
        middle = np.array([self.box.west + self.box.east, self.box.south + self.box.north]) / 2
        step = np.array([across, down]) / self.stretch / 2
        start, end = (
            self.world.from_plane(tuple(point)) for point in (middle - step, middle + step)
        )
        return max(self.world.between(start, end)[1], 1e-12)

    def copies(self, points: Any) -> Iterator[Floats]:
        """A path in pixels, once for each turn of the world that brings it into view."""
        return self._in_view(self.pixels(points), (-360, 0, 360) if self.wraps else (0,))

    def areas(self, points: Any) -> Iterator[Floats]:
        """The copies of a path that is to be filled."""
        return self.copies(points)

    def _in_view(self, path: Floats, turns: tuple[int, ...]) -> Iterator[Floats]:
        low, high = path.min(axis=0), path.max(axis=0)
        for turn in turns:
            shift = np.array([turn * self.stretch[0], 0])
            if (high + shift >= 0).all() and (low + shift <= self.size).all():
                # Pillow counts pixels in 32 bits.
                yield np.clip(path + shift, -1e9, 1e9)

    def fill(self, path: Floats, ink: Ink) -> None:
        if len(path) > 2:
            self.draw.polygon(path.ravel().tolist(), ink)

    def fill_world(self, ink: Ink) -> None:
        west, south, east, north = self.world.ground_in(self.box)
        corners = np.clip(self.pixels([(west, north), (east, south)]), 0, 1e6)
        self.draw.rectangle(corners.ravel().tolist(), ink)

    def line(self, path: Floats, ink: Ink, width: float) -> None:
        if len(path) > 1:
            self.draw.line(path.ravel().tolist(), ink, round(width * ZOOM))

    def dot(self, spot: Floats, radius: float, ink: Ink) -> None:
        x, y = spot
        self.draw.circle((x, y), radius * ZOOM, ink, "white", ZOOM)

    def reserve(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Claim room for a label, if it is in view and free."""
        if left < 0 or top < 0 or right > self.size[0] or bottom > self.size[1]:
            return False
        if any(
            left < r and right > lf and top < b and bottom > t for lf, t, r, b in self._labelled
        ):
            return False
        self._labelled.append((left, top, right, bottom))
        return True

    def half_size(self, lettering: Lettering) -> Floats:
        """Of the room that a label takes."""
        return np.array([lettering.width / 2 + 3 * ZOOM, lettering.size * 0.65])

    def label(self, spot: Floats, lettering: Lettering, ink: Ink) -> bool:
        """Set it on a spot, if there is room."""
        half = self.half_size(lettering)
        if not self.reserve(*(spot - half).tolist(), *(spot + half).tolist()):
            return False
        lettering.label(self.draw, spot[0], spot[1], ink, "white", 2 * ZOOM)
        return True


def fitted(text: str, size: int, width: float, *, bold: bool = True) -> Lettering:
    """Cut short if it is wider than so many of the picture's pixels."""
    lettering = Lettering(text, size * ZOOM, bold=bold)
    while lettering.width > width * ZOOM and text:
        text = text[: int(len(text) * width * ZOOM / lettering.width)]
        lettering = Lettering(f"{text.rstrip()}…", size * ZOOM, bold=bold)
    return lettering
