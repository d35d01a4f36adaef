"""What can be seen from a point among straight walls.

From the eye, a wall is a span of angles and a vector `n` for which `n · p = 1` along it. In the
direction `u` it is `1 / (n · u)` away, so the nearest wall is the one with the greatest `n · u`.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats

Indices = NDArray[np.intp]

# Each wall runs on by this many pixels, which closes the gaps that rounding leaves at corners.
SEAL = 1e-3
ON_THE_LINE = 1e-6
FIRST_BATCH, LARGEST_BATCH = 96, 768
NEIGHBOURS, FEW_SPANS = 400, 32
MOST_REFINEMENTS = 40
_ALL_THE_WAY = 1 - 1e-9
_NOTHING = np.array([[-np.pi, np.pi, 0, 0]])
_CORNERS = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
_SQUARE = np.stack([_CORNERS, np.roll(_CORNERS, 1, axis=0)], axis=1)


class Sight(NamedTuple):
    eye: tuple[float, float]
    spans: Floats
    """The nearest wall all the way round, as rows of start, end and n. Where none is, n is 0."""

    def among(self, sides: Floats) -> "Sight":
        """With more walls. The nearest go first, since most of the rest are then behind them."""
        front = self.spans
        if len(sides) > 4 * NEIGHBOURS:
            # Indoors these close the view, and the others need no angles.
            gaps = _least_gaps(sides, self.eye)
            is_near = gaps <= np.partition(gaps, NEIGHBOURS)[NEIGHBOURS]
            front = _front_with(front, sides[is_near] - self.eye)
            sides = sides[~is_near & (gaps * _least_nearness(front).min() < 1)]
        return Sight(self.eye, _front_with(front, sides - self.eye))

    def clear_share(self, point: tuple[float, float]) -> float:
        """How much of the way to a point is free of walls."""
        x, y = point[0] - self.eye[0], point[1] - self.eye[1]
        found = self.spans[:, 0].searchsorted(math.atan2(y, x), side="right") - 1
        _, _, across, along = self.spans[found].tolist()
        return float(1 / max(1, across * x + along * y))

    def hides(self, point: tuple[float, float]) -> bool:
        """A point on a wall is not behind it."""
        return self.clear_share(point) < _ALL_THE_WAY

    def hides_each(self, points: Floats) -> NDArray[np.bool_]:
        offsets = points - self.eye
        found = self.spans[:, 0].searchsorted(_angles(offsets), side="right") - 1
        nearness = (self.spans[found, 2:] * offsets).sum(axis=1)
        return np.asarray(1 / np.maximum(1, nearness) < _ALL_THE_WAY)

    def region(self, reach: float) -> shapely.Geometry:
        """All that is seen, out to a square that holds the disc of this radius."""
        frame = _spans_of(_SQUARE * reach * 1.01)[0]
        spans = _nearest(np.concatenate([self.spans, frame]))
        directions = _directions(spans[:, :2])
        corners = directions / np.einsum("ijk,ik->ij", directions, spans[:, 2:])[..., None]
        outline = shapely.Polygon(corners.reshape(-1, 2) + self.eye)
        return shapely.make_valid(outline, method="structure", keep_collapsed=False)


def sealed(sides: Floats) -> Floats:
    """Without those of no length."""
    along = sides[:, 1] - sides[:, 0]
    lengths = np.hypot(*along.T)
    steps = along[lengths > 0] / lengths[lengths > 0, None] * SEAL
    return np.asarray(sides[lengths > 0] + np.stack([-steps, steps], axis=1))


def sight_from(eye: tuple[float, float], sides: Floats) -> Sight:
    return Sight(eye, _NOTHING).among(sides)


def _least_gaps(sides: Floats, eye: tuple[float, float]) -> Floats:
    """No side comes nearer than its box does, across or along."""
    across, along = (
        np.maximum(np.minimum(one, other) - at, at - np.maximum(one, other))
        for (one, other), at in zip(sides.T, eye, strict=True)
    )
    return np.asarray(np.maximum(np.maximum(across, along), 0))


def _front_with(front: Floats, sides: Floats) -> Floats:
    if not len(sides):
        return front
    spans, gaps = _spans_of(sides)
    order = np.argsort(gaps)
    spans, gaps, size = spans[order], gaps[order], FIRST_BATCH
    while len(spans):
        front = _nearest(np.concatenate([front, spans[:size]]))
        spans, gaps = spans[size:], gaps[size:]
        may_show = gaps * _faintest(front, spans) < 1
        # A long wall may come near and yet be wholly behind its neighbour.
        if len(front) <= FEW_SPANS and may_show.sum() > LARGEST_BATCH:
            may_show[may_show] = _stand_out(front, spans[may_show])
        spans, gaps, size = spans[may_show], gaps[may_show], min(2 * size, LARGEST_BATCH)
    return front


def _stand_out(front: Floats, spans: Floats) -> NDArray[np.bool_]:
    """Which come before the front somewhere. Two straight walls change places only once."""
    shows = np.zeros(len(spans), bool)
    starts, ends = spans[:, :2].T.copy()
    for start, end, *normal in front:
        rows = np.flatnonzero((starts < end) & (ends > start))
        directions = _directions(spans[rows, :2].clip(start, end))
        lead = np.einsum("ijk,ik->ji", directions, spans[rows, 2:] - normal)
        shows[rows[(lead[0] > 0) | (lead[1] > 0)]] = True
    return shows


def _spans_of(sides: Floats) -> tuple[Floats, Floats]:
    """And how near each comes. A wall that is in line with the eye, or under it, hides nothing."""
    along = sides[:, 1] - sides[:, 0]
    turn = sides[:, 0, 0] * along[:, 1] - sides[:, 0, 1] * along[:, 0]
    squares = np.einsum("ij,ij->i", along, along)
    shows = turn**2 > ON_THE_LINE**2 * squares
    sides, along, turn, squares = sides[shows], along[shows], turn[shows], squares[shows]
    angles = _angles(sides)
    angles = np.where(turn[:, None] > 0, angles, angles[:, ::-1])
    spans = np.column_stack([angles, along[:, 1] / turn, -along[:, 0] / turn])
    nearest = np.clip(-np.einsum("ij,ij->i", sides[:, 0], along) / squares, 0, 1)
    gaps = np.hypot(*(sides[:, 0] + nearest[:, None] * along).T)
    # One that crosses the ray where angles start again is two spans.
    wraps = spans[:, 0] - spans[:, 1] > 1
    rest = spans[wraps]
    rest[:, 0], spans[wraps, 1] = -np.pi, np.pi
    spans, gaps = np.concatenate([spans, rest]), np.concatenate([gaps, gaps[wraps]])
    return spans[spans[:, 0] < spans[:, 1]], gaps[spans[:, 0] < spans[:, 1]]


def _nearest(spans: Floats) -> Floats:
    """The circle is cut into wedges, and cut again wherever two walls cross at the front."""
    cuts, normals = np.unique(spans[:, :2]), spans[:, 2:]
    for _ in range(MOST_REFINEMENTS):
        starts, widths = cuts[:-1], np.diff(cuts)
        first, last = np.searchsorted(cuts, spans[:, :2]).T
        walls = np.repeat(np.arange(len(spans)), last - first)
        wedges = np.arange(len(walls)) - (np.cumsum(last - first) - last)[walls]
        early, late = (
            _winners(normals, walls, wedges, starts + share * widths) for share in (1e-7, 1 - 1e-7)
        )
        apart = normals[early] - normals[late]
        differ = np.hypot(*apart.T) > 1e-9 * np.hypot(*normals[early].T)
        crossings = (_angles(apart) + np.pi / 2 - starts) % np.pi
        inside = differ & (crossings > 1e-12) & (crossings < widths - 1e-12)
        if not inside.any():
            break
        cuts = np.union1d(cuts, (starts + crossings)[inside])
    found = normals[_winners(normals, walls, wedges, starts + widths / 2)]
    is_new = np.append(True, (found[1:] != found[:-1]).any(axis=1))
    return np.column_stack([starts[is_new], np.append(starts[is_new][1:], np.pi), found[is_new]])


def _winners(normals: Floats, walls: Indices, wedges: Indices, angles: Floats) -> Indices:
    """For each wedge, the nearest at its angle of the walls that are paired with it."""
    nearness = normals[walls, 0] * np.cos(angles)[wedges]
    nearness += normals[walls, 1] * np.sin(angles)[wedges]
    best, winners = np.full(len(angles), -np.inf), np.zeros(len(angles), np.intp)
    np.maximum.at(best, wedges, nearness)
    wins = nearness == best[wedges]
    winners[wedges[wins]] = walls[wins]
    return winners


def _faintest(front: Floats, spans: Floats) -> Floats:
    """For each span, one over the farthest that the front is from the eye within it."""
    least = _least_nearness(front)
    first = np.searchsorted(front[:, 0], spans[:, 0], side="right") - 1
    last = np.searchsorted(front[:, 0], spans[:, 1])
    # reduceat also does the stretches between one span and the next, which sorting keeps short.
    order, found = np.argsort(first), np.empty(len(spans))
    bounds = np.column_stack([first, last])[order].ravel()
    found[order] = np.minimum.reduceat(np.append(least, 0), bounds)[::2]
    return found


def _least_nearness(front: Floats) -> Floats:
    return np.asarray(np.einsum("ijk,ik->ij", _directions(front[:, :2]), front[:, 2:]).min(axis=1))


def _angles(offsets: Floats) -> Floats:
    return np.asarray(np.arctan2(offsets[..., 1], offsets[..., 0]))


def _directions(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)
