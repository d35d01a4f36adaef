"""What every ground answers."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain.noise import Field

Pixels = NDArray[np.uint8]
# So many points at once stay in the processor's cache.
BATCH = 8192


class Ground(ABC):
    @property
    @abstractmethod
    def key(self) -> str:
        """Short and safe in an address. `ground_of` makes the same ground from it."""

    @property
    def credit(self) -> str:
        """To be shown on any map of it, unless empty."""
        return ""

    def paint(
        self, lat: Floats, lon: Floats, metres_a_pixel: float | Floats, *, dark: bool
    ) -> Pixels:
        """Red, green and blue for each point of a grid of degrees, in any projection.

        A colour depends only on its own point and scale, so grids meet without a seam. Where the
        scale changes across a map, as Mercator's does, give it for each row or each point.
        """
        scale = np.maximum(metres_a_pixel, 1e-6)
        lat, lon, scale = np.broadcast_arrays(np.nan_to_num(lat), np.nan_to_num(lon), scale)
        points = lat.ravel(), lon.ravel(), scale.ravel()
        pixels = np.empty((lat.size, 3), np.uint8)
        for start in range(0, lat.size, BATCH):
            batch = slice(start, start + BATCH)
            colours = self._colours(points[0][batch], points[1][batch], points[2][batch], dark)
            pixels[batch] = np.clip(colours + 0.5, 0, 255).T
        return pixels.reshape(*lat.shape, 3)

    @abstractmethod
    def _colours(self, lat: Floats, lon: Floats, metres_a_pixel: Floats, dark: bool) -> Field:
        """Rows of red, green and blue, from 0 to 255, for a list of points."""
