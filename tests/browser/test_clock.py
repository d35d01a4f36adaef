"""Playing it out."""

import csv
import io
import re

from playwright.sync_api import expect

from tests.browser.driver import Server


def harm(tab):
    """The first token's damage, as the roster and its badge on the map both give it."""
    headline = tab.page.locator(".entry .headline").first.inner_text()
    damage = re.match(r"(\d+) damage", headline)[1]
    expect(tab.inside.locator(".token-pin").first).to_have_attribute("data-badge", damage)
    return int(damage)


def test_two_grenades_a_move_between_them_and_a_restart(visit, tmp_path):
    server = Server(tmp_path)
    visitor = visit(server.url)
    with server:
        tab = visitor.open("?world=flat&rules=gurps-conventional&yield=1lb")
        tab.fill("Add a token at", "3 yd")
        expect(tab.page.get_by_text("Clock:")).to_have_count(0)
        tab.press("Detonate")
        first = harm(tab)
        tab.click(*tab.pixel(-5, 5))
        expect(tab.page.get_by_role("alert")).to_contain_text("has gone off")
        assert tab.at == (0, 0)

        pin = tab.inside.locator(".token-pin").bounding_box()
        tab.drag((pin["x"] + 12, pin["y"] + 12), tab.pixel(0, 2.5))
        assert harm(tab) == first
        tab.press("+ Turn")
        tab.press("Another")
        tab.press("Detonate")
        both = harm(tab)
        assert both > first
    with server:
        tab = visitor.open()
        assert harm(tab) == both
        expect(tab.page.get_by_text("Clock: 1 s")).to_be_visible()
        rows = list(csv.DictReader(io.StringIO(tab.download("Log as CSV")[1].decode("utf-8-sig"))))
        assert sum(int(row["damage"]) for row in rows) == both
        assert [row["time_s"] for row in rows if row["effect"] == "detonation"] == ["0.0", "1.0"]
        tab.press("Undo")
        assert harm(tab) == first


def test_a_route_through_a_hot_zone_is_foreseen_and_then_walked(visit):
    tab = visit().open("?world=flat&rules=gurps&yield=1kt")
    tab.tool("+ Token")
    tab.click(*tab.pixel(0, -1500))
    tab.show("World")
    tab.press("Draw a hot zone")
    for north, east in ((900, -500), (900, 500), (-900, 500), (-900, -500)):
        tab.click(*tab.pixel(north, east))
    tab.field("Rads an hour").fill("300")
    tab.press("Add the zone")
    tab.show("Party")
    tab.press("Route")
    tab.click(*tab.pixel(0, 1500))
    tab.press("Set the route")
    expect(tab.page.get_by_role("alert")).to_contain_text("needs a speed")
    tab.fill("Speed", "3 km/h")
    foreseen = re.search(
        r"Person 1 ([\d.]+) rads", tab.page.get_by_text("would give").inner_text()
    )[1]
    assert 97 < float(foreseen) < 103
    tab.press("Set the route")
    tab.fill("Step by", "-1 h")
    expect(tab.page.get_by_role("alert")).to_contain_text("does not run backward")
    tab.fill("Step by", "2 h")
    expect(tab.page.locator(".entry").first).to_contain_text(f"{foreseen} rads")


def test_a_route_s_preview_starts_at_its_token(visit):
    tab = visit().open("?world=flat&rules=traveller&yield=1kt")
    tab.tool("+ Token")
    tab.click(*tab.pixel(0, -1500))
    tab.press("Route")
    tab.click(*tab.pixel(0, -500))
    tab.click(*tab.pixel(1000, -500))
    length = tab.inside.locator(".ruler-length").last.inner_text()
    assert 1.95 < float(length.removesuffix(" km")) < 2.05


def test_on_a_phone_the_clock_stays_in_view_and_usable(visit):
    tab = visit(size=(390, 844)).open("?yield=1Mt")
    tab.fill("Add a token at", "2 km")
    tab.press("Detonate")
    tab.fill("Step by", "1 d 5 h 33 min 20 s")
    tab.page.get_by_text("A dose from another source").scroll_into_view_if_needed()
    expect(tab.page.get_by_text("Clock:")).to_be_in_viewport(ratio=1)
    assert tab.field("Step by").bounding_box()["width"] > 70
    name = tab.inside.locator(".label.token").bounding_box()
    pin = tab.inside.locator(".token-pin").bounding_box()
    # The badge is at the pin's upper right.
    is_beside = name["x"] + name["width"] <= pin["x"] + 14
    assert is_beside or name["y"] >= pin["y"] + 9 or name["y"] + name["height"] <= pin["y"] - 7
