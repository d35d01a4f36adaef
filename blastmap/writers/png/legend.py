"""The picture's rules text: what each ring of the selected strike does."""

import re

from PIL import Image, ImageDraw

from blastmap.render.style import by_family, look_of
from blastmap.simulate import Simulation
from blastmap.units import show_length
from blastmap.writers.lettering import SEPARATOR, Lettering
from blastmap.writers.png.canvas import FAINT, INK, ZOOM

LEGEND_WIDTH = 480
MARGIN = 22

# Text, size, whether bold, colour, and the colour of a swatch before it.
Line = tuple[str, int, bool, str, str | None]


def draw_legend(simulation: Simulation, room: tuple[int, int]) -> Image.Image:
    width, height = room
    image = Image.new("RGB", (width * ZOOM, height * ZOOM), "white")
    draw = ImageDraw.Draw(image)
    draw.line((0, 0, 0, image.height), FAINT, ZOOM)
    # Summaries are cut short and then dropped, and the type shrunk, until the legend fits.
    for telling, size in (("summary", 15), ("summary", 13), ("gist", 14), ("", 14), ("", 9)):
        lines = [part for line in _lines(simulation, telling, size) for part in _wrap(line, width)]
        if sum(map(_height, lines)) < height - 2 * MARGIN:
            break
    top = MARGIN // 2
    for line in lines:
        text, size, bold, colour, swatch = line
        top += _height(line)
        if swatch:
            middle = (MARGIN + size * 0.4) * ZOOM, (top - size * 0.35) * ZOOM
            draw.circle(middle, size * 0.38 * ZOOM, swatch)
        left = MARGIN + bool(swatch) * size * 1.2
        Lettering(text, size * ZOOM, bold=bold).draw(draw, left * ZOOM, top * ZOOM, colour)
    return image


def legend_texts(simulation: Simulation) -> list[str]:
    return [text for text, *_ in _lines(simulation, "summary", 0)]


def _lines(simulation: Simulation, telling: str, size: int) -> list[Line]:
    scenario, (blast, *rivals) = simulation.scenario, simulation.selected
    titles = [each.heading for each in simulation.selected]
    about = filter(None, [blast.name, blast.strike.place_on(simulation.world), blast.subheading])
    lines: list[Line] = [
        (" vs ".join(titles), 20, True, INK, None),
        (SEPARATOR.join(about), 14, False, FAINT, None),
    ]
    said = set[str]()
    for each, title in zip(simulation.selected, titles, strict=True):
        if rivals:
            lines.append(
                (f"{'Dashed' if each.is_rival else 'Solid'}: {title}", 18, True, INK, None)
            )
        for _, zones in by_family(simulation.shown(each)):
            for zone in zones:
                heading = f"{zone.label} · {show_length(zone.radius_m, scenario.map_units)}"
                lines.append((heading, size + 1, True, INK, look_of(zone).colour))
                if telling and (text := getattr(zone, telling)) not in said:
                    said.add(text)
                    lines.append((text, size, False, FAINT, None))
    return lines


def _height(line: Line) -> int:
    _, size, bold, _, swatch = line
    return round(size * (1.75 if swatch or (bold and size < 20) else 1.27))


def _wrap(line: Line, width: int) -> list[Line]:
    text, size, bold, colour, swatch = line
    rows = [""]
    # Japanese and Thai have no spaces to break at.
    for word in re.findall(r"\S{1,24} ?", " ".join(text.split())):
        if (
            Lettering(rows[-1] + word.strip(), size, bold=bold).width
            > width - 2 * MARGIN - bool(swatch) * size
        ):
            rows.append("")
        rows[-1] += word
    return [(row.strip(), size, bold, colour, swatch) for row in rows if row]
