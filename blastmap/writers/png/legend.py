"""The picture's legend and scale bar."""

import re

import numpy as np
from PIL import Image, ImageDraw

from blastmap.geometry.basemap import CREDIT
from blastmap.render.drawing import Drawing
from blastmap.render.style import LOOKS, by_family
from blastmap.simulate import Simulation
from blastmap.units import Units, round_length, show_length
from blastmap.writers.lettering import SEPARATOR, Lettering
from blastmap.writers.png.canvas import ZOOM, Canvas

LEGEND_WIDTH = 480
MARGIN = 22
INK, FAINT = "#1c232b", "#59636e"

# Text, size, whether bold, colour, and the colour of a swatch before it.
Line = tuple[str, int, bool, str, str | None]


def draw_legend(drawing: Drawing, height: int) -> Image.Image:
    image = Image.new("RGB", (LEGEND_WIDTH, height), "white")
    draw = ImageDraw.Draw(image)
    footer = "blastmap, an unofficial game aid"
    if drawing.ground().base_map == "earth":
        footer += f" · {CREDIT}"
    Lettering(footer, 11, bold=False).draw(draw, MARGIN, height - MARGIN, FAINT)
    # Summaries are cut short and then dropped, and the type shrunk, until the legend fits.
    for telling, size in (("summary", 15), ("summary", 13), ("gist", 14), ("", 14), ("", 9)):
        lines = [part for line in _lines(drawing.simulation, telling, size) for part in _wrap(line)]
        if sum(map(_height, lines)) < height - 3 * MARGIN:
            break
    top = MARGIN
    for line in lines:
        text, size, bold, colour, swatch = line
        top += _height(line)
        if swatch:
            draw.circle((MARGIN + size * 0.4, top - size * 0.35), size * 0.38, swatch)
        Lettering(text, size, bold=bold).draw(draw, MARGIN + bool(swatch) * size * 1.2, top, colour)
    return image


def legend_texts(simulation: Simulation) -> list[str]:
    return [text for text, *_ in _lines(simulation, "summary", 0)]


def _lines(simulation: Simulation, telling: str, size: int) -> list[Line]:
    scenario, (blast, *rivals) = simulation.scenario, simulation.selected
    titles = [each.heading for each in simulation.selected]
    about = filter(None, [blast.name, blast.strike.place_on(simulation.world), blast.subheading])
    lines: list[Line] = [
        (" vs ".join(titles), 24, True, INK, None),
        (SEPARATOR.join(about), 14, False, FAINT, None),
    ]
    said = set[str]()
    for each, title in zip(simulation.selected, titles, strict=True):
        if rivals:
            lines.append(
                (f"{'Dashed' if each.is_rival else 'Solid'}: {title}", 18, True, INK, None)
            )
        for family, zones in by_family(simulation.shown(each)):
            for zone in zones:
                heading = f"{zone.label} · {show_length(zone.radius_m, scenario.units)}"
                lines.append((heading, size + 1, True, INK, LOOKS[family].colour))
                if telling and (text := getattr(zone, telling)) not in said:
                    said.add(text)
                    lines.append((text, size, False, FAINT, None))
    return lines


def _height(line: Line) -> int:
    _, size, bold, _, swatch = line
    return round(size * (1.75 if swatch or (bold and size < 20) else 1.27))


def _wrap(line: Line) -> list[Line]:
    text, size, bold, colour, swatch = line
    rows = [""]
    # Japanese and Thai have no spaces to break at.
    for word in re.findall(r"\S{1,24} ?", " ".join(text.split())):
        if Lettering(rows[-1] + word.strip(), size, bold=bold).width > LEGEND_WIDTH - 2 * MARGIN:
            rows.append("")
        rows[-1] += word
    return [(row.strip(), size, bold, colour, swatch) for row in rows if row]


def draw_scale_bar(canvas: Canvas, units: Units) -> None:
    """True from west to east across the middle of the picture."""
    metres_a_pixel = canvas.metres_a_pixel(1, 0)
    metres, text = round_length(80 * ZOOM * metres_a_pixel, units)
    left, bottom, length = 24 * ZOOM, canvas.size[1] - 22 * ZOOM, metres / metres_a_pixel
    tick = bottom - 7 * ZOOM
    bar = np.array([(left, tick), (left, bottom), (left + length, bottom), (left + length, tick)])
    canvas.line(bar, "white", 5)
    canvas.line(bar, INK, 2)
    canvas.label(np.array([left + length / 2, bottom - 14 * ZOOM]), text, INK)
