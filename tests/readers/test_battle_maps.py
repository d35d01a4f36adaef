import base64
import json

import pytest
from hypothesis import given

import blastmap
from blastmap import BlastmapError
from blastmap.readers.battle.plain import squares_across
from blastmap.readers.opening import open_content
from blastmap.scenario import Picture
from tests.battle_maps import points, scene, uvtt, wall
from tests.outcomes import assert_plain
from tests.samples import damaged, image, stage


def read(content):
    return open_content(content, stage()).battle_map


def read_scene(content, size=(1000, 600)):
    return open_content(content, stage()).scene.on(Picture(content=image(*size)))


def test_walls_are_in_the_pixels_of_the_real_picture():
    picture, scale, walls, notes = read(uvtt())
    assert (picture.size, scale.pixels_per_square, scale.grid) == ((500, 400), 50, "square")
    assert scale.square_m == pytest.approx(5 * 0.3048)
    assert [(w.kind, w.path, w.open) for w in walls] == [
        ("wall", ((50, 50), (200, 50), (200, 100)), None),
        ("low", ((100, 300), (150, 300)), None),
        ("door", ((200, 100), (200, 150)), None),
        ("door", ((300, 50), (350, 50)), True),
    ]
    assert not notes


def test_strays_are_passed_over_and_far_walls_kept():
    lines = [points((3, 4), (3, 4)), [], points((50, 3), (51, 3), (51, 3))]
    _, _, walls, notes = read(uvtt(line_of_sight=lines, objects_line_of_sight=None))
    assert walls[0].path == ((2400, 0), (2450, 0))
    assert notes == [
        "Passed over 2 walls of no length.",
        "Kept 1 of its walls and doors, though they run outside the picture.",
    ]


def test_a_picture_may_be_a_data_address():
    text = "data:image/png;base64," + base64.encodebytes(image(500, 400)).decode()
    assert read(uvtt(image=text)) == read(uvtt())


BARE = {"portals": [], "objects_line_of_sight": []}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image": ""}, "has no picture"),
        ({"image": None}, "has no picture"),
        ({"image": "abcde"}, "picture is damaged"),
        ({"image": base64.b64encode(image(500, 400)[:-40]).decode()}, "not a whole PNG"),
        ({"line_of_sight": [points((1, 1), (1, 1))], **BARE}, "walls have no length"),
        ({"line_of_sight": [[{"x": 1}]]}, "line_of_sight row 1 row 1, y: This is missing"),
        ({"line_of_sight": [points((1, 1), (1, 2))] * 19_998}, "limit is 20,000"),
        ({"resolution": {"map_size": {"x": 0, "y": 8}}}, "map_size, x"),
        ({"resolution": {"map_size": {"x": 5000, "y": 4000}}}, "does not suit its picture"),
        ({"resolution": None}, "resolution: This is missing"),
    ],
)
def test_a_faulty_file_is_refused(changes, message):
    with pytest.raises(BlastmapError, match=message):
        read(uvtt(**changes))


@given(damaged(uvtt(image=base64.b64encode(image(10, 8)).decode())) | damaged(scene()))
def test_damage_is_refused_or_harmless(content):
    try:
        opened = open_content(content, stage())
        battle_map = opened.scene.on(Picture(content=image(100, 60))) if opened.scene else None
    except BlastmapError as error:
        assert_plain(error)
        return
    if battle_map := battle_map or opened.battle_map:
        assert all(len(set(each.path)) > 1 for each in battle_map.walls)


def test_a_scene_loses_its_padding_and_fits_a_smaller_picture():
    _, scale, (only,), notes = read_scene(scene(), (500, 300))
    assert only.path == ((50, 50), (150, 50))
    assert (scale.pixels_per_square, scale.square_m, scale.grid, notes) == (50, 2, "square", [])


def test_an_old_scene_reads_as_a_new_one():
    old = {"img": "keep.png", "width": 1000, "height": 600, "grid": 100, "gridType": 1}
    old |= {"gridDistance": 2, "gridUnits": "m", "shiftX": 30, "shiftY": -10}
    old["walls"] = [{"c": [400, 300, 600, 300], "move": 1, "sense": 1, "door": 0}]
    shifted = read_scene(scene(background={"offsetX": 30, "offsetY": -10}))
    assert read_scene(json.dumps(old).encode()) == shifted
    assert shifted.walls[0].path == ((130, 90), (330, 90))
    assert shifted.scale.grid == "none"
    assert "does not start at the picture's corner" in shifted.notes[0]


@pytest.mark.parametrize(
    ("grid", "start"),
    [
        # Rows 86.6 apart: 150 px needs two of them. Columns: 250 px needs three, an odd number.
        ({"type": 2, "size": 100}, (100, 300 - 173.205)),
        ({"type": 4, "size": 100}, (400 - 259.808, 50)),
        ({"type": 0, "size": 100}, (100, 100)),
    ],
)
def test_padding_follows_the_grid(grid, start):
    assert read_scene(scene(grid=grid)).walls[0].path[0] == pytest.approx(start)


