"""Many discs at once, held as arrays for as long as possible."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Shapes = NDArray[np.object_]

# The middle of a side then lies 0.077% inside the circle, which leaves room for rounding.
SIDES = 80
# From north through west, so that outlines run anticlockwise as RFC 7946 asks.
AZIMUTHS = np.append(np.linspace(0, -2 * np.pi, SIDES, endpoint=False), 0)
_RIM = np.array([180.0, 90.0])


@dataclass
class Discs:
    """Discs in a world's plane coordinates, which are GeoJSON's."""

    outlines: Floats
    """One closed outline for each disc: (discs, SIDES + 1, 2)."""
    irregular: dict[int, shapely.Geometry] = field(default_factory=dict)
    """The discs that need more than their row of `outlines`, by index."""

    def shapes(self) -> Shapes:
        count, points = self.outlines.shape[:2]
        offsets = np.arange(count + 1)
        shapes: Shapes = shapely.from_ragged_array(
            shapely.GeometryType.POLYGON, self.outlines.reshape(-1, 2), (offsets * points, offsets)
        )
        for index, shape in self.irregular.items():
            shapes[index] = shape
        return shapes

    def geojson(self) -> list[dict[str, Any]]:
        """GeoJSON geometries whose coordinates are still arrays, for orjson to write."""
        geometries = [{"type": "Polygon", "coordinates": rings} for rings in self.outlines[:, None]]
        for index, geometry in self.irregular_geojson().items():
            geometries[index] = geometry
        return geometries

    def irregular_geojson(self) -> dict[int, dict[str, Any]]:
        return dict(zip(self.irregular, _geojson_of(list(self.irregular.values())), strict=True))


def shape_geojson(shape: shapely.Geometry) -> dict[str, Any]:
    return _geojson_of([shape])[0]


def _geojson_of(shapes: Sequence[shapely.Geometry]) -> list[dict[str, Any]]:
    parts = shapely.get_parts(shapes)
    rings, whose = shapely.get_rings(parts, return_index=True)
    paths = _runs(shapely.get_coordinates(rings), shapely.get_num_coordinates(rings))
    polygons = _runs(paths, np.bincount(whose, minlength=len(parts)))
    return [
        {"type": "Polygon", "coordinates": own[0]}
        if len(own) == 1
        else {"type": "MultiPolygon", "coordinates": own}
        for own in _runs(polygons, shapely.get_num_geometries(shapes))
    ]


def _runs(things: Any, lengths: NDArray[np.integer]) -> list[Any]:
    return [things[start:end] for start, end in pairwise([0, *np.cumsum(lengths).tolist()])]


def polygons_of(geometry: dict[str, Any]) -> list[Any]:
    """The rings of each part of a GeoJSON Polygon or MultiPolygon."""
    coordinates = geometry["coordinates"]
    return [coordinates] if geometry["type"] == "Polygon" else list(coordinates)


def cut_edges(polygons: list[Any]) -> list[Floats] | None:
    """Outlines in degrees, less the sides that only close them along 180 degrees or a pole.

    None if they touch neither.
    """
    paths = [path for polygon in polygons for path in polygon]
    rims = [np.abs(path) == _RIM for path in paths]
    if not any(map(np.count_nonzero, rims)):
        return None
    edges = []
    for path, at_the_rim in zip(paths, rims, strict=True):
        seams = (at_the_rim[:-1] & (path[:-1] == path[1:])).any(axis=1)
        edges += [part for part in np.split(path, np.flatnonzero(seams) + 1) if len(part) > 1]
    return edges


def decimal_scales(radii: Floats, unit_m: float) -> Floats:
    """For each radius, the power of ten that rounds a vertex by under 0.01% of it."""
    decimals = np.ceil(np.log10(unit_m * 0.71 / (radii * 1e-4)))
    return np.asarray(10 ** np.clip(decimals, 0, 12))


def round_outlines(outlines: Floats, scales: Floats) -> None:
    """Round in place. Short numbers halve the size of a file."""
    outlines *= scales[:, None, None]
    np.rint(outlines, out=outlines)
    outlines /= scales[:, None, None]
