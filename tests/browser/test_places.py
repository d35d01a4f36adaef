"""Adding, naming, moving and aiming at places."""

import pytest
from playwright.sync_api import expect

from blastmap import Result, Scenario


def drag_by(tab, handle, right):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.drag((x, y), (x + right, y))
    tab.idle()


def test_a_place_is_added_dragged_and_aimed_at(tab):
    tab.show("World")
    tab.press("Add a place")
    tab.field("Name of the place").fill("Old mill")
    tab.click(*tab.pixel(48.87, 2.25))
    expect(tab.page.locator(".entry")).to_contain_text("Old mill")
    expect(tab.inside.locator(".label.landmark")).to_have_text("Old mill")
    drag_by(tab, tab.inside.locator(".handle.spot"), -40)
    lon, lat = tab.app("app.places[0].at")
    assert lon < 2.245
    tab.fill("Ground zero", "old mill")
    tab.until(lambda: tab.at == pytest.approx((lat, lon)))


def test_a_road_is_drawn_measured_and_moved(tab):
    tab.show("World")
    tab.press("Add a road")
    for at in [(48.83, 2.25), (48.84, 2.3), (48.87, 2.34)]:
        tab.click(*tab.pixel(*at))
    tab.press("Add the road")
    tab.press("Road 1")
    expect(tab.page.get_by_text("Blast 15D for")).to_be_visible()
    expect(tab.inside.locator(".handle.corner")).to_have_count(3)
    before = tab.app("app.scene.handles.corners")
    drag_by(tab, tab.inside.locator(".handle.corner").first, 30)
    bent = tab.app("app.scene.handles.corners")
    assert bent[0][0] > before[0][0]
    assert bent[1:] == before[1:]
    drag_by(tab, tab.inside.locator(".handle.whole"), 30)
    moved = tab.app("app.scene.handles.corners")
    assert all(new[0] > old[0] for new, old in zip(moved, bent, strict=True))


def test_a_saved_page_names_only_the_places_that_players_may_see(tab, tmp_path):
    places = [
        {"name": "Ford", "form": "line", "path": [(0.03, 0), (0.03, 0.02)]},
        {"name": "Lair", "form": "point", "path": [(-0.03, 0)], "secret": True},
    ]
    scenario = Scenario.read({"strikes": [{"yield": "100 kt"}], "places": places})
    saved = Result(scenario).save(tmp_path / "map.html", players=True)
    tab.page.set_content(saved.read_text("utf-8"))
    expect(tab.page.locator(".label.landmark")).to_have_text(["Ford"], timeout=10_000)