def test_kinds_of_foundry_wall():
    upstairs = wall(flags={"wall-height": {"bottom": 10, "top": 19}})
    kinds = [wall(sight=0), wall(sight=10), wall(door=1, ds=1), wall(door=1, ds=2), wall(door=2)]
    _, _, walls, notes = read_scene(scene(*kinds, wall(move=0), upstairs))
    assert [(w.kind, w.open, w.secret) for w in walls] == [
        ("low", None, None),
        ("low", None, None),
        ("door", True, None),
        ("door", None, None),
        ("door", None, True),
    ]
    assert notes == [
        "Passed over 1 wall on other floors.",
        "Passed over 1 wall that can be walked through.",
    ]


def test_a_scene_refuses_a_picture_of_another_shape():
    with pytest.raises(BlastmapError, match="another shape"):
        read_scene(scene(), (600, 600))


@pytest.mark.parametrize(
    ("name", "size", "across"),
    [
        ("Warehouse_30x20.jpg", (2100, 1400), 30),
        ("Inn [20 X 30] night.png", (2100, 1400), 30),
        ("Inn_4200x2800_30×20.png", (4200, 2800), 30),
        ("Inn_1920x1080.png", (1920, 1080), None),
        ("Inn_1920x1080.png", (3840, 2160), None),
        ("Inn_150x100.png", (150, 100), None),
        ("Inn_70x70px.png", (1400, 1400), None),
        ("Inn_10x10.png", (2100, 1400), None),
        ("Inn_0x0.png", (100, 100), None),
    ],
)
def test_squares_in_a_name(name, size, across):
    assert squares_across(name, size) == across


@pytest.fixture
def keep(tmp_path):
    (path := tmp_path / "keep.dd2vtt").write_bytes(uvtt())
    return path


def test_a_map_comes_with_a_small_charge_in_its_middle(keep):
    scenario = blastmap.rings(map=keep).scenario
    assert (scenario.world, len(scenario.walls)) == ("flat", 4)
    assert (scenario.strike.at, scenario.strike.rules) == ((250, 200), "gurps-conventional")
    assert scenario.strike.weapon(scenario.rulebooks).rings[0].radius_m < 100


def test_what_is_given_beside_a_map_stands(keep):
    scenario = blastmap.rings(map=keep, map_square="1 yd", at="10, 20", yield_="1 Mt").scenario
    strike = scenario.strike
    assert (strike.at, strike.rules, strike.yield_) == ((10, 20), "traveller", "1 Mt")
    assert scenario.scale.metres_per_pixel == pytest.approx(0.9144 / 50)
    assert blastmap.rings(map=keep, yield_="2 lb").scenario.strike.rules == "gurps-conventional"


def test_a_scenario_takes_another_map_without_its_old_walls(keep, tmp_path):
    saved = blastmap.rings(map=keep, yield_="5 lb", at=(9, 9)).save(tmp_path / "a.json")
    (yard := tmp_path / "Yard_20x16.png").write_bytes(image(1000, 800))
    scenario = blastmap.rings(saved, map=yard).scenario
    assert (scenario.walls, scenario.strike.yield_, scenario.strike.at) == ((), "5 lb", (500, 400))
    assert scenario.scale.pixels_per_square == 50


def test_a_scenes_picture_is_found_beside_it_and_never_written_over(tmp_path):
    (path := tmp_path / "fvtt-Scene-keep.json").write_bytes(scene())
    with pytest.raises(BlastmapError, match=r"Put “Old keep.png” in the same folder"):
        blastmap.rings(map=path)
    (picture := tmp_path / "old keep.png").write_bytes(image(1000, 600))
    assert blastmap.rings(map=path).scenario.walls[0].path == ((100, 100), (300, 100))
    for output in (path, picture):
        with pytest.raises(BlastmapError, match="is an input"):
            blastmap.effects(map=path, distance=3, output=output)


def test_words_that_do_not_go_with_a_map(keep):
    for words, message in [
        ({"map": keep, "world": "mars"}, "makes the world flat"),
        ({"map": keep, "map_square": "0"}, "above zero"),
        ({"map_square": "5 ft"}, "needs a map"),
        ({"file": keep}, "Give a map with --map"),
    ]:
        with pytest.raises(BlastmapError, match=message):
            blastmap.rings(**words)


def test_a_heavy_map_is_saved_and_opens_again(tmp_path):
    heavy = base64.b64encode(image(500, 400) + bytes(45_000_000)).decode()
    (path := tmp_path / "heavy.uvtt").write_bytes(uvtt(image=heavy))
    result = blastmap.rings(map=path, output=tmp_path / "heavy.json")
    assert blastmap.rings(result.output).scenario == result.scenario
