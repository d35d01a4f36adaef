"""A transparent PNG for a virtual tabletop."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from blastmap.errors import BlastmapError, either, quoted
from blastmap.render.style import LOOKS, rgb
from blastmap.rules import Zone
from blastmap.simulate import Simulation
from blastmap.units import round_length
from blastmap.writers.lettering import Lettering
from blastmap.writers.templates.layout import label_spots, parse_square, shown_rings, widest_m

TABLETOPS = {"roll20": 70, "foundry": 100, "owlbear": 150}
# A common limit for one texture on a graphics card.
MOST_PIXELS = 8192
USUAL_SQUARES = 40
FEWEST_PIXELS_OFFERED = 10
WHITE = 1


class Template(NamedTuple):
    """A scale at which the rings fit. Ground zero is the grid corner in the middle."""

    pixels_per_square: int
    square_m: float
    squares: int


class TooLargeError(BlastmapError):
    def __init__(self, message: str, pixels_that_fit: int | None) -> None:
        super().__init__(message)
        self.pixels_that_fit = pixels_that_fit


def parse_tabletop(text: str | int) -> int:
    """Pixels to a square, by number or by the tabletop's name."""
    word = str(text).strip().lower().removesuffix("px").strip()
    if word in TABLETOPS:
        return TABLETOPS[word]
    if word.isdecimal() and len(word) < 5 and 1 <= int(word) <= 1000:
        return int(word)
    raise BlastmapError(
        f"{quoted(text)} is not a tabletop. Use {either([*TABLETOPS, 'pixels a square, to 1000'])}."
    )


def usual_square_m(simulation: Simulation) -> float:
    """The battle map's own square, the rulebook's inch, or a round length that suits the rings."""
    scenario, weapon = simulation.scenario, simulation.selected[0].weapon
    if simulation.world.has_squares and scenario.picture:
        return scenario.scale.square_m
    across_m = 2 * widest_m(simulation)
    return weapon.book.inch_m(weapon) or round_length(across_m / USUAL_SQUARES, scenario.units)[0]


def plan_template(simulation: Simulation, tabletop: str | int, square: str | None) -> Template:
    pixels, radius_m = parse_tabletop(tabletop), widest_m(simulation)
    square_m = parse_square(square) if square else usual_square_m(simulation)
    squares = 2 * math.ceil(round(radius_m / square_m, 9))
    if squares * pixels > MOST_PIXELS:
        _, fits = round_length(radius_m / (MOST_PIXELS // pixels // 2), simulation.scenario.units)
        coarser = MOST_PIXELS // squares
        offer = coarser if coarser >= FEWEST_PIXELS_OFFERED else None
        raise TooLargeError(
            f"That template would be {squares * pixels:,} px wide; the most is {MOST_PIXELS:,}. "
            f"It fits at {fits} a square" + (f", or at {coarser} px a square." if offer else "."),
            offer,
        )
    return Template(pixels, square_m, squares)


def write_template(simulation: Simulation, template: Template) -> Iterator[bytes]:
    """A palette image: each band between two rings is one colour, so it is small and quick."""
    side = template.squares * template.pixels_per_square
    middle, pixels_a_metre = (side - 1) / 2, template.pixels_per_square / template.square_m
    line, size = max(2, side // 900), max(12, side // 110)
    image = Image.new("P", (side, side))
    draw, palette = ImageDraw.Draw(image), [(0, 0, 0, 0), (255, 255, 255, 255)]

    def ink(zone: Zone, opacity: float) -> int:
        colour = (*rgb(LOOKS[zone.family].colour), round(255 * opacity))
        if colour not in palette:
            palette.append(colour)
        return palette.index(colour)

    rings, clear = shown_rings(simulation), 1.0
    for zone in rings:
        clear *= 1 - LOOKS[zone.family].fill_opacity
        opacity = round(min(1 - clear, max(0.35, LOOKS[zone.family].fill_opacity)), 2)
        radius = zone.radius_m * pixels_a_metre
        draw.circle((middle, middle), radius, ink(zone, opacity), ink(zone, 1), line)
    draw.circle((middle, middle), 2 * line, WHITE)
    for zone, south in label_spots(rings, size / pixels_a_metre):
        spot = middle, middle + south * pixels_a_metre
        Lettering(zone.label, size).label(draw, *spot, ink(zone, 1), WHITE, size // 6)
    image.putpalette([channel for colour in palette for channel in colour], "RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    yield file.getvalue()
