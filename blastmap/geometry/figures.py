"""Points, lines and areas given by their corners, as paths and shapes in a world's plane.

On a globe a side is the shortest way between its corners, so it bends in the plane.
"""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import Position, World
from blastmap.geometry.worlds.globe import Globe

Form = Literal["point", "line", "area"]
Shapes = NDArray[np.object_]

# About ten metres on Earth.
MOST_BOW_DEGREES = 1e-4
MOST_HALVINGS, MOST_POINTS = 20, 600_000


class Traced(NamedTuple):
    """Many paths in one array."""

    points: Floats
    ends: NDArray[np.intp]
    """Where each path starts, and last where the last one ends."""

    def paths(self) -> list[Floats]:
        return [self.points[start:end] for start, end in pairwise(self.ends.tolist())]

    def middles(self) -> Floats:
        """Halfway along each."""
        along = np.cumsum(np.hypot(*np.diff(self.points, axis=0, prepend=self.points[:1]).T))
        starts, halves = self.ends[:-1], (along[self.ends[:-1]] + along[self.ends[1:] - 1]) / 2
        middles = np.column_stack([np.interp(halves, along, axis) for axis in self.points.T])
        return np.where((np.diff(self.ends) == 1)[:, None], self.points[starts], middles.round(9))


def trace(world: World, paths: Sequence[Sequence[Position]]) -> Traced:
    """In the plane. On a globe each may run past 180 degrees, to take the short way."""
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(paths)), float)
    points = world.plane(numbers.reshape(-1, 2))
    owners = np.repeat(np.arange(len(paths)), np.fromiter(map(len, paths), int))
    if isinstance(world, Globe):
        points, owners = _bent(world, points, owners)
        turns = np.cumsum(np.round(np.diff(points[:, 0], prepend=0) / 360))
        points[:, 0] -= 360 * (turns - turns[np.searchsorted(owners, owners)])
    return Traced(points, np.searchsorted(owners, np.arange(len(paths) + 1)))


def round_the_pole(outline: Floats) -> Floats:
    """An outline that ends a whole turn from its start holds the nearer pole."""
    if abs(outline[0, 0] - outline[-1, 0]) < 180:
        return outline
    pole = np.copysign(90, outline[:, 1].mean())
    return np.vstack([outline, (outline[-1, 0], pole), (outline[0, 0], pole), outline[0]])


def shapes_of(world: World, form: Form, figures: Sequence[Sequence[Floats]]) -> Shapes:
    """A valid shape for each list of plane paths. On a globe it is cut at 180 degrees."""
    paths = list(chain.from_iterable(figures))
    points = np.concatenate(paths)
    owners = np.repeat(np.arange(len(paths)), list(map(len, paths)))
    parts: Shapes
    if form == "area":
        parts = np.asarray(shapely.polygons(shapely.linearrings(points, indices=owners)))
        crossed = ~shapely.is_valid(parts)
        parts[crossed] = shapely.make_valid(parts[crossed])
    else:
        build = shapely.linestrings if form == "line" else shapely.points
        parts = np.asarray(build(points, indices=owners))
    for index in np.unique(owners[np.abs(points[:, 0]) > 180]) if world.wraps else ():
        parts[index] = _cut(form, parts[index])
    ends = np.cumsum([0, *map(len, figures)])
    shapes: Shapes = parts[ends[:-1]]
    for index in np.flatnonzero(np.diff(ends) > 1):
        shapes[index] = _joined(form, parts[ends[index] : ends[index + 1]])
    return shapes


def lengths_m(world: World, lines: Shapes) -> Floats:
    """Over the ground, of shapes whose sides are short or do not bend."""
    parts, owners = shapely.get_parts(lines, return_index=True)
    points, part_of = shapely.get_coordinates(parts, return_index=True)
    at, sides = world.plane(points), np.flatnonzero(np.diff(part_of) == 0)
    if not len(sides):
        return np.zeros(len(lines))
    _, metres = world.course(at[sides], at[sides + 1])
    return np.asarray(np.bincount(owners[part_of[sides]], metres, len(lines)), float)


def _bent(
    world: Globe, points: Floats, owners: NDArray[np.intp]
) -> tuple[Floats, NDArray[np.intp]]:
    """Halve each side until the plane's straight line is as good as the ground's."""
    from blastmap.geometry.geodesic import on_arrays

    for _ in range(MOST_HALVINGS):
        east, north = np.diff(points, axis=0).T
        east = np.abs((east + 180) % 360 - 180)
        length = np.hypot(east * np.cos(np.radians(points[1:, 1])), north)
        bows = np.radians(east) * length / 4 > MOST_BOW_DEGREES
        sides = np.flatnonzero(bows & (np.diff(owners) == 0))
        if not len(sides) or len(points) + len(sides) > MOST_POINTS:
            break
        bearings, _, metres = on_arrays(world.geod.inv, *points[sides].T, *points[sides + 1].T)
        x, y, _ = on_arrays(world.geod.fwd, *points[sides].T, bearings, metres / 2)
        points = np.insert(points, sides + 1, np.column_stack([x, y]).round(9), axis=0)
        owners = np.insert(owners, sides + 1, owners[sides])
    return points, owners


def _cut(form: Form, shape: BaseGeometry) -> BaseGeometry:
    west, _, east, _ = shape.bounds
    pieces = [
        translate(shape, -360 * turn) & shapely.box(-180, -91, 180, 91)
        for turn in range(round(west / 360), round(east / 360) + 1)
    ]
    parts = shapely.get_parts(pieces)
    dimensions = shapely.get_dimensions(parts)
    parts = parts[(dimensions == dimensions.max()) & ~shapely.is_empty(parts)]
    return shapely.union_all(parts) if form == "area" else _joined(form, parts)


def _joined(form: Form, shapes: Shapes) -> BaseGeometry:
    """An outline inside another is a hole in it."""
    parts = shapely.get_parts(shapely.get_parts(shapes))
    if form != "area":
        return (shapely.MultiLineString if form == "line" else shapely.MultiPoint)(list(parts))
    polygons = parts[shapely.get_dimensions(parts) == 2]
    inner, _ = shapely.STRtree(polygons).query(polygons, "covered_by")
    depths = np.bincount(inner, minlength=len(polygons))
    whole: BaseGeometry = shapely.Polygon()
    for depth in np.unique(depths):
        layer = shapely.union_all(polygons[depths == depth])
        whole = whole | layer if depth % 2 else whole - layer
    return shapes[0] if whole.is_empty else whole
