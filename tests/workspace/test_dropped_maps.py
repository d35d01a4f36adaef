import json

import pytest

from blastmap.workspace.commands.files import ReceiveFile
from tests.battle_maps import scene, uvtt
from tests.samples import image
from tests.sheets import sheet

KEEP = ("keep.json", scene())
PICTURE = ("Old keep.png", image(1000, 600))


def drop_together(page, first, *others):
    page.tab.perform(ReceiveFile(name=first[0], content=first[1], others=others))


def fault(page):
    return page.tab.upload.preview(page.scenario).fault


def test_a_battle_map_brings_a_grenade_and_one_undo_takes_both_back(page):
    before = page.scenario
    scenario = page.drop("keep.dd2vtt", uvtt())
    assert (scenario.world, len(scenario.walls), page.strike.at) == ("flat", 4, (250, 200))
    assert page.strike.rules == "gurps-conventional"
    assert "Strike 1 is now a grenade" in page.tab.cues["remark"].value
    assert "1 wall, 1 low wall and 2 doors" in page.tab.cues["remark"].value
    assert page.do("undo") == before


def test_notes_on_a_map_stay_under_the_drop_box(page):
    page.drop("keep.dd2vtt", uvtt(line_of_sight=[[]]))
    assert page.tab.upload.preview(page.scenario).notes == ["Passed over 1 wall of no length."]


def test_the_old_rulebook_remembers_the_yield(page):
    yield_ = page.strike.yield_
    page.drop("keep.dd2vtt", uvtt())
    assert page.do("set-rules", value="traveller").strike.yield_ == yield_


def test_a_charge_that_suits_the_map_is_left_alone(computer):
    page = computer.open("rules=gurps-conventional&yield=5lb")
    assert page.drop("keep.dd2vtt", uvtt()).strike.yield_ == "5lb"
    assert "grenade" not in page.tab.cues["remark"].value


def test_a_picture_of_unknown_size_changes_only_the_first_strike_of_all(page):
    assert page.drop("coast.png", image(900, 600)).strike.rules == "traveller"
    page.do("new-campaign")
    assert page.drop("yard.png", image(900, 600)).strike.rules == "gurps-conventional"


@pytest.mark.parametrize("size", [(500, 400), (900, 600)])
def test_a_new_map_has_none_of_the_old_walls(page, size):
    page.drop("keep.dd2vtt", uvtt())
    asked = "flat" if size == (500, 400) else None
    assert page.drop("yard.jpg", image(*size, "JPEG"), asked).walls == ()


def test_the_same_place_may_keep_its_walls(page):
    before = page.drop("keep.dd2vtt", uvtt())
    after = page.drop("night.jpg", image(500, 400, "JPEG"), "repaint")
    assert (after.walls, after.picture.mime) == (before.walls, "image/jpeg")


def test_a_faulty_map_changes_nothing(page):
    before = page.scenario
    assert page.drop("keep.dd2vtt", uvtt(image="")) == before
    assert fault(page).startswith("keep.dd2vtt: This battle map has no picture.")


@pytest.mark.parametrize("order", ["scene first", "picture first", "together"])
def test_a_scene_and_its_picture(page, order):
    if order == "together":
        drop_together(page, PICTURE, KEEP)
    elif order == "scene first":
        assert page.drop(*KEEP).world == "earth"
        page.drop(*PICTURE)
    else:
        page.drop(*PICTURE)
        page.drop(*KEEP, "battle")
    assert page.scenario.walls[0].path == ((100, 100), (300, 100))
    assert (page.scenario.scale.square_m, page.strike.rules) == (2, "gurps-conventional")
    assert page.tab.upload is None


def test_files_that_do_not_go_together_are_refused(page):
    drop_together(page, PICTURE, ("keep.dd2vtt", uvtt()))
    assert "one at a time" in fault(page)


def test_characters_gather_and_each_gets_a_spot(page):
    page.drop("keep.dd2vtt", uvtt())
    ash, bo, cy, di = ((f"{n}.gcs", json.dumps(sheet(name=n)).encode()) for n in "ABCD")
    drop_together(page, ash, bo)
    page.drop(*cy)
    tokens = page.drop(*di).tokens
    assert [token.name for token in tokens] == list("ABCD")
    assert len({token.at for token in tokens} - {page.strike.at}) == 4
    assert all(0 < x < 500 and 0 < y < 400 for x, y in (token.at for token in tokens))


def test_squares_across_are_guessed_and_can_be_corrected(page):
    assert page.drop("Warehouse_30x15.jpg", image(1200, 600)).scale.pixels_per_square == 40
    scale = page.do("set-squares-across", value="24").scale
    assert (scale.pixels_per_square, scale.square_m) == (50, pytest.approx(1.524))
    assert "from 1 to 1,200" in page.attempt("set-squares-across", value="0")[0]


def test_correcting_the_grid_keeps_the_rulers_scale(page):
    page.drop("yard.png", image(900, 600))
    page.do("scale-by-line", line=[(0, 0), (100, 0)], value="5 m")
    for action, value, pixels in [
        ("set-square-pixels", "50", 50),
        ("set-squares-across", "30", 30),
        ("set-square", "2 m", 40),
    ]:
        scale = page.do(action, value=value).scale
        assert (scale.metres_per_pixel, scale.pixels_per_square) == pytest.approx((0.05, pixels))
    page.do("scale-by-squares")
    assert page.do("set-square", value="4 m").scale.metres_per_pixel == pytest.approx(0.1)
