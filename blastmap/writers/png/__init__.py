"""A picture to hand round: the rings on the map, with a legend and a scale bar."""

import io
from collections.abc import Iterator

from PIL import Image

from blastmap.render.drawing import Drawing
from blastmap.render.framing import frame
from blastmap.simulate import Simulation
from blastmap.writers.png.canvas import Canvas
from blastmap.writers.png.ground import draw_ground, label_ground
from blastmap.writers.png.legend import LEGEND_WIDTH, draw_legend, draw_scale_bar, legend_texts
from blastmap.writers.png.overlay import draw_marks, draw_pieces, draw_rings

MAP_SIZE = (1200, 1000)


def write_png(simulation: Simulation) -> Iterator[bytes]:
    drawing = Drawing(simulation)
    canvas = Canvas(simulation.world, frame(simulation), MAP_SIZE)
    towns = draw_ground(canvas, drawing)
    draw_rings(canvas, drawing)
    draw_scale_bar(canvas, simulation.scenario.units)
    draw_marks(canvas, drawing)
    draw_pieces(canvas, drawing)
    label_ground(canvas, towns)
    page = Image.new("RGB", (MAP_SIZE[0] + LEGEND_WIDTH, MAP_SIZE[1]))
    page.paste(canvas.finished())
    page.paste(draw_legend(drawing, MAP_SIZE[1]), (MAP_SIZE[0], 0))
    file = io.BytesIO()
    page.save(file, "PNG", compress_level=3)
    yield file.getvalue()


def png_texts(simulation: Simulation) -> list[str]:
    """The GM's own words that the picture may show."""
    scenario = simulation.scenario
    names = [piece.name for piece in scenario.strikes] + [piece.name for piece in scenario.tokens]
    landmarks = [shape.name for shape in scenario.backdrop if shape.form == "point"]
    return legend_texts(simulation) + names + landmarks
