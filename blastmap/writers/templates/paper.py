"""An SVG that prints at true inches."""

from collections.abc import Iterator
from html import escape

from blastmap.errors import BlastmapError
from blastmap.render.style import LOOKS
from blastmap.simulate import Simulation
from blastmap.units import round_length, show_length
from blastmap.writers.templates.layout import label_spots, parse_square, shown_rings, widest_m

MOST_INCHES = 120
USUAL_INCHES = 7
MARGIN_INCHES = 0.25


def usual_inch_m(simulation: Simulation) -> float:
    """The rulebook's own inch, or a round length at which the rings fit one page."""
    weapon, across_m = simulation.selected[0].weapon, 2 * widest_m(simulation)
    fits_m, _ = round_length(across_m / USUAL_INCHES, simulation.scenario.units)
    return weapon.book.inch_m(weapon) or fits_m


def plan_inch_m(simulation: Simulation, inch: str | None = None) -> float:
    """The ground that an inch of paper stands for. Refuses a sheet that nobody could print."""
    units, across_m = simulation.scenario.units, 2 * widest_m(simulation)
    inch_m = parse_square(inch) if inch else usual_inch_m(simulation)
    if across_m / inch_m > MOST_INCHES:
        raise BlastmapError(
            f"That template would be {across_m / inch_m:,.0f} inches wide, and {MOST_INCHES} is "
            f"the most. It fits at {round_length(across_m / MOST_INCHES, units)[1]} an inch."
        )
    return inch_m


def write_svg(simulation: Simulation, inch_m: float) -> Iterator[bytes]:
    """One user unit is one inch. The rings are lines only, to spare ink."""
    blast, rings = simulation.selected[0], shown_rings(simulation)
    half = max(rings[0].radius_m / inch_m, 2) + MARGIN_INCHES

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
            text(0, south / inch_m, zone.label, LOOKS[zone.family].colour)
            for zone, south in label_spots(rings, inch_m / 8)
        ),
        f'<path d="M-0.1 0h0.2M0 -0.1v0.2M{0.25 - half:.4f} {half + 0.3:.4f}h1" '
        'stroke="#000" stroke-width="0.02"/>',
        # The name comes last, since one that runs leftward would carry off a number after it.
        text(0.25 - half, half + 0.05, f"{blast.weapon.title}: {blast.name}", "#000", "start"),
        text(1.35 - half, half + 0.3, scale, "#000", "start"),
        "</svg>\n",
    ]
    yield "\n".join(lines).encode()
