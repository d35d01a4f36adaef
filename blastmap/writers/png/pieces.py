"""Pins and tokens."""

from PIL import Image, ImageDraw

from blastmap.geometry.discs import Floats
from blastmap.render.drawing import Drawing, Point
from blastmap.render.style import TOKEN_COLOUR
from blastmap.scenario import Token
from blastmap.scenario.portraits import Portrait
from blastmap.simulate import Blast
from blastmap.writers.png.canvas import INK, ZOOM, Canvas

MOST_NAMES = 300
SPECK_PIXELS = 8
"""A strike whose rings have a smaller radius is marked with a target of this one."""
TOKEN_PIXELS, PORTRAIT_PIXELS = 7, 17
TARGET_COLOUR = "#c1121f"


def pinned(drawing: Drawing) -> list[tuple[Blast, Point]]:
    return list(drawing.pins([blast for blast in drawing.simulation.blasts if not blast.is_rival]))


def specks(canvas: Canvas, drawing: Drawing) -> list[Blast]:
    """The strikes whose rings are too small to make out."""
    least_m, shown = SPECK_PIXELS * ZOOM * canvas.metres_a_pixel(0, 1), drawing.simulation.shown
    return [b for b, _ in pinned(drawing) if shown(b) and shown(b)[0].radius_m < least_m]


def extra_room(token: Token) -> int:
    """What its portrait adds to its radius. A passenger's is not drawn."""
    return PORTRAIT_PIXELS - TOKEN_PIXELS if token.picture and not token.inside else 0


def draw_pieces(canvas: Canvas, drawing: Drawing) -> None:
    """Each keeps its room from the labels, unless there are too many to name."""
    pins = pinned(drawing)
    # Among very many, targets would hide the map.
    small = {blast.number for blast in specks(canvas, drawing)} if len(pins) <= MOST_NAMES else ()
    taken = list[tuple[Floats, int]]()
    for blast, point in pins:
        radius, ink = (SPECK_PIXELS, TARGET_COLOUR) if blast.number in small else (4, INK)
        for (spot,) in canvas.copies([point]):
            canvas.dot(spot, radius, ink)
            if blast.number in small:
                canvas.dot(spot, radius / 2, ink)
            taken.append((spot, radius))
    # Passengers go under their vehicle, and portraits under the plain tokens that they would hide.
    layered = sorted(drawing.tokens(), key=lambda each: (not each[0].inside, -extra_room(each[0])))
    for token, point in layered:
        radius = TOKEN_PIXELS + extra_room(token)
        for (spot,) in canvas.copies([point]):
            canvas.dot(spot, radius, token.colour or TOKEN_COLOUR)
            if token.picture and extra_room(token):
                _draw_portrait(canvas, spot, token.picture)
            taken.append((spot, radius))
    for spot, radius in taken[:MOST_NAMES]:
        canvas.reserve(*(spot - radius * ZOOM), *(spot + radius * ZOOM))


def _draw_portrait(canvas: Canvas, spot: Floats, picture: Portrait) -> None:
    """Inside its dot, which is left as a rim."""
    radius = (PORTRAIT_PIXELS - 3) * ZOOM
    size = (2 * radius + 1,) * 2
    face, disc = Image.new("RGBA", size, "white"), Image.new("L", size)
    face.alpha_composite(picture.pixels().convert("RGBA").resize(size))
    ImageDraw.Draw(disc).circle((radius, radius), radius, 255)
    canvas.image.paste(face, (int(spot[0]) - radius, int(spot[1]) - radius), disc)
