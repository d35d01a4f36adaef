"""A scene from Foundry's Export Data. It names its picture, and does not hold it.

Walls are in the pixels of a canvas that has padding round the picture. The padding's formulas
are facts of Foundry's grids, versions 9 to 13.
"""

import math
import re
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote

from pydantic import AliasChoices, AliasPath, BeforeValidator, FailFast, Field

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import Position
from blastmap.readers.battle.tracing import BattleMap, Foreign, Line, Plan
from blastmap.scenario import Picture
from blastmap.scenario.scenery import BATTLE_SQUARE_M, Grid
from blastmap.units import counted, parse_length

# Foundry stretches a picture to its scene. Past this, it is more likely the wrong picture.
MOST_STRETCH = 0.1
_GRIDS: tuple[Grid, ...] = ("none", "square", "hex rows", "hex rows", "hex columns", "hex columns")
_SECRET_DOOR, _OPEN = 2, 1
# Before version 9, and since.
_BLOCKS_SIGHT = (1, 20)
_Pixels = Annotated[float, Field(ge=-1e9, le=1e9)]


def _at(*paths: str) -> AliasChoices:
    """Where each version keeps a value, the newest first."""
    choices = []
    for first, *rest in (path.split(".") for path in paths):
        choices.append(AliasPath(first, *(int(key) if key.isdigit() else key for key in rest)))
    return AliasChoices(*choices)


class _Wall(Foreign):
    c: tuple[_Pixels, _Pixels, _Pixels, _Pixels]
    move: int | None = None
    sight: int | None = Field(default=None, validation_alias=_at("sight", "sense"))
    door: int | None = None
    ds: int | None = None
    bottom: float | None = Field(default=None, validation_alias=_at("flags.wall-height.bottom"))
    top: float | None = Field(default=None, validation_alias=_at("flags.wall-height.top"))

    @property
    def is_on_the_ground(self) -> bool:
        """With the Wall Height module, one scene holds the walls of every floor."""
        return (self.bottom or 0) <= 0 and (self.top is None or self.top > 0)

    def line(self) -> Line | None:
        """What can be walked through is no cover. What can be seen through, or over, is low."""
        path = [self.c[:2], self.c[2:]]
        if self.door:
            return Line(path, "door", self.ds == _OPEN, self.door == _SECRET_DOOR)
        if self.move == 0:
            return None
        return Line(path, "wall" if self.sight in (None, *_BLOCKS_SIGHT) else "low")


class Scene(Foreign):
    source: str | None = Field(
        default=None, validation_alias=_at("levels.0.background.src", "background.src", "img")
    )
    width: float | None = Field(default=None, ge=1, le=1e9)
    height: float | None = Field(default=None, ge=1, le=1e9)
    padding: float = Field(default=0.25, ge=0, le=1)
    shift_x: _Pixels | None = Field(None, validation_alias=_at("background.offsetX", "shiftX"))
    shift_y: _Pixels | None = Field(None, validation_alias=_at("background.offsetY", "shiftY"))
    size: float = Field(default=100, ge=1, le=1e6, validation_alias=_at("grid.size", "grid"))
    grid_type: int = Field(default=1, ge=0, le=5, validation_alias=_at("grid.type", "gridType"))
    distance: float | None = Field(None, validation_alias=_at("grid.distance", "gridDistance"))
    units: str | None = Field(default=None, validation_alias=_at("grid.units", "gridUnits"))
    has_old_hexes: bool = Field(default=False, validation_alias=_at("flags.core.legacyHex"))
    walls: Annotated[tuple[_Wall, ...], FailFast(), BeforeValidator(limits.WALLS.counting)] = ()

    @property
    def picture_name(self) -> str:
        """Without its folders, which are those of Foundry's server."""
        return re.split(r"[/\\]", unquote((self.source or "").partition("?")[0]))[-1]

    def fits(self, picture: Picture) -> bool:
        return self._plan(picture).stretch(picture) <= MOST_STRETCH

    def on(self, picture: Picture) -> BattleMap:
        plan = self._plan(picture)
        if plan.stretch(picture) > MOST_STRETCH:
            raise BlastmapError(
                "The scene is {:,.0f} × {:,.0f} pixels, and this picture, at {:,} × {:,}, is "
                "another shape. Use the scene's own.".format(*plan.span, *picture.size)
            )
        return plan.on(picture)

    def _plan(self, picture: Picture) -> Plan:
        span = self.width or picture.size[0], self.height or picture.size[1]
        grid, (square_m, notes) = _GRIDS[self.grid_type], self._square_m()
        square, (left, top) = _Canvas(grid, self.size, self.has_old_hexes).lay(span, self.padding)
        walls = [wall for wall in self.walls if wall.is_on_the_ground] or self.walls
        if elsewhere := len(self.walls) - len(walls):
            notes.append(f"Passed over {counted(elsewhere, 'wall')} on other floors.")
        lines = [line for wall in walls if (line := wall.line())]
        if passable := len(walls) - len(lines):
            notes.append(f"Passed over {counted(passable, 'wall')} that can be walked through.")
        if grid.startswith("hex"):
            notes.append("Its hexes are drawn to size, but may not lie on the picture's own.")
        corner = left - (self.shift_x or 0), top - (self.shift_y or 0)
        return Plan(corner, span, square, square_m, grid, lines, notes)

    def _square_m(self) -> tuple[float, list[str]]:
        said = f"{self.distance or 5:g} {self.units or 'ft'}"
        try:
            return parse_length(said.rstrip(".")) or BATTLE_SQUARE_M, []
        except BlastmapError:
            return BATTLE_SQUARE_M, [f"Its squares are {quoted(said)}, so 5 ft was assumed."]


class _Canvas(NamedTuple):
    grid: Grid
    size: float
    has_old_hexes: bool

    def lay(self, span: Position, padding: float) -> tuple[float, Position]:
        """The distance between the centres of two cells, and where the padding ends."""

        def cells(side: float, stride: float) -> int:
            # Foundry multiplies by the reciprocal, and dividing sometimes rounds the other way.
            return math.ceil(padding * side * (1 / stride))

        size, is_hex = self.size, self.grid.startswith("hex")
        if not is_hex or self.has_old_hexes:
            corner = cells(span[0], size) * size, cells(span[1], size) * size
            return size * math.sqrt(3) / 2 if is_hex else size, corner
        order = 1 if self.grid == "hex rows" else -1
        (along, across), stride = span[::order], 0.75 * (2 * size / math.sqrt(3))
        ranks = cells(across, stride)
        x, y = ((cells(along, size) + ranks % 2 / 2) * size, ranks * stride)[::order]
        return size, (x, y)


def is_scene(document: dict[str, Any]) -> bool:
    is_other = document.keys() & {"type", "strikes", "format"}
    return not is_other and "walls" in document and bool(document.keys() & {"grid", "width"})


def read_scene(document: dict[str, Any]) -> Scene:
    scene = Scene.read(document)
    # Until version 10, `grid` was a number, and a hex was measured from corner to corner.
    is_old = not isinstance(document.get("grid"), dict)
    return scene.model_copy(update={"has_old_hexes": True}) if is_old else scene
