"""Smooth noise in space, from integers alone, so that it is the same on every machine.

Points are three rows: x, y and z. Taking the noise on a sphere leaves no seam and no pole.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats

Field = NDArray[np.float32]
Cells = NDArray[np.int64]

CELLS = 2**16
_STRIDES = np.array([1.0, 41.0, 1663.0])


def draws(seed: int, stream: int, count: int) -> Floats:
    """Numbers from 0 up to 1, by the SplitMix64 hash. A longer list starts with the shorter."""
    bits = np.arange(count, dtype=np.uint64) + np.uint64(stream << 32)
    bits = (bits + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    numbers: Floats = ((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 2.0**53
    return numbers


def on_sphere(lat: Floats, lon: Floats) -> Floats:
    north, east = np.radians(lat), np.radians(lon)
    across = np.cos(north)
    return np.array([across * np.cos(east), across * np.sin(east), np.sin(north)])


def spread_evenly(count: int) -> tuple[Floats, Floats]:
    """Latitudes and longitudes on a Fibonacci spiral, so that each stands for the same area."""
    steps = np.arange(count) + 0.5
    return np.degrees(np.arcsin(2 * steps / count - 1)), steps * 137.50776405003785 % 360 - 180


def ramp(values: Field, start: float, end: float) -> Field:
    """From 0 at the start to 1 at the end, smoothly."""
    part: Field = ((values - start) * (1 / (end - start))).clip(0, 1)
    return part * part * (3 - 2 * part)


class Lattice(NamedTuple):
    """Cubes that fill space. Each lattice lies at its own angle, so that no grain shows."""

    side: float
    """Of a cube, in the world's radii."""
    turn: Floats
    shift: Floats

    @classmethod
    def drawn(cls, seed: int, stream: int, side: float) -> "Lattice":
        numbers = draws(seed, stream, 7)
        w, x, y, z = numbers[:4] - 0.5
        cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        turn = np.eye(3) + 2 * (w * cross + cross @ cross) / (w * w + x * x + y * y + z * z)
        return cls(side, turn, numbers[4:, None] * 1000)

    def locate(self, points: Floats) -> tuple[Cells, Field]:
        """The number of each point's cube, and where in it the point is."""
        inside = (self.turn / self.side) @ points
        inside += self.shift
        corner = np.floor(inside)
        inside -= corner
        return (_STRIDES @ corner).astype(np.int64) & (CELLS - 1), inside.astype(np.float32)

    def turned(self, directions: Field) -> Field:
        return self.turn.astype(np.float32) @ directions

    def noise(self, points: Floats, towards: Field | None = None) -> tuple[Field, Field | None]:
        """Values from -1 to 1; and, given directions, how much they rise a cube that way."""
        cells, inside = self.locate(points)
        if cells[0] == cells[-1] and cells.min() == cells.max():
            cells = cells[:1]
        corners = _corners().take(cells).view(np.int8).reshape(-1, 8).T.astype(np.float32, "C")
        x, y, z = inside * inside * (3 - 2 * inside)
        up = corners[4:] - corners[:4]
        face = corners[:4] + up * z
        along = face[2:] - face[:2]
        edge = face[:2] + along * y
        across = edge[1] - edge[0]
        values = (edge[0] + across * x) / 127
        if towards is None:
            return values, None
        up = up[:2] + (up[2:] - up[:2]) * y
        pace = inside * (1 - inside) * self.turned(towards)
        rise = across * pace[0]
        rise += (along[0] + (along[1] - along[0]) * x) * pace[1]
        rise += (up[0] + (up[1] - up[0]) * x) * pace[2]
        return values, rise * (6 / 127)


@cache
def _corners() -> NDArray[np.int64]:
    """The values at each cube's eight corners, a byte each, so that one look-up fetches all."""
    values = np.floor(draws(0, 0, CELLS) * 255 - 127).astype(np.int8)
    steps = [int(_STRIDES @ (x, y, z)) for z in (0, 1) for y in (0, 1) for x in (0, 1)]
    return np.column_stack([np.roll(values, -step) for step in steps]).view(np.int64).ravel()
