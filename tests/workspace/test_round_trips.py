"""Going to another rulebook, world or map and back changes nothing."""

from itertools import permutations

import pytest

from blastmap.scenario.document import to_document
from tests.samples import image

STARTS = {
    "traveller": "yield=20Gt&burst=air&versus-yield=1Mt",
    "gurps": "yield=3kt&burst=space&all-levels",
    "gurps-conventional": "yield=2lb&versus-yield=9lb",
    "miniatures": "yield=0.5kt&turn=16",
    "mekton": "kills=30&blast-radius=400m&months=8",
}


@pytest.mark.parametrize(("rules", "other"), list(permutations(STARTS, 2)))
def test_another_rulebook_and_back(computer, rules, other):
    page = computer.open(f"rules={rules}&{STARTS[rules]}")
    before = to_document(page.do("rename-scenario", value="Trip"))
    assert page.strike.rules == rules
    assert page.do("set-rules", value=other).strike.rules == other
    assert to_document(computer.restart().open().do("set-rules", value=rules)) == before


def test_a_yield_changed_under_other_rules_comes_back_if_it_fits(page):
    page.do("set-rules", value="mekton")
    assert page.do("set-rules", value="gurps").strike.yield_ == "100kt"
    page.do("set-yield", value="5 Mt")
    page.do("set-rules", value="gurps-conventional")
    page.do("set-yield", value="3 lb")
    assert page.do("set-rules", value="traveller").strike.yield_ == "5 Mt"


@pytest.mark.parametrize(
    "route", [["flat"], ["mars"], ["moon", "mars", "flat"], ["A788899-C", "mars"]]
)
def test_other_worlds_and_back(computer, page, route):
    page.do("set-place", value="Lyon")
    page.drop("world.png", image(40, 20), "world")
    page.do("add-strike", at=(5.1, 45.9))
    before = to_document(page.do("place-token", value="4 km"))
    for world in route:
        assert page.do("set-world", value=world).picture is None
    page = computer.restart().open()
    page.do("pick-strike", value="Strike 1 #0")
    assert to_document(page.do("set-world", value="earth")) == before | {"selected": 0}


def test_a_token_added_on_the_flat_comes_back_at_its_distance(page):
    page.do("set-world", value="flat")
    page.do("place-token", value="300 m")
    back = page.do("set-world", value="earth")
    assert back.strike.at == (48.858, 2.294)
    assert back.surface.between(back.strike.at, back.tokens[0].at)[1] == pytest.approx(300)


def test_a_battle_map_outlasts_a_visit_to_earth_and_a_picture_of_its_own_size(page):
    page.drop("yard.png", image(300, 200))
    page.do("set-square", value="2 yd")
    page.do("move-strike", at=(20, -30))
    before = page.do("place-token", at=(250, -100))
    page.do("set-world", value="earth")
    assert to_document(page.do("set-world", value="flat")) == to_document(before)
    after = page.drop("night.jpg", image(300, 200, "JPEG"))
    assert after.picture != before.picture
    assert to_document(after, {"picture"}) == to_document(before, {"picture"})


def test_a_party_keeps_its_distance_on_every_world_but_a_wide_campaign_its_degrees(page):
    page.do("place-token", value="2 km")
    for world in ("mars", "flat", "earth", "moon"):
        now = page.do("set-world", value=world)
        assert now.surface.between(now.strike.at, now.tokens[0].at)[1] == pytest.approx(2000)
    page.do("add-strike", at=(100, -20))
    assert [s.at for s in page.do("set-world", value="size 4").strikes][1] == (-20, 100)


def test_a_pin_moved_on_a_battle_map_is_all_that_has_moved_back_on_earth(page):
    page.do("set-place", value="Lyon")
    before = page.do("add-strike", at=(4.9, 45.8))
    page.drop("yard.png", image(300, 200))
    moved = page.do("move-strike", at=(900, -100))
    after = page.do("set-world", value="earth")
    assert after.strikes[0] == before.strikes[0]
    apart_m = [s.surface.between(*(strike.at for strike in s.strikes))[1] for s in (moved, after)]
    assert apart_m[1] == pytest.approx(apart_m[0])
