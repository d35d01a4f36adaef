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


def salvo(*spots):
    """Airbursts whose widest ring is 9.5 km, on a flat map at a metre a pixel."""
    strikes = [
        blastmap.Strike(name=f"S{n}", at=at, yield_="100 kt", burst="air")
        for n, at in enumerate(spots)
    ]
    return blastmap.Result(blastmap.Scenario(world="flat", strikes=strikes))


def test_a_template_can_hold_every_strike_in_its_place(tmp_path):
    result, words = salvo((0, 0), (30_000, 4_000)), {"tabletop": 20, "square": "1 km"}
    assert result.save(tmp_path / "t.png", **words).name == "t_20x20.png"
    path = result.save(tmp_path / "t.png", every_strike=True, **words)
    assert path.name == "t_50x24.png"
    second = Image.open(io.BytesIO(path.read_bytes())).crop((600, 80, 1000, 480))
    assert outer_edges(second, BLUE) == pytest.approx([50, 94, 190], abs=1.5)


def test_the_svg_can_hold_every_strike(tmp_path):
    result = salvo((0, 0), (-30_000, 4_000))
    svg = ET.parse(result.save(tmp_path / "t.svg", square="2 km", every_strike=True)).getroot()
    centres = {(float(c.get("cx")), float(c.get("cy"))) for c in svg.iter(f"{SVG}circle")}
    assert centres == {(0, 0), (-15, 2)}
    assert svg.get("viewBox") == "-20.0000 -5.0000 25.0000 12.5000"
    assert {"S0", "S1"} <= {text.text for text in svg.iter(f"{SVG}text")}


@pytest.mark.parametrize(
    ("spots", "message"), [([(0, 0), (9e7, 0)], "too far apart"), ([(0, 0)] * 201, "limit is 200")]
)
def test_strikes_that_no_template_could_show_are_refused(tmp_path, spots, message):
    with pytest.raises(blastmap.BlastmapError, match=message):
        salvo(*spots).save(tmp_path / "t.png", tabletop=70, every_strike=True)
