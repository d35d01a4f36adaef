"""The selected strike's rings to scale: a PNG for a virtual tabletop, an SVG for a real one."""

import io
import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from PIL import Image, ImageDraw

from blastmap.errors import BlastmapError, either, quoted
from blastmap.formats.fonts import font
from blastmap.formats.style import LOOKS, rgb
from blastmap.geometry.worlds import FLAT
from blastmap.rules import Zone
from blastmap.simulate import Simulation
from blastmap.units import parse_length, round_length, show_length

TABLETOPS = {"roll20": 70, "foundry": 100, "owlbear": 150}
# A common limit for one texture on a graphics card.
MOST_PIXELS = 8192
MOST_INCHES = 120
USUAL_SQUARES = 40
USUAL_INCHES = 7
SVG_MARGIN_INCHES = 0.25


class Template(NamedTuple):
    """A scale at which the rings fit. Ground zero is the grid corner in the middle."""

    pixels_per_square: int
    square_m: float
    squares: int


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
    if scenario.world == FLAT and scenario.picture:
        return scenario.scale.square_m
    across_m = 2 * _widest_m(simulation)
    return weapon.book.inch_m(weapon) or round_length(across_m / USUAL_SQUARES, scenario.units)[0]


def plan_template(simulation: Simulation, tabletop: str | int, square: str | None) -> Template:
    pixels, radius_m = parse_tabletop(tabletop), _widest_m(simulation)
    square_m = _parse_square(square) if square else usual_square_m(simulation)
    squares = 2 * math.ceil(round(radius_m / square_m, 9))
    if squares * pixels > MOST_PIXELS:
        _, fits = round_length(radius_m / (MOST_PIXELS // pixels // 2), simulation.scenario.units)
        coarser = MOST_PIXELS // squares
        raise BlastmapError(
            f"That template would be {squares * pixels:,} px wide; the most is {MOST_PIXELS:,}. "
            f"It fits at {fits} a square"
            + (f", or at {coarser} px a square." if coarser >= 10 else ".")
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

    rings, clear = _rings(simulation), 1.0
    for zone in rings:
        clear *= 1 - LOOKS[zone.family].fill_opacity
        opacity = round(min(1 - clear, max(0.35, LOOKS[zone.family].fill_opacity)), 2)
        radius = zone.radius_m * pixels_a_metre
        draw.circle((middle, middle), radius, ink(zone, opacity), ink(zone, 1), line)
    for zone, east, south in _label_spots(rings, size / pixels_a_metre):
        spot = middle + east * pixels_a_metre, middle + south * pixels_a_metre
        draw.text(
            spot, zone.label, ink(zone, 1), font(size), "mm", stroke_width=size // 6, stroke_fill=1
        )
    image.putpalette([channel for colour in palette for channel in colour], "RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    yield file.getvalue()


def usual_inch_m(simulation: Simulation) -> float:
    """The rulebook's own inch, or a round length at which the rings fit one page."""
    weapon, across_m = simulation.selected[0].weapon, 2 * _widest_m(simulation)
    fits_m, _ = round_length(across_m / USUAL_INCHES, simulation.scenario.units)
    return weapon.book.inch_m(weapon) or fits_m


def _inch_on_paper_m(simulation: Simulation, inch: str | None = None) -> float:
    """The ground that an inch of paper stands for. Refuses a sheet that nobody could print."""
    units, across_m = simulation.scenario.units, 2 * _widest_m(simulation)
    inch_m = _parse_square(inch) if inch else usual_inch_m(simulation)
    if across_m / inch_m > MOST_INCHES:
        raise BlastmapError(
            f"That template would be {across_m / inch_m:,.0f} inches wide, and {MOST_INCHES} is "
            f"the most. It fits at {round_length(across_m / MOST_INCHES, units)[1]} an inch."
        )
    return inch_m


def write_svg(simulation: Simulation, inch: str | None = None) -> list[bytes]:
    """One user unit is one inch. The rings are lines only, to spare ink."""
    inch_m, blast, rings = (
        _inch_on_paper_m(simulation, inch),
        simulation.selected[0],
        _rings(simulation),
    )
    half = max(rings[0].radius_m / inch_m, 2) + SVG_MARGIN_INCHES

    def text(x: float, y: float, words: str, colour: str, anchor: str = "middle") -> str:
        # Some viewers round tiny font sizes, so text is set in points and scaled down.
        return (
            f'<text transform="translate({x:.4f} {y:.4f}) scale({1 / 72:.6f})" font-size="9" '
            f'dy="3" fill="{colour}" text-anchor="{anchor}">{escape(words)}</text>'
        )

    scale = f"This bar is 1 inch = {show_length(inch_m, simulation.scenario.units)}. Print at 100%."
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * half:.4f}in" '
        f'height="{2 * half + 0.5:.4f}in" font-family="sans-serif" '
        f'viewBox="{-half:.4f} {-half:.4f} {2 * half:.4f} {2 * half + 0.5:.4f}">',
        f"<title>{escape(blast.name)}</title>",
        *(
            f'<circle r="{zone.radius_m / inch_m:.4f}" fill="none" '
            f'stroke="{LOOKS[zone.family].colour}" stroke-width="0.02"/>'
            for zone in rings
        ),
        *(
            text(east / inch_m, south / inch_m, zone.label, LOOKS[zone.family].colour)
            for zone, east, south in _label_spots(rings, inch_m / 8)
        ),
        f'<path d="M-0.1 0h0.2M0 -0.1v0.2M{0.25 - half:.4f} {half + 0.3:.4f}h1" '
        'stroke="#000" stroke-width="0.02"/>',
        text(0.25 - half, half + 0.05, f"{blast.name}: {blast.weapon.title}", "#000", "start"),
        text(1.35 - half, half + 0.3, scale, "#000", "start"),
        "</svg>\n",
    ]
    return ["\n".join(lines).encode()]


def _rings(simulation: Simulation) -> list[Zone]:
    rings = simulation.shown(simulation.selected[0])
    if not rings:
        raise BlastmapError("No ring is shown, so a template would be empty. Show a family.")
    return rings


def _widest_m(simulation: Simulation) -> float:
    return _rings(simulation)[0].radius_m


def _parse_square(text: str) -> float:
    metres = parse_length(text)
    if metres < 0.001:
        raise BlastmapError(f"{quoted(text)} is too short. Use a length such as 5 ft or 100 m.")
    return metres


def _label_spots(rings: list[Zone], text_m: float) -> Iterator[tuple[Zone, float, float]]:
    """Labels just inside their rings, due north or else due south, wherever there is room."""
    taken = list[float]()
    for zone in rings:
        inside = zone.radius_m - text_m
        free = (s for s in (-inside, inside) if all(abs(s - t) > 1.2 * text_m for t in taken))
        if inside > 2 * text_m and (south := next(free, None)):
            taken.append(south)
            yield zone, 0, south
