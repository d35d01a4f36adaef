import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import blastmap
from blastmap import BlastmapError, Result
from blastmap.scenario.scenery import Scale
from blastmap.scenario.walls import Wall
from tests.battle_maps import uvtt


@pytest.fixture
def scenario(tmp_path):
    (path := tmp_path / "keep.dd2vtt").write_bytes(uvtt())
    return blastmap.rings(map=path, map_square="1 yd", at=(200, 250), yield_="1 lb").scenario


@pytest.fixture
def written(tmp_path):
    def write(scenario, **choices):
        path = Result(scenario).save(tmp_path / "out.dd2vtt", **choices)
        document = json.loads(path.read_bytes())
        return document, Image.open(io.BytesIO(base64.b64decode(document["image"])))

    return write


def test_it_opens_again_as_the_same_map(scenario, tmp_path):
    secret = Wall(path=[(0, 0), (0, 25)], kind="door", secret=True)
    scenario = scenario.but(walls=[*scenario.walls, secret])
    with pytest.warns(UserWarning, match="secret doors"):
        path = Result(scenario).save(tmp_path / "out.dd2vtt")
    again = blastmap.rings(map=path).scenario
    assert (again.walls, again.scale) == (scenario.walls, scenario.scale)
    assert again.picture.size == (500, 400)


def test_it_has_what_importers_ask_for(scenario, written):
    document, _ = written(scenario)
    assert document["format"] == 0.3
    assert document["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 10, "y": 8},
        "pixels_per_grid": 50,
    }
    assert document["lights"] == []
    assert document["portals"][0] == {
        "position": {"x": 4, "y": 2.5},
        "bounds": [{"x": 4, "y": 2}, {"x": 4, "y": 3}],
        "rotation": 1.570796,
        "closed": True,
        "freestanding": False,
    }


@pytest.mark.parametrize("square", [50, 37.4])
def test_rings_lie_on_the_grid(scenario, written, square):
    scale = Scale(metres_per_pixel=0.9144 / square, pixels_per_square=square)
    scenario = scenario.but(scale=scale, walls=())
    document, picture = written(scenario)
    size, pixels = document["resolution"]["map_size"], document["resolution"]["pixels_per_grid"]
    assert picture.size == (size["x"] * pixels, size["y"] * pixels)
    radius = min(ring.zone.radius_m for ring in Result(scenario).rings) / 0.9144 * pixels
    x, y = (round(side / square * pixels) for side in (200, 250))
    # The line has a white edge on both sides.
    white = np.flatnonzero(np.asarray(picture)[y].min(axis=1) == 255) - x
    near = white[abs(abs(white) - radius) < 6]
    assert near[near > 0].mean() == pytest.approx(radius, abs=1.5)
    assert near[near < 0].mean() == pytest.approx(-radius, abs=1.5)


def test_the_players_copy_has_no_secret_ring(scenario, written):
    secret = scenario.with_strike(scenario.strike.but(secret=True))
    assert written(secret, players=True)[1].getcolors() == [(500 * 400, (128, 128, 0))]
    assert written(secret)[1].getpixel((200, 250)) != (128, 128, 0)


def test_a_bare_table_holds_its_walls(scenario, written):
    document, _ = written(scenario.but(picture=None, walls=[Wall(path=[(-9000, 0), (0, 0)])]))
    assert [point["x"] for point in document["line_of_sight"][0]] == [0, 180]


def test_a_globe_is_refused(written):
    with pytest.raises(BlastmapError, match="of a flat map"):
        written(blastmap.rings(yield_="1 kt").scenario)
