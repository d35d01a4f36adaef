"""A round world of any size, Earth among them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from blastmap.errors import BlastmapError
from blastmap.geometry.discs import Discs, Floats
from blastmap.geometry.terrain import Ground
from blastmap.geometry.worlds.base import DEGREES, BaseMap, Box, Position, World, show_pair
from blastmap.units import show_length

if TYPE_CHECKING:
    from pyproj import Geod

# Web Mercator ends at 85 degrees.
POLAR_LATITUDE = 84
# Here an equirectangular map makes a ring twice as wide as it is high.
POLAR_UNDER_A_PICTURE = 60
# A ring that reaches this share of the way to a pole is about a tenth off its centre in Mercator.
WIDEST_SHARE = 0.2
# Across so little longitude, the shortest way is as good as straight in degrees.
STRAIGHT_DEGREES, MOST_HALVINGS = 2, 10


@dataclass(frozen=True)
class Globe(World):
    name: str
    radius_m: float
    flattening: float = 0.0
    base_map: BaseMap = "graticule"
    has_towns: bool = False
    ground: Ground | None = None
    """What it looks like, unless it is Earth."""

    axes = DEGREES
    place_remedy = (
        "Towns are known only on Earth: name one of your places, or write a latitude and "
        "longitude, such as 12.5, -40."
    )
    wraps = True

    @cached_property
    def geod(self) -> "Geod":
        # pyproj takes a tenth of a second to import, and a printed table of rings never needs it.
        from pyproj import Geod

        return Geod(a=self.radius_m, f=self.flattening)

    @property
    def widest_m(self) -> float:
        return math.pi * self.geod.b

    def check(self, at: Position) -> None:
        lat, lon = at
        if 90 < abs(lat) <= 180 and abs(lon) <= 90:
            raise BlastmapError(
                f"Latitude comes first, and {lat:g}, {lon:g} look swapped. Try {lon:g}, {lat:g}."
            )
        if not (abs(lat) <= 90 and abs(lon) <= 180):
            raise BlastmapError(
                f"{lat:g}, {lon:g} is not on the globe. Latitude runs to ±90 and longitude to ±180."
            )

    def show(self, at: Position) -> str:
        return show_pair(at, 7)

    def plane(self, at: Floats) -> Floats:
        return at[:, ::-1].copy()

    def space(self, at: Floats) -> Floats:
        lat, lon = np.radians(at.T)
        sin_lat = np.sin(lat)
        normal = self.radius_m / np.sqrt(1 - self.geod.es * sin_lat**2)
        across, up = normal * np.cos(lat), normal * (1 - self.geod.es) * sin_lat
        return np.column_stack([across * np.cos(lon), across * np.sin(lon), up])

    def course(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        from blastmap.geometry.geodesic import on_arrays

        bearings, _, distances = on_arrays(self.geod.inv, *start.T[::-1], *end.T[::-1])
        return bearings, distances

    def travel(self, start: Position, bearing: float, distance_m: float) -> Position:
        if distance_m > self.widest_m:
            raise BlastmapError(
                f"{show_length(distance_m)} is more than halfway round this world. "
                f"Use {show_length(self.widest_m * 0.999)} or less."
            )
        lon, lat, _ = self.geod.fwd(start[1], start[0], bearing, distance_m)
        return lat, lon

    def discs(self, at: Floats, radii_m: Floats) -> Discs:
        from blastmap.geometry.geodesic import geodesic_discs

        return geodesic_discs(self.geod, at[:, 0], at[:, 1], radii_m)

    def disc_area(self, radius_m: float) -> float:
        """The cap on the sphere of this globe's area."""
        sphere = self.radius_m * (1 - self.flattening / 3)
        return 4 * math.pi * (sphere * math.sin(min(radius_m / sphere, math.pi) / 2)) ** 2

    def projection(self, *, under_picture: bool) -> dict[str, Any]:
        # A whole-world picture looks best in the projection that it was drawn in.
        return {
            "projection": "equirectangular" if under_picture else "mercator",
            "radius": self.radius_m,
            "flattening": self.flattening,
            "ground": self.ground and {"key": self.ground.key, "credit": self.ground.credit},
        }

    def metres_a_degree(self, lat: float) -> tuple[float, float]:
        """Of arc, eastwards and northwards."""
        squared = self.flattening * (2 - self.flattening)
        narrowing = 1 - squared * math.sin(math.radians(lat)) ** 2
        across = math.radians(self.radius_m) / math.sqrt(narrowing)
        return across, across * (1 - squared) / narrowing

    def bends(self, at: Position, radius_m: float, *, under_picture: bool) -> bool:
        lat, reach = abs(at[0]), math.degrees(radius_m / self.radius_m)
        is_polar = lat > (POLAR_UNDER_A_PICTURE if under_picture else POLAR_LATITUDE)
        return is_polar or reach > WIDEST_SHARE * (90 - lat)

    def picture_box(self, size: tuple[int, int]) -> Box:
        return Box(-180, -90, 180, 90)

    def bounds(self, points: Floats, around: Position) -> Box:
        (x, y), middle = points.T, around[1]
        box = super().bounds(np.column_stack([(x - middle + 180) % 360 - 180 + middle, y]), around)
        goes_round = np.abs(y).max() == 90 or box.east - box.west > 300
        return box._replace(west=middle - 180, east=middle + 180) if goes_round else box

    def shortest_way(self, stops: Sequence[Position]) -> Sequence[Position]:
        way = [stops[0]]
        for start, end in pairwise(stops):
            way += self._halved(start, end, MOST_HALVINGS)
        return way

    def _halved(self, start: Position, end: Position, times: int) -> list[Position]:
        if not times or abs((end[1] - start[1] + 180) % 360 - 180) <= STRAIGHT_DEGREES:
            return [end]
        ((lon, lat),) = self.geod.npts(*start[::-1], *end[::-1], 1)
        middle = lat, lon
        return self._halved(start, middle, times - 1) + self._halved(middle, end, times - 1)

    def squeeze(self, view: Box) -> float:
        is_regional = view.east - view.west < 150
        return math.cos(math.radians((view.south + view.north) / 2)) if is_regional else 1

    def ground_in(self, view: Box) -> Box:
        return view._replace(south=-90, north=90)

    def settled(self, at: Position) -> Position:
        """Longitudes counted from 0 to 360 are understood."""
        lat, lon = at
        return (lat, _wrap_longitude(lon)) if abs(lat) <= 90 and 180 < lon <= 360 else at

    def from_layer(self, point: tuple[float, float]) -> Position:
        return self.from_plane((_wrap_longitude(point[0]), point[1]))

    def check_layer(self, path: Sequence[tuple[float, float]]) -> None:
        for x, y in path:
            if abs(x) > 360 or abs(y) > 90.001:
                raise BlastmapError(
                    f"{x:,.10g} and {y:,.10g} are not degrees of longitude and latitude. Export "
                    "the layer as WGS 84 (EPSG:4326), or put it on a flat map."
                )


def _wrap_longitude(lon: float) -> float:
    """A longitude from a map that repeats sideways.

    >>> _wrap_longitude(236.03)
    -123.97
    """
    return lon if abs(lon) <= 180 else round((lon + 180) % 360 - 180, 10)
