"""The ground that a strike lands on: a globe of any size, or a flat map."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.discs import AZIMUTHS, Discs, Floats, decimal_scales, round_outlines
from blastmap.units import parse_length, show_length

if TYPE_CHECKING:
    from pyproj import Geod

# As people write one: latitude and longitude on a globe, pixels right and down on a flat map.
Position = tuple[float, float]

UWP_SIZE_M = 1_600_000
DIAMETERS_M = (100.0, 1e10)
FLAT = "flat"
_UWP = re.compile(r"[A-HXY](?P<size>[0-9A-Z])[0-9A-Z]{5}(?:[- ]?[0-9A-Z])?")
_SIZE = re.compile(r"(?:SIZE ?)?(?P<size>[0-9A-Z])")
# Traveller's digits run on through the alphabet, without I and O.
_UWP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVW"


class World(ABC):
    """Methods take arrays with a position in each row."""

    name: str

    @property
    def widest_m(self) -> float:
        """The farthest that one can go in any direction."""
        return math.inf

    @abstractmethod
    def check(self, at: Position) -> None:
        """Refuse a position that is not on this world."""

    @abstractmethod
    def show(self, at: Position) -> str:
        """A position as text that can be typed back."""

    @abstractmethod
    def plane(self, at: Floats) -> Floats:
        """Positions to GeoJSON's x and y. Doing it again gives the positions back."""

    @abstractmethod
    def space(self, at: Floats) -> Floats:
        """Points in metres, never farther apart in a straight line than over the ground."""

    @abstractmethod
    def course(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        """The bearings in degrees, and the distances in metres."""

    @abstractmethod
    def travel(self, start: Position, bearing: float, distance_m: float) -> Position: ...

    @abstractmethod
    def discs(self, at: Floats, radii_m: Floats) -> Discs: ...

    @abstractmethod
    def disc_area(self, radius_m: float) -> float: ...

    def plane_of(self, positions: Sequence[Position]) -> list[list[float]]:
        points: list[list[float]] = self.plane(np.array(positions, float).reshape(-1, 2)).tolist()
        return points

    def from_plane(self, point: tuple[float, float]) -> Position:
        first, second = self.plane_of([point])[0]
        return first, second

    def between(self, start: Position, end: Position) -> tuple[float, float]:
        bearings, distances = self.course(np.array([start]), np.array([end]))
        return float(bearings[0]), float(distances[0])


@dataclass(frozen=True)
class Globe(World):
    name: str
    radius_m: float
    flattening: float = 0.0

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
        return _show_pair(at, 7)

    def plane(self, at: Floats) -> Floats:
        return at[:, ::-1].copy()

    def space(self, at: Floats) -> Floats:
        lat, lon = np.radians(at.T)
        sin_lat = np.sin(lat)
        normal = self.radius_m / np.sqrt(1 - self.geod.es * sin_lat**2)
        across, up = normal * np.cos(lat), normal * (1 - self.geod.es) * sin_lat
        return np.column_stack([across * np.cos(lon), across * np.sin(lon), up])

    def course(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        bearings, _, distances = self.geod.inv(*_columns(start[:, ::-1]), *_columns(end[:, ::-1]))
        return np.asarray(bearings), np.asarray(distances)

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


@dataclass(frozen=True)
class Flat(World):
    """Its plane is x right and y up from the picture's top left, so y is minus the pixel row."""

    metres_per_pixel: float
    name: str = "Flat map"

    def check(self, at: Position) -> None:
        if not all(abs(pixels) <= 1e12 for pixels in at):
            raise BlastmapError(f"{at[0]:g}, {at[1]:g} is too far off the map.")

    def show(self, at: Position) -> str:
        return _show_pair(at, 2)

    def plane(self, at: Floats) -> Floats:
        return at * (1, -1) + 0.0

    def space(self, at: Floats) -> Floats:
        return at * self.metres_per_pixel

    def course(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        right, down = (self.space(end - start)).T
        return np.degrees(np.arctan2(right, -down)), np.hypot(right, down)

    def travel(self, start: Position, bearing: float, distance_m: float) -> Position:
        pixels, angle = distance_m / self.metres_per_pixel, math.radians(bearing)
        return start[0] + pixels * math.sin(angle), start[1] - pixels * math.cos(angle)

    def discs(self, at: Floats, radii_m: Floats) -> Discs:
        circle = np.column_stack([np.sin(AZIMUTHS), np.cos(AZIMUTHS)]) / self.metres_per_pixel
        outlines = self.plane(at)[:, None] + radii_m[:, None, None] * circle
        round_outlines(outlines, decimal_scales(radii_m, self.metres_per_pixel))
        return Discs(outlines)

    def disc_area(self, radius_m: float) -> float:
        return math.pi * radius_m**2


EARTH = Globe("Earth", 6_378_137.0, 1 / 298.257223563)
NAMED = {"earth": EARTH, "moon": Globe("The Moon", 1_737_400.0), "mars": Globe("Mars", 3_389_500.0)}


@lru_cache(maxsize=64)
def parse_globe(text: str) -> Globe:
    """A named world, a Traveller UWP or its size digit, or a diameter.

    >>> parse_globe("A788899-C").radius_m, parse_globe("1000km").radius_m
    (5600000.0, 500000.0)
    """
    text = text.strip()
    if named := NAMED.get(text.lower().removeprefix("the ")):
        return named
    if uwp := _UWP.fullmatch(text.upper()) or _SIZE.fullmatch(text.upper()):
        size = _UWP_DIGITS.find(uwp["size"])
        # R and S are the codes for a ring and a small moon, not digits.
        if size <= 0 or uwp["size"] in "RS":
            raise BlastmapError(
                f"{quoted(text)} has size {uwp['size']}, which gives no diameter. "
                "Give the diameter instead, such as 500 km."
            )
        title = f"Size {uwp['size']}" if uwp.re is _SIZE else text.upper()
        return Globe(f"{title}, {show_length(size * UWP_SIZE_M)} across", size * UWP_SIZE_M / 2)
    try:
        diameter = parse_length(text)
    except BlastmapError:
        raise BlastmapError(
            f"{quoted(text)} is not a world. Use earth, moon, mars, {FLAT}, a UWP such as "
            "A788899-C, size 3, or a diameter such as 1000 km."
        ) from None
    if not DIAMETERS_M[0] <= diameter <= DIAMETERS_M[1]:
        low, high = map(show_length, DIAMETERS_M)
        raise BlastmapError(f"A world is {low} to {high} across, not {quoted(text)}.")
    return Globe(f"A {show_length(diameter)} world", diameter / 2)


def wrap_longitude(lon: float) -> float:
    """A longitude from a map that repeats sideways.

    >>> wrap_longitude(236.03)
    -123.97
    """
    return lon if abs(lon) <= 180 else round((lon + 180) % 360 - 180, 10)


def _show_pair(at: Position, decimals: int) -> str:
    return ", ".join(f"{part:z.{decimals}f}".rstrip("0").rstrip(".") for part in at)


def _columns(rows: Floats) -> list[Floats] | list[list[float]]:
    # pyproj first tries its input as a scalar, and NumPy warns when that is an array of one.
    return rows.T.tolist() if len(rows) == 1 else list(rows.T)
