"""Choosing, leaving, rolling and saving a generated world."""

import orjson
import pytest

import blastmap
from blastmap.readers.links import from_link
from blastmap.scenario.document import from_document, to_document
from blastmap.scenario.players import for_players
from blastmap.writers.links import to_link
from tests.samples import image

REGINA = "Regina A788899-C"
SECTOR = b"Hex\tName\tUWP\n1910\tRegina\tA788899-C\n1705\tEfate\tA646930-D\n"


def names(scenario):
    return [place.name for place in scenario.places]


def rename_capital(page):
    return page.do("set-place-field", place=page.scenario.places[0].id, name="name", value="Credo")


def test_the_page_python_and_a_link_give_the_same_cities(page):
    places = page.do("set-world", value=REGINA).places
    assert [place.form for place in places] == ["point"] * 13
    assert blastmap.rings(world=REGINA, yield_="1 Mt").scenario.places == places
    assert from_link({"world": REGINA}).places == places


@pytest.mark.parametrize("route", [[], ["mars"], ["flat"]])
def test_a_strike_on_a_town_of_earths_goes_to_the_capital(page, route):
    page.do("set-place", value="Lyon")
    page.do("place-token", value="2 km")
    for world in route:
        page.do("set-world", value=world)
    there = page.do("set-world", value=REGINA)
    assert there.strike.at == there.places[0].path[0]
    assert there.surface.between(there.strike.at, there.tokens[0].at)[1] == pytest.approx(2000)
    assert page.do("set-world", value="earth").strike.town == "Lyon, France"


def test_a_strike_that_was_given_degrees_keeps_them(page):
    page.do("set-place", value="12, -40")
    assert page.do("set-world", value=REGINA).strike.at == (12, -40)


@pytest.mark.parametrize("other", ["earth", "flat", "Efate B646930-D"])
@pytest.mark.parametrize("is_wide", [False, True])
def test_cities_stay_behind_and_are_found_as_they_were_left(computer, page, other, is_wide):
    page.do("set-world", value=REGINA)
    page.do("roll-world")
    rename_capital(page)
    if is_wide:
        page.do("add-strike", at=(100, -20))
    before = page.do("add-hot-zone", path=[(1, 1), (1, 2), (2, 2)], rads_per_hour="5")
    away = page.do("set-world", value=other)
    assert {*names(away)} & {*names(before)} == {"Hot zone 1"}
    assert away.roll == 0
    back = computer.restart().open().do("set-world", value="regina a788899c")
    assert back.surface.ground == before.surface.ground
    assert {p for p in back.places if p.form == "point"} == {*before.places[:-1]}


def test_respelling_a_world_changes_only_its_name(page):
    page.do("set-world", value=REGINA.lower())
    before = rename_capital(page)
    assert page.do("set-world", value=REGINA) == before.but(world=REGINA)


def test_a_roll_keeps_the_name_and_the_gms_own_places_and_can_be_undone(page):
    page.do("set-world", value=REGINA)
    before = page.do("add-hot-zone", path=[(1, 1), (1, 2), (2, 2)], rads_per_hour="5")
    after = page.do("roll-world")
    assert (after.world, after.strikes, len(after.places)) == (REGINA, before.strikes, 14)
    assert after.surface.ground != before.surface.ground
    assert {*names(after)} & {*names(before)} == {"Hot zone 1", "Starport (class A)"}
    assert page.do("undo") == before


def test_earth_cannot_be_rolled(page):
    assert "Only a generated world" in page.attempt("roll-world")[0]


def test_a_file_a_link_and_the_players_get_the_same_roll(page, tmp_path):
    page.do("set-world", value=REGINA)
    rolled = page.do("roll-world")
    assert to_document(rolled)["terrain"] == {"generator": 1, "roll": 1}
    copies = [from_link(to_link(rolled)), for_players(rolled)]
    for name in ("saved.json", "saved.geojson"):
        blastmap.Result(rolled).save(tmp_path / name)
        copies.append(blastmap.rings(tmp_path / name).scenario)
    for copy in copies:
        assert (copy.surface.ground, names(copy)) == (rolled.surface.ground, names(rolled))
    assert not blastmap.rings(tmp_path / "saved.json", world="mars").scenario.places


def test_an_older_file_or_link_gains_no_cities(tmp_path):
    old = {
        "format": "blastmap-scenario",
        "version": 1,
        "world": REGINA,
    }
    old["strikes"] = [{"yield": "1 Mt"}]
    (path := tmp_path / "old.json").write_bytes(orjson.dumps(old))
    for scenario in (blastmap.rings(path).scenario, from_link({"world": REGINA, "at": "1,2"})):
        assert (scenario.places, scenario.terrain) == ((), None)


def test_a_later_generator_is_refused():
    document = to_document(blastmap.rings(world=REGINA, yield_="1 Mt").scenario)
    with pytest.raises(blastmap.BlastmapError, match=r"generator 2.*Upgrade blastmap"):
        from_document(document | {"terrain": {"generator": 2, "roll": 0}})
    with pytest.raises(blastmap.BlastmapError, match="Upgrade blastmap"):
        from_link({"world": REGINA, "terrain": "2-0"})
    with pytest.raises(blastmap.BlastmapError, match="terrain, roll"):
        from_link({"world": REGINA, "terrain": "1-x"})


def test_a_dropped_sector_changes_nothing_and_stays_to_be_picked_from(page):
    before = page.scenario
    assert page.drop("Spinward Marches.tab", SECTOR) == before
    for text in ("Efate A646930-D", REGINA):
        assert text in [world.text for world in page.tab.upload.preview(page.scenario).worlds]
        assert page.do("set-world", value=text).places


def test_a_far_flung_campaign_keeps_each_token_beside_its_strike(page):
    page.do("add-token-at", value="12 km")
    page.do("add-strike", at=(100, 0))
    moved = page.do("set-world", value="size 1")
    _, metres = moved.surface.between(moved.strikes[0].at, moved.tokens[0].at)
    assert (round(metres), moved.strikes[1].at) == (12_000, (0, 100))


def test_the_starport_answers_to_that_word_and_takes_a_pinned_picture(page):
    capital, starport, *_ = page.do("set-world", value="Regina A788899-C").places
    assert (capital.path, starport.name) == (((0, 0),), "Starport (class A)")
    page.drop("Startown.png", image(300, 300), "pin")
    assert page.do("set-pinned-centre", value="starport").pinned.at == starport.path[0]


def test_a_misspelt_city_is_suggested(page):
    city = page.do("set-world", value=REGINA).places[2].name
    (fault,) = page.attempt("set-place", value=f"{city}x")
    assert fault.endswith(f"You have a place called “{city}”.")
