"""Every export of a charge in a closed room keeps its fragments in the room."""

import io
from xml.etree import ElementTree

import numpy as np
import orjson
import pytest
import shapely
from PIL import Image

from blastmap.readers.opening import open_content
from blastmap.render.style import LOOKS, rgb
from blastmap.simulate import Simulation
from blastmap.writers.exports import Choices, export
from tests.battles import ROOM, battle, wall

FRAGMENTS = LOOKS["fragments"].colour
SCENARIO = battle([wall(*ROOM), wall((9, 0), (9, 1), kind="door", open=True)], size="10 lb")


def exported(extension, **choices):
    return b"".join(export(Simulation(SCENARIO), extension, Choices(**choices)))


def test_geojson_has_the_shadows_and_opens_again_with_its_walls():
    content = exported(".geojson")
    rings = [f for f in orjson.loads(content)["features"] if "effect" in f["properties"]]
    own = [ring for ring in rings if ring["properties"]["effect"] == "fragments"]
    widest = shapely.geometry.shape(own[0]["geometry"])
    assert (widest ^ shapely.box(-4, -4, 4, 4)).area < 1e-6
    colours = {(ring["properties"]["effect"], ring["properties"]["stroke"]) for ring in rings}
    assert colours == {("fragments", FRAGMENTS), ("concussion", LOOKS["blast"].colour)}
    assert open_content(content, SCENARIO).scenario.walls == SCENARIO.walls


def test_the_paper_template():
    shapes = ElementTree.fromstring(exported(".svg", square="2 m"))
    outline = next(shape for shape in shapes if shape.get("stroke") == FRAGMENTS)
    points = [tuple(map(float, pair.split(","))) for pair in outline.get("points").split()]
    assert shapely.Polygon(points).bounds == pytest.approx((-2, -2, 2, 2))


def test_the_tabletop_template():
    image = Image.open(io.BytesIO(exported(".png", tabletop=20, square="1 m"))).convert("RGBA")
    pixels = np.asarray(image)
    is_tint = (pixels[..., :3] == rgb(FRAGMENTS)).all(axis=2) & (pixels[..., 3] < 255)
    rows, columns = np.nonzero(is_tint)
    assert (np.ptp(rows), np.ptp(columns)) == pytest.approx((160, 160), abs=4)
