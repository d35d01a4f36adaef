"""What every world answers: its geometry, its places, its base map and its projection."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from blastmap.geometry.discs import Discs, Floats
from blastmap.geometry.terrain import Ground

# As people write one: latitude and longitude on a globe, pixels right and down on a flat map.
Position = tuple[float, float]

BaseMap = Literal["earth", "graticule", "blank"]
DEGREES, PIXELS = ("lat", "lon"), ("x", "y")


class Box(NamedTuple):
    """In plane coordinates. On a globe it may run past 180 degrees."""

    west: float
    south: float
    east: float
    north: float


class World(ABC):
    """Methods take arrays with a position in each row."""

    name: str
    base_map: BaseMap = "blank"
    """What is drawn under the rings, unless the GM has a picture."""
    has_towns: bool = False
    ground: Ground | None = None
    """What a globe other than Earth looks like."""
    axes: ClassVar[tuple[str, str]]
    """What the two parts of a position are called."""
    place_remedy: ClassVar[str]
    """For text that is not a place here."""
    wraps: ClassVar[bool] = False
    """Its plane repeats sideways, every 360."""
    has_squares: ClassVar[bool] = False
    """A scenario's scale and grid apply, and a picture is the whole of the action."""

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

    @abstractmethod
    def projection(self, *, under_picture: bool) -> dict[str, Any]:
        """How the map usually lays it out, with the figures that this takes."""

    @abstractmethod
    def picture_box(self, size: tuple[int, int]) -> Box:
        """Where a picture of so many pixels lies."""

    def bounds(self, points: Floats, around: Position) -> Box:
        """The box that holds some points of the plane, which lie about a position."""
        x, y = points.T
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    def bends(self, at: Position, radius_m: float, *, under_picture: bool) -> bool:
        """Whether that projection would put a ring far out of round."""
        return False

    def shortest_way(self, stops: Sequence[Position]) -> Sequence[Position]:
        """With enough points between them that it can be drawn straight on the plane."""
        return stops

    def squeeze(self, view: Box) -> float:
        """How much to narrow a view of the plane, so that rings in it are round."""
        return 1

    def ground_in(self, view: Box) -> Box:
        """Where there is ground, across a view."""
        return view

    def settled(self, at: Position) -> Position:
        """A position as someone wrote it, in the form that `check` expects."""
        return at

    def from_layer(self, point: tuple[float, float]) -> Position:
        """A point of another tool's plane."""
        return self.from_plane(point)

    def check_layer(self, path: Sequence[tuple[float, float]]) -> None:  # noqa: B027
        """Refuse another tool's points if they cannot be on this plane."""

    def plane_of(self, positions: Sequence[Position]) -> list[list[float]]:
        points: list[list[float]] = self.plane(np.array(positions, float).reshape(-1, 2)).tolist()
        return points

    def from_plane(self, point: tuple[float, float]) -> Position:
        first, second = self.plane_of([point])[0]
        return first, second

    def courses_from(self, start: Position, ends: Floats) -> tuple[Floats, Floats]:
        return self.course(np.broadcast_to(start, ends.shape), ends)

    def between(self, start: Position, end: Position) -> tuple[float, float]:
        bearings, distances = self.course(np.array([start]), np.array([end]))
        return float(bearings[0]), float(distances[0])


def show_pair(at: Position, decimals: int) -> str:
    return ", ".join(f"{part:z.{decimals}f}".rstrip("0").rstrip(".") for part in at)
