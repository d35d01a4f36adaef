"""Round rings, a world's own ground and a pinned picture, as they are painted."""

import io

import numpy as np
import pytest
from geographiclib.geodesic import Geodesic
from PIL import Image
from playwright.sync_api import expect

import blastmap
from tests.browser.driver import WITH_PLAYERS, Server
from tests.writers.test_globes import GREEN, RED, REGINA, halves
from tests.writers.test_png import BLUE, where

POLE = "?at=-90,0&yield=100kt&burst=air"
# The outermost blast ring of that strike.
RING_M = 9500
IS_PAINTED = """(app) => { const { wanted, carried } = app.views[0].terrain;
  return app.isReady && !wanted.length && [...carried.values()].every((i) => i.complete); }"""
COLOURS = """(app, spots) => spots.map((spot) => {
  const { map, ground: { under: { context, painted } } } = app.views[0];
  const { x, y } = map.project(spot).subtract(painted.corner);
  return [...context.getImageData(x, y, 1, 1).data].slice(0, 3); })"""


def pixels(page):
    return np.array(Image.open(io.BytesIO(page.screenshot())).convert("RGB"), int)


def radii(page, pin, most=400):
    """How far the last blue pixel is from a pin, in directions that are clear of labels."""
    box, blue, steps = pin.bounding_box(), where(pixels(page), BLUE), np.arange(most)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return [
        np.flatnonzero(
            blue[(y - steps * np.cos(b)).astype(int), (x + steps * np.sin(b)).astype(int)]
        )[-1]
        for b in np.radians(range(25, 340, 35))
    ]


def bar_pixels_a_km(inside):
    bar = inside.locator(".scale-bar").first
    return bar.bounding_box()["width"] / float(bar.text_content().removesuffix(" km"))


def test_at_a_pole_a_ring_is_a_circle_of_its_true_size(visit):
    tab = visit().open(POLE)
    measured = radii(tab.page, tab.inside.locator(".strike-pin"), 350)
    assert np.ptp(measured) <= 3
    assert np.mean(measured) == pytest.approx(
        RING_M / 1000 * bar_pixels_a_km(tab.inside), rel=0.015
    )

    (x, y), radius = tab.pixel(-90, 0), np.mean(measured)
    tab.page.mouse.move(x - 0.6 * radius, y + 0.8 * radius)
    expect(tab.inside.locator(".probe h3")).to_contain_text("km from ground zero")
    assert float(tab.inside.locator(".probe h3").text_content().split()[0]) == pytest.approx(
        9.5, abs=0.15
    )
    tab.tool("Ruler")
    tab.click(x - radius, y)
    tab.click(x + radius, y)
    assert float(tab.inside.locator(".ruler-length").text_content().split()[0]) == pytest.approx(
        19, abs=0.3
    )


def test_the_ground_stays_put_when_the_pin_is_moved_over_the_pole(visit):
    tab = visit().open("?at=-89.95,0&yield=100kt&burst=air")
    landmarks = [(-90, 0), (-89.9, 90), (-89.95, 0)]
    before, target = [tab.pixel(*spot) for spot in landmarks], tab.pixel(-89.97, 170)
    tab.click(*target)
    assert Geodesic.WGS84.Inverse(*tab.at, -89.97, 170)["s12"] < 100
    tab.drag(target, tab.pixel(-89.96, -100))
    assert Geodesic.WGS84.Inverse(*tab.at, -89.96, -100)["s12"] < 150
    assert np.array([tab.pixel(*spot) for spot in landmarks]) == pytest.approx(
        np.array(before), abs=3
    )


def test_the_pin_stays_under_the_pointer_when_the_projection_changes(visit):
    tab = visit().open("?at=83.98,120&yield=100kt&burst=air")
    scale = bar_pixels_a_km(tab.inside)
    for lat in (84.02, 83.97):
        target = tab.pixel(lat, 120.2)
        tab.click(*target)
        assert tab.app("Boolean(app.views[0].projection.chart)") == (lat > 84)
        assert tab.pixel(*tab.at) == pytest.approx(target, abs=3)
        assert bar_pixels_a_km(tab.inside) == pytest.approx(scale, rel=0.1)


