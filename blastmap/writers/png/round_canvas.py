"""A canvas in the azimuthal projection, for rings that would not be round on a plain one."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from blastmap.geometry.azimuthal import RIM, Azimuthal, Patch, Window
from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import Box, World
from blastmap.writers.png.canvas import Canvas, Ink

STRAY_PIXELS = 0.5


class RoundCanvas(Canvas):
    def __init__(
        self, world: World, patch: Patch, size: tuple[int, int], *, is_exact: bool = False
    ) -> None:
        self.chart = patch.chart
        super().__init__(world, patch.part, size, is_exact=is_exact)
        self.box = self.chart.degrees_in(self.box)

    def _squeeze(self, box: Box) -> float:
        return 1

    def pixels(self, points: Any) -> Floats:
        return super().pixels(self.chart.project(points))

    def points_under(self, size: tuple[int, int]) -> tuple[Floats, Floats]:
        x, y = super().points_under(size)
        lon, lat = self.chart.unproject(x, y)
        return lon, np.where(np.hypot(x, y) > RIM, np.copysign(RIM, lat), lat)

    def metres_a_pixel(self, across: int, down: int) -> float:
        """On any line from the centre."""
        lon, lat = map(float, self.chart.unproject(0, 1 / self.stretch[0]))
        return max(self.world.between((self.chart.lat, self.chart.lon), (lat, lon))[1], 1e-12)

    def copies(self, points: Any) -> Iterator[Floats]:
        if self._is_near(points):
            yield from self._seen(self.chart.line(points, STRAY_PIXELS / self.stretch[0]))

    def areas(self, points: Any) -> Iterator[Floats]:
        if self._is_near(points):
            yield from self._seen(self.chart.area(points, STRAY_PIXELS / self.stretch[0]))

    def fill_world(self, ink: Ink) -> None:
        bearings = np.radians(np.arange(0, 360, 0.5))
        for rim in self._seen(RIM * np.column_stack([np.sin(bearings), np.cos(bearings)])):
            self.fill(rim, ink)

    def _is_near(self, points: Any) -> bool:
        lats = np.asarray(points)[:, 1]
        return bool(lats.max() >= self.box.south and lats.min() <= self.box.north)

    def _seen(self, flat: Floats) -> Iterator[Floats]:
        return self._in_view(super().pixels(flat), turns=(0,))


def canvas_for(
    world: World,
    chart: Azimuthal | None,
    view: Box,
    size: tuple[int, int],
    *,
    is_exact: bool = False,
) -> Canvas:
    """A window has its own layout. A bare box is laid out on the chart, if there is one."""
    if isinstance(view, Window):
        return RoundCanvas(world, view.patch, size, is_exact=is_exact)
    if chart:
        return RoundCanvas(world, Patch(chart, chart.bounds(view)), size, is_exact=is_exact)
    return Canvas(world, view, size, is_exact=is_exact)
