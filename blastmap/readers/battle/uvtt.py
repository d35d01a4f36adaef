"""Universal VTT, as Dungeondraft, DungeonFog and others write it. Its unit is the square."""

import base64
from typing import Annotated, Any

from pydantic import BeforeValidator, FailFast, Field

from blastmap import limits
from blastmap.errors import BlastmapError, located
from blastmap.readers.battle.tracing import BattleMap, Foreign, Line, Plan
from blastmap.scenario import Picture
from blastmap.scenario.scenery import BATTLE_SQUARE_M, Grid

_KEYS = ("line_of_sight", "portals", "resolution")


class _Point(Foreign):
    x: float = Field(ge=-1e9, le=1e9)
    y: float = Field(ge=-1e9, le=1e9)


class _Size(Foreign):
    x: float = Field(ge=1e-3, le=1e9)
    y: float = Field(ge=1e-3, le=1e9)


class _Resolution(Foreign):
    map_origin: _Point | None = None
    map_size: _Size


class _Own(Foreign):
    """What blastmap adds, since the format has no word for it."""

    square_m: float = Field(default=BATTLE_SQUARE_M, gt=0)
    grid: Grid = "square"


_Path = Annotated[tuple[_Point, ...], FailFast()]


class _Portal(Foreign):
    bounds: Annotated[_Path, BeforeValidator(limits.WALLS.counting)]
    closed: bool = True
    secret: bool = False


class _File(Foreign):
    resolution: _Resolution
    line_of_sight: Annotated[tuple[_Path, ...], FailFast()] = ()
    objects_line_of_sight: Annotated[tuple[_Path, ...], FailFast()] = ()
    portals: Annotated[tuple[_Portal, ...], FailFast(), BeforeValidator(limits.WALLS.counting)] = ()
    blastmap: _Own = Field(default_factory=_Own)


def is_uvtt(document: dict[str, Any]) -> bool:
    return not document.keys() & {"type", "strikes"} and any(key in document for key in _KEYS)


def read_uvtt(document: dict[str, Any]) -> BattleMap:
    _check_size(document)
    file = _File.read({key: value for key, value in document.items() if value is not None})
    lines = [Line(_spots(path), "wall") for path in file.line_of_sight]
    lines += (Line(_spots(path), "low") for path in file.objects_line_of_sight)
    lines += (Line(_spots(p.bounds), "door", not p.closed, p.secret) for p in file.portals)
    origin, size, own = file.resolution.map_origin, file.resolution.map_size, file.blastmap
    corner = (origin.x, origin.y) if origin else (0, 0)
    # Its `pixels_per_grid` is not used, since pictures are often shrunk without changing it.
    plan = Plan(corner, (size.x, size.y), 1, own.square_m, own.grid, lines)
    return plan.on(_picture(document.get("image")))


def _check_size(document: dict[str, Any]) -> None:
    """Before each point is looked at."""
    for key in ("line_of_sight", "objects_line_of_sight"):
        if isinstance(paths := document.get(key), list):
            limits.WALLS.check(sum(max(len(p) - 1, 1) for p in paths if isinstance(p, list)))


def _spots(path: _Path) -> list[tuple[float, float]]:
    return [(point.x, point.y) for point in path]


def _picture(text: object) -> Picture:
    if not (text and isinstance(text, str)):
        raise BlastmapError("This battle map has no picture. Export it again with its image.")
    with located("Its picture is damaged"):
        try:
            # Some programs write a data address, or break the text into lines.
            content = base64.b64decode(text[text.find(",", 0, 100) + 1 :])
        except ValueError:
            raise BlastmapError("It is not whole base64. Export the map again.") from None
    with located("Its picture"):
        return Picture.read({"content": content})
