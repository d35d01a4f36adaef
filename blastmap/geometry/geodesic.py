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

from blastmap.geometry.discs import AZIMUTHS, SIDES, Discs, Floats, decimal_scales, round_outlines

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
            crossing = np.abs(outlines[:, :, 0]).max(axis=1) > 180
            for index, outline in zip(batch[crossing], outlines[crossing], strict=True):
                discs.irregular[int(index)] = _cut(outline, scales[index])

    rest = np.flatnonzero(tiers == len(SMOOTH_TIERS))
    # The antipode is a quarter meridian twice over; within the tolerance of it, nothing is left.
    whole = radii[rest] >= geod.inv(0, 90, 0, -90)[2] * 0.9992
    discs.irregular |= dict.fromkeys(rest[whole].tolist(), WORLD)
    polar = rest[~whole]
    for start in range(0, len(polar), BATCH):
        batch = polar[start : start + BATCH]
        for index, east in zip(
            batch, _eastern_halves(geod, lats[batch], radii[batch]), strict=True
        ):
            outline = np.concatenate([east * (-1, 1), east[::-1]])
            discs.irregular[int(index)] = _cut(outline, scales[index], lons[index])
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


def _eastern_halves(geod: Geod, lats: Floats, radii: Floats) -> list[Floats]:
    """Each disc's eastern outline from north to south, with the corners of any pole it covers."""
    # Past half the minor circumference, a geodesic stops being the shortest way to its end.
    radii = np.minimum(radii, math.pi * geod.b * 0.99995)
    tolerances = STRAY_SHARE * np.minimum(radii, math.pi * geod.a - radii)
    covers_north = radii > on_arrays(geod.inv, 0, lats, 0, 90)[2]
    covers_south = radii > on_arrays(geod.inv, 0, lats, 0, -90)[2]

    def points(discs: NDArray[np.intp], azimuths: Floats) -> Floats:
        return np.column_stack([azimuths, *_solve(geod, lats[discs], azimuths, radii[discs])])

    azimuths = np.linspace(0, 180, 61)
    discs = np.repeat(np.arange(len(lats)), len(azimuths))
    first = points(discs, np.tile(azimuths, len(lats))).reshape(len(lats), -1, 3)
    first[:, 0, 1], first[:, -1, 1] = 180 * covers_north, 180 * covers_south
    found = [(discs, first.reshape(-1, 3))]

    discs = np.repeat(np.arange(len(lats)), len(azimuths) - 1)
    starts, ends = first[:, :-1].reshape(-1, 3), first[:, 1:].reshape(-1, 3)
    for _ in range(MOST_REFINEMENTS):
        strays = np.zeros(len(discs), dtype=bool)
        # Two probes, since a side that bends both ways can be exact at its middle.
        for share in (1 / 3, 2 / 3):
            _, east, north = (starts + (ends - starts) * share).T
            reached = on_arrays(geod.inv, 0, lats[discs], east, north)[2]
            strays |= np.abs(reached - radii[discs]) > tolerances[discs]
        if not strays.any():
            break
        discs, starts, ends = discs[strays], starts[strays], ends[strays]
        middles = points(discs, (starts[:, 0] + ends[:, 0]) / 2)
        found.append((discs, middles))
        discs = np.tile(discs, 2)
        starts, ends = np.concatenate([starts, middles]), np.concatenate([middles, ends])

    owners, solved = (np.concatenate(parts) for parts in zip(*found, strict=True))
    ordered = solved[np.lexsort((solved[:, 0], owners)), 1:]
    curves = np.split(ordered, np.cumsum(np.bincount(owners))[:-1])
    return [
        np.vstack([*[(180, 90)] * north, curve, *[(180, -90)] * south])
        for curve, north, south in zip(
            curves, covers_north.tolist(), covers_south.tolist(), strict=True
        )
    ]


def _cut(outline: Floats, scale: float, lon: float = 0) -> shapely.Geometry:
    """Move an outline to its longitude, and bring what lies past 180 degrees round the world."""
    # Whole numbers add exactly, so the two sides of a polar cap meet with no sliver between.
    grid = np.rint(outline * scale) + np.array([round(lon * scale), 0])
    west, east = grid[:, 0].min() / scale, grid[:, 0].max() / scale
    turns = [0] + [1] * bool(west < -180) + [-1] * bool(east > 180)
    copies = shapely.polygons(
        [(grid + np.array([360 * turn * scale, 0])) / scale for turn in turns]
    )
    if not shapely.is_valid(copies).all():
        copies = shapely.make_valid(copies, method="structure", keep_collapsed=False)
    shape: shapely.Geometry = copies[0]
    if len(turns) > 1:
        pieces = shapely.get_parts(shapely.intersection(copies, WORLD))
        shape = shapely.union_all(pieces[shapely.area(pieces) > 0])
    return shapely.orient_polygons(shape)
