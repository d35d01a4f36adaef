"""How rings look, in every format and on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blastmap.geometry.worlds import Position, World
from blastmap.rules import FAMILIES, Family, Zone


class Look(NamedTuple):
    colour: str
    on_dark: str
    fill_opacity: float
    label_bearing: float
    """Each family is labelled along a spoke of its own, so labels seldom meet."""


# Hues from the Okabe-Ito palette, which colour-blind readers can tell apart.
LOOKS: dict[Family, Look] = {
    "crater": Look("#333333", "#e8e8e8", 0.6, 180),
    "blast": Look("#0072b2", "#56b4e9", 0.07, 0),
    "firestorm": Look("#d55e00", "#f0902d", 0.05, 235),
    "radiation": Look("#009e73", "#35cf9f", 0.1, 140),
}
STROKE_WIDTH = 2
# Over the GM's own picture a full tint would change what things look like.
TINT_ON_A_PICTURE = 0.3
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


def by_family(rings: Sequence[Zone]) -> Iterator[tuple[Family, list[Zone]]]:
    """Rings that come largest first, as a legend lists them: by family, from the centre out."""
    for family in FAMILIES:
        if members := [zone for zone in reversed(rings) if zone.family == family]:
            yield family, members


def label_spots(world: World, at: Position, zone: Zone) -> list[list[float]]:
    """A ring's centre, then points on it where its label may go, the best first."""
    radius_m, bearing = min(zone.radius_m, world.widest_m), LOOKS[zone.family].label_bearing
    turns = (0, 180, 30, -30, 60, -60, 90, -90, 150, -150)
    return world.plane_of([at, *(world.travel(at, bearing + turn, radius_m) for turn in turns)])


def description(zone: Zone) -> str:
    return f"{zone.summary} {zone.note}" if zone.note else zone.summary


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


PAST_OPACITY = 0.4
"""Of the outline of a ring whose work is done. It has no fill."""
