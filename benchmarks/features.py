"""Every other feature through Python, the command and the page, at its usual size and tenfold."""

import math
import time
from functools import partial

import orjson

import blastmap
from benchmarks import inputs, samples
from benchmarks.page import LINK, campaign, open_tab
from benchmarks.timing import BLASTMAP, heading, process, row, seconds, show
from blastmap.geometry.towns import find_towns
from blastmap.readers.sectors import read_sector
from blastmap.scenario import Picture
from blastmap.scenario.moving import use_flat_picture
from tests.browser.driver import Server
from tests.sheets import bonus, sheet

STRIKES, TOKENS, WIDTH = 50, 100, 4000
POINTS, WALLS = 5000, 500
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
        usual, tenfold = (dict(everything(folder, browser, server, times)) for times in (1, 10))
    heading("Feature", "Python", "Command", "Command's memory", "Page")
    for name, first in usual.items():
        cells = [both(*pair, show) for pair in zip(first, tenfold[name], strict=True)]
        cells[2] = both(first[2], tenfold[name][2], lambda size: f"{size:.0f} MB")
        row(name, *cells)


def both(usual, tenfold, form):
    """Nothing, for a feature that cannot be had that way."""
    return f"{form(usual)} → {form(tenfold)}" if usual else ""


def in_page(act):
    """Until the page is still, less the moment of stillness that is waited for."""
    start = time.perf_counter()
    act()
    return time.perf_counter() - start - 0.2


def command(*words):
    return process(*BLASTMAP, *words)


def everything(folder, browser, server, times):
    """Each feature's time in Python, time and megabytes in the command, and time in the page."""
    for measure in (files_and_strikes, readers, play):
        yield from measure(folder, browser, server, times)
        for context in browser.contexts:
            context.close()


def files_and_strikes(folder, browser, server, times):
    result = campaign(folder, STRIKES * times, TOKENS * times)
    saved = result.save(folder / "campaign.json")
    tab = open_tab(browser, server, LINK).ready()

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


def readers(folder, browser, server, times):
    rows = samples.strike_rows(STRIKES * times, samples.around_paris(3))
    roads = inputs.roads(POINTS * times, inputs.in_towns(5, 0.3))
    sides, picture = inputs.rooms(WALLS * times, 1500), samples.map_picture(2000)
    (folder / "room.jpg").write_bytes(picture)
    traits = [{"name": f"Trait {n}", "features": [bonus("st", 0)]} for n in range(50 * times)]
    tab = open_tab(browser, server, LINK).ready()
    tab.show("Campaign")

    def dropped(name, content):
        tab.upload(name, content)
        if name == "scene.json":
            tab.upload("room.jpg", picture)

    for title, name, content, word in (
        ("strikes, xls", "in.xls", inputs.xls(rows), "file"),
        ("strikes, ods", "in.ods", inputs.ods(rows), "file"),
        ("places, GeoJSON", "in.geojson", inputs.geojson(roads), "places"),
        ("places, KML", "in.kml", inputs.kml(roads), "places"),
        ("places, KMZ", "in.kmz", inputs.kmz(roads), "places"),
        ("a GCS sheet", "in.gcs", orjson.dumps(sheet(traits=traits)), "character"),
        ("Universal VTT", "in.dd2vtt", inputs.uvtt(sides, picture, 2000), "map"),
        ("a Foundry scene", "scene.json", inputs.foundry(sides, "room.jpg"), "map"),
    ):
        (path := folder / name).write_bytes(content)
        verb = "effects" if word == "character" else "rings"
        given = {word: path} | ({} if word == "file" else {"yield_": "1 kt"})
        words = [path] if word == "file" else [f"--{word}", path, "--yield", "1kt"]
        python = seconds(partial(getattr(blastmap, verb), **given))
        figures = command(verb, *words, "-o", folder / "out.json")
        yield f"Import {title}", (python, *figures, in_page(partial(dropped, name, content)))
    sector = inputs.sector(500 * times)
    python = seconds(lambda: read_sector(sector.decode()))
    yield "Import a sector", (python, 0, 0, in_page(lambda: tab.upload("sector.tab", sector)))


def play(folder, browser, server, times):
    """Only one thing grows in each, so ten times the size is ten times the work."""
    path, where, indoors = folder / "play.json", inputs.in_towns(5, 1), inputs.on_a_map(3000)
    tab = open_tab(browser, server, LINK).ready()

    def opened(content):
        path.write_bytes(content)
        tab.upload(path.name, content)
        tab.show("Party")

    def clicked():
        return in_page(lambda: tab.click(900, 400))

    def totals():
        python = seconds(lambda: blastmap.effects(path).totals())
        return python, *command("effects", path, "--totals", "--json"), clicked()

    strikes = inputs.strikes(STRIKES, where, within_s=20 * 86_400, rules="gurps")
    opened(inputs.scenario(strikes=strikes, tokens=inputs.tokens(TOKENS * times, where), seed=1))
    yield "Totals (page: a click)", totals()
    python = seconds(lambda: blastmap.play(path, until="1 month"))
    figures = command("play", path, "--until", "1 month", "-o", folder / "played.json")
    yield "A month on the clock", (python, *figures, in_page(lambda: tab.press("+ Month")))
    played, out = blastmap.play(folder / "played.json", until="1 month"), folder / "shown.json"
    python = seconds(lambda: played.save(out, players=True))
    figures = command("rings", folder / "played.json", "--players", "-o", out)
    yield "The players' copy of that", (python, *figures, 0)
    yield "Undo of that, from the store", (0, 0, 0, in_page(lambda: tab.press("Undo")))

    pieces = {"strikes": inputs.charges(5, indoors), "tokens": inputs.tokens(TOKENS, indoors)}
    opened(inputs.battle(inputs.rooms(WALLS * times, 3000), **pieces))
    yield "Cover among walls (page: a click)", totals()

    roads = inputs.roads(POINTS * times, where)
    opened(inputs.scenario(strikes=inputs.strikes(STRIKES, where), places=roads))
    python = seconds(lambda: blastmap.places(path).records())
    figures = command("places", path, "--json")
    yield "What reaches places (page: a click)", (python, *figures, clicked())

    strikes = inputs.strikes(times, samples.anywhere)
    opened(inputs.scenario(strikes=strikes, world="A788899-C", terrain={"generator": 1, "roll": 1}))
    python = seconds(lambda: blastmap.rings(path, output=folder / "world.html"))
    figures = command("rings", path, "-o", folder / "world.html")
    tab.show("Export")
    page = seconds(lambda: tab.download("Web page"))
    yield "A generated world as HTML, 1 → 10 strikes", (python, *figures, page)
