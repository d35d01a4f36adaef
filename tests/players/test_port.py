"""The players' port, on loopback."""

import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from blastmap.server.attachments import FOR_THE_GM
from blastmap.server.players import commands
from blastmap.server.players.broadcast import Broadcast
from blastmap.server.players.port import Port
from blastmap.server.players.site import MOST_SCREENS
from blastmap.workspace.screen import Screen
from blastmap.workspace.tab import Look
from tests.players.phones import fetch, listen, receive

PARIS = (2.2, 48.8, 2.4, 48.9)


@pytest.fixture
def url(port, page):
    page.tab.perform(commands.OpenScreen())
    return port.url()


def names(message):
    return [blast["name"] for blast in message["scene"]["live"]["blasts"]]


def test_only_the_screen_answers_and_only_at_its_address(port, url):
    root = f"http://127.0.0.1:{port.address.port}/"
    status, content = fetch(url)
    assert status == 200
    assert b"tile.openstreetmap" not in content
    gm_routes = ["blastmap/map", "blastmap/scripts/ui/static/main.js", "_stcore/health", "map"]
    wrong = [root, root + "x" * 22 + "/", root + "%C3%A9/", *(url + path for path in gm_routes)]
    assert {fetch(each)[0] for each in [*wrong, *(root + path for path in gm_routes)]} == {404}
    assert fetch(url, method="POST")[0] == 405
    assert fetch(url, headers={"Host": "example.test"})[0] == 404
    for address, options in ((root + "x" * 22 + "/", {}), (url, {"origin": "http://example.test"})):
        with pytest.raises(InvalidStatus):
            listen(address, **options)


def test_a_gms_attachment_is_not_to_be_had(url):
    attachment = FOR_THE_GM.add(lambda: b"the plot", "text/plain")
    assert fetch(url + attachment.url)[0] == 404


@pytest.mark.parametrize(
    "words",
    ['[{"sender": "a", "number": 9, "action": {"type": "undo"}}]', "x" * 100_000],
    ids=["an edit", "too much"],
)
def test_a_screen_that_speaks_is_cut_off(url, page, words):
    page.do("set-yield", value="5 kt")
    with listen(url) as screen:
        receive(screen)
        screen.send(words)
        with pytest.raises(ConnectionClosed):
            receive(screen)
    assert page.tab.scenario.strike.yield_ == "5 kt"


def test_screens_are_counted(url):
    with ExitStack() as stack:
        for _ in range(MOST_SCREENS):
            receive(stack.enter_context(listen(url)))
        with pytest.raises(InvalidStatus):
            listen(url)


def test_work_on_secrets_sends_nothing(url, page):
    with listen(url) as screen:
        assert names(receive(screen)) == ["Strike 1"]
        page.do("add-strike", at=[2.35, 48.86])
        page.do("set-yield", value="5 Mt")
        page.tab.look(Look(box=PARIS, mover="hand"))
        page.do("place-token", at=[2.3, 48.8])
        page.do("add-note", value="The butler did it")
        page.do("delete-strike")
        page.tab.look(Look(box=PARIS, mover="map"))
        page.tab.look(Look(box=(100, 0, 101, 1), mover="hand"))
        with pytest.raises(TimeoutError):
            screen.recv(0.5)
        page.tab.look(Look(box=PARIS, mover="hand"))
        assert receive(screen)["scene"]["overview"]["box"] == list(PARIS)


def test_a_new_strike_appears_when_it_goes_off(url, page):
    with listen(url) as screen:
        receive(screen)
        page.do("add-strike", at=[2.35, 48.86])
        page.do("detonate")
        message = receive(screen)
    assert names(message) == ["Strike 1", "Strike 2"]
    assert message["scene"]["selected"] == 1
    assert message["results"][0]["text"].startswith("Strike 2 goes off")


