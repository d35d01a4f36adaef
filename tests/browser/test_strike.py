"""Drop a pin, pick a yield, compare, export."""

import io
import json
from itertools import combinations

import pytest
from geographiclib.geodesic import Geodesic
from PIL import Image
from playwright.sync_api import expect

PARIS = (48.858, 2.294)


def east_of_paris(metres):
    point = Geodesic.WGS84.Direct(*PARIS, 90, metres)
    return point["lat2"], point["lon2"]


def test_the_first_screen_shows_a_strike_with_every_family(visit):
    tab = visit().open()
    expect(tab.map).to_have_attribute("data-rings", "10")
    expect(tab.legend.locator("h2")).to_have_text(["crater", "blast", "firestorm", "radiation"])
    expect(tab.legend).to_contain_text("Borrowed from GURPS")
    expect(tab.inside.locator(".label.ring", has_text="Blast 9D")).to_be_visible()
    expect(tab.inside.locator(".label.town", has_text="Oakland")).to_be_visible()
    box = tab.map.bounding_box()
    assert box["width"] * box["height"] > 0.7 * 1440 * 900

    boxes = tab.inside.locator(".label").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect())"
    )
    for a, b in combinations(boxes, 2):
        apart = max(
            a["left"] - b["right"],
            b["left"] - a["right"],
            a["top"] - b["bottom"],
            b["top"] - a["bottom"],
        )
        assert apart > -1


def test_click_and_drag_move_the_pin_and_keep_the_view(tab):
    tab.app("window.sameFrame = true")
    view, revision = tab.view(), int(tab.map.get_attribute("data-revision"))
    tab.click(*tab.pixel(48.88, 2.33))
    assert tab.at == pytest.approx((48.88, 2.33), abs=0.001)
    tab.drag(tab.pixel(*tab.at), tab.pixel(48.83, 2.25))
    assert tab.at == pytest.approx((48.83, 2.25), abs=0.001)
    expect(tab.field("Ground zero")).to_have_value(tab.link["at"].replace(",", ", "))
    assert tab.view() == view
    assert int(tab.map.get_attribute("data-revision")) > revision
    assert tab.app("window.sameFrame")


def test_a_click_on_the_next_turn_of_the_world_wraps(visit):
    tab = visit().open("?at=10,179&yield=100Tt")
    tab.click(*tab.pixel(40, 236.03))
    assert tab.at == pytest.approx((40, -123.97), abs=0.7)


def test_a_new_yield_or_town_refits_the_view(tab):
    zoom = tab.view()[0][2]
    tab.fill("Yield", "120 kt")
    assert tab.view()[0][2] == zoom
    tab.press("Presets")
    tab.press("100 Mt")
    expect(tab.legend).to_contain_text("84.5 km")
    expect(tab.field("Yield")).to_have_value("100 Mt")
    assert tab.view()[0][2] < zoom - 2
    tab.fill("Ground zero", "zurich")
    expect(tab.legend).to_contain_text("Zürich, Switzerland")
    assert tab.view()[0][0] == pytest.approx(47.37, abs=0.3)


@pytest.mark.parametrize(
    ("label", "typed", "message"),
    [
        ("Yield", "lots", "such as 100 kt"),
        ("Yield", "1 t", "covers 1 kt to 100 Tt"),
        ("Ground zero", "151.21, -33.86", "swapped"),
    ],
)
def test_a_mistake_shows_beside_its_field_and_leaves_the_map(tab, label, typed, message):
    link = tab.link
    tab.fill(label, typed)
    fault = tab.page.get_by_role("alert")
    expect(fault).to_contain_text(message)
    assert 0 < fault.bounding_box()["y"] - tab.field(label).bounding_box()["y"] < 70
    expect(tab.field(label)).to_have_value(typed)
    expect(tab.map).to_have_attribute("data-rings", "10")
    assert tab.link == link


def test_hovering_says_how_far_and_what_applies(tab):
    tab.page.mouse.move(*tab.pixel(*east_of_paris(4600)))
    probe = tab.inside.locator(".probe")
    expect(probe).to_contain_text("Blast 9D")
    expect(probe).to_contain_text("Firestorm 6D")
    assert float(probe.locator("h3").inner_text().split()[0]) == pytest.approx(4.6, abs=0.05)


