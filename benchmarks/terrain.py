"""A generated world against Earth: its first view, and a click while its tiles are being made."""

from itertools import count
from statistics import median

from benchmarks.page import clicker, open_tab
from benchmarks.timing import interleaved, row, show
from tests.browser.driver import Server, Visitor

PLACE = "?at=48.858,2.294&yield=100kt"
ROUNDS = 7
# It notes when the ground first covers the whole view, and when it has all its detail.
WATCH = """const watch = () => {
  const app = frames[0]?.blastmap, now = performance.now();
  if (app?.isReady) {
    const { terrain } = app.views[0], cells = [...app.basemap.cells.values()];
    const hasCells = cells.length && cells.every(Boolean);
    if (app.world.earth ? hasCells : !terrain.hasGaps) top.coveredAt ??= now;
    if (app.world.earth ? hasCells : !terrain.wanted.length) return (top.finishedAt = now);
  }
  requestAnimationFrame(watch);
};
if (window === top) watch();"""
SEEDS = count()


def unseen_world():
    """Nothing of it is cached, in the server or the browser."""
    return f"&world=World{next(SEEDS)} A788899-C"


def first_view(browser, server, query):
    """Seconds from asking for the page to a covered view, and to a finished one."""
    visitor = Visitor(browser, server.url)
    visitor.context.add_init_script("localStorage.setItem('blastmap streets', 'off')")
    visitor.context.add_init_script(WATCH)
    page = visitor.context.new_page()
    page.goto(server.url + query)
    times = page.wait_for_function("window.finishedAt && [coveredAt, finishedAt]", polling=200)
    seconds = [each / 1000 for each in times.json_value()]
    visitor.context.close()
    return seconds


def busy_clicker(tab):
    """Each click comes just after the view has jumped to ground that has not been made."""
    jumps = count(1)

    def measure():
        tab.page.wait_for_timeout(600)
        tab.app(f"void app.views[0].map.setView([20, {next(jumps)}], 12, {{ animate: false }})")
        tab.page.wait_for_timeout(150)
        assert tab.app("app.world.earth || app.views[0].terrain.wanted.length")
        tab.page.mouse.click(700, 400)
        painted = tab.page.wait_for_function("window.paintedAt && paintedAt - actedAt", polling=100)
        return painted.json_value() / 1000

    return measure


def run(folder, browser):
    with Server(folder / "terrain") as server:
        first_view(browser, server, PLACE)
        laps = [
            (
                *first_view(browser, server, PLACE + unseen_world()),
                first_view(browser, server, PLACE)[1],
            )
            for _ in range(ROUNDS)
        ]
        coarse, fine, earth = map(median, zip(*laps, strict=True))
        for what, taken, goal in (
            ("covered, at an eighth of its detail", coarse, "at most 2x"),
            ("in full detail", fine, ""),
        ):
            work = f"A new generated world's first view {what}; baseline: Earth's"
            row(work, show(taken), show(earth), f"{taken / earth:.1f}x as long", goal)
        tabs = [open_tab(browser, server, PLACE + world) for world in (unseen_world(), "")]
        busy, idle = interleaved(*map(busy_clicker, tabs), rounds=2 * ROUNDS + 1)
        work = "A click while tiles are being made; baseline: on Earth"
        row(work, show(busy), show(idle), f"{busy / idle:.1f}x as long", "no slower")
        polar = open_tab(browser, server, "?at=-90,0&yield=100kt")
        about, usual = interleaved(clicker(polar), clicker(tabs[1]), rounds=2 * ROUNDS + 1)
        work = "A click at a pole; baseline: in Mercator"
        row(work, show(about), show(usual), f"{about / usual:.1f}x as long", "")
    for context in browser.contexts:
        context.close()
