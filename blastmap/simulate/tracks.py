"""Where a token is at each moment, and when it is inside a ring or an area.

All is worked out from the start of a leg, never from where the clock last stopped. That is why any
split of a span into steps gives the same times, to the last digit.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import Position, World
from blastmap.rules.weapon import EDGE_M
from blastmap.scenario import Route, Token

Spell = tuple[float, float]
"""From one time until, but not at, another."""
Crossing = Callable[[Floats, Floats], Sequence[tuple[float, float]]]
"""The shares of the way from one point to another between which it is inside something."""

# Over such a stretch a geodesic is straight to within about a metre, seen from a spot near it.
STRAIGHT_M, MOST_STRETCHES = 50_000, 400
SAME_SPOT_M = 0.01
_TO_S = attrgetter("to_s")


class Leg(NamedTuple):
    start: Position
    end: Position
    bearing: float
    length_m: float
    from_s: float
    to_s: float


class Reaches(NamedTuple):
    """Many discs."""

    centres: Floats
    in_space: Floats
    radii_m: Floats


class Track:
    def __init__(self, world: World, token: Token, now_s: float) -> None:
        self.world, self.route, self.rest = world, token.route, token.at
        self.legs = list[Leg]()
        self.stops_s = -math.inf
        if route := token.route:
            self._lay(route, route.start or token.at, route.since_s if route.start else now_s)
            # It has been moved by hand, or to another world, since it set off.
            if world.between(self.at(now_s), token.at)[1] > SAME_SPOT_M:
                self._lay(route, token.at, now_s)

    def may_pass(self, reaches: Reaches) -> NDArray[np.intp]:
        """Those of many discs that it could touch: all that it does, and few more."""
        offsets = reaches.in_space - self.world.space(np.array([self.legs[0].start], float))
        farthest_m = reaches.radii_m + (sum(leg.length_m for leg in self.legs) + 1)
        near = np.flatnonzero(np.einsum("ij,ij->i", offsets, offsets) <= farthest_m**2)
        if not len(near):
            return near
        (_, spots), reaches_m = self._corners, reaches.radii_m[near]
        seen = _seen_from(self.world, spots[0], np.concatenate([reaches.centres[near], spots]))
        hubs, corners = seen[: len(near)], seen[len(near) :]
        gaps = shapely.distance(shapely.points(hubs), shapely.LineString(corners))
        # The plane stretches with the square of the distance from its middle.
        far_m = np.hypot(*corners.T).max() + reaches_m
        slack = 1 + 10 * (far_m / self.world.widest_m) ** 2
        return np.asarray(near[gaps <= reaches_m * slack + far_m * (slack - 1) + 1])

    def at(self, time_s: float) -> Position:
        if time_s >= self.stops_s:
            return self.rest
        leg = self.legs[bisect_right(self.legs, time_s, key=_TO_S)]
        return self._along(leg, max(0, time_s - leg.from_s) / (leg.to_s - leg.from_s))

    def halt(self, time_s: float) -> None:
        self.rest, self.stops_s = self.at(time_s), min(self.stops_s, time_s)

    def route_from(self, time_s: float) -> Route | None:
        if self.route is None or time_s >= self.stops_s:
            return None
        left = [leg for leg in self.legs if time_s < leg.to_s]
        path = [leg.end for leg in left]
        return self.route.but(path=path, start=left[0].start, since_s=left[0].from_s)

    def spells_near(
        self, centre: Position, radius_m: float, resting_m: float | None
    ) -> list[Spell]:
        """`resting_m` is its distance once it has stopped, if that is known."""
        resting_m = self.world.between(centre, self.rest)[1] if resting_m is None else resting_m
        spells = self._spells(centre, lambda a, b: _through_disc(a, b, radius_m + EDGE_M))
        return [*spells, *[(self.stops_s, math.inf)] * (resting_m <= radius_m + EDGE_M)]

    def spells_in(self, outline: Sequence[Position]) -> list[Spell]:
        origin = outline[0]
        area = shapely.make_valid(shapely.Polygon(_seen_from(self.world, origin, outline)))
        spells = self._spells(origin, lambda a, b: _through_area(a, b, area))
        rest = shapely.Point(_seen_from(self.world, origin, [self.rest])[0])
        return [*spells, *[(self.stops_s, math.inf)] * (area.distance(rest) <= EDGE_M)]

    def _lay(self, route: Route, start: Position, since_s: float) -> None:
        self.legs = []
        for here, there in pairwise([start, *route.path]):
            bearing, length_m = self.world.between(here, there)
            until_s = since_s + length_m / route.speed
            self.legs.append(Leg(here, there, bearing, length_m, since_s, until_s))
            since_s = until_s
        self.legs = [leg for leg in self.legs if leg.to_s > leg.from_s]
        self.rest, self.stops_s = route.path[-1], since_s

    def _along(self, leg: Leg, share: float) -> Position:
        if share in (0, 1):
            return leg.end if share else leg.start
        return self.world.travel(leg.start, leg.bearing, share * leg.length_m)

    @cached_property
    def _corners(self) -> tuple[list[float], list[Position]]:
        times, spots = [self.legs[0].from_s], [self.legs[0].start]
        for leg in self.legs:
            count = min(math.ceil(leg.length_m / STRAIGHT_M), MOST_STRETCHES)
            shares = [number / count for number in range(1, count + 1)]
            times += (_between(leg.from_s, leg.to_s, share) for share in shares)
            spots += (self._along(leg, share) for share in shares)
        return times, spots

    def _spells(self, origin: Position, crossing: Crossing) -> Iterator[Spell]:
        if not self.legs:
            return
        times, spots = self._corners
        points = _seen_from(self.world, origin, spots)
        for (from_s, to_s), (a, b) in zip(pairwise(times), pairwise(points), strict=True):
            for first, last in crossing(a, b):
                start, end = _between(from_s, to_s, first), _between(from_s, to_s, last)
                if start < min(end, self.stops_s):
                    yield start, min(end, self.stops_s)


def _between(start: float, end: float, share: float) -> float:
    return end if share > 1 - 1e-12 else start if share < 1e-12 else start + share * (end - start)


def _seen_from(world: World, origin: Position, positions: Sequence[Position] | Floats) -> Floats:
    """In metres, on a plane that is true in bearing and distance from the origin."""
    spots = np.array(positions, float)
    bearings, distances = world.courses_from(origin, spots)
    angles = np.radians(bearings)
    return np.column_stack([distances * np.sin(angles), distances * np.cos(angles)])


def _through_disc(a: Floats, b: Floats, radius_m: float) -> list[tuple[float, float]]:
    (x, y), (dx, dy) = a.tolist(), (b - a).tolist()
    span = dx * dx + dy * dy
    nearest = -(x * dx + y * dy) / span if span else 0
    spare = radius_m**2 - (x + nearest * dx) ** 2 - (y + nearest * dy) ** 2
    if spare <= 0:
        return []
    half = math.sqrt(spare / span) if span else 1
    return [(max(0, nearest - half), min(1, nearest + half))]


def _through_area(a: Floats, b: Floats, area: shapely.Geometry) -> list[tuple[float, float]]:
    line = shapely.LineString([a, b])
    parts = (part for part in shapely.get_parts(line.intersection(area)) if part.length)
    ends = (shapely.points([part.coords[0], part.coords[-1]]) for part in parts)
    shares = (shapely.line_locate_point(line, pair, normalized=True).tolist() for pair in ends)
    return sorted((min(pair), max(pair)) for pair in shares)
