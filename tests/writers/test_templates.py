import io
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image

import blastmap
from tests.samples import HOSTILE

BLUE, ORANGE = (0, 114, 178, 255), (213, 94, 0, 255)
SVG = "{http://www.w3.org/2000/svg}"


def outer_edges(image, colour):
    """How far east of the middle each line of a colour ends, in pixels."""
    row = np.array(image.convert("RGBA"))[image.height // 2, image.width // 2 :]
    on = np.append((row == colour).all(axis=1), False)
    return (np.flatnonzero(on[:-1] & ~on[1:]) + 1).tolist()


@pytest.mark.parametrize(
    ("tabletop", "pixels"), [("roll20", 70), ("Foundry", 100), ("owlbear", 150), (33, 33)]
)
def test_radii_in_pixels_match_the_scale(tmp_path, tabletop, pixels):
    result = blastmap.rings(yield_="100 kt", burst="air")
    path = result.save(tmp_path / "t.png", tabletop=tabletop, square="1 km")
    assert path.name == "t_20x20.png"
    image = Image.open(io.BytesIO(path.read_bytes()))
    assert image.size == (20 * pixels, 20 * pixels)
    assert outer_edges(image, BLUE) == pytest.approx(
        [km * pixels for km in (2.5, 4.7, 9.5)], abs=1.5
    )
    assert outer_edges(image, ORANGE) == pytest.approx(
        [km * pixels for km in (4.4, 8, 8.4)], abs=1.5
    )
    alpha = image.convert("RGBA").getchannel("A")
    assert alpha.getpixel((0, 0)) == 0
    assert 0 < alpha.getpixel((image.width // 2 + 6 * pixels, image.height // 2)) < 128


def test_too_large_a_template_names_scales_that_do_fit(tmp_path):
    result = blastmap.rings(yield_="100 kt", burst="air")
    with pytest.raises(blastmap.BlastmapError, match="fits at 200 m a square, or at 43 px"):
        result.save(tmp_path / "t.png", tabletop="roll20", square="100 m")
    assert not list(tmp_path.iterdir())
    assert result.save(tmp_path / "t.png", tabletop="roll20", square="200 m").name == "t_96x96.png"
    assert result.save(tmp_path / "t.png", tabletop=43, square="100 m").name == "t_190x190.png"


@pytest.mark.parametrize(
    "choices", [{"tabletop": "chess"}, {"tabletop": 0}, {"tabletop": 70, "square": "0"}]
)
def test_a_faulty_scale_is_refused(tmp_path, choices):
    with pytest.raises(blastmap.BlastmapError, match="Use"):
        blastmap.rings(yield_="1 kt").save(tmp_path / "t.png", **choices)


def test_the_svg_is_in_table_inches_and_its_name_is_text(tmp_path):
    scenario = blastmap.rings(rules="miniatures", yield_="1 kt", inch="37 m").scenario
    result = blastmap.Result(scenario.but(strikes=[scenario.strike.but(name=HOSTILE)]))
    svg = ET.parse(result.save(tmp_path / "t.svg")).getroot()
    assert svg.get("width") == svg.get("viewBox").split()[2] + "in"
    assert sorted(float(circle.get("r")) for circle in svg.iter(f"{SVG}circle")) == [
        1,
        3,
        11,
        21,
        21,
    ]
    assert svg.find(f"{SVG}title").text == HOSTILE
