"""What says what the picture is: its title, its short key, its scale bar and its credit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from blastmap.geometry.basemap import CREDIT
from blastmap.render.drawing import Drawing
from blastmap.render.style import LOOKS, TOKEN_COLOUR, look_name, rgb
from blastmap.scenario import Scenario
from blastmap.times import show_span
from blastmap.units import Units, counted, round_length, show_length
from blastmap.writers.lettering import SEPARATOR, Lettering
from blastmap.writers.png.canvas import FAINT, INK, ZOOM, Canvas, fitted
from blastmap.writers.png.pieces import pinned

MARGIN, TITLES_HEIGHT, ROW_HEIGHT, SWATCH_WIDTH, GAP = 22, 72, 24, 21, 22


class Key(NamedTuple):
    text: str
    colour: str
    opacity: float = 0.2
    """Of its swatch's fill."""
    is_dashed: bool = False


def draw_heading(drawing: Drawing, width: int) -> Image.Image:
    room, left, row, placed = width - 2 * MARGIN, 0.0, 0, []
    for key in _keys(drawing):
        lettering = fitted(key.text, 15, room - SWATCH_WIDTH, bold=False)
        taken = SWATCH_WIDTH + lettering.width / ZOOM
        if left and left + taken > room:
            left, row = 0, row + 1
        placed.append((key, lettering, MARGIN + left, TITLES_HEIGHT + 14 + row * ROW_HEIGHT))
        left += taken + GAP
    height = TITLES_HEIGHT + (row + bool(placed)) * ROW_HEIGHT + 4
    image = Image.new("RGB", (width * ZOOM, height * ZOOM), "white")
    draw, (title, subtitle) = ImageDraw.Draw(image, "RGBA"), _titles(drawing)
    fitted(title, 28, room).draw(draw, MARGIN * ZOOM, 38 * ZOOM, INK)
    fitted(subtitle, 15, room, bold=False).draw(draw, MARGIN * ZOOM, 61 * ZOOM, FAINT)
    for key, lettering, x, y in placed:
        tint = (*rgb(key.colour), round(255 * key.opacity))
        swatch = [side * ZOOM for side in (x, y - 12, x + 14, y + 2)]
        draw.ellipse(swatch, tint)
        for start in range(0, 360, 60):
            draw.arc(swatch, start, start + (32 if key.is_dashed else 60), key.colour, 2 * ZOOM)
        lettering.draw(draw, (x + SWATCH_WIDTH) * ZOOM, y * ZOOM, INK)
    draw.line((0, image.height - 1, image.width, image.height - 1), FAINT, ZOOM)
    return image


def heading_texts(drawing: Drawing) -> list[str]:
    return [*_titles(drawing), *(key.text for key in _keys(drawing))]


def _titles(drawing: Drawing) -> tuple[str, str]:
    """The campaign's name, and what it holds. One with no name is titled with the latter."""
    scenario, blasts = drawing.scenario, [blast for blast, _ in pinned(drawing)]
    parts = [counted(len(blasts), "strike")] if blasts else []
    if len(blasts) == 1:
        heading = " vs ".join(blast.heading for blast in drawing.simulation.selected)
        parts = [heading, blasts[0].strike.place_on(drawing.world), blasts[0].subheading]
    if scenario.clock is not None:
        parts.append(f"At {show_span(scenario.now_s)}")
    if scenario.name != Scenario.model_fields["name"].default or not parts:
        parts.insert(0, scenario.name)
    return parts[0], SEPARATOR.join(filter(None, parts[1:]))


def _keys(drawing: Drawing) -> Iterator[Key]:
    simulation, scenario = drawing.simulation, drawing.scenario
    kinds = {blast.weapon: blast for blast in simulation.blasts if simulation.shown(blast)}
    zones = [zone for blast in kinds.values() for zone in simulation.shown(blast)]
    for name, look in LOOKS.items():
        if radii := [zone.radius_m for zone in zones if look_name(zone) == name]:
            reach = f" to {show_length(max(radii), scenario.units)}" * (len(kinds) == 1)
            yield Key(name.capitalize() + reach, look.colour, max(0.2, look.fill_opacity))
    if len(simulation.selected) > 1:
        for blast in simulation.selected:
            yield Key(
                f"{'Dashed' if blast.is_rival else 'Solid'}: {blast.heading}",
                FAINT,
                0,
                blast.is_rival,
            )
    if any(b.is_past(zone) for b in simulation.blasts for zone in simulation.shown(b)):
        yield Key("Thin rings: over", "#b4bcc4", 0)
    if any(drawing.hot_zones()):
        yield Key("Hot zone", LOOKS["radiation"].colour, 0.5)
    if scenario.tokens:
        yield Key("Token", TOKEN_COLOUR, 1)


def draw_scale_bar(canvas: Canvas, units: Units, inset: int = 22, least: int = 80) -> None:
    """True from west to east across the middle of the picture, or from a round one's centre."""
    metres_a_pixel = canvas.metres_a_pixel(1, 0)
    metres, text = round_length(least * ZOOM * metres_a_pixel, units)
    left, bottom, length = inset * ZOOM, canvas.size[1] - inset * ZOOM, metres / metres_a_pixel
    tick = bottom - 7 * ZOOM
    bar = np.array([(left, tick), (left, bottom), (left + length, bottom), (left + length, tick)])
    canvas.line(bar, "white", 5)
    canvas.line(bar, INK, 2)
    canvas.reserve(left, tick + 3 * ZOOM, left + length, bottom)
    lettering = Lettering(text, 13 * ZOOM)
    canvas.label(np.array([left + lettering.width / 2 + 5 * ZOOM, tick - 6 * ZOOM]), lettering, INK)


def draw_credit(canvas: Canvas, drawing: Drawing) -> None:
    text = "blastmap, an unofficial game aid"
    text += f"{SEPARATOR}{CREDIT}" * (drawing.ground().base_map == "earth")
    if (ground := drawing.world.ground) and ground.credit and not drawing.scenario.picture:
        text += SEPARATOR + ground.credit
    lettering, (right, bottom) = Lettering(text, 11 * ZOOM, bold=False), canvas.size
    corners = right - lettering.width - 12 * ZOOM, bottom - 17 * ZOOM, right, bottom
    canvas.draw.rectangle(corners, (255, 255, 255, 200))
    canvas.reserve(*corners)
    lettering.draw(canvas.draw, corners[0] + 6 * ZOOM, bottom - 5 * ZOOM, FAINT)
