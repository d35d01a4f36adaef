"""A picture to hand round: a title and a short key over the map, and the rules text if wanted."""

import io
import math
from collections.abc import Iterator

from PIL import Image

from blastmap.geometry.azimuthal import Window
from blastmap.geometry.worlds import Box, World
from blastmap.render.drawing import Drawing
from blastmap.render.framing import frame
from blastmap.render.windows import about, chart_for
from blastmap.simulate import Simulation
from blastmap.writers.picture_words import SIZES, USUAL_SIZE
from blastmap.writers.png.canvas import ZOOM, Canvas
from blastmap.writers.png.closeups import draw_closeups
from blastmap.writers.png.ground import draw_ground, label_towns
from blastmap.writers.png.heading import draw_credit, draw_heading, draw_scale_bar, heading_texts
from blastmap.writers.png.legend import LEGEND_WIDTH, draw_legend, legend_texts
from blastmap.writers.png.names import label_names, label_rings, names_in_view, own_names
from blastmap.writers.png.overlay import draw_marks, draw_rings, draw_walls
from blastmap.writers.png.pieces import draw_pieces, specks
from blastmap.writers.png.round_canvas import canvas_for

# Type and lines grow with the picture, between these shares of their usual size.
SCALES = 0.8, ZOOM


def write_png(
    simulation: Simulation, size: tuple[int, int], view: Box | None, *, rules_text: bool
) -> Iterator[bytes]:
    drawing, world = Drawing(simulation), simulation.world
    scale = math.sqrt(math.prod(size) / math.prod(SIZES[USUAL_SIZE]))
    width, height = (round(side / min(max(scale, SCALES[0]), SCALES[1])) for side in size)
    page = Image.new("RGB", (width * ZOOM, height * ZOOM), "white")
    if rules_text and simulation.shown(simulation.selected[0]):
        legend = draw_legend(simulation, (min(LEGEND_WIDTH, width * 2 // 5), height))
        width -= legend.width // ZOOM
        page.paste(legend, (width * ZOOM, 0))
    heading = draw_heading(drawing, width)
    page.paste(heading)
    room = height - heading.height // ZOOM
    box = (
        _on_the_world(world, about(view, drawing.scenario.strike.at)) if view else frame(simulation)
    )
    box = _on_the_picture(box, drawing.ground().picture_box) if world.has_squares else box
    chart = chart_for(simulation)
    canvas = canvas_for(world, chart, box, (width, room), is_exact=view is not None)
    if not view and (closeups := draw_closeups(drawing, specks(canvas, drawing), (width, room))):
        page.paste(closeups, (0, page.height - closeups.height))
        canvas = canvas_for(world, chart, box, (width, room - closeups.height // ZOOM))
    _draw_map(canvas, drawing)
    page.paste(canvas.image, (0, heading.height))
    file = io.BytesIO()
    page.resize(size, Image.Resampling.HAMMING).save(file, "PNG", compress_level=3)
    yield file.getvalue()


def png_texts(simulation: Simulation, *, rules_text: bool) -> list[str]:
    """The GM's own words that the picture may show."""
    drawing = Drawing(simulation)
    texts = heading_texts(drawing) + [name.text for name in own_names(drawing)]
    texts += dict.fromkeys(place.name for place in drawing.scenario.places if place.name)
    return texts + legend_texts(simulation) if rules_text else texts


def _draw_map(canvas: Canvas, drawing: Drawing) -> None:
    towns = draw_ground(canvas, drawing)
    draw_walls(canvas, drawing)
    draw_rings(canvas, drawing)
    draw_marks(canvas, drawing)
    draw_scale_bar(canvas, drawing.scenario.map_units)
    draw_credit(canvas, drawing)
    draw_pieces(canvas, drawing)
    all_fit = label_names(canvas, names_in_view(canvas, drawing))
    label_rings(canvas, drawing.simulation)
    if all_fit:
        label_towns(canvas, towns)


def _on_the_world(world: World, view: Box) -> Box:
    """A map can be panned round a globe many times, and zoomed out past its edges."""
    if not world.wraps or isinstance(view, Window):
        return view
    middle = ((view.west + view.east) / 2 + 180) % 360 - 180
    half = min((view.east - view.west) / 2, 180)
    south, north = min(max(view.south, -90), 89.999), max(min(view.north, 90), -89.999)
    return Box(middle - half, south, middle + half, north)


def _on_the_picture(view: Box, picture: Box | None) -> Box:
    """The bare table round a battle map is left out, unless it is all that is in view."""
    if picture is None:
        return view
    both = Box(*map(max, view[:2], picture[:2]), *map(min, view[2:], picture[2:]))
    return both if both.west < both.east and both.south < both.north else view
