"""Many different strikes on one city, against the same work made tidy."""

import time
from itertools import count, cycle

from benchmarks import page, samples
from benchmarks.crowds import against, command
from benchmarks.samples import chance
from benchmarks.timing import BLASTMAP, interleaved, process, row, show
from tests.browser.driver import Server

STRIKES, TOKENS = 2_000, 100
CITY = samples.around_paris(0.1)
TRAITS = {
    "traveller": lambda: {
        "endurance": chance.randint(2, 15),
        "behind": f"{chance.uniform(1, 60):.1f} cm concrete",
    },
    "gurps": lambda: {"dr": chance.randint(0, 60), "hp": chance.randint(6, 30)},
}


def effects(folder, name, rules, size, traits, *flags):
    strikes, tokens = folder / f"{name}.csv", folder / f"{name}-tokens.csv"
    strikes.write_bytes(samples.csv(samples.strike_rows(STRIKES, CITY, size)))
    rows = [(f"T{number}", *CITY(), *traits().values()) for number in range(TOKENS)]
    tokens.write_bytes(samples.csv([("name", "lat", "lon", *traits()), *rows]))
    words = ("effects", strikes, "--tokens", tokens, "--rules", rules, "--json", *flags)
    return lambda: process(*BLASTMAP, *words)[0]


def run(folder, browser):
    for rules, traits in TRAITS.items():
        for what, flags in (("Effects", ()), ("Totals", ("--totals",))):
            work = f"{what} of {STRIKES:,} strikes on {TOKENS} tokens, `{rules}`"
            cases = [
                (f"{work}, every yield different", (samples.any_yield, dict)),
                (f"{work}, every token's traits different", (lambda: "300 kt", traits)),
            ]
            timed = [
                (title, effects(folder, str(number), rules, *inputs, *flags), 2)
                for number, (title, inputs) in enumerate(cases)
            ]
            tidy = effects(folder, "tidy", rules, lambda: "300 kt", dict, *flags)
            against(tidy, "one yield, plain tokens", timed)
    pictures(folder)
    on_the_page(folder, browser)


def pictures(folder):
    def picture(name, count, where):
        rows = samples.strike_rows(count, where, samples.any_yield)
        return command(folder / f"{name}.csv", rows, to=".png")

    cases = [
        (f"A PNG of {STRIKES:,} strikes on one city", picture("city", STRIKES, CITY), 6),
        (f"A PNG of {STRIKES:,} strikes all over", picture("all", STRIKES, samples.anywhere), 6),
    ]
    against(picture("one", 1, CITY), "one strike", cases)


def until_drawn(tab, act):
    """Seconds from an action until the panel, which comes after the rings, has been drawn."""

    def measure():
        tab.idle()
        asked, start = tab.runs.asked, time.perf_counter()
        act(tab)
        tab.until(lambda: tab.runs.asked > asked and tab.runs.are_over)
        tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - start

    return measure


def actions():
    turns, sizes = count(), cycle(("1 Mt", "20 kt", "350 kt"))

    def click(tab):
        # Among so many pins a real click would pick one, so it is given to the map itself.
        spot = f"[48.8 + {next(turns) % 9} / 90, 2.3]"
        tab.app(f"app.act(app.views[0], L.latLng({spot}))")

    def type_in(label, text):
        def act(tab):
            tab.field(label).fill(text())
            tab.page.keyboard.press("Enter")

        return act

    def press(selector):
        return lambda tab: tab.page.locator(selector).first.dispatch_event("click")

    return {
        "move a strike": click,
        "change its yield": type_in("Yield", lambda: next(sizes)),
        "open or close a token": press(".entry button"),
        "undo": press("button:has-text('Undo')"),
    }


def on_the_page(folder, browser):
    with Server(folder / "bombarded") as server:
        tabs = [page.open_tab(browser, server, page.LINK).ready() for _ in range(2)]
        for tab, size in zip(tabs, ((1, 1), (STRIKES, STRIKES)), strict=True):
            campaign = page.campaign(folder, *size, degrees=0.1, size=samples.any_yield)
            tab.upload("city.json", campaign.save(folder / "city.json").read_bytes())
            tab.show("Party")

        def compare(title, act):
            one, many = interleaved(*(until_drawn(tab, act) for tab in tabs), rounds=5)
            work = f"The page with {STRIKES:,} strikes and tokens: {title}; baseline: one of each"
            row(work, show(many), show(one), f"{many / one:.1f}x as long", "at most 5x")

        for title, act in actions().items():
            compare(title, act)
        for tab in tabs:
            tab.press("Damage and dose by distance")
        compare("move a strike, with the chart open", actions()["move a strike"])
    for context in browser.contexts:
        context.close()
