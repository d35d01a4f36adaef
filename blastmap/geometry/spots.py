"""Whatever a GM types to say where, turned into a position."""

from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.coordinates import parse_coordinates
from blastmap.geometry.gazetteer import titles_by_position
from blastmap.geometry.map_links import parse_link
from blastmap.geometry.references import parse_reference
from blastmap.geometry.towns import find_towns, positions_of
from blastmap.geometry.worlds import DEGREES, Position, World


class Spot(NamedTuple):
    at: Position
    town: str = ""


def parse_spot(text: str, world: World) -> Spot:
    """The likeliest spot that a text means."""
    return spots_like(text, world)[0]


def spots_like(text: str, world: World) -> list[Spot]:
    """The position that a text gives, or on Earth all the towns of that name."""
    if at := position_in(text, world):
        return [Spot(at)]
    if not world.has_towns:
        raise BlastmapError(f"{quoted(text)} is not a place here. {world.place_remedy}")
    return [Spot(town.at, town.title) for town in find_towns(text)]


def position_in(text: str, world: World) -> Position | None:
    """Coordinates, a map link, or on Earth a grid reference."""
    at = parse_link(text) if world.axes == DEGREES else None
    at = at or (parse_reference(text) if world.has_towns else None) or parse_coordinates(text)
    return at and on(world, at)


def name_of(at: Position, world: World) -> str:
    """The town that is exactly there, or else the coordinates."""
    return (world.has_towns and titles_by_position().get(at)) or world.show(at)


def could_be(town: str, at: Position, world: World) -> bool:
    """Whether a position may bear a town's name. One that the GM made up may be anywhere."""
    known = positions_of(town)
    return not known or (world.has_towns and at in known)


def on(world: World, at: Position) -> Position:
    """A position as someone wrote it, checked."""
    at = world.settled(at)
    world.check(at)
    return at
