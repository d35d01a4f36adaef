"""Whatever a GM types to say where, turned into a position."""

from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.coordinates import parse_coordinates
from blastmap.geometry.towns import find_town, positions_of
from blastmap.geometry.worlds import EARTH, Globe, Position, World, wrap_longitude


class Place(NamedTuple):
    at: Position
    town: str = ""


def parse_place(text: str, world: World) -> Place:
    """Coordinates or a map link, or on Earth a town's name. No request is made."""
    if at := parse_coordinates(text):
        return Place(on(world, at))
    if world == EARTH:
        town = find_town(text)
        return Place(town.at, town.title)
    if isinstance(world, Globe):
        remedy = "Towns are known only on Earth: write a latitude and longitude, such as 12.5, -40."
    else:
        remedy = "Write the pixels right and down from the top left, such as 350, 120."
    raise BlastmapError(f"{quoted(text)} is not a place here. {remedy}")


def could_be(town: str, at: Position, world: World) -> bool:
    """Whether a position may bear a town's name. One that the GM made up may be anywhere."""
    known = positions_of(town)
    return not known or (world == EARTH and at in known)


def on(world: World, at: Position) -> Position:
    """A checked position. Longitudes counted from 0 to 360 are understood."""
    if isinstance(world, Globe) and abs(at[0]) <= 90 and 180 < at[1] <= 360:
        at = at[0], wrap_longitude(at[1])
    world.check(at)
    return at
