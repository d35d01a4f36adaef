"""What both templates share: which rings, where, at what scale, labelled where."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.discs import Floats
from blastmap.rules import Zone
from blastmap.simulate import Blast, Simulation
from blastmap.units import parse_length

# How far under its ground zero a strike's name goes, in heights of text.
NAME_DROP = 1.3
# The rings of any strike but the first are labelled if their radius is so many heights.
ROOM_FOR_LABELS = 6


class Target(NamedTuple):
    """A strike's rings, the largest first, so many metres from the first strike."""

    blast: Blast
    rings: list[Zone]
    east_m: float
    south_m: float


class Layout:
    """The selected strike, and with `every_strike` the others at their bearings and distances."""

    def __init__(self, simulation: Simulation, *, every_strike: bool = False) -> None:
        self.simulation, selected = simulation, simulation.selected[0]
        others = (b for b in simulation.blasts if not b.is_rival and b.number != selected.number)
        blasts = list(filter(simulation.shown, [selected, *(others if every_strike else ())]))
        if not blasts:
            raise BlastmapError("No ring is shown, so a template would be empty. Show a family.")
        self.first, self.targets = blasts[0], list[Target]()
        for blast in blasts:
            bearing, metres = simulation.world.between(self.first.strike.at, blast.strike.at)
            east, north = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
            self.targets.append(
                Target(blast, simulation.shown(blast), metres * east, -metres * north)
            )
        self.left = min(each.east_m - each.rings[0].radius_m for each in self.targets)
        self.right = max(each.east_m + each.rings[0].radius_m for each in self.targets)
        self.top = min(each.south_m - each.rings[0].radius_m for each in self.targets)
        self.bottom = max(each.south_m + each.rings[0].radius_m for each in self.targets)
        self.across_m = max(self.right - self.left, self.bottom - self.top)

    @property
    def named(self) -> list[Target]:
        """A strike that is alone needs no name."""
        return self.targets if len(self.targets) > 1 else []

    def check_shows(self, speck_m: float) -> None:
        """Refuse too many strikes, or a scale at which even the largest would be a speck."""
        limits.TEMPLATE_STRIKES.check(len(self.targets))
        if self.named and max(each.rings[0].radius_m for each in self.targets) < speck_m:
            raise BlastmapError(
                "The strikes are too far apart for their rings to show at this scale. "
                "Make a template of each, or a picture of them all."
            )

    def outline(self, target: Target, zone: Zone) -> Floats | None:
        """In metres east and south, if walls have made a ring less than a circle."""
        shape, scenario = self.simulation.shadowed(target.blast, zone), self.simulation.scenario
        if shape is None:
            return None
        pixels = scenario.surface.plane(shapely.get_coordinates(shape)) - self.first.strike.at
        return np.asarray(pixels * scenario.scale.metres_per_pixel)

    def label_spots(self, text_m: float) -> Iterator[tuple[Zone, float, float]]:
        """How far east and south each label goes: by its ring, inside it if there is room."""
        for blast, rings, east_m, south_m in self.targets:
            taken = [0.0, NAME_DROP * text_m] if self.named else [0.0]
            has_room = blast is self.first or rings[0].radius_m > ROOM_FOR_LABELS * text_m
            for zone in rings if has_room else ():
                up, down = (self.simulation.reach_m(blast, zone, way) for way in (0, 180))
                inside = -max(0, up - text_m), max(0, down - text_m)
                for south in (*inside[:: 1 if up >= down else -1], -up - text_m, down + text_m):
                    if all(abs(south - other) > 1.2 * text_m for other in taken):
                        taken.append(south)
                        yield zone, east_m, south_m + south
                        break


def parse_square(text: str) -> float:
    metres = parse_length(text)
    if metres < 0.001:
        raise BlastmapError(f"{quoted(text)} is too short. Use a length such as 5 ft or 100 m.")
    return metres
