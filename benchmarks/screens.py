"""A click on the GM's map, as ten players' screens get it."""

from itertools import cycle
from statistics import median

from benchmarks.page import HERE, LINK, ROUNDS, lap, open_tab
from benchmarks.timing import row, show
from tests.browser.driver import WITH_PLAYERS, Server, Visitor

SCREENS = 10
HEARD = """() => blastmap.socket.addEventListener(
  "message", ({ timeStamp }) => (window.heardAt = performance.timeOrigin + timeStamp))"""


def open_screen(browser, url):
    visitor = Visitor(browser, url, size=(390, 800))
    visitor.context.add_init_script(path=HERE / "stopwatch.js")
    page = visitor.context.new_page()
    page.goto(url)
    page.wait_for_function("window.paintedAt")
    page.evaluate(HEARD)
    return page


def run(folder, browser):
    with Server(folder / "screens", WITH_PLAYERS) as server:
        gm = open_tab(browser, server, LINK)
        screens = [open_screen(browser, server.screen_url) for _ in range(SCREENS)]
        spots, laps = cycle(((700, 400), (760, 460), (820, 380))), []
        for _ in range(ROUNDS):
            for screen in screens:
                screen.evaluate("paintedAt = null")
            own = lap(gm, lambda: gm.page.mouse.click(*next(spots)))
            acted = gm.page.evaluate("actedAt")
            times = [
                screen.wait_for_function("paintedAt && [heardAt, paintedAt]").json_value()
                for screen in screens
            ]
            laps.append([own, *((max(each) - acted) / 1000 for each in zip(*times, strict=True))])
    own, *lasts = map(median, zip(*laps, strict=True))
    for verb, last in zip(("received by", "painted on"), lasts, strict=True):
        work = f"A click {verb} the last of ten screens; baseline: painted on the GM's map"
        row(work, show(last), show(own), f"{last / own:.1f}x as long", "at most 2x")
    for context in browser.contexts:
        context.close()
