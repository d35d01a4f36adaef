"""Building and moving walls, and what is ruled or thrown among them.

A wall has no id: the map names a straight length of one by its two ends.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.rules.cover import Barrier
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.edits.strikes import Point, StrikeEdit
from blastmap.scenario.edits.tokens import TokenEdit
from blastmap.scenario.pieces import Strike, Token
from blastmap.scenario.walls import Wall, WallKind

Side = tuple[Position, Position]

# In pixels: how near a length must lie to another to be on it.
ALONG = 0.05
# A throw that hits a wall drops this far short of it, in metres.
REBOUND_M = 0.1


class SideEdit(Edit):
    side: tuple[Point, Point]

    def ends(self, scenario: Scenario) -> Side:
        return scenario.surface.from_plane(self.side[0]), scenario.surface.from_plane(self.side[1])

    def owner(self, scenario: Scenario) -> Wall:
        ends = self.ends(scenario)
        for wall in reversed(scenario.walls):
            if ends in pairwise(wall.path):
                return wall
        raise BlastmapError("That wall is no longer there.")


class AddWall(SideEdit):
    """It takes the place of what it lies along, so a door drawn on a wall is a way through."""

    kind: WallKind = "wall"

    def apply(self, scenario: Scenario) -> Scenario:
        wall = Wall.read({"path": self.ends(scenario), "kind": self.kind})
        return scenario.but(walls=[*_without(scenario.walls, self.ends(scenario)), wall])


class EraseWall(SideEdit):
    def apply(self, scenario: Scenario) -> Scenario:
        self.owner(scenario)
        return scenario.but(walls=list(_without(scenario.walls, self.ends(scenario))))


class SwingDoor(SideEdit):
    open: bool

    def apply(self, scenario: Scenario) -> Scenario:
        door = self.owner(scenario)
        swung = door.but(open=self.open or None)
        return scenario.but(walls=[swung if wall is door else wall for wall in scenario.walls])


class MoveCorners(Edit):
    """Every wall that meets at one goes along. One that is left with no length is gone."""

    moves: tuple[tuple[Point, Point], ...]

    def apply(self, scenario: Scenario) -> Scenario:
        moves = [tuple(map(scenario.surface.from_plane, move)) for move in self.moves]

        def shifted(at: Position) -> Position:
            return next((to for corner, to in moves if math.dist(at, corner) < ALONG), at)

        def moved(wall: Wall) -> Iterator[Wall]:
            path = tuple(map(shifted, wall.path))
            if len(set(path)) > 1:
                yield wall if path == wall.path else wall.but(path=path)

        return scenario.but(walls=[each for wall in scenario.walls for each in moved(wall)])


class RuleCover(TokenEdit):
    """Given none, the walls decide again."""

    strike: str
    value: Barrier | None = None

    def change(self, token: Token, scenario: Scenario) -> Token:
        scenario.find_strike(self.strike)
        rulings = (token.cover_from or {}) | {self.strike: self.value}
        return token.but(cover_from={id: each for id, each in rulings.items() if each} or None)


class Scatter(StrikeEdit):
    """A throw goes wide. It clears what is low, and stops at a wall or a shut door."""

    metres: float
    bearing: float

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        world = scenario.surface
        aim = world.travel(strike.at, self.bearing, self.metres)
        # The wall is met even by a throw that would land right against it.
        past = world.travel(strike.at, self.bearing, self.metres + REBOUND_M)
        share = scenario.walls.sights_from(strike.at)["wall"].clear_share(past)
        if share < 1:
            free_m = share * (self.metres + REBOUND_M)
            aim = world.travel(strike.at, self.bearing, max(free_m - REBOUND_M, free_m / 2))
        return strike.but(at=aim, town=None)


def _without(walls: Iterable[Wall], gap: Side) -> Iterator[Wall]:
    for wall in walls:
        paths = [[wall.path[0]]]
        for side in pairwise(wall.path):
            if shared := _shared(side, gap):
                paths[-1].append(shared[0])
                paths.append([shared[1]])
            paths[-1].append(side[1])
        if len(paths) == 1:
            yield wall
            continue
        for path in paths:
            corners = [path[0], *(b for a, b in pairwise(path) if math.dist(a, b) > ALONG)]
            if len(corners) > 1:
                yield wall.but(path=corners)


def _shared(side: Side, gap: Side) -> Side | None:
    """The part of a side that lies along another, in its own direction."""
    (x, y), length = gap[0], math.dist(*gap)
    dx, dy = ((gap[1][0] - x) / length, (gap[1][1] - y) / length) if length else (1, 0)
    if any(abs((a - x) * dy - (b - y) * dx) > ALONG for a, b in side):
        return None
    start, end = ((a - x) * dx + (b - y) * dy for a, b in side)
    if min(max(start, end), length) - max(min(start, end), 0) <= ALONG:
        return side if side == gap else None
    first, last = (
        gap[0] if along < 0 else gap[1] if along > length else own
        for along, own in zip((start, end), side, strict=True)
    )
    return first, last
