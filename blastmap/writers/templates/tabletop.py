"""A transparent PNG for a virtual tabletop."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from blastmap.errors import BlastmapError, either, quoted
from blastmap.render.style import look_of, rgb
from blastmap.rules import Zone
from blastmap.units import round_length
from blastmap.writers.lettering import Lettering
from blastmap.writers.templates.layout import NAME_DROP, Layout, Target, parse_square

TABLETOPS = {"roll20": 70, "foundry": 100, "owlbear": 150}
# A common limit for one texture on a graphics card.
MOST_PIXELS = 8192
USUAL_SQUARES = 40
FEWEST_PIXELS_OFFERED = 10
SPECK_PIXELS = 4
WHITE, BLACK = 1, 2


class Template(NamedTuple):
    """A scale at which the rings fit. The first ground zero is on a corner of the grid."""

    pixels_per_square: int
    square_m: float
    squares: tuple[int, int]
    corner: tuple[int, int]
    """That corner, in squares from the top left."""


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


def usual_square_m(layout: Layout) -> float:
    """The battle map's own square, the rulebook's inch, or a round length that suits the rings."""
    scenario, weapon = layout.simulation.scenario, layout.first.weapon
    if layout.simulation.world.has_squares and scenario.picture:
        return scenario.scale.square_m
    fits_m, _ = round_length(layout.across_m / USUAL_SQUARES, scenario.units)
    return weapon.book.inch_m(weapon) or fits_m


def plan_template(layout: Layout, tabletop: str | int, square: str | None) -> Template:
    pixels = parse_tabletop(tabletop)
    square_m = parse_square(square) if square else usual_square_m(layout)
    left, top, right, bottom = (
        max(1, math.ceil(round(metres / square_m, 9)))
        for metres in (-layout.left, -layout.top, layout.right, layout.bottom)
    )
    squares = max(left + right, top + bottom)
    if squares * pixels > MOST_PIXELS:
        # Off centre, the rounding up on each side can take a square more.
        most = MOST_PIXELS // pixels // 2 * 2 - bool(layout.named)
        _, fits = round_length(layout.across_m / most, layout.simulation.scenario.units)
        coarser = MOST_PIXELS // squares
        offer = coarser if coarser >= FEWEST_PIXELS_OFFERED else None
        raise TooLargeError(
            f"That template would be {squares * pixels:,} px wide; the most is {MOST_PIXELS:,}. "
            f"It fits at {fits} a square" + (f", or at {coarser} px a square." if offer else "."),
            offer,
        )
    layout.check_shows(SPECK_PIXELS * square_m / pixels)
    return Template(pixels, square_m, (left + right, top + bottom), (left, top))


def write_template(layout: Layout, template: Template) -> Iterator[bytes]:
    """A palette image: each band between two rings is one colour, so it is small and quick."""
    pixels, square_m, (columns, rows), corner = template
    side, pixels_a_metre = max(columns, rows) * pixels, pixels / square_m
    line, size = max(2, side // 900), max(12, side // 110)
    image = Image.new("P", (columns * pixels, rows * pixels))
    draw, palette = ImageDraw.Draw(image), [(0, 0, 0, 0), (255, 255, 255, 255), (0, 0, 0, 255)]

    def ink(zone: Zone, opacity: float) -> int:
        colour = (*rgb(look_of(zone).colour), round(255 * opacity))
        if colour not in palette:
            palette.append(colour)
        return palette.index(colour)

    def spot(east_m: float, south_m: float) -> tuple[float, float]:
        return (
            corner[0] * pixels - 0.5 + east_m * pixels_a_metre,
            corner[1] * pixels - 0.5 + south_m * pixels_a_metre,
        )

    def ring(target: Target, zone: Zone, fill: int | None) -> None:
        """Filled, or else as a line."""
        outline, edge = layout.outline(target, zone), ink(zone, 1) if fill is None else None
        if outline is None:
            middle = spot(target.east_m, target.south_m)
            draw.circle(middle, zone.radius_m * pixels_a_metre, fill, edge, line)
        elif fill is None:
            draw.line([spot(*point) for point in outline], edge, line, "curve")
        else:
            draw.polygon([spot(*point) for point in outline], fill)

    # Where strikes overlap, the smaller ring's tint is on top, and every line is over every tint.
    bands = [(each, zone, opacity) for each in layout.targets for zone, opacity in _tints(each)]
    for each, zone, opacity in sorted(bands, key=lambda band: -band[1].radius_m):
        ring(each, zone, ink(zone, opacity))
    for each, zone, _ in bands:
        ring(each, zone, None)
    for each in layout.targets:
        draw.circle(spot(each.east_m, each.south_m), 2 * line, WHITE)
    text_m = size / pixels_a_metre
    for zone, east_m, south_m in layout.label_spots(text_m):
        _letter(image, Lettering(zone.label, size), spot(east_m, south_m), ink(zone, 1))
    for blast, _, east_m, south_m in layout.named:
        _letter(
            image, Lettering(blast.name, size), spot(east_m, south_m + NAME_DROP * text_m), BLACK
        )
    image.putpalette([channel for colour in palette for channel in colour], "RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    yield file.getvalue()


def _letter(image: Image.Image, lettering: Lettering, spot: tuple[float, float], ink: int) -> None:
    """Through masks, since a soft edge would blend the palette's numbers into other colours."""
    x, y = round(lettering.width / 2) + lettering.size, lettering.size
    grey = Image.new("L", (2 * x, 2 * y))
    lettering.label(ImageDraw.Draw(grey), x, y, 255, 100, lettering.size // 6)
    for colour, least in ((WHITE, 50), (ink, 160)):
        mask = grey.point([255 * (shade >= least) for shade in range(256)])
        image.paste(colour, (round(spot[0]) - x, round(spot[1]) - y), mask)


def _tints(target: Target) -> Iterator[tuple[Zone, float]]:
    """Each ring's opacity, with those of the larger rings under it."""
    clear = 1.0
    for zone in target.rings:
        clear *= 1 - look_of(zone).fill_opacity
        yield zone, round(min(1 - clear, max(0.35, look_of(zone).fill_opacity)), 2)
