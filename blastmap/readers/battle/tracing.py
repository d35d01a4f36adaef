"""From another program's lines and grid to walls and a scale on the picture."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic import ConfigDict

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.model import Model
from blastmap.scenario import Picture
from blastmap.scenario.scenery import Grid, Scale
from blastmap.scenario.walls import Wall, WallKind
from blastmap.units import counted

# A picture may be this much out of shape, or its grid this much of a square out of place.
SLIGHT = 0.02


class Foreign(Model):
    """Part of another program's file, which holds much that is of no use here."""

    model_config = ConfigDict(extra="ignore")


class BattleMap(NamedTuple):
    picture: Picture
    scale: Scale | None = None
    """None if nothing says how large it is."""
    walls: tuple[Wall, ...] | None = None
    """None for a plain picture."""
    notes: Sequence[str] = ()


class Line(NamedTuple):
    path: Sequence[Position]
    kind: WallKind
    open: bool = False
    secret: bool = False


class Plan(NamedTuple):
    """A map in its file's own units, in which the picture lies at `corner` and is `span` large."""

    corner: Position
    span: Position
    square: float
    square_m: float
    grid: Grid
    lines: Sequence[Line]
    notes: Sequence[str] = ()

    def stretch(self, picture: Picture) -> float:
        """How far out of shape the picture must be pulled to fill the span: 0 for not at all."""
        ratio = picture.size[0] / picture.size[1] * self.span[1] / self.span[0]
        return max(ratio, 1 / ratio) - 1

    def on(self, picture: Picture) -> BattleMap:
        pixels = self.square * picture.size[0] / self.span[0]
        if not 1 <= pixels <= 10_000:
            raise BlastmapError(
                f"Its grid does not suit its picture: a square would be {pixels:.3g} pixels wide."
            )
        walls, notes = self._walls(picture.size)
        grid = self.grid
        if self.stretch(picture) > SLIGHT:
            notes.append("Its squares are not square on this picture. The scale is by their width.")
        if grid == "square" and not self._starts_on_the_grid():
            grid = "none"
            notes.append("Its grid does not start at the picture's corner, so it is not drawn.")
        scale = {"metres_per_pixel": self.square_m / pixels, "pixels_per_square": pixels}
        return BattleMap(picture, Scale.read(scale | {"grid": grid}), walls, [*self.notes, *notes])

    def _starts_on_the_grid(self) -> bool:
        squares = (side / self.square for side in self.corner)
        return all(abs(count - round(count)) <= SLIGHT for count in squares)

    def _walls(self, size: tuple[int, int]) -> tuple[tuple[Wall, ...], list[str]]:
        limits.WALLS.check(sum(max(len(line.path) - 1, 1) for line in self.lines))
        (left, top), (width, height) = self.corner, size
        across, down = width / self.span[0], height / self.span[1]
        walls, strays, outside = [], 0, 0
        for line in self.lines:
            spots = [
                (round((x - left) * across, 3), round((y - top) * down, 3)) for x, y in line.path
            ]
            path = [spot for spot, _ in groupby(spots)]
            if len(path) < 2:
                strays += 1
                continue
            outside += not all(-1 <= x <= width + 1 and -1 <= y <= height + 1 for x, y in path)
            door = {"open": line.open or None, "secret": line.secret or None}
            walls.append(Wall.read({"path": path, "kind": line.kind, **door}))
        if strays and not walls:
            raise BlastmapError("Its walls have no length: each ends where it starts.")
        notes = [f"Passed over {counted(strays, 'wall')} of no length."] * bool(strays)
        kept = f"Kept {outside:,} of its walls and doors, though they run outside the picture."
        return tuple(walls), notes + [kept] * bool(outside)
