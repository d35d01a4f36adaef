"""A GM and two screens."""

from playwright.sync_api import expect

from tests.browser.driver import WITH_PLAYERS, Server

PARIS = "?at=48.858,2.294&yield=1kt&burst=air"


def watch(visitor):
    page = visitor.context.new_page()
    page.goto(visitor.url)
    return page


def middle(page):
    return page.evaluate("blastmap.app.views[0].map.getCenter().lng")


def test_two_screens_follow_the_gm_through_a_restart(visit, tmp_path):
    server = Server(tmp_path, WITH_PLAYERS)
    with server:
        gm, url = visit(server.url).open(PARIS), server.screen_url
        visitors = visit(url), visit(url, size=(390, 800), reduced_motion="reduce")
        tv, phone = screens = list(map(watch, visitors))
        gm.idle()
        for distance in ("800 m", "900 m"):
            gm.fill("Add a token at", distance)
        expect(gm.inside.locator(".token-pin.secret")).to_have_count(2)
        gm.page.get_by_role("button", name="Person 1 is secret").click()
        gm.idle().press("Detonate")
        for screen in screens:
            expect(screen.locator(".results")).to_contain_text("Person 1")
            expect(screen.locator(".token-pin")).to_have_count(1)
            assert "Person 2" not in screen.content()
            expect(screen.get_by_role("button")).to_have_count(0)
        expect(tv.locator(".leaflet-container")).to_have_attribute("data-played", "1")
        assert phone.locator(".leaflet-container").get_attribute("data-played") is None

        before = middle(tv)
        gm.idle().drag((500, 700), (700, 700))
        tv.wait_for_function(f"blastmap.app.views[0].map.getCenter().lng < {before} - 0.001")
    expect(tv.get_by_role("status")).to_contain_text("Waiting for the GM")
    with server:
        assert server.screen_url == url
        expect(gm.page.locator(".banner")).to_have_count(0)
        gm.idle().press("+ Hour")
        for screen in screens:
            screen.bring_to_front()
            expect(screen.locator(".clock")).to_have_text("Clock: 1 h")
    assert not any(visitor.outside for visitor in visitors)
    assert "Traceback" not in server.log.read_text()


def test_one_click_opens_the_window(visit, tmp_path):
    with Server(tmp_path) as server:
        gm = visit(server.url).open(PARIS)
        expect(gm.page.locator(".eye")).to_have_count(0)
        gm.page.evaluate("() => { window.open = (url) => (window.opened = url); }")
        gm.show("Export")
        gm.press("Players' screen")
        screen = watch(visit(gm.page.evaluate("window.opened")))
        expect(screen.locator(".key")).to_contain_text("1 kt airburst")
        gm.idle().page.get_by_role("button", name="Strike 1 is shown").click()
        screen.bring_to_front()
        expect(screen.locator(".leaflet-container")).to_have_attribute("data-rings", "0")
        expect(screen.locator(".pin, .key")).to_have_count(0)
