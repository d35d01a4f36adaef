"""Shapes in GeoJSON's coordinates, as places: another tool's, or version 1's backdrop."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any

from pydantic import FailFast, Field

from blastmap import limits
from blastmap.geometry.figures import Form
from blastmap.geometry.worlds import Position, World
from blastmap.model import Model
from blastmap.scenario.places import CORNERS, Place
from blastmap.scenario.text import LONGEST_NAME, one_line

Point = tuple[float, float]
# GeoJSON's sides are straight in degrees, and a place's are not. Wider ones get more corners.
WIDEST_SIDE_DEGREES = 15


class _Shape(Model):
    form: Form
    name: str = ""
    secret: bool | None = None
    # A fault for each of a million bad points would take more memory than the points.
    paths: list[Annotated[list[Point], Field(min_length=1), FailFast()]] = Field(
        min_length=1, fail_fast=True
    )


class _Backdrop(Model):
    backdrop: tuple[_Shape, ...] = Field(fail_fast=True)


def without_backdrop(fields: dict[str, Any], world: World) -> dict[str, Any]:
    """Its shapes join the places."""
    shapes = _Backdrop.read({"backdrop": fields["backdrop"]}).backdrop
    limits.LAYER_POINTS.check(sum(len(path) for shape in shapes for path in shape.paths))
    rest, places = {k: v for k, v in fields.items() if k != "backdrop"}, fields.get("places", [])
    if not (shapes and isinstance(places, list | tuple)):
        return rest
    added = (place_of(world, s.form, s.paths, name=s.name, secret=s.secret) for s in shapes)
    return rest | {"places": [*places, *added]}


def place_of(
    world: World, form: Form, paths: Sequence[Sequence[Point]], name: str, **more: Any
) -> Place:
    """One with too few corners for its form takes the form that it has enough for."""
    corners = [_corners(world, path, is_closed=form == "area") for path in paths]
    most = min(CORNERS[form], max(len(set(path)) for path in corners))
    form = next(form for form, fewest in CORNERS.items() if fewest == most)
    if form == "point":
        corners = [[at] for path in corners for at in dict.fromkeys(path)]
    first, *others = (path for path in corners if len(set(path)) >= most)
    fields = {"form": form, "path": first, "more_paths": others or None}
    return Place.read(more | fields | {"name": one_line(name)[:LONGEST_NAME]})


def _corners(world: World, path: Sequence[Point], *, is_closed: bool) -> list[Position]:
    if is_closed and path[0] != path[-1]:
        path = [*path, path[0]]
    if world.wraps:
        corners = [(min(90, max(-90, y)), _wrapped(x)) for x, y in _in_short_sides(path)]
    else:
        corners = [(x, 0 - y) for x, y in path]
    return corners[:-1] if is_closed and len(corners) > 1 else corners


def _in_short_sides(path: Sequence[Point]) -> Iterator[Point]:
    yield path[0]
    for (x, y), end in pairwise(path):
        steps = math.ceil(min(abs(end[0] - x), 720) / WIDEST_SIDE_DEGREES)
        for step in range(1, steps):
            yield x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps
        yield end


def _wrapped(lon: float) -> float:
    return lon if abs(lon) <= 180 else round((lon + 180) % 360 - 180, 10)
