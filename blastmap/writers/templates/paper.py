"""An SVG that prints at true inches."""

from collections.abc import Iterator
from html import escape

from blastmap.errors import BlastmapError
from blastmap.render.style import look_of
from blastmap.rules import Zone
from blastmap.units import round_length, show_length
from blastmap.writers.templates.layout import NAME_DROP, Layout, Target, parse_square

MOST_INCHES = 120
USUAL_INCHES = 7
MARGIN_INCHES = 0.25
SPECK_INCHES = 0.05


def usual_inch_m(layout: Layout) -> float:
    """The rulebook's own inch, or a round length at which the rings fit one page."""
    weapon, across_m = layout.first.weapon, layout.across_m
    fits_m, _ = round_length(across_m / USUAL_INCHES, layout.simulation.scenario.units)
    return weapon.book.inch_m(weapon) or fits_m


def plan_inch_m(layout: Layout, inch: str | None = None) -> float:
    """The ground that an inch of paper stands for. Refuses a sheet that nobody could print."""
    units, across_m = layout.simulation.scenario.units, layout.across_m
    inch_m = parse_square(inch) if inch else usual_inch_m(layout)
    if across_m / inch_m > MOST_INCHES:
        raise BlastmapError(
            f"That template would be {across_m / inch_m:,.0f} inches wide, and {MOST_INCHES} is "
            f"the most. It fits at {round_length(across_m / MOST_INCHES, units)[1]} an inch."
        )
    layout.check_shows(SPECK_INCHES * inch_m)
    return inch_m


def write_svg(layout: Layout, inch_m: float) -> Iterator[bytes]:
    """One user unit is one inch. The rings are lines only, to spare ink."""
    left, top = (min(edge / inch_m, -2) - MARGIN_INCHES for edge in (layout.left, layout.top))
    right, foot = (max(edge / inch_m, 2) + MARGIN_INCHES for edge in (layout.right, layout.bottom))
    width, height, blast = right - left, foot - top + 0.5, layout.first
    title = layout.simulation.scenario.name if layout.named else blast.name
    about = f"{len(layout.targets):,} strikes" if layout.named else blast.weapon.title

    def text(x: float, y: float, words: str, colour: str, anchor: str = "middle") -> str:
        # Some viewers round tiny font sizes, so text is set in points and scaled down.
        return (
            f'<text transform="translate({x:.4f} {y:.4f}) scale({1 / 72:.6f})" font-size="9" '
            f'dy="3" fill="{colour}" text-anchor="{anchor}">{escape(words)}</text>'
        )

    def ring(target: Target, zone: Zone) -> str:
        look = f'fill="none" stroke="{look_of(zone).colour}" stroke-width="0.02"'
        if (outline := layout.outline(target, zone)) is not None:
            points = " ".join(f"{x:.4f},{y:.4f}" for x, y in outline / inch_m)
            return f'<polygon points="{points}" {look} stroke-linejoin="round"/>'
        return (
            f'<circle cx="{target.east_m / inch_m:.4f}" cy="{target.south_m / inch_m:.4f}" '
            f'r="{zone.radius_m / inch_m:.4f}" {look}/>'
        )

    inch = show_length(inch_m, layout.simulation.scenario.units)
    scale = f"This bar is 1 inch = {inch}. Print at 100%."
    crosses = "".join(
        f"M{each.east_m / inch_m - 0.1:.4f} {each.south_m / inch_m:.4f}h0.2m-0.1 -0.1v0.2"
        for each in layout.targets
    )
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.4f}in" '
        f'height="{height:.4f}in" font-family="sans-serif" '
        f'viewBox="{left:.4f} {top:.4f} {width:.4f} {height:.4f}">',
        f"<title>{escape(title)}</title>",
        *(ring(each, zone) for each in layout.targets for zone in each.rings),
        *(
            text(east / inch_m, south / inch_m, zone.label, look_of(zone).colour)
            for zone, east, south in layout.label_spots(inch_m / 8)
        ),
        *(
            text(east_m / inch_m, south_m / inch_m + NAME_DROP / 8, each.name, "#000")
            for each, _, east_m, south_m in layout.named
        ),
        f'<path d="{crosses}M{left + 0.25:.4f} {foot + 0.3:.4f}h1" '
        'stroke="#000" stroke-width="0.02"/>',
        # The name comes last, since one that runs leftward would carry off a number after it.
        text(left + 0.25, foot + 0.05, f"{about}: {title}", "#000", "start"),
        text(left + 1.35, foot + 0.3, scale, "#000", "start"),
        "</svg>\n",
    ]
    yield "\n".join(lines).encode()