def test_on_a_phone_a_tap_reads_the_spot_and_can_move_the_pin(visit):
    visitor = visit(size=(390, 844), has_touch=True, is_mobile=True, color_scheme="dark")
    tab = visitor.open("?at=48.858,2.294&yield=100kt")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390
    assert tab.app("document.documentElement.dataset.theme") == "dark"
    tab.page.touchscreen.tap(*tab.pixel(*east_of_paris(4600)))
    expect(tab.inside.locator(".probe")).to_contain_text("Blast 9D")
    assert tab.at == PARIS
    tab.inside.get_by_text("Move the strike here").tap()
    assert tab.idle().at == pytest.approx(east_of_paris(4600), abs=0.002)


def test_compare_download_and_reopen_the_link(tab, visit):
    tab.press("Both")
    expect(tab.map).to_have_attribute("data-rings", "19")
    row = tab.page.get_by_role("row").filter(has_text="Blast 9D")
    expect(row.get_by_role("cell")).to_have_text(["Blast 9D", "5.2 km", "9.5 km", "+83%"])
    expect(tab.page.get_by_test_id("stVegaLiteChart")).to_be_visible()

    tab.press("Side by side")
    maps = tab.inside.locator(".leaflet-container")
    expect(maps).to_have_count(2)
    assert [each.get_attribute("data-rings") for each in maps.all()] == ["10", "9"]
    before = tab.view()
    tab.drag((1300, 750), (1200, 700))
    left, right = tab.view()
    assert left == pytest.approx(right, abs=0.001)
    assert left != pytest.approx(before[0], abs=0.001)

    tab.press("Overlay")
    tab.legend.get_by_label("radiation").uncheck()
    tab.idle().show("Export")
    name, content = tab.download("GeoJSON")
    rings = [
        f["properties"] for f in json.loads(content)["features"] if "family" in f["properties"]
    ]
    assert name.endswith(".geojson")
    assert sorted(ring["radius_m"] for ring in rings if ring["burst"] == "air") == [
        2500,
        4400,
        4700,
        8000,
        8400,
        9500,
    ]
    assert len(rings) == 13

    again = visit().open("?" + tab.page.url.partition("?")[2])
    expect(again.map).to_have_attribute("data-rings", "13")
    assert again.link | {"draft": ""} == tab.link | {"draft": ""}


@pytest.mark.parametrize(
    ("aspect", "heading"), [("Yield", "1 Mt groundburst"), ("Rulebook", "GURPS nukes")]
)
def test_the_same_view_compares_yields_and_rulebooks(tab, aspect, heading):
    tab.show("Compare")
    tab.page.get_by_role("tabpanel").get_by_text(aspect, exact=True).click()
    expect(tab.page.get_by_role("columnheader", name=heading)).to_be_visible()
    expect(tab.map).to_have_attribute("data-rings", "20")


@pytest.mark.parametrize(
    "query", ["?at=nowhere-at-all&yield=1", "?yield=lots", "?rules=chess", "?kills=3"]
)
def test_a_broken_link_gives_a_message_and_a_working_page(visit, query):
    tab = visit().open(query)
    expect(tab.page.get_by_role("alert")).to_contain_text("That link could not be opened")
    expect(tab.map).to_have_attribute("data-rings", "10")


def test_units_and_the_ruler(tab):
    tab.legend.get_by_label("Yards and miles").check()
    expect(tab.legend).to_contain_text("3.231 mi")
    expect(tab.inside.locator(".scale-bar")).to_contain_text("mi")
    tab.tool("Ruler")
    tab.click(*tab.pixel(*east_of_paris(1000)))
    tab.click(*tab.pixel(*east_of_paris(1000 + 2 * 1609.344)))
    length, unit = tab.inside.locator(".ruler-length").inner_text().split()
    assert (float(length), unit) == (pytest.approx(2, abs=0.03), "mi")
    assert tab.at == PARIS


def test_a_ring_across_180_degrees_has_no_line_down_the_cut(visit):
    tab = visit().open("?at=0,179.99&yield=1Mt&hide=radiation,blast,crater")
    x, y = tab.pixel(0.05, 180)
    strip = {"x": x - 4, "y": y, "width": 8, "height": 1}
    tab.page.mouse.move(0, 0)
    pixels = Image.open(io.BytesIO(tab.page.screenshot(clip=strip))).convert("RGB")
    assert all(high - low <= 3 for low, high in pixels.getextrema())


def test_a_drag_while_the_map_zooms_is_not_a_click(tab):
    before = tab.at
    # This is how Leaflet treats a drag for the quarter second that a zoom takes.
    tab.app("void app.views[0].map.dragging.disable()")
    tab.drag((600, 600), (760, 680))
    assert tab.at == before
