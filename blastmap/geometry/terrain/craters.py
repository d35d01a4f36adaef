"""Craters of every size: at most one in each cube of a series of lattices."""

from functools import cache, lru_cache

import numpy as np

from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain.noise import CELLS, Field, Lattice, draws, ramp

SIZES, WIDEST, STEP = 28, 0.75, 1.7
# Craters fade in, and out again, as their cubes grow between these sizes in pixels.
FINEST, BROADEST = (7.0, 16.0), (1500.0, 600.0)
# A crater's rim, as a part of the width of all that it threw out.
RIM = 0.62


def craters(
    seed: int, share: float, points: Floats, pixel: Field, to_light: Field, widest: float = 1
) -> tuple[Field, Field]:
    """How much each point faces the light, and how bright its dust is, each from about -1 to 1.

    `share` is the part of the cubes that hold a crater, and `widest` the largest cube's side.
    """
    light, dust = np.zeros((2, len(pixel)), np.float32)
    least, most, up = float(pixel.min()), float(pixel.max()), points.astype(np.float32)
    for lattice in _lattices(seed):
        if not least * FINEST[0] < lattice.side < min(most * BROADEST[0], widest):
            continue
        cells, offset = lattice.locate(points)
        offset -= _balls()[:3].take(cells, axis=1)
        ball, apart = _balls()[3].take(cells), (offset * offset).sum(axis=0)
        hit = np.flatnonzero((apart < ball) & (_balls()[4].take(cells) < share))
        offset, apart, ball = offset.take(hit, axis=1), apart[hit], ball[hit]
        # The ground cuts the ball in a circle. This is the square of how far off centre it cuts.
        bend = lattice.side / 2
        depth = ((offset * lattice.turned(up.take(hit, axis=1))).sum(axis=0) - bend * apart) ** 2
        radius = np.sqrt(np.maximum(ball - depth, 1e-9))
        distance = np.sqrt(np.maximum(apart - depth, 1e-9))
        out = distance / (radius * RIM)
        facing = (offset * lattice.turned(to_light.take(hit, axis=1))).sum(axis=0) / distance
        size = lattice.side / pixel[hit]
        freshness = _balls()[5].take(cells[hit])
        weight = ramp(size, *FINEST) * ramp(size, *BROADEST) * ramp(radius * size, 0.8, 3)
        weight *= 0.3 + 0.7 * freshness
        blur = np.minimum(0.03 + 0.12 * (1 - freshness) + 1 / (radius * size), 0.5)
        outside = ramp((out - 1) / blur, -1, 1)
        wall, apron = ramp(out, 0.35, 0.95), ramp(out, 1 / RIM, 0.75)
        light[hit] -= weight * facing * (wall * (1 - outside) - 0.65 * apron * outside)
        dust[hit] += weight * (apron * outside * freshness - 0.45 * (1 - wall) * (1 - outside))
    return light, dust


@lru_cache(maxsize=16)
def _lattices(seed: int) -> list[Lattice]:
    return [Lattice.drawn(seed, 100 + n, WIDEST / STEP**n) for n in range(SIZES)]


@cache
def _balls() -> Field:
    """For each cube, a ball that fits inside: x, y, z, radius squared, rarity and freshness."""
    numbers = draws(0, 1, 6 * CELLS).reshape(6, CELLS)
    radius = 0.22 + 0.26 * numbers[3]
    numbers[:3] = radius + numbers[:3] * (1 - 2 * radius)
    numbers[3], numbers[5] = radius**2, numbers[5] ** 2
    return numbers.astype(np.float32)
