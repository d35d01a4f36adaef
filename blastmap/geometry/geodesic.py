"""Geodesic discs on an ellipsoid, as valid RFC 7946 polygons, however large and wherever they lie.

A disc is symmetric about its meridian, so only its eastern half is solved, with its centre at
longitude 0. Far from the poles that half is a smooth curve, and a few solved points fix it. Near
them, points are added wherever a straight side strays from the true circle.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import Geod

from blastmap.geometry.cutting import Indices, Paths, cut
from blastmap.geometry.discs import (
    AZIMUTHS,
    SIDES,
    Discs,
    Floats,
    Shapes,
    decimal_scales,
    round_outlines,
)

# A radius up to this share of the distance to the nearer pole needs this many solved points.
# What the Fourier series leaves out is about share^(points - 2) / (points - 1) of the radius.
SMOOTH_TIERS = ((0.006, 4), (0.08, 7))
STRAY_SHARE = 0.0005
MOST_REFINEMENTS = 45
# As a share of the world's radius. Degrees are too coarse for less, and its sides would never fit.
SMALLEST_RADIUS = 1e-10
# Batches of this many discs stay in the processor's cache.
BATCH = 1024
WORLD = shapely.box(-180, -90, 180, 90)


def geodesic_discs(geod: Geod, lats: Floats, lons: Floats, radii: Floats) -> Discs:
    radii = np.maximum(radii, SMALLEST_RADIUS * geod.a)
    scales = decimal_scales(radii, math.radians(geod.a))
    with np.errstate(divide="ignore"):
        nearness = radii / (np.radians(90 - np.abs(lats)) * geod.b)
    tiers = np.searchsorted([share for share, _ in SMOOTH_TIERS], nearness)
    discs = Discs(np.zeros((len(radii), SIDES + 1, 2)))

    for tier, (_, points) in enumerate(SMOOTH_TIERS):
        members = np.flatnonzero(tiers == tier)
        for start in range(0, len(members), BATCH):
            batch = members[start : start + BATCH]
            outlines = _smooth_outlines(geod, lats[batch], lons[batch], radii[batch], points)
            round_outlines(outlines, scales[batch])
            discs.outlines[batch] = outlines
            crossing = batch[(np.abs(outlines) > 180).any(axis=(1, 2))]
            if len(crossing):
                shapes = _cut_in_two(discs.outlines[crossing], lons[crossing], scales[crossing])
                discs.irregular.update(zip(crossing.tolist(), shapes, strict=True))

    rest = np.flatnonzero(tiers == len(SMOOTH_TIERS))
    # The antipode is a quarter meridian twice over; within the tolerance of it, nothing is left.
    whole = radii[rest] >= geod.inv(0, 90, 0, -90)[2] * 0.9992
    discs.irregular |= dict.fromkeys(rest[whole].tolist(), WORLD)
    polar = rest[~whole]
    for start in range(0, len(polar), BATCH):
        batch = polar[start : start + BATCH]
        shapes = _polar_shapes(geod, lats[batch], lons[batch], radii[batch], scales[batch])
        discs.irregular.update(zip(batch.tolist(), shapes, strict=True))
    return discs


def on_arrays(method: Callable[..., Any], *arguments: Floats | float) -> list[Floats]:
    """Call `Geod.fwd` or `Geod.inv` on whatever broadcasts together."""
    arrays = np.broadcast_arrays(*arguments)
    # pyproj first tries its input as a scalar, and NumPy warns when that is an array of one.
    answers = method(*(array.item() if array.size == 1 else array for array in arrays))
    return [np.reshape(answer, arrays[0].shape) for answer in answers]


def _solve(geod: Geod, lats: Floats, azimuths: Floats, radii: Floats) -> tuple[Floats, Floats]:
    """The longitudes east of the centre, and the latitudes, of points on the circles."""
    east, north, _ = on_arrays(geod.fwd, 0, lats, azimuths, radii)
    return np.abs(east), north


def _smooth_outlines(geod: Geod, lats: Floats, lons: Floats, radii: Floats, points: int) -> Floats:
    east, north = _solve(geod, lats[:, None], np.linspace(0, 180, points), radii[:, None])
    known = np.column_stack([lons, lats, east[:, 1:-1], north - lats[:, None]])
    outlines: Floats = (known @ _interpolation(points)).reshape(len(lats), SIDES + 1, 2)
    outlines[:, -1] = outlines[:, 0]
    return outlines


@cache
def _interpolation(points: int) -> Floats:
    """The matrix from a centre and its solved offsets to a whole outline.

    Longitude is odd in the azimuth and latitude even, so one is a sine series and one a cosine.
    """
    solved, orders = np.linspace(0, np.pi, points), np.arange(points)
    matrix = np.zeros((2 * points, SIDES + 1, 2))
    matrix[0, :, 0] = matrix[1, :, 1] = 1
    matrix[2:points, :, 0] = np.linalg.solve(
        np.sin(np.outer(orders[1:-1], solved[1:-1])), np.sin(np.outer(orders[1:-1], AZIMUTHS))
    )
    matrix[points:, :, 1] = np.linalg.solve(
        np.cos(np.outer(orders, solved)), np.cos(np.outer(orders, AZIMUTHS))
    )
    return matrix.reshape(2 * points, -1)


def _cut_in_two(outlines: Floats, lons: Floats, scales: Floats) -> Shapes:
    xs, ys = outlines.reshape(-1, 2).T
    paths = Paths(xs, ys, np.repeat(np.arange(len(lons)), SIDES + 1))
    return cut(paths, lons, scales, np.zeros(len(lons), dtype=np.intp))


def _polar_shapes(geod: Geod, lats: Floats, lons: Floats, radii: Floats, scales: Floats) -> Shapes:
    # Past half the minor circumference, a geodesic stops being the shortest way to its end.
    radii = np.minimum(radii, math.pi * geod.b * 0.99995)
    north, south = (radii > on_arrays(geod.inv, 0, lats, 0, pole)[2] for pole in (90, -90))
    poles = north.astype(np.intp) - south
    discs, (azimuths, east, ys, _) = _eastern_halves(geod, lats, radii, north, south)
    # A disc that covers both poles is the world less a hole on the far side.
    is_holed = north & south
    east = np.where(is_holed[discs], 180 - east, east)
    east = np.rint(east * scales[discs]) / scales[discs]
    lons = np.rint(lons * scales) / scales - is_holed * np.copysign(180, lons)

    order = np.lexsort((np.where(poles[discs] < 0, -azimuths, azimuths), discs))
    outlines = Paths.joined(
        Paths(lons[discs] - east, ys, discs).only(order),
        Paths(lons[discs] + east, ys, discs).only(order[::-1]),
    )
    shapes = cut(outlines, lons, scales, poles)
    shapes[is_holed] = shapely.orient_polygons(shapely.difference(WORLD, shapes[is_holed]))
    return shapes


def _eastern_halves(
    geod: Geod, lats: Floats, radii: Floats, north: NDArray[np.bool_], south: NDArray[np.bool_]
) -> tuple[Indices, Floats]:
    """Points in no order: whose each is, and rows of azimuths, longitudes, latitudes and arcs.

    `north` and `south` say which discs cover those poles.
    """
    tolerances = STRAY_SHARE * np.minimum(radii, math.pi * geod.a - radii) / geod.a

    def points(discs: Indices, azimuths: Floats) -> Floats:
        xs, ys = _solve(geod, lats[discs], azimuths, radii[discs])
        return np.stack([azimuths, xs, ys, _arcs(lats[discs], xs, ys)])

    azimuths = np.linspace(0, 180, 61)
    discs = np.repeat(np.arange(len(lats)), len(azimuths))
    first = points(discs, np.tile(azimuths, len(lats))).reshape(4, len(lats), -1)
    first[1, :, 0], first[1, :, -1] = 180 * north, 180 * south
    owners, found = [discs], [first.reshape(4, -1)]

    discs = np.repeat(np.arange(len(lats)), len(azimuths) - 1)
    starts, ends = first[:, :, :-1].reshape(4, -1), first[:, :, 1:].reshape(4, -1)
    for _ in range(MOST_REFINEMENTS):
        strays = np.zeros(len(discs), dtype=bool)
        # Two probes, since a side that bends both ways can be exact at its middle.
        for share in (1 / 3, 2 / 3):
            _, xs, ys, arcs = starts + (ends - starts) * share
            strays |= np.abs(_arcs(lats[discs], xs, ys) - arcs) > tolerances[discs]
        if not strays.any():
            break
        discs, starts, ends = discs[strays], starts[:, strays], ends[:, strays]
        middles = points(discs, (starts[0] + ends[0]) / 2)
        owners.append(discs)
        found.append(middles)
        discs = np.tile(discs, 2)
        starts, ends = np.hstack([starts, middles]), np.hstack([middles, ends])
    return np.concatenate(owners), np.hstack(found)


def _arcs(lats: Floats, xs: Floats, ys: Floats) -> Floats:
    """The angles from centres at longitude 0 to points, as if the world were a sphere.

    That errs alike all along a short side, so it shows a stray as well as `Geod.inv`, and sooner.
    """
    lats, xs, ys = np.radians(lats), np.radians(xs), np.radians(ys)
    haversines = np.sin((ys - lats) / 2) ** 2 + np.cos(lats) * np.cos(ys) * np.sin(xs / 2) ** 2
    return np.asarray(2 * np.arcsin(np.sqrt(np.minimum(haversines, 1))))