@pytest.mark.parametrize("at", ["-90,0", "48,2", "picture"])
def test_beyond_the_worlds_edge_a_click_or_a_drop_does_nothing(visit, at):
    tab = visit().open(f"?at={at.replace('picture', '10,2')}&yield=1Mt")
    if at == "picture":
        tab.upload("world.png", halves((200, 100)).content)
        tab.press("The whole world")
    before = tab.at
    tab.app("void app.views[0].map.setZoom(0, { animate: false })")
    x, y = tab.pixel(*before)
    tab.click(x, y + 300)
    tab.drag((x, y), (x, y + 300))
    assert tab.at == before
    assert tab.pixel(*before) == pytest.approx((x, y), abs=1)
    pin = tab.inside.locator(".strike-pin").bounding_box()
    assert pin["y"] + pin["height"] / 2 == pytest.approx(y, abs=2)


def test_side_by_side_and_the_players_screen_are_round_too(visit, tmp_path):
    with Server(tmp_path, WITH_PLAYERS) as server:
        gm = visit(server.url).open(POLE)
        tv = visit(server.screen_url).context.new_page()
        tv.goto(server.screen_url)
        expect(tv.locator(".key")).to_contain_text("100 kt")
        measured = radii(tv, tv.locator(".strike-pin"), 420)
        assert np.ptp(measured) <= 3
        assert np.mean(measured) == pytest.approx(9.5 * bar_pixels_a_km(tv), rel=0.02)

        result = blastmap.rings(at="-90, 0", yield_="100 kt", burst="air", versus_yield="20 kt")
        split = blastmap.Result(result.scenario.but(layout="side by side"))
        gm.upload("split.json", split.save(tmp_path / "split.json").read_bytes())
        gm.click(*gm.pixel(-89.97, 140))
        spots = gm.app(
            "app.views.map(({map}) => Object.values(map.latLngToContainerPoint([-89.9, 40])))"
        )
        assert spots[0] == pytest.approx(spots[1], abs=1)
        for pin in gm.inside.locator(".strike-pin").all():
            # So near the pin, labels cover a ring in places.
            assert np.ptp(sorted(radii(gm.page, pin, 130))[2:-2]) <= 3


@pytest.mark.parametrize(("lat", "theme"), [(20, "light"), (88, "dark")])
def test_the_page_and_a_saved_page_show_the_worlds_own_ground(visit, tmp_path, lat, theme):
    result = blastmap.rings(at=(lat, 179.99), world=REGINA, yield_="1 Mt")
    world = result.scenario.surface
    live = (
        visit(color_scheme=theme).open(f"?at={lat},179.99&yield=1Mt&world={REGINA}").page.frames[1]
    )
    saved = visit("file:", color_scheme=theme).context.new_page()
    saved.goto(result.save(tmp_path / "map.html").as_uri())
    for page in (live, saved):
        for reach_m in (10_000, 2_000_000):
            spots = np.array([world.travel((lat, 179.99), b, reach_m) for b in range(5, 360, 10)])
            spots[:, 1] %= 360
            if reach_m > 10_000:
                page.evaluate("void blastmap.views[0].map.setZoom(3, { animate: false })")
            page.wait_for_function(f"({IS_PAINTED})(blastmap)")
            page.evaluate("blastmap.views[0].ground.under.repaint()")
            shown = page.evaluate(f"(spots) => ({COLOURS})(blastmap, spots)", spots.tolist())
            wanted = world.ground.paint(*spots.T, reach_m / 150, dark=theme == "dark")
            assert np.median(np.abs(np.array(shown) - wanted)) <= 4


@pytest.mark.parametrize("at", ["48.858,2.294", "-89.99,0"])
def test_a_dropped_picture_is_pinned_by_its_centre_and_width(visit, at):
    tab = visit().open(f"?at={at}&yield=1kt")
    tab.upload("city.png", halves((300, 200)).content)
    tab.show("World")
    tab.press("Pin the picture on the globe instead")
    tab.fill("Its width", "30 km")
    assert tab.field("Pinned picture's centre").input_value() == at.replace(",", ", ")
    shot = pixels(tab.page)
    (top, across), (bottom, _) = (np.nonzero(where(shot, colour)) for colour in (RED, GREEN))
    assert np.ptp(across) == pytest.approx(30 * bar_pixels_a_km(tab.inside), rel=0.02)
    assert bottom.max() - top.min() == pytest.approx(np.ptp(across) * 2 / 3, rel=0.02)
