"""Work is kept, and kept apart."""

import io
import sys

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import BLASTMAP, Server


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


def test_two_tabs_and_a_link_overwrite_nothing(visit):
    visitor = visit()
    first = visitor.open()
    first.fill("Add a token at", "1 km")
    second = visitor.open()
    first.fill("Add a token at", "2 km")
    second.fill("Yield", "5 Mt")
    linked = visitor.open("?at=1,1&yield=3kt")
    expect(tokens(linked)).to_have_count(0)
    linked.fill("Yield", "4 kt")
    for tab, count in ((first, 2), (second, 1)):
        tab.page.reload()
        expect(tokens(tab.ready())).to_have_count(count)
    linked.show("Campaign")
    linked.page.get_by_role("combobox", name="Earlier work").click()
    linked.page.get_by_role("option", name="2 tokens").click()
    expect(tokens(linked)).to_have_count(2)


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
    [BLASTMAP, (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port")],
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
