"""Typing and then clicking, with no Enter; and clicking twice."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_campaign import strikes_csv


@pytest.fixture(params=[30, 160], ids=["tap", "slow press"])
def press(request, tab):
    """Presses a spot or a button's words with the mouse alone, as soon as it is called."""

    def press(target, count=1):
        if isinstance(target, str):
            box = (
                tab.page.get_by_text(target, exact=True).locator("visible=true").last.bounding_box()
            )
            target = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        tab.page.mouse.click(*target, delay=request.param, click_count=count)
        tab.idle()

    return press


def test_a_yield_then_the_map_or_undo(tab, press):
    tab.fill("Ground zero", "Lyon")
    spot = tab.pixel(45.76, 4.87)
    # So large a yield refits the view, but only once the click has landed.
    tab.field("Yield").fill("90 Mt")
    press(spot)
    assert (tab.link["yield"], tab.at) == ("90 Mt", pytest.approx((45.76, 4.87), abs=0.001))
    tab.field("Yield").fill("5 Mt")
    press("Undo")
    expect(tab.field("Yield")).to_have_value("90 Mt")
    expect(tab.legend).to_contain_text("90 Mt groundburst")
    assert tab.link["yield"] == "90 Mt"


def test_a_bad_place_then_air_then_undo(tab, press):
    tab.field("Ground zero").fill("Nowhere at all")
    press("Air")
    expect(tab.page.get_by_role("alert")).to_contain_text("Nowhere at all")
    assert tab.link["burst"] == "air"
    press("Undo")
    expect(tab.field("Ground zero")).to_have_value("48.858, 2.294")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_a_name_or_a_square_then_a_download(tab, press):
    tab.show("Campaign")
    tab.field("Scenario name").fill("The raid")
    with tab.page.expect_download() as started:
        press("Save")
    assert started.value.suggested_filename == "The-raid.json"
    assert json.loads(started.value.path().read_bytes())["name"] == "The raid"
    tab.show("Export")
    tab.field("A square is").fill("1 km")
    with tab.page.expect_download() as started:
        press("Tabletop template")
    # The outermost ring of a 100 kt groundburst ends at 6.9 km.
    assert started.value.suggested_filename == "The-raid_14x14.png"


def test_a_trait_then_another_token(tab, press):
    for distance in ("90 km", "95 km"):
        tab.fill("Add a token at", distance)
    tab.page.set_viewport_size({"width": 1440, "height": 1400})
    tab.press("Person 1")
    tab.press("Edit")
    tab.field("Endurance").fill("12")
    press("Person 2")
    tab.press("Edit")
    expect(tab.field("Name")).to_have_value("Person 2")
    expect(tab.field("Endurance")).to_have_value("7")
    tab.press("Person 1")
    tab.press("Edit")
    expect(tab.field("Endurance")).to_have_value("12")


def test_a_distance_then_its_kind_and_a_yield_then_detonate(tab, press):
    tab.field("Add a token at").fill("3 km")
    tab.choose("Kind", "jeep")
    expect(tab.page.locator(".who")).to_have_text(["Jeep 1 3 km"])
    tab.field("Yield").fill("20 kt")
    press("Detonate", count=2)
    expect(tab.page.locator(".logged", has_text="goes off")).to_have_text(re.compile("20 kt"))


def test_a_double_click_adds_once_and_deletes_once(tab, press):
    tab.show("Campaign")
    tab.upload("three.csv", strikes_csv(3))
    press("Add 3 strikes", count=2)
    expect(tab.inside.locator(".strike-pin")).to_have_count(4)
    tab.delete_strike(count=2)
    expect(tab.inside.locator(".strike-pin")).to_have_count(3)
    tab.tool("+ Token")
    press((600, 700), count=2)
    expect(tab.inside.locator(".token-pin")).to_have_count(1)


def test_refused_text_is_reported_when_a_click_has_left_its_panel(tab, press):
    tab.field("Add a token at").fill("yonder")
    press("Export")
    expect(tab.page.get_by_role("alert")).to_contain_text("“yonder”")


def test_the_list_tells_two_strikes_of_one_name_apart(tab):
    tab.show("Campaign")
    tab.upload("twins.csv", b"name,lat,lon,yield\nFort,1,2,5 kt\nFort,1,2.1,7 kt\n")
    tab.press("Replace the strikes")
    tab.press("Fort (2)")
    expect(tab.field("Yield")).to_have_value("7 kt")
    tab.page.reload()
    expect(tab.ready().field("Yield")).to_have_value("7 kt")