def test_another_campaign_is_not_shown(url, computer):
    other = computer.open("at=10,10&yield=1kt&name=Elsewhere")
    other.do("set-yield", value="2 kt")
    with listen(url) as screen:
        assert names(receive(screen)) == ["Strike 1"]


def test_a_screen_that_never_reads_holds_nobody_up(url, page):
    with listen(url, max_queue=1, close_timeout=0), listen(url) as awake:
        for size in range(1, 150):
            page.do("set-yield", value=f"{size} kt")
        while "149 kt" not in receive(awake)["scene"]["live"]["blasts"][0]["heading"]:
            pass
    assert page.tab.scenario.strike.yield_ == "149 kt"


def test_a_replaced_address_is_dead(port, url, page):
    page.tab.perform(commands.ReplaceScreenAddress())
    assert (fetch(url)[0], fetch(port.url())[0]) == (404, 200)


def test_only_sharing_listens_beyond_loopback(port, page, monkeypatch):
    asked, create = [], socket.create_server

    def on_loopback(address):
        asked.append(address[0])
        return create(("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    page.tab.perform(commands.OpenScreen())
    first = port.url()
    assert not port.shared_urls()
    for value in (True, False):
        page.tab.perform(commands.ShareScreen(value=value))
    assert asked == ["127.0.0.1", "", "127.0.0.1"]
    assert port.url() == first


def test_the_address_and_campaign_are_recalled_until_the_screen_is_closed(port, url, page):
    later = Port(Screen())
    assert later.recall()
    assert (later.url(), later.is_shared) == (url, False)
    page.tab.perform(commands.CloseScreen())
    assert not Port(Screen()).recall()


def test_a_late_screen_finds_a_strike_that_has_left_the_view(url, page):
    page.tab.look(Look(box=PARIS, mover="hand"))
    page.do("set-place", value="10, 20")
    with listen(url) as screen:
        west, south, east, north = receive(screen)["scene"]["overview"]["box"]
    assert west < 20 < east
    assert south < 10 < north


def test_a_players_picture_is_never_framed_on_a_secret(page):
    def picture():
        page.do("download", extension=".png")
        return b"".join(page.tab.files.pop().chunks())

    page.do("set-for-players", value=True)
    whole = picture()
    page.tab.look(Look(box=PARIS, mover="hand"))
    close = picture()
    assert close != whole
    page.do("place-token", at=[100.5, 0.5])
    page.tab.look(Look(box=(100, 0, 101, 1), mover="hand"))
    assert picture() == close


def test_the_screen_does_not_follow_the_gm_to_a_spy_inside_the_rings(url, page):
    page.do("place-token", at=[2.33, 48.87])
    with listen(url) as screen:
        receive(screen)
        page.tab.look(Look(box=(2.32, 48.865, 2.34, 48.875), mover="hand"))
        with pytest.raises(TimeoutError):
            screen.recv(0.5)


def test_the_screen_turns_to_a_strike_that_the_clock_sets_off(url, page):
    page.do("add-strike", at=[20, 10])
    page.do("set-time", timed=page.strike.id, value="30 min")
    page.do("pick-strike", value=page.scenario.strikes[0].id)
    page.do("step-clock", value="1 h")
    with listen(url) as screen:
        assert receive(screen)["scene"]["selected"] == 1


def test_a_screen_that_is_turned_off_and_on_keeps_its_address(port, url, page):
    for command in (commands.CloseScreen(), commands.OpenScreen()):
        page.tab.perform(command)
    assert fetch(url)[0] == 200


def test_what_befalls_several_tokens_at_once_is_told_once(port, page):
    for _ in range(3):
        page.do("add-token-at", value="4 km")
    page.do("set-secret", among="tokens", value=False)
    page.tab.perform(commands.OpenScreen())
    page.do("detonate")
    page.do("go-to-next-event")
    results = json.loads(Broadcast(port.screen).latest())["results"]
    assert results[0]["text"] == "Person 1 (and 2 more) has communications again."
