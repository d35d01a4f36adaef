"""How rings look, in every format and on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blastmap.rules import FAMILIES, Family, Zone
from blastmap.scenario import Wall
from blastmap.simulate import Blast, Simulation


class Look(NamedTuple):
    colour: str
    on_dark: str
    fill_opacity: float
    on_a_picture: float
    """The same over the GM's own picture, where a full tint would change what things look like."""
    label_bearing: float
    """Each family is labelled along a spoke of its own, so labels seldom meet."""


class Stroke(NamedTuple):
    colour: str
    width: float
    dashes: tuple[int, ...] = ()


# Hues from the Okabe-Ito palette, which colour-blind readers can tell apart.
LOOKS: dict[str, Look] = {
    "crater": Look("#333333", "#e8e8e8", 0.6, 0.18, 180),
    "blast": Look("#0072b2", "#56b4e9", 0.07, 0.02, 0),
    "firestorm": Look("#d55e00", "#f0902d", 0.05, 0.015, 235),
    "radiation": Look("#009e73", "#35cf9f", 0.1, 0.03, 140),
    "fragments": Look("#b5367f", "#f08cc0", 0.07, 0.09, 60),
}
"""By family; or by hazard, where two of one family would be hard to tell apart."""
WALL_LOOKS = {
    "low": Stroke("#00798c", 5, (7, 4)),
    "wall": Stroke("#20262d", 5),
    "door": Stroke("#b45f06", 6),
    "secret door": Stroke("#6b3fa0", 6),
    "open door": Stroke("#2e8b3d", 4, (3, 4)),
}
STROKE_WIDTH = 2
TOKEN_COLOUR = "#7b3294"
BASEMAP = {
    "light": {
        "water": "#d3e2ea", "land": "#faf9f5", "urban": "#eeeae1", "roads": "#cdbfa3",
        "borders": "#a99cb0", "lines": "#8a94a0", "text": "#5d6670",
    },
    "dark": {
        "water": "#0e1a26", "land": "#1e242b", "urban": "#2b323b", "roads": "#4b5461",
        "borders": "#7a6f88", "lines": "#6b7785", "text": "#9aa5b1",
    },
}  # fmt: skip
# The base map's layers from the bottom up: each one's colour, and its line width or 0 if filled.
BASEMAP_LAYERS = {
    "land": ("land", 0),
    "urban": ("urban", 0),
    "lakes": ("water", 0),
    "rivers": ("water", 1.5),
    "roads": ("roads", 1.2),
    "borders": ("borders", 1),
}


def look_name(zone: Zone) -> str:
    return zone.hazard if zone.hazard in LOOKS else zone.family


def look_of(zone: Zone) -> Look:
    return LOOKS[look_name(zone)]


def wall_look(wall: Wall) -> str:
    return "open door" if wall.open else "secret door" if wall.secret else wall.kind


def by_family(rings: Sequence[Zone]) -> Iterator[tuple[Family, list[Zone]]]:
    """Rings that come largest first, as a legend lists them: by family, from the centre out."""
    for family in FAMILIES:
        if members := [zone for zone in reversed(rings) if zone.family == family]:
            yield family, members


def label_spots(simulation: Simulation, blast: Blast, zone: Zone) -> list[list[float]]:
    """A ring's centre, then points on it where its label may go, the best first."""
    world, at = simulation.world, blast.strike.at
    turns = (0, 180, 30, -30, 60, -60, 90, -90, 150, -150)
    bearings = (look_of(zone).label_bearing + turn for turn in turns)
    reaches = {way: min(simulation.reach_m(blast, zone, way), world.widest_m) for way in bearings}
    farthest = sorted(reaches, key=lambda way: -reaches[way])
    return world.plane_of([at, *(world.travel(at, way, reaches[way]) for way in farthest)])


def description(zone: Zone) -> str:
    return f"{zone.summary} {zone.note}" if zone.note else zone.summary


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


PAST_OPACITY = 0.4
"""Of the outline of a ring whose work is done. It has no fill."""
