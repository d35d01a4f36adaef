"""Street tiles, from a mock that answers well, badly or not yet."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Server

OPENSTREETMAP = "https://tile.openstreetmap.org/**"
TILE = (0, 255, 0)


def answer(route, status=200, body=None):
    tile = io.BytesIO()
    Image.new("RGB", (256, 256), TILE).save(tile, "PNG")
    headers = {"Content-Type": "image/png", "Access-Control-Allow-Origin": "*"}
    route.fulfill(status=status, body=body or tile.getvalue(), headers=headers)


def open_with(visit, handler):
    visitor = visit()
    visitor.context.route(OPENSTREETMAP, handler)
    return visitor.open()


def oakland(tab):
    return tab.inside.locator(".label.town", has_text="Oakland")


def shows_tiles(tab):
    pixels = Image.open(io.BytesIO(tab.map.screenshot())).convert("RGB").getcolors(1 << 24)
    return sum(count for count, (r, g, b) in pixels if g > max(r, b) + 90) > 256 * 256


def test_tiles_are_credited_and_their_switch_is_remembered(visit):
    visitor, asked = visit(), []
    visitor.context.route(
        OPENSTREETMAP, lambda route: (asked.append(route.request.headers["referer"]), answer(route))
    )
    tab = visitor.open()
    credit = tab.inside.get_by_role("link", name="OpenStreetMap contributors")
    expect(credit).to_have_attribute("href", "https://www.openstreetmap.org/copyright")
    expect(tab.inside.locator(".label.town")).to_have_count(0)
    tab.until(lambda: shows_tiles(tab))
    assert set(asked) == {visitor.url}
    tab.legend.get_by_label("Street tiles").uncheck()
    expect(oakland(tab)).to_be_visible()
    expect(credit).to_have_count(0)
    asked.clear()
    visitor.open("?at=10,10&yield=1Mt")
    assert not asked


@pytest.mark.parametrize(
    "handler",
    [
        lambda route: answer(route, 403),
        lambda route: answer(route, 200, b"<h1>Sign in to this network</h1>"),
        lambda route: route.abort(),
    ],
    ids=["refused with a picture", "no picture", "unreachable"],
)
def test_bad_tiles_leave_the_map_and_its_names(visit, handler):
    tab = open_with(visit, handler)
    tab.until(lambda: tab.app("!app.views[0].ground.tiles.isLoading()"))
    assert tab.idle().inside.locator(".leaflet-tile").count() > 10
    assert not shows_tiles(tab)
    expect(oakland(tab)).to_be_visible()
    expect(tab.inside.locator(".credit")).not_to_contain_text("OpenStreetMap")


def test_a_name_stays_until_its_own_tile_comes(visit):
    waiting = []
    tab = open_with(visit, lambda route: waiting.append(route))
    expect(oakland(tab)).to_be_visible()
    daly_city = tab.inside.locator(".label.town", has_text="Daly City")
    expect(daly_city).to_be_visible()
    assert not shows_tiles(tab)

    def is_west_of_oakland(route):
        zoom, column = map(int, route.request.url.split("/")[-3:-1])
        return (column + 1) / 2**zoom * 360 - 180 < -122.28

    for route in filter(is_west_of_oakland, waiting):
        answer(route)
    tab.until(lambda: shows_tiles(tab))
    expect(daly_city).to_have_count(0)
    expect(oakland(tab.idle())).to_be_visible()
    for route in waiting:
        if not is_west_of_oakland(route):
            answer(route)
    expect(oakland(tab)).to_have_count(0)


def test_names_come_back_when_the_server_begins_to_refuse(visit):
    statuses = [200]
    tab = open_with(visit, lambda route: answer(route, statuses[-1]))
    expect(oakland(tab)).to_have_count(0)
    statuses.append(403)
    tab.fill("Ground zero", "48.858, 2.294")
    expect(tab.inside.locator(".label.town", has_text="Versailles")).to_be_visible()
    assert not shows_tiles(tab)


def test_the_address_is_a_setting_that_no_export_carries(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("BLASTMAP_TILES", "https://tiles.invalid/{z}/{x}/{y}?key=private")
    monkeypatch.setenv("BLASTMAP_TILES_CREDIT", "© <b>Our club</b>")
    with Server(tmp_path) as server:
        visitor = visit(server.url)
        visitor.context.route("https://tiles.invalid/**", lambda route: answer(route))
        tab = visitor.open()
        expect(tab.inside.locator(".credit")).to_contain_text("© <b>Our club</b>")
        assert not visitor.outside
        tab.show("Export")
        assert b"key=private" not in tab.download("Web page")[1]
