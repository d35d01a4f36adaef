"""The azimuthal equidistant projection, in which every ring about its centre is a true circle.

Its plane is in degrees of arc, so a whole world is a disc of radius 180. It takes the world for a
sphere, which on Earth leaves a ring out of round by 0.4% at most. `azimuthal.js` is its twin.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds.base import Box

RIM = 180
LONGEST_SIDE, MOST_HALVINGS = 5, 12
_SAMPLES = 33
_RIM_STEP = np.radians(1)


class Azimuthal(NamedTuple):
    lon: float
    lat: float
    up: float = 0
    """The bearing, at the centre, of the top of the map."""

    def project(self, points: Any) -> Floats:
        """Longitude and latitude, along the last axis, to x and y."""
        lon, lat = np.radians(np.moveaxis(np.asarray(points, float), -1, 0))
        lon, sin, cos = lon - np.radians(self.lon), *_sin_cos(self.lat)
        east, ahead = np.cos(lat) * np.sin(lon), np.cos(lat) * np.cos(lon)
        north, near = cos * np.sin(lat) - sin * ahead, sin * np.sin(lat) + cos * ahead
        arc = np.degrees(np.arctan2(np.hypot(east, north), near))
        return _polar(arc, np.arctan2(east, north) - np.radians(self.up))

    def unproject(self, x: Any, y: Any) -> tuple[Floats, Floats]:
        """The longitudes, within 180 degrees of the centre's, and the latitudes."""
        arc, bearing = np.radians(np.hypot(x, y)), np.arctan2(x, y) + np.radians(self.up)
        sin, cos = _sin_cos(self.lat)
        aside, near = np.sin(arc), np.cos(arc)
        east, north = aside * np.sin(bearing), aside * np.cos(bearing)
        ahead, up = cos * near - sin * north, sin * near + cos * north
        lat = np.arctan2(up, np.hypot(east, ahead))
        return self.lon + np.degrees(np.arctan2(east, ahead)), np.degrees(lat)

    def line(self, points: Any, tolerance: float) -> Floats:
        """A path whose sides are straight in degrees, with enough points to bend them."""
        path = np.asarray(points, float)
        flat = self.project(path)
        for _ in range(MOST_HALVINGS):
            middles = (path[:-1] + path[1:]) / 2
            bent = self.project(middles)
            strays = np.hypot(*(bent - (flat[:-1] + flat[1:]) / 2).T) > tolerance
            strays |= np.abs(np.diff(path, axis=0)).max(axis=1) > LONGEST_SIDE
            if not (sides := np.flatnonzero(strays)).size:
                return flat
            path = np.insert(path, sides + 1, middles[sides], axis=0)
            flat = np.insert(flat, sides + 1, bent[sides], axis=0)
        return _along_the_rim(flat)

    def area(self, points: Any, tolerance: float) -> Floats:
        """A path to fill, even-odd. One that holds the antipode lies between it and the rim."""
        path = np.vstack([points, points[:1]])
        flat = self.line(path, tolerance)
        (west, south), (east, north) = path.min(axis=0) - 1, path.max(axis=0) + 1
        is_beside = (self.lon + 180 - west) % 360 <= east - west or abs(self.lat) > 89
        if not (is_beside and south <= -self.lat <= north):
            return flat
        # The projection shrinks no area, so a path that comes out small or reversed is inside out.
        true = _area(np.column_stack([path[:, 0], np.degrees(np.sin(np.radians(path[:, 1])))]))
        if _area(flat) * true >= true**2 / 2:
            return flat
        outermost = int(np.hypot(*flat.T).argmax())
        rim = _polar(RIM, np.arctan2(*flat[outermost]) + np.linspace(0, 2 * np.pi, 361))
        return np.vstack([flat[: outermost + 1], rim, flat[outermost:]])

    def bounds(self, box: Box) -> Box:
        """The part of the plane that holds a box of degrees."""
        lons = np.linspace(box.west, box.east, 2 * _SAMPLES - 1)
        lats = np.linspace(box.south, box.north, _SAMPLES)
        x, y = self.project(np.dstack(np.meshgrid(lons, lats))).T
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    def degrees_in(self, part: Box) -> Box:
        """A box of degrees that holds a part of the plane."""
        x, y = np.meshgrid(*(np.linspace(*ends, _SAMPLES) for ends in (part[::2], part[1::2])))
        if np.hypot(x, y).max() >= RIM:
            return Box(-180, -90, 180, 90)
        lons, lats = self.unproject(x, y)
        gap = max(part.east - part.west, part.north - part.south) / (_SAMPLES - 1)
        south, north = max(float(lats.min()) - gap, -90), min(float(lats.max()) + gap, 90)
        if south == -90 or north == 90:
            return Box(-180, south, 180, north)
        lons = np.unwrap(np.unwrap(lons, period=360, axis=0), period=360)
        return Box(float(lons.min()), south, float(lons.max()), north)


class Patch(NamedTuple):
    """A rectangle of an azimuthal plane."""

    chart: Azimuthal
    part: Box

    def shares(self, points: Any) -> tuple[Floats, Floats]:
        """How far across it and down it some points lie. Within it, both are from 0 to 1."""
        x, y = np.moveaxis(self.chart.project(points), -1, 0)
        west, south, east, north = self.part
        return (x - west) / (east - west), (north - y) / (north - south)

    def holds(self, points: Any) -> NDArray[np.bool_]:
        return np.asarray((np.abs(np.array(self.shares(points)) - 0.5) <= 0.5).all(axis=0))

    def plain(self) -> dict[str, tuple[float, ...]]:
        return {"chart": tuple(self.chart), "part": tuple(self.part)}


class Window(Box):
    """A view of an azimuthal map. As a box, it is the degrees around that view."""

    patch: Patch

    @classmethod
    def of(cls, box: Box, patch: Patch) -> Self:
        window = cls(*box)
        window.patch = patch
        return window


def _sin_cos(degrees: float) -> tuple[float, float]:
    return np.sin(np.radians(degrees)), np.cos(np.radians(degrees))


def _polar(arc: Any, bearing: Any) -> Floats:
    return np.stack([arc * np.sin(bearing), arc * np.cos(bearing)], axis=-1)


def _area(path: Floats) -> float:
    x, y = (path - path[0]).T
    return float(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2


def _along_the_rim(flat: Floats) -> Floats:
    """A side through the antipode would cut across the whole disc, so it goes round."""
    arcs, bearings = np.hypot(*flat.T), np.unwrap(np.arctan2(*flat.T))
    is_far = np.minimum(arcs[:-1], arcs[1:]) > RIM - 1
    for side in np.flatnonzero(is_far & (np.abs(np.diff(bearings)) > _RIM_STEP))[::-1]:
        start, end = bearings[side : side + 2]
        way = np.arange(start, end, np.copysign(_RIM_STEP, end - start))
        flat = np.insert(flat, side + 1, _polar(arcs[side], way), axis=0)
    return flat
