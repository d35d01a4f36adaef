"""Pins and tokens."""

from blastmap.render.drawing import Drawing, Point
from blastmap.render.style import (
    TOKEN_COLOUR,
)
from blastmap.simulate import Blast
from blastmap.writers.png.canvas import INK, ZOOM, Canvas

MOST_NAMES = 300
SPECK_PIXELS = 8
"""A strike whose rings have a smaller radius is marked with a target of this one."""
TARGET_COLOUR = "#c1121f"


def pinned(drawing: Drawing) -> list[tuple[Blast, Point]]:
    return list(drawing.pins([blast for blast in drawing.simulation.blasts if not blast.is_rival]))


def specks(canvas: Canvas, drawing: Drawing) -> list[Blast]:
    """The strikes whose rings are too small to make out."""
    least_m, shown = SPECK_PIXELS * ZOOM * canvas.metres_a_pixel(0, 1), drawing.simulation.shown
    return [b for b, _ in pinned(drawing) if shown(b) and shown(b)[0].radius_m < least_m]


def draw_pieces(canvas: Canvas, drawing: Drawing) -> None:
    """Each keeps its room from the labels, unless there are too many to name."""
    pins = pinned(drawing)
    # Among very many, targets would hide the map.
    small = {blast.number for blast in specks(canvas, drawing)} if len(pins) <= MOST_NAMES else ()
    dots = [
        (point, SPECK_PIXELS, TARGET_COLOUR) if blast.number in small else (point, 4, INK)
        for blast, point in pins
    ]
    dots += ((point, 7, TOKEN_COLOUR) for _, point in drawing.tokens())
    seen = (
        (spot, radius, ink) for point, radius, ink in dots for (spot,) in canvas.copies([point])
    )
    for number, (spot, radius, ink) in enumerate(seen):
        canvas.dot(spot, radius, ink)
        if ink == TARGET_COLOUR:
            canvas.dot(spot, radius / 2, ink)
        if number < MOST_NAMES:
            canvas.reserve(*(spot - radius * ZOOM), *(spot + radius * ZOOM))
