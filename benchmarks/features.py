"""Every other feature through Python, the command and the page, at its usual size and tenfold."""

import math
import time

import blastmap
from benchmarks import samples
from benchmarks.page import LINK, campaign, open_tab
from benchmarks.timing import BLASTMAP, heading, process, row, seconds, show
from blastmap.geometry.towns import find_towns
from blastmap.scenario import Picture
from blastmap.scenario.moving import use_flat_picture
from tests.browser.driver import Server

STRIKES, TOKENS, WIDTH = 50, 100, 4000
DOWNLOADS = {
    "GeoJSON": "geojson",
    "KML": "kml",
    "Web page": "html",
    "Picture": "png",
    "Spreadsheet": "csv",
    "Notes": "md",
    "Scenario": "json",
    "Printable template": "svg",
}


def run(folder, browser):
    with Server(folder / "features") as server:
        usual, tenfold = (dict(measure(folder, browser, server, times)) for times in (1, 10))
    heading("Feature", "Python", "Command", "Command's memory", "Page")
    for name, first in usual.items():
        cells = [both(*pair, show) for pair in zip(first, tenfold[name], strict=True)]
        cells[2] = both(first[2], tenfold[name][2], lambda size: f"{size:.0f} MB")
        row(name, *cells)


def both(usual, tenfold, form):
    return f"{form(usual)} → {form(tenfold)}" if usual else ""


def measure(folder, browser, server, times):
    """Each feature's time in Python, time and megabytes in the command, and time in the page."""
    result = campaign(folder, STRIKES * times, TOKENS * times)
    saved = result.save(folder / "campaign.json")
    tab = open_tab(browser, server, LINK).ready()

    def in_page(act):
        """Until the page is still, less the moment of stillness that is waited for."""
        start = time.perf_counter()
        act()
        return time.perf_counter() - start - 0.2

    def command(*words):
        return process(*BLASTMAP, *words)

    tab.show("Campaign")
    where = samples.around_paris(3)
    strikes, tokens = (
        samples.strike_rows(STRIKES * times, where),
        samples.token_rows(TOKENS * times, where),
    )
    for name, file, content in (
        ("Import strikes, CSV", "in.csv", samples.csv(strikes)),
        ("Import strikes, xlsx", "in.xlsx", samples.xlsx(strikes)),
        (
            "Import blastmap's GeoJSON",
            "in.geojson",
            result.save(folder / "own.geojson").read_bytes(),
        ),
        ("Open a scenario", "in.json", saved.read_bytes()),
    ):
        path = folder / file
        path.write_bytes(content)
        python = seconds(lambda path=path: blastmap.rings(path))
        page = in_page(lambda file=file, content=content: tab.upload(file, content))
        yield name, (python, *command("rings", path, "-o", folder / "out.json"), page)
    for name, file, content in (
        ("Import tokens, CSV", "tokens.csv", samples.csv(tokens)),
        ("Import tokens, GeoJSON", "tokens.geojson", samples.points(tokens)),
    ):
        path = folder / file
        path.write_bytes(content)
        python = seconds(lambda path=path: blastmap.effects(yield_="1 Mt", tokens=path))
        page = in_page(lambda file=file, content=content: tab.upload(file, content))
        words = ("effects", "--yield", "1Mt", "--tokens", path, "-o", folder / "out.json")
        yield name, (python, *command(*words), page)

    tab.show("Export")
    for label, extension in DOWNLOADS.items():
        out = folder / f"out.{extension}"
        python = seconds(lambda out=out: result.save(out))
        page = seconds(lambda label=label: tab.download(label))
        yield f"Export .{extension}", (python, *command("rings", saved, "-o", out), page)

    # Ten times the pixels, and the same strike.
    pixels, out = round(40 * math.sqrt(times)), folder / "template.png"
    one = blastmap.rings(yield_="1 Mt")
    python = seconds(lambda: one.save(out, tabletop=pixels, square="500 m"))
    words = ("rings", "--yield", "1Mt", "--tabletop", pixels, "--square", "500m", "-o", out)
    single = open_tab(browser, server, "?yield=1Mt").ready()
    single.show("Export")
    single.choose("Virtual tabletop", "Another")
    single.fill("Pixels", str(pixels))
    single.fill("A square is", "500 m")
    page = seconds(lambda: single.download("Tabletop template"))
    yield "Template, 6 → 61 megapixels", (python, *command(*words), page)

    tab.show("Party")
    python = seconds(blastmap.Result(result.scenario.but(seed=1)).records)
    page = in_page(lambda: tab.press("Detonate"))
    yield (
        "Odds and rolls (100 times the hits)",
        (python, *command("effects", saved, "--seed", 1, "--json"), page),
    )

    tab.show("Campaign")
    python = seconds(lambda: blastmap.Result(result.scenario.but(merge=True)).rings)
    page = in_page(lambda: tab.press("Merge overlapping rings"))
    yield "Merge footprints", (python, *command("rings", saved, "--merge", "-o", "-"), page)

    towns = (
        "Zürich",
        "Paris, Texas",
        "Osaka",
        "Lagos",
        "Lima",
        "Perth",
        "Oslo",
        "Pune",
        "Cork",
        "Kyiv",
    )
    table = folder / "towns.csv"
    table.write_text("place;yield\n" + "".join(f"{town};1\n" for town in towns[:times]), "utf-8")
    find_towns.cache_clear()
    python = seconds(lambda: blastmap.rings(table))
    page = in_page(lambda: single.fill("Ground zero", towns[times - 1]))
    yield "Place search, 1 → 10 towns (page: one)", (python, *command("rings", table), page)

    # Ten times the pixels of a 4,000 px map would be past the limit, so it is eight.
    picture = samples.map_picture(WIDTH if times == 1 else 11_300)
    flat = blastmap.Result(use_flat_picture(one.scenario, Picture(content=picture)))
    python = seconds(lambda: flat.save(folder / "flat.png"))
    words = ("rings", flat.save(folder / "flat.json"), "-o", folder / "flat.png")
    single.show("Campaign")

    def upload():
        single.upload("map.jpg", picture)
        single.app("app.picture.decode()")

    yield (
        "A map 4,000 → 11,300 px wide (drawn; page: uploaded)",
        (python, *command(*words), in_page(upload)),
    )
    for context in browser.contexts:
        context.close()
