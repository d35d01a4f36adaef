"""Whatever a GM types to say where, turned into a position."""

from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.coordinates import parse_coordinates
from blastmap.geometry.towns import find_town, positions_of
from blastmap.geometry.worlds import Position, World


class Place(NamedTuple):
    at: Position
    town: str = ""


def parse_place(text: str, world: World) -> Place:
    """Coordinates or a map link, or on Earth a town's name. No request is made."""
    if at := parse_coordinates(text):
        return Place(on(world, at))
    if not world.has_towns:
        raise BlastmapError(f"{quoted(text)} is not a place here. {world.place_remedy}")
    town = find_town(text)
    return Place(town.at, town.title)


def could_be(town: str, at: Position, world: World) -> bool:
    """Whether a position may bear a town's name. One that the GM made up may be anywhere."""
    known = positions_of(town)
    return not known or (world.has_towns and at in known)


def on(world: World, at: Position) -> Position:
    """A position as someone wrote it, checked."""
    at = world.settled(at)
    world.check(at)
    return at
