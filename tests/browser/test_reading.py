"""Reading the map: by mouse, finger and keyboard, and when it is crowded."""

import io
import math

import orjson
import pytest
from PIL import Image
from playwright.sync_api import expect

PARIS = "?at=48.858,2.294&yield=100kt"


def load(tab, **fields):
    document = {"format": "blastmap-scenario", "version": 2, **fields}
    tab.upload("campaign.json", orjson.dumps(document))
    tab.show("Party")


def colours_along(tab, start, end):
    shot = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    return {shot.getpixel((x, round(start[1]))) for x in range(round(start[0]), round(end[0]))}


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_another_strike_is_an_outline_until_it_is_pointed_at(tab):
    load(tab, world="flat", strikes=[{"at": (x, 0), "yield": "100 kt"} for x in (0, 16_000)])
    # From inside its outline to just short of its pin.
    line = tab.pixel(600, 13_000), tab.pixel(600, 15_500)
    tab.page.mouse.move(5, 5)
    assert len(colours_along(tab, *line)) <= 3
    tab.page.mouse.move(*tab.pixel(0, 16_000))
    tab.until(lambda: len(colours_along(tab, *line)) > 6)


def test_tokens_on_one_spot_share_a_label(tab):
    tokens = [{"name": name, "at": (48.87, 2.3)} for name in ("Ann", "Bo", "Cy")]
    tokens += [{"name": f"Guard {number}", "at": (48.84, 2.3)} for number in range(1, 10)]
    load(tab, strikes=[{"at": (48.858, 2.294), "yield": "100 kt"}], tokens=tokens)
    expect(tab.inside.locator(".label.token")).to_have_text(["Ann, Bo, Cy", "Guard 1 +8"])


def test_one_of_a_crowd_can_be_picked_and_dragged(tab):
    spots = [(row / 100, column / 100) for row in range(21) for column in range(30)]
    tokens = [{"name": f"T{number}", "at": at} for number, at in enumerate(spots)]
    load(tab, strikes=[{"at": (0.105, 0.145), "yield": "1 Mt"}], tokens=tokens)
    assert tab.inside.locator(".token-pin").count() < 5
    tab.page.mouse.move(*tab.pixel(0.05, 0.05))
    tab.idle().drag(tab.pixel(0.05, 0.05), tab.pixel(0.055, 0.055))
    assert tab.app("app.scene.tokens[155].at") == pytest.approx([0.055, 0.055], abs=0.001)
    tab.click(*tab.pixel(0.15, 0.02))
    expect(tab.page.locator(".entry [aria-expanded=true]")).to_contain_text("T452")


def test_the_legend_has_whole_lines_and_the_rest_a_click_away(tab):
    cut = "lines => lines.filter((line) => line.offsetHeight > 20).length"
    assert tab.legend.locator(".gist").evaluate_all(cut) == 0
    row = tab.legend.get_by_role("button", name="Blast 9D")
    expect(row.get_by_text("km²")).to_be_hidden()
    row.click()
    expect(row.get_by_text("km²")).to_be_visible()


def test_side_by_side_the_legend_covers_neither_map_and_has_no_dashes(visit):
    tab = visit().open(PARIS + "&burst=both&layout=side by side")
    tab.legend.locator("summary").first.click()
    expect(tab.legend.get_by_role("heading", name="Airburst", exact=True).first).to_be_visible()
    assert not any(overlap(tab.legend, each) for each in tab.inside.locator(".folium-map").all())
    expect(tab.legend.locator(".dashed")).to_have_count(0)


def test_a_hidden_family_is_not_in_the_read_out(tab):
    probe = tab.inside.locator(".probe")
    tab.page.mouse.move(*tab.pixel(48.862, 2.294))
    expect(probe).to_contain_text("rads")
    tab.legend.get_by_role("checkbox", name="radiation").uncheck()
    tab.idle().page.mouse.move(*tab.pixel(48.862, 2.295))
    expect(probe).to_contain_text("Blast")
    expect(probe).not_to_contain_text("rads")


def test_a_tapped_read_out_follows_the_yield_covers_nothing_and_closes(visit):
    tab = visit(size=(390, 844), has_touch=True).open(PARIS)
    probe, pin = tab.inside.locator(".probe"), tab.inside.locator(".strike-pin")
    tab.page.touchscreen.tap(*tab.pixel(48.858, 2.33))
    expect(probe).to_contain_text("Blast 15D")
    tab.idle()
    assert not overlap(probe, pin) and not overlap(probe, tab.inside.locator(".tools").first)
    tab.fill("Yield", "1 kt")
    expect(probe).to_contain_text("Outside every ring")
    probe.get_by_role("button", name="Close").tap()
    expect(probe).to_be_hidden()
    x, y = tab.pixel(48.858, 2.294)
    tab.page.touchscreen.tap(x + 6, y)
    expect(probe).to_contain_text("from ground zero")


def test_the_arrows_move_a_crosshair_that_the_read_out_follows(tab):
    tab.page.keyboard.press("Tab")
    tab.map.focus()
    crosshair, probe = tab.inside.locator(".crosshair"), tab.inside.locator(".probe h3")
    tab.page.keyboard.press("ArrowLeft")
    before, told = crosshair.bounding_box(), probe.inner_text()
    assert tab.map.evaluate("map => getComputedStyle(map, '::after').borderTopWidth") == "3px"
    for key in ("Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown"):
        tab.page.keyboard.press(key)
    after = crosshair.bounding_box()
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((120, 10), abs=1)
    assert probe.inner_text() != told
    tab.page.keyboard.press("Enter")
    middle = after["x"] + after["width"] / 2, after["y"] + after["height"] / 2
    assert math.dist(tab.idle().pixel(*tab.at), middle) < 2
    expect(tab.inside.locator(".probe")).to_contain_text("Crater")
