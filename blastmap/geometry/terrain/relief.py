"""The lie of a generated planet's land: octaves of noise, down to the size of a pixel."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain.noise import Field, Lattice, draws, on_sphere, ramp, spread_evenly

OCTAVES, WIDEST, STEP = 19, 0.8, 2.2
# The widest octave's height, and how fast heights shrink with widths: as ragged as real coasts.
TALLEST, SMOOTHNESS = 0.62, 0.68
# An octave fades in as its cubes grow between these sizes, in pixels.
FINEST = (1.2, 3.5)
# Hills are shaded up to these sizes, so there is as much relief to see at every scale.
BROADEST = (260.0, 40.0)
POLAR_BASINS = 1.6
SOUNDINGS = 8000
TO_SHORE_M = 1500

_SIDES = WIDEST / STEP ** np.arange(OCTAVES)


class Lie(NamedTuple):
    height: Field
    """Above the sea, or below it, in units of which the highest ground has about one."""
    grade: Field
    """About how much that changes in a pixel."""
    damp: Field
    """From about -1 to 1, in patches of every size."""
    hills: Field
    """The same, for the hills that show at this scale."""
    light: Field
    """The same, for how much the ground faces the light."""


@dataclass(frozen=True)
class Relief:
    seed: int
    radius_m: float
    sea_share: float
    seas_are_polar: bool

    @cached_property
    def _lattices(self) -> list[Lattice]:
        return [Lattice.drawn(self.seed, n, side) for n, side in enumerate(_SIDES.tolist())]

    @cached_property
    def _weights(self) -> Field:
        """What each octave adds to height, to damp and to ruggedness."""
        height = TALLEST * (_SIDES / WIDEST) ** SMOOTHNESS
        # Without continents, the little land of an ocean world is strewn about as islands.
        height[:2] *= (0.25, 0.6) if self.sea_share > 0.85 else (1, 1.1)
        signs = np.sign(draws(self.seed, 50, OCTAVES) - 0.5)
        damp = 0.5 * (_SIDES / WIDEST) ** 0.3 * signs
        damp[:2] = 0.45, -0.6
        rugged = np.zeros(OCTAVES)
        rugged[1:5] = -0.5, 0.7, 0.4, 0.2
        return np.array([height, damp, rugged], np.float32)

    @cached_property
    def _levels(self) -> tuple[float, float]:
        """The sea's level, and the height of a broad bulge or dent that brings a shore to 0, 0.

        A strike starts there unless it is given a place, so it has a coast to look at.
        """
        points, origin = on_sphere(*spread_evenly(SOUNDINGS)), np.eye(3, 1)
        heights = self._weights[0, :6] @ self._octaves(points, 6) - self._basins(points)
        if not self.sea_share:
            return float(heights.min()) - 0.2, 0
        level = shore = float(self._weights[0] @ self._octaves(origin, OCTAVES)[:, 0])
        shore -= TALLEST * (TO_SHORE_M / self.radius_m / WIDEST) ** SMOOTHNESS / 2
        for _ in range(5):
            lowest_first = np.sort(heights + (level - shore) * _bulge(points))
            level = float(lowest_first[int(self.sea_share * SOUNDINGS)])
        return level, level - shore

    def _basins(self, points: Floats) -> Field:
        return np.asarray(POLAR_BASINS * self.seas_are_polar * points[2] ** 2, np.float32)

    def _above_sea(self, noise: Field, points: Floats) -> Field:
        level, lift = self._levels
        return noise - self._basins(points) + np.float32(lift) * _bulge(points) - np.float32(level)

    def _octaves(self, points: Floats, count: int) -> Field:
        return np.array([lattice.noise(points)[0] for lattice in self._lattices[:count]])

    def heights(self, points: Floats, octaves: int = OCTAVES) -> Field:
        return self._above_sea(self._weights[0, :octaves] @ self._octaves(points, octaves), points)

    def survey(self, points: Floats, pixel: Field, to_light: Field) -> Lie:
        """`pixel` is each one's width, in the world's radii."""
        least, most = float(pixel.min()), float(pixel.max())
        count = max(1, int(np.sum(least * FINEST[0] < _SIDES)))
        values = np.empty((count, len(pixel)), np.float32)
        hills, light, above = np.zeros((3, len(pixel)), np.float32)
        # One scale for all is the usual case, and then each octave's weight is one number.
        pixel = pixel[:1] if least == most else pixel
        for n, lattice in enumerate(self._lattices[:count]):
            is_shaded = n > 1 and lattice.side < most * BROADEST[0]
            value, rise = lattice.noise(points, to_light if is_shaded else None)
            size = lattice.side / pixel
            fade = ramp(size, *FINEST) if lattice.side < most * FINEST[1] else np.ones(1, "f")
            values[n] = value * fade
            if rise is not None:
                weight = fade * ramp(size, *BROADEST)
                # Folding the noise at zero makes ridges. Those on high ground are the sharpest.
                fold = np.sqrt(value * value + (0.4 / size) ** 2 + 0.001)
                strength = weight * np.clip(0.75 + 1.1 * above, 0.15, 1.4)
                light += strength * rise * (0.75 * value / fold - 0.35)
                crest = weight * (0.33 - fold + 0.45 * value)
                above = 0.6 * above + crest
                hills += crest * np.sqrt(np.minimum(size / 40, 1))
        height, damp, rugged = self._weights[:, :count] @ values
        grade = np.asarray(TALLEST * (pixel / WIDEST) ** SMOOTHNESS, np.float32)
        roughness = 0.55 + 0.45 * ramp(rugged + 0.5 * hills, -0.35, 0.5)
        return Lie(self._above_sea(height, points), grade, damp, hills, 0.55 * light * roughness)


def _bulge(points: Floats) -> Field:
    """1 at 0, 0, and next to nothing a quarter of the way round."""
    return np.asarray(1 / (1 + 16 * (1 - points[0])) ** 2, np.float32)
