"""A strip of small maps, one for each strike whose rings are too small for the main map."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from blastmap.render.drawing import Drawing
from blastmap.render.framing import frame_alone
from blastmap.simulate import Blast
from blastmap.writers.png.canvas import INK, ZOOM, fitted
from blastmap.writers.png.ground import draw_ground
from blastmap.writers.png.heading import draw_scale_bar
from blastmap.writers.png.overlay import draw_marks, draw_rings, draw_walls
from blastmap.writers.png.round_canvas import canvas_for

NARROWEST, WIDEST, HEIGHT, CAPTION, GUTTER = 130, 280, 170, 24, 4
MOST_SHARE = 0.45
"""Of the map's height. Strikes that would need more get no close-ups."""


def draw_closeups(
    drawing: Drawing, blasts: Sequence[Blast], room: tuple[int, int]
) -> Image.Image | None:
    rows = math.ceil(len(blasts) / (room[0] // NARROWEST))
    if not 0 < rows * HEIGHT <= room[1] * MOST_SHARE:
        return None
    columns = math.ceil(len(blasts) / rows)
    width = min(WIDEST, (room[0] - GUTTER) // columns)
    left = (room[0] - columns * width + GUTTER) // 2
    strip = Image.new("RGB", (room[0] * ZOOM, rows * HEIGHT * ZOOM), "white")
    for number, blast in enumerate(blasts):
        row, column = divmod(number, columns)
        corner = (left + column * width) * ZOOM, row * HEIGHT * ZOOM
        strip.paste(_closeup(drawing, blast, width - GUTTER), corner)
    return strip


def _closeup(drawing: Drawing, blast: Blast, width: int) -> Image.Image:
    box = frame_alone(drawing.simulation, blast)
    canvas = canvas_for(drawing.world, None, box, (width, HEIGHT - CAPTION - GUTTER))
    draw_ground(canvas, drawing)
    draw_walls(canvas, drawing)
    draw_rings(canvas, drawing)
    draw_marks(canvas, drawing)
    draw_scale_bar(canvas, drawing.scenario.units, inset=6, least=24)
    tile = Image.new("RGB", (width * ZOOM, (HEIGHT - GUTTER) * ZOOM), "white")
    fitted(blast.name, 14, width - 4).draw(
        ImageDraw.Draw(tile), 2 * ZOOM, (CAPTION - 6) * ZOOM, INK
    )
    tile.paste(canvas.image, (0, CAPTION * ZOOM))
    return tile
