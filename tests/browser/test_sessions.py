"""Work is kept, and kept apart."""

import io
import sys

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import BLASTMAP, Server

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port")


def tokens(tab):
    return tab.inside.locator(".token-pin")


def test_work_survives_a_refresh_a_closed_tab_and_a_restart(visit, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (600, 500), "tan").save(picture, "PNG")
    server = Server(tmp_path)
    visitor = visit(server.url)
    with server:
        tab = visitor.open()
        tab.show("World")
        tab.upload("yard.png", picture.getvalue())
        tab.show("Party")
        tab.fill("Add a token at", "2 m")
        tab.page.reload()
        expect(tokens(tab.ready())).to_have_count(1)
        tab.fill("Add a token at", "3 m")
        tab.page.close()
        tab = visitor.open()
        expect(tokens(tab)).to_have_count(2)
    with server:
        # The tab that was left open reconnects, and a click made meanwhile still counts.
        tab.tool("+ Token")
        tab.page.mouse.click(*tab.pixel(-100, 100))
        expect(tokens(tab)).to_have_count(3)
        tab.idle()
        fresh = visitor.open()
        expect(tokens(fresh)).to_have_count(3)
        assert fresh.app("app.scene.stage.picture.box") == [0, -500, 600, 0]


def test_two_tabs_show_one_campaign_and_a_link_overwrites_nothing(visit):
    visitor = visit()
    first = visitor.open()
    first.fill("Add a token at", "1 km")
    second = visitor.open()
    first.fill("Add a token at", "2 km")
    expect(tokens(second.idle())).to_have_count(2)
    second.fill("Yield", "5 Mt")
    expect(first.idle().field("Yield")).to_have_value("5 Mt")
    linked = visitor.open("?at=1,1&yield=3kt")
    expect(tokens(linked)).to_have_count(0)
    linked.fill("Yield", "4 kt")
    first.page.reload()
    first.ready().press("Undo")
    expect(second.idle().field("Yield")).to_have_value("1 Mt")
    linked.show("Campaign")
    linked.press("Earlier work")
    linked.press("Open")
    expect(tokens(linked)).to_have_count(2)


def test_edits_add_no_history_and_back_returns_to_the_last_campaign(tab):
    entries = tab.page.evaluate("history.length")
    tab.fill("Yield", "5 Mt")
    tab.click(900, 500)
    assert tab.page.evaluate("history.length") == entries
    tab.show("Campaign")
    tab.press("New")
    expect(tab.field("Yield")).to_have_value("1 Mt")
    tab.page.go_back()
    expect(tab.field("Yield")).to_have_value("5 Mt")
    assert tab.idle().link["yield"] == "5 Mt"
    tab.page.go_forward()
    expect(tab.field("Yield")).to_have_value("1 Mt")


def test_with_the_server_gone_the_page_says_so(visit, tmp_path):
    server = Server(tmp_path)
    with server:
        tab = visit(server.url).open()
        tab.fill("Yield", "5 Mt")
    banner = tab.page.locator(".banner")
    expect(banner).to_contain_text("blastmap has stopped. Your work is kept.")
    expect(tab.page.get_by_test_id("stDialog")).to_be_attached(timeout=120_000)
    expect(tab.page.get_by_test_id("stDialog")).to_be_hidden()
    with server:
        expect(banner).to_have_count(0)
        tab.idle().press("Undo")
        expect(tab.field("Yield")).to_have_value("1 Mt")


def test_the_page_works_under_a_base_path(visit, tmp_path):
    command = (*STREAMLIT[:-1], "--server.baseUrlPath", "games/maps", STREAMLIT[-1])
    with Server(tmp_path, command) as server:
        visitor = visit(server.url)
        visitor.open("games/maps").fill("Add a token at", "1 km")
        tab = visitor.open("games/maps/")
        expect(tokens(tab)).to_have_count(1)
        expect(tab.inside.locator(".label.town", has_text="Oakland")).to_be_visible()
        tab.show("Export")
        assert tab.download("GeoJSON")[0] == "blastmap.geojson"


def test_ten_browsers_share_nothing(visit):
    tabs = [visit(size=(1000, 700)).open() for _ in range(10)]
    for tab in tabs:
        tab.tool("+ Token")
    for turn in range(10):
        for tab in tabs[turn:]:
            tab.page.mouse.click(450 + 30 * turn, 600)
    for number, tab in enumerate(tabs, start=1):
        expect(tokens(tab)).to_have_count(number)
    stranger = visit().open("?" + tabs[0].page.url.partition("?")[2])
    expect(tokens(stranger)).to_have_count(0)


def test_no_click_in_five_hundred_is_lost(tab):
    tab.tool("+ Token")
    for number in range(500):
        tab.page.mouse.click(430 + number % 25 * 27, 220 + number // 25 * 30)
    expect(tokens(tab)).to_have_count(500)


@pytest.mark.parametrize(
    "command",
    [BLASTMAP, STREAMLIT],
    ids=["command", "app.py"],
)
def test_both_ways_to_start_listen_on_loopback_and_look_alike(visit, tmp_path, command):
    with Server(tmp_path, command) as server:
        visitor = visit(server.url)
        tab = visitor.open()
        expect(tab.map).to_have_attribute("data-rings", "10")
        expect(tab.page.get_by_role("tab", name="Party")).to_have_css("color", "rgb(180, 67, 12)")
        expect(tab.page.get_by_text("Deploy")).to_have_count(0)
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        from_elsewhere = visitor.context.request.get(server.url, headers={"Origin": "null"})
        assert from_elsewhere.status == 403


def test_the_command_opens_a_scenario(visit, tmp_path):
    command = (*BLASTMAP[:4], "data/examples/depot.json", *BLASTMAP[4:])
    with Server(tmp_path, command) as server:
        expect(tokens(visit(server.url).open())).to_have_count(4)
