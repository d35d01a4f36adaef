"""A battle map, or any other ground that is measured in pixels."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from blastmap.errors import BlastmapError
from blastmap.geometry.discs import AZIMUTHS, Discs, Floats, decimal_scales, round_outlines
from blastmap.geometry.worlds.base import PIXELS, Box, Position, World, show_pair


@dataclass(frozen=True)
class Flat(World):
    """Its plane is x right and y up from the picture's top left, so y is minus the pixel row."""

    metres_per_pixel: float
    name: str = "Flat map"

    axes = PIXELS
    place_remedy = "Write the pixels right and down from the top left, such as 350, 120."
    has_squares = True

    def check(self, at: Position) -> None:
        if not all(abs(pixels) <= 1e12 for pixels in at):
            raise BlastmapError(f"{at[0]:g}, {at[1]:g} is too far off the map.")

    def show(self, at: Position) -> str:
        return show_pair(at, 2)

    def plane(self, at: Floats) -> Floats:
        return at * (1, -1) + 0.0

    def space(self, at: Floats) -> Floats:
        return at * self.metres_per_pixel

    def course(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        right, down = (self.space(end - start)).T
        return np.degrees(np.arctan2(right, -down)), np.hypot(right, down)

    def travel(self, start: Position, bearing: float, distance_m: float) -> Position:
        pixels, angle = distance_m / self.metres_per_pixel, math.radians(bearing)
        return start[0] + pixels * math.sin(angle), start[1] - pixels * math.cos(angle)

    def discs(self, at: Floats, radii_m: Floats) -> Discs:
        circle = np.column_stack([np.sin(AZIMUTHS), np.cos(AZIMUTHS)]) / self.metres_per_pixel
        outlines = self.plane(at)[:, None] + radii_m[:, None, None] * circle
        round_outlines(outlines, decimal_scales(radii_m, self.metres_per_pixel))
        return Discs(outlines)

    def disc_area(self, radius_m: float) -> float:
        return math.pi * radius_m**2

    def projection(self, *, under_picture: bool) -> dict[str, Any]:
        return {"projection": "flat", "metresPerPixel": self.metres_per_pixel}

    def picture_box(self, size: tuple[int, int]) -> Box:
        return Box(0, -size[1], size[0], 0)
