"""The real page in Chromium, against streamlit-folium."""

import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import psutil

import blastmap
from benchmarks import samples
from benchmarks.timing import BLASTMAP, interleaved, process, race, row, show
from tests.browser.driver import Server, Tab, Visitor

HERE = Path(__file__).parent
LINK = "?at=48.858,2.294&yield=100kt"
ROUNDS = 21
# Started from the checkout, it reads the same .streamlit/config.toml as blastmap does.
BASELINE = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    HERE / "baselines" / "folium_page.py",
    "--server.port",
)


def open_tab(browser, server, query):
    visitor = Visitor(browser, server.url)
    visitor.context.add_init_script(path=HERE / "stopwatch.js")
    visitor.context.add_init_script("localStorage.setItem('blastmap streets', 'off')")
    tab = Tab(visitor.context.new_page())
    tab.page.goto(server.url + query)
    tab.page.wait_for_function("window.paintedAt", polling=20)
    return tab


def lap(tab, act):
    """Seconds from an action to its rings. The page is first left to come to rest."""
    tab.page.wait_for_timeout(600)
    act()
    painted = tab.page.wait_for_function("window.paintedAt && paintedAt - actedAt", polling=100)
    return painted.json_value() / 1000


def clicker(tab, spots=((700, 400), (760, 460), (820, 380))):
    turns = cycle(spots)
    return lambda: lap(tab, lambda: tab.page.mouse.click(*next(turns)))


def typist(tab):
    sizes = cycle(("1 Mt", "20 kt", "350 kt", "5 Mt"))

    def measure():
        tab.field("Yield").fill(next(sizes))
        return lap(tab, lambda: tab.page.keyboard.press("Enter"))

    return measure


def run(folder, browser):
    with Server(folder / "ours") as ours, Server(folder / "theirs", BASELINE) as theirs:
        tab = open_tab(browser, ours, LINK)
        group, whole = (open_tab(browser, theirs, f"?recipe={name}") for name in ("group", "map"))
        race(
            "Click to rings painted",
            *interleaved(clicker(tab), clicker(group), rounds=ROUNDS),
            "10x",
        )
        race(
            "Change of yield to rings painted",
            *interleaved(typist(tab), typist(whole), rounds=ROUNDS),
            "5x",
        )
        crowd(folder, browser, ours)
    for context in browser.contexts:
        context.close()


def campaign(folder, strikes, tokens, degrees=3, size=samples.from_the_arsenal):
    where = samples.around_paris(degrees)
    for name, rows in (
        ("s.csv", samples.strike_rows(strikes, where, size)),
        ("t.csv", samples.token_rows(tokens, where)),
    ):
        (folder / name).write_bytes(samples.csv(rows))
    return blastmap.effects(folder / "s.csv", tokens=folder / "t.csv")


def crowd(folder, browser, server):
    alone, crowded = (open_tab(browser, server, LINK) for _ in range(2))
    crowded.ready().show("Campaign")
    crowded.upload(
        "crowd.json", campaign(folder, 500, 200).save(folder / "crowd.json").read_bytes()
    )
    crowded.show("Party")
    # A click on a pin would pick it instead of moving the strike.
    free = crowded.app(
        """[...Array(400).keys()].map((n) => [150 + (n % 20) * 20, 250 + Math.floor(n / 20) * 20])
        .filter(([x, y]) => !document.elementFromPoint(x, y).closest(".pin"))
        .map(([x, y]) => [x + 401, y])"""
    )
    one, many = interleaved(
        clicker(alone), clicker(crowded, free[:: len(free) // 7]), rounds=ROUNDS
    )
    work = "Moving one strike among 500 that overlap, with 200 tokens; baseline: one strike"
    row(work, show(many), show(one), f"{many / one:.1f}x slower", "at most 2x slower")

    crowded.app(
        """void (window.frameTimes = [], requestAnimationFrame(function tick(time) {
          frameTimes.push(time); if (frameTimes.length < 600) requestAnimationFrame(tick); }))"""
    )
    crowded.page.mouse.move(*free[0])
    crowded.page.mouse.down()
    crowded.page.mouse.move(free[0][0] + 200, free[0][1] + 100, steps=90)
    times = crowded.app("frameTimes.slice(1).map((time, n) => (time - frameTimes[n]) / 1000)")
    crowded.page.mouse.up()
    frames = f"{show(median(times))}; 95% within {show(quantiles(times, n=20)[-1])}"
    row("A frame while panning that map", frames, "", "", "smooth")


def run_starts(folder, browser):
    row("`blastmap app` to the first map", show(start_up(folder, browser)), "4 s")
    one = (*BLASTMAP, "rings", "--at", "Chicago", "--yield", "1Mt")
    taken = interleaved(lambda: process(*one)[0], rounds=9)[0]
    row("`blastmap rings` for one strike", show(taken), "0.7 s")
    sizes = memory(folder, browser)
    row("The server after each 100 of 500 clicks by ten browsers", f"{sizes} MB", "level")


def start_up(folder, browser):
    def measure():
        start = time.time()
        with Server(folder / "start") as server:
            tab = open_tab(browser, server, "")
            painted = tab.page.evaluate("paintedAt") / 1000
            tab.page.context.close()
        return painted - start

    return interleaved(measure, rounds=5)[0]


def memory(folder, browser):
    """The server's megabytes after each hundred of 500 clicks, made by ten browsers in turn."""
    with Server(folder / "memory") as server:
        tabs = [open_tab(browser, server, LINK) for _ in range(10)]
        sizes = []
        for number in range(1, 501):
            tab = tabs[number // 50 % 10]
            tab.page.mouse.click(500 + number * 37 % 500, 150 + number * 91 % 600)
            tab.page.wait_for_function("window.paintedAt", polling=20)
            if number % 100 == 0:
                sizes.append(f"{psutil.Process(server.process.pid).memory_info().rss / 1e6:.0f}")
    for context in browser.contexts:
        context.close()
    return ", ".join(sizes)
