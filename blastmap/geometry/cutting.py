"""Outlines in degrees, cut at the 180th meridian and closed over a pole, many at once."""

from typing import NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats, Shapes

Indices = NDArray[np.intp]


class Paths(NamedTuple):
    """Paths of any lengths, end to end. Each point has the number of its path."""

    xs: Floats
    ys: Floats
    numbers: Indices

    @classmethod
    def joined(cls, *lots: Self) -> Self:
        """Each path of the first lot, continued by its namesakes in the others."""
        xs, ys, numbers = map(np.concatenate, zip(*lots, strict=True))
        return cls(xs, ys, numbers).only(np.argsort(numbers, kind="stable"))

    def only(self, points: Indices | NDArray[np.bool_] | slice) -> Self:
        return type(self)(self.xs[points], self.ys[points], self.numbers[points])


def cut(outlines: Paths, lons: Floats, scales: Floats, poles: Indices) -> Shapes:
    """Valid shapes from outlines that lie about `lons`, rounded to their `scales`.

    An outline is closed, and meets any meridian at most twice. But where `poles` is 1 or -1, it is
    the rim of the north or south polar cap, and goes once round the world from west to east.
    """
    xs, ys, discs = outlines
    scale = scales[discs]
    # Whole numbers add exactly, so the two ends of a cap's rim meet with no sliver between.
    grid, ys = np.rint(xs * scale) - 360 * (lons > 0)[discs] * scale, np.rint(ys * scale) / scale
    # A disc has a western and an eastern copy, whose parts in the world are its one or two rings.
    western = _in_the_world(Paths(grid / scale, ys, 2 * discs))
    eastern = _in_the_world(
        Paths((grid + 360 * scale) / scale, ys, 2 * discs + (poles == 0)[discs])
    )
    caps = np.repeat(np.flatnonzero(poles), 2)
    corners = Paths(np.resize([180.0, -180.0], len(caps)), np.copysign(90, poles[caps]), 2 * caps)
    shapes = _polygons(Paths.joined(western, eastern, corners))
    # Rounding can fold an outline where it grazes a pole.
    folded = ~shapely.is_valid(shapes)
    shapes[folded] = shapely.make_valid(shapes[folded], method="structure", keep_collapsed=False)
    return shapely.orient_polygons(shapes)


def _in_the_world(paths: Paths) -> Paths:
    """Less what lies past 180 degrees, with a point wherever a path crosses it."""
    xs, ys, numbers = paths
    is_inside, is_past = np.abs(xs) < 180, np.abs(xs) > 180
    crosses = (is_inside[:-1] & is_past[1:]) | (is_past[:-1] & is_inside[1:])
    before = np.flatnonzero(crosses & (numbers[:-1] == numbers[1:]))
    after = before + 1
    edges = np.copysign(180, xs[before] + xs[after])
    shares = (edges - xs[before]) / (xs[after] - xs[before])
    crossings = Paths(edges, ys[before] + shares * (ys[after] - ys[before]), numbers[before])
    # A path that only touches the edge has no part in the world.
    reaches_in = np.bincount(numbers, is_inside) > 0
    kept = np.flatnonzero(~is_past & reaches_in[numbers])
    places = np.searchsorted(kept, after)
    columns = zip(paths.only(kept), crossings, strict=True)
    return Paths._make(np.insert(column, places, more) for column, more in columns)


def _polygons(rings: Paths) -> Shapes:
    """A shape for each disc, from those of its two rings that are there."""
    firsts = rings.only(np.diff(rings.numbers, prepend=-1) > 0)
    xs, ys, numbers = Paths.joined(rings, firsts)
    is_new = np.append(True, (xs[1:] != xs[:-1]) | (ys[1:] != ys[:-1]))
    is_new[1:] |= numbers[1:] != numbers[:-1]
    points = np.column_stack([xs[is_new], ys[is_new]])
    ends = np.searchsorted(numbers[is_new], firsts.numbers, side="right")
    offsets = np.append(0, ends), np.arange(len(ends) + 1)
    parts = shapely.from_ragged_array(shapely.GeometryType.POLYGON, points, offsets)
    discs = firsts.numbers // 2
    shapes: Shapes = parts[np.diff(discs, prepend=-1) > 0]
    is_half = np.bincount(discs)[discs] == 2
    shapes[discs[is_half][::2]] = shapely.multipolygons(parts[is_half].reshape(-1, 2))
    return shapes
