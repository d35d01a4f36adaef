"""A picture pinned on a globe."""

import pytest

import blastmap
from tests.writers.test_globes import halves

CITY = halves((300, 200))


@pytest.fixture
def page(computer):
    page = computer.open("at=48.858,2.294&yield=5kt")
    page.drop("city.png", CITY.content)
    return page


def test_a_dropped_picture_can_be_pinned_instead_and_one_undo_takes_it_off(computer):
    page = computer.open("at=48.858,2.294&yield=5kt")
    before = page.scenario
    assert page.drop("city.png", CITY.content).world == "flat"
    pinned = page.do("pin-instead").pinned
    assert (pinned.picture, pinned.at, pinned.width_m) == (CITY, (48.858, 2.294), 10_000)
    assert page.scenario.but(pinned=None) == before
    assert page.do("undo") == before


def test_work_on_the_flat_map_is_never_thrown_away(page):
    worked = page.do("place-token", at=(10, -10))
    assert "drop the picture again" in page.attempt("pin-instead")[0]
    assert page.scenario == worked


def test_a_picture_of_a_worlds_shape_is_asked_about(computer):
    scenario = computer.open("world=mars").drop("wide.png", halves((200, 100)).content, "pin")
    assert (scenario.world, scenario.picture, scenario.pinned.height_m) == ("mars", None, 5000)


def test_it_is_placed_kept_set_aside_and_saved(page, computer, tmp_path):
    page.do("pin-instead")
    page.do("set-pinned-centre", value="51.5, -0.1")
    pinned = page.do("set-pinned-width", value="2 miles").pinned
    assert (pinned.at, pinned.width_m) == ((51.5, -0.1), pytest.approx(3218.688))
    for world in ("mars", "flat"):
        assert page.do("set-world", value=world).pinned is None
    page = computer.restart().open(page.tab.address)
    assert page.do("set-world", value="earth").pinned == pinned
    result = blastmap.Result(page.scenario)
    assert blastmap.rings(result.save(tmp_path / "saved.json")).scenario.pinned == pinned
    assert "pinned" not in result.save(tmp_path / "layer.geojson").read_text("utf-8")
    assert page.do("remove-pinned").pinned is None


@pytest.mark.parametrize(
    ("action", "value", "cause"),
    [
        ("set-pinned-width", "0", "from 1 m to"),
        ("set-pinned-width", "30000 km", "from 1 m to"),
        ("set-pinned-centre", "95, 200", "not on the globe"),
    ],
)
def test_a_bad_figure_changes_nothing(page, action, value, cause):
    before = page.do("pin-instead")
    assert cause in page.attempt(action, value=value)[0]
    assert page.scenario == before
