"""The command at each stated limit. None may take over a minute or 2 GB."""

from benchmarks import inputs, samples
from benchmarks.inputs import battle, charges, in_towns, on_a_map, scenario, strikes, tokens
from benchmarks.timing import BLASTMAP, heading, process, row, show
from blastmap import limits

MOST_S, MOST_MB = 60, 2000
PIXELS, DAY_S = 10_000, 86_400
STRIKES, TOKENS, WALLS = limits.STRIKES.most, limits.TOKENS.most, limits.WALLS.most
ON_A_PAGE, LOG = limits.PAGE_STRIKES.most, limits.LOG_ENTRIES.most


def run(folder):
    heading("At the limit", "Command", "Time", "Memory", "Within a minute and 2 GB")
    for title, name, content, *commands in cases():
        (folder / name).write_bytes(content)
        for command in commands:
            words = (folder / word if "." in word else word for word in command.split())
            taken, size = process(*BLASTMAP, *words)
            verdict = "yes" if taken <= MOST_S and size <= MOST_MB else "no"
            row(title, f"`{command}`", show(taken), f"{size:.0f} MB", verdict)


def cases():
    """Each is a title, a file's name and content, and the commands that use it."""
    for group in (crowds, clock, walls, places, files):
        yield from group()


def crowds():
    totals, listed = "effects in.json --totals --json", "effects in.json -o out.csv"
    where = in_towns(2000, 35)
    pieces = {"strikes": strikes(STRIKES, where, lambda: "20 kt"), "tokens": tokens(TOKENS, where)}
    yield "20,000 strikes and 100,000 tokens", "in.json", scenario(**pieces), totals
    where = samples.around_paris(0.03)
    content = scenario(strikes=strikes(1000, where), tokens=tokens(2000, where))
    yield (
        "2,000,000 pairs, in craters",
        "in.json",
        content,
        listed,
        "play in.json --until 1d --json",
    )
    timed = strikes(1000, where, within_s=DAY_S)
    content = scenario(strikes=timed, tokens=tokens(2000, where, speed="1 km/h"))
    yield "2,000,000 pairs, on the move", "in.json", content, totals

    def explosives(effects):
        """A charge has two effects on a token at most."""
        where = on_a_map(500)
        return battle([], strikes=charges(effects // 4000, where), tokens=tokens(2000, where))

    yield "2,000,000 pairs, explosives", "in.json", explosives(4_000_000), totals
    yield "1,000,000 effects listed", "in.json", explosives(limits.LISTED.most), listed
    yield "500,000 effects rolled", "in.json", explosives(limits.ROLLED.most), f"{listed} --seed 1"


def clock():
    where = in_towns(200, 15)
    timed = strikes(ON_A_PAGE, where, within_s=300 * DAY_S, rules="gurps")
    content = scenario(strikes=timed, tokens=tokens(ON_A_PAGE, where), seed=1)
    yield "A year of 2,000 strikes on 2,000 tokens", "in.json", content, "play in.json --until 1y"
    entry = {"token": "Token 1", "token_id": "Token 1 #0", "dice": ["burn 2d (3 4) = 7"] * 3}
    log = [entry | {"time_s": n, "text": f"Entry {n}. " * 12} for n in range(LOG - 1)]
    content = scenario(log=log, clock=LOG, tokens=[{"at": (5, 5)}], seed=1)
    yield "200,000 entries in the log", "in.json", content, "play in.json --until 1y -o out.json"


def walls():
    where = on_a_map(PIXELS)
    pieces = {"strikes": charges(ON_A_PAGE, where), "tokens": tokens(ON_A_PAGE // 2, where)}
    content = battle(inputs.rooms(WALLS, PIXELS), **pieces)
    commands = "rings in.json -o out.geojson", "effects in.json --totals --json"
    yield "20,000 walls in rooms, 2,000 strikes", "in.json", content, *commands
    pieces["strikes"] = charges(1, lambda: (5300, 5100))
    for layout in (inputs.starburst, inputs.straws):
        content = battle(layout(WALLS, PIXELS), **pieces)
        yield f"20,000 walls as {layout.__name__}, one strike", "in.json", content, commands[0]


def places():
    where = in_towns(200, 10)
    roads = inputs.roads(limits.PLACE_POINTS.most, where)
    content = scenario(strikes=strikes(ON_A_PAGE, where), places=roads)
    commands = "places in.json --json", "rings in.json -o out.html"
    yield "500,000 points of places, 2,000 strikes", "in.json", content, *commands


def files():
    roads = inputs.roads(limits.LAYER_POINTS.most, in_towns(200, 10))
    for write in (inputs.geojson, inputs.kmz):
        name = f"in.{write.__name__}"
        yield "250,000 points in a layer", name, write(roads), f"rings --yield 1Mt --places {name}"
    rows = samples.token_rows(TOKENS)
    for write in (samples.csv, samples.xlsx, inputs.ods):
        name = f"in.{write.__name__}"
        command = f"effects --yield 1Mt --tokens {name} -o out.json"
        yield "100,000 tokens in a table", name, write(rows), command
    content = inputs.uvtt(inputs.rooms(WALLS, 11_300), samples.map_picture(11_300), 11_300)
    command = "rings --map in.dd2vtt --yield 1kt -o out.dd2vtt"
    yield "96 megapixels and 20,000 walls", "in.dd2vtt", content, command
