"""The ground that a strike lands on: a globe of any size, or a flat map."""

from blastmap.geometry.worlds.base import DEGREES, PIXELS, BaseMap, Box, Position, World
from blastmap.geometry.worlds.flat import Flat
from blastmap.geometry.worlds.globe import Globe
from blastmap.geometry.worlds.parsing import EARTH, FLAT, NAMED, parse_globe

__all__ = [
    "DEGREES",
    "EARTH",
    "FLAT",
    "NAMED",
    "PIXELS",
    "BaseMap",
    "Box",
    "Flat",
    "Globe",
    "Position",
    "World",
    "parse_globe",
]
