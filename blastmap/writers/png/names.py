"""The GM's own names, which have the first claim on room, and the rings' labels."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing, Point
from blastmap.render.style import LOOKS, TOKEN_COLOUR, label_spots, look_of
from blastmap.simulate import Simulation
from blastmap.writers.lettering import Lettering
from blastmap.writers.png.canvas import INK, ZOOM, Canvas, fitted
from blastmap.writers.png.pieces import MOST_NAMES, extra_room, pinned
from blastmap.writers.png.places import place_names

SIZE, WIDEST = 15, 320
# A name tries each side of its spot, at each of these distances. Past the first, a line leads back.
GAPS = (12, 32, 54, 76)
SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Name(NamedTuple):
    text: str
    point: Point
    ink: str
    room: int = 0


def own_names(drawing: Drawing) -> Iterator[Name]:
    yield from (Name(blast.name, point, INK) for blast, point in pinned(drawing))
    for token, point in drawing.tokens():
        standing = drawing.scenario.standing(token)
        harm = "gone" if standing.is_gone else f"{standing.damage:,} damage" * bool(standing.damage)
        yield Name(token.name + f" ({harm})" * bool(harm), point, TOKEN_COLOUR, extra_room(token))
    for label, outline in drawing.hot_zones():
        yield Name(label, np.mean(outline[1:], axis=0).tolist(), LOOKS["radiation"].colour)


def names_in_view(canvas: Canvas, drawing: Drawing) -> Iterator[Name]:
    yield from own_names(drawing)
    yield from (Name(name, point, INK) for name, point in place_names(canvas, drawing))


def label_names(canvas: Canvas, names: Iterable[Name]) -> bool:
    """Says whether every one that is in view found room."""
    seen = ((name, spot) for name in names for (spot,) in canvas.copies([name.point]))
    all_fit = True
    for number, (name, spot) in enumerate(seen):
        if number == MOST_NAMES:
            return False
        all_fit &= _place(canvas, name, spot)
    return all_fit


def _place(canvas: Canvas, name: Name, spot: Floats) -> bool:
    lettering = fitted(name.text, SIZE, WIDEST)
    half = canvas.half_size(lettering)
    for gap in GAPS:
        for side in np.array(SIDES):
            edge = spot + side * (gap + name.room) * ZOOM
            if canvas.label(edge + side * half, lettering, name.ink):
                if gap > GAPS[0]:
                    canvas.line(np.array([spot + side * (5 + name.room) * ZOOM, edge]), name.ink, 1)
                return True
    return False


def label_rings(canvas: Canvas, simulation: Simulation) -> None:
    labelled = set[tuple[str, float]]()
    for blast in simulation.selected:
        for zone in simulation.shown(blast):
            centre, *spots = label_spots(simulation, blast, zone)
            is_large = np.hypot(*(canvas.pixels(spots[0]) - canvas.pixels(centre))) > 20 * ZOOM
            if is_large and not blast.is_past(zone) and (zone.label, zone.radius_m) not in labelled:
                labelled.add((zone.label, zone.radius_m))
                # A rival's labels start from the other side, away from their twins.
                points = spots[1:] if blast.is_rival else spots
                seen = (spot for point in points for (spot,) in canvas.copies([point]))
                lettering = Lettering(zone.label, SIZE * ZOOM)
                any(canvas.label(spot, lettering, look_of(zone).colour) for spot in seen)
