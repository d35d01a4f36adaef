"""What both templates share: which rings, at what scale, labelled where."""

from collections.abc import Iterator

from blastmap.errors import BlastmapError, quoted
from blastmap.rules import Zone
from blastmap.simulate import Simulation
from blastmap.units import parse_length


def shown_rings(simulation: Simulation) -> list[Zone]:
    rings = simulation.shown(simulation.selected[0])
    if not rings:
        raise BlastmapError("No ring is shown, so a template would be empty. Show a family.")
    return rings


def widest_m(simulation: Simulation) -> float:
    return shown_rings(simulation)[0].radius_m


def parse_square(text: str) -> float:
    metres = parse_length(text)
    if metres < 0.001:
        raise BlastmapError(f"{quoted(text)} is too short. Use a length such as 5 ft or 100 m.")
    return metres


def label_spots(rings: list[Zone], text_m: float) -> Iterator[tuple[Zone, float]]:
    """How far south of the centre each label goes: by its ring, inside it if there is room."""
    taken = [0.0]
    for zone in rings:
        inside, outside = max(0, zone.radius_m - text_m), zone.radius_m + text_m
        for south in (-inside, inside, -outside, outside):
            if all(abs(south - other) > 1.2 * text_m for other in taken):
                taken.append(south)
                yield zone, south
                break
