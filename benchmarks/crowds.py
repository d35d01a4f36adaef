"""Awkward inputs against tidy ones: heaped strikes, poles, names of towns; and exact odds."""

import math
import subprocess
from dataclasses import replace

import blastmap
from benchmarks import samples
from benchmarks.baselines import throws
from benchmarks.samples import chance
from benchmarks.timing import BLASTMAP, interleaved, process, race, row, seconds, settle, show
from blastmap.chance import weigh
from blastmap.geometry import gazetteer
from blastmap.geometry.towns import positions_of
from blastmap.rules.conditions import OUT_OF_HIT_POINTS
from blastmap.simulate.totals import total_of

MERGED, ON_AN_EDGE, NAMED, TOKENS = 6_000, 2_000, 20_000, 30


def run(folder):
    merging(folder)
    edges(folder)
    towns(folder)
    odds("one nuclear strike", 1, "gurps", 300, 9000)
    odds("one bomb with fragments", 1, "gurps-conventional", 1e-3, 100)
    odds("ten nuclear strikes", 10, "gurps", 300, 9000)
    odds("ten bombs with fragments", 10, "gurps-conventional", 1e-3, 100)


def command(table, rows, *flags, to=".geojson"):
    """What times `blastmap rings` on some rows."""
    table.write_bytes(samples.csv(rows))

    def timed():
        settle()
        taken, _ = process(*BLASTMAP, "rings", table, *flags, "-o", table.with_suffix(to))
        table.with_suffix(to).unlink()
        return taken

    return timed


def against(tidy, baseline, cases):
    """Each case is its title, what times it, and the most times the tidy one that it may take."""
    usual, *times = interleaved(tidy, *(timed for _, timed, _ in cases), rounds=3)
    for (work, _, most), taken in zip(cases, times, strict=True):
        ratio, goal = f"{taken / usual:.1f}x as long", f"at most {most}x"
        row(f"{work}; baseline: {baseline}", show(taken), show(usual), ratio, goal)


def within(lats, lons):
    return lambda: (round(chance.uniform(*lats), 5), round(chance.uniform(*lons), 5))


def merging(folder):
    city, table = samples.around_paris(0.1), folder / "merged.csv"
    layouts = {
        "on one city, nine yields": (city, samples.from_the_arsenal),
        "on one city, one yield": (city, lambda: "20 kt"),
        "on one city, every yield different": (city, samples.any_yield),
        "all over the globe": (samples.anywhere, samples.from_the_arsenal),
        "in a chain": (within((-0.005, 0.005), (0, 60)), lambda: "100 kt"),
    }
    for title, layout in layouts.items():
        rows = samples.strike_rows(MERGED, *layout)
        case = f"`--merge` of {MERGED:,} strikes {title}", command(table, rows, "--merge"), 1.5
        against(command(table, rows), "unmerged", [case])


def edges(folder):
    def export(name, lats, lons):
        return command(folder / f"{name}.csv", samples.strike_rows(ON_AN_EDGE, within(lats, lons)))

    strikes = f"{ON_AN_EDGE:,} strikes"
    cases = [
        (f"{strikes} on a pole", export("on", (-90, -90), (-180, 180)), 3),
        (f"{strikes} within 11 km of a pole", export("near", (89.9, 90), (-180, 180)), 3),
        (f"{strikes} on the 180th meridian", export("cut", (-60, 60), (180, 180)), 2),
    ]
    against(export("elsewhere", (-60, 60), (-150, 150)), "elsewhere", cases)


def towns(folder):
    lines = range(len(gazetteer.own_names()))
    every = [gazetteer.town(line) for line in chance.sample(lines, len(lines))]
    # A few titles have more commas, and a few bare names stand for a missing value.
    known = [t for t in every if t.title.count(",") == 1 and len(t.name) > 4]
    known = [t for t in known if positions_of(t.title)][:NAMED]
    parts = [town.title.split(", ") for town in known]

    def rows(headings, cells):
        body = ((*(f'"{cell}"' for cell in each), samples.from_the_arsenal()) for each in cells)
        return [(*headings, "yield"), *body]

    def table(name, headings, cells):
        return command(folder / f"{name}.csv", rows(headings, cells))

    misspelt = folder / "misspelt.csv"
    misspelt.write_bytes(samples.csv(rows(["place"], ([f"{name}qx"] for name, _ in parts))))

    def refusal():
        refused = subprocess.run([*BLASTMAP, "rings", misspelt], capture_output=True, check=False)
        assert b"nor a known town" in refused.stderr

    few = [[name] for name, _ in parts[:50]]
    ways = {
        "distinct names": table("names", ["place"], ([town.name] for town in known)),
        "50 names": table("repeated", ["place"], chance.choices(few, k=len(known))),
        "“town, region”": table("titles", ["place"], ([town.title] for town in known)),
        "town and region columns": table("columns", ["place", "state"], parts),
        "misspelt names, refused": lambda: seconds(refusal),
    }
    cases = [(f"{len(known):,} strikes by {way}", timed, 1.5) for way, timed in ways.items()]
    against(table("degrees", ["lat", "lon"], (town.at for town in known)), "coordinates", cases)


def odds(title, strikes, rules, most_kt, farthest_m):
    """Each token is in a campaign of its own, so that it shares no effect with another."""
    sides = []
    while len(sides) < TOKENS:
        sizes = (f"{most_kt / 10 ** chance.uniform(0, 1):.6f} kt" for _ in range(strikes))
        stage = blastmap.Scenario(strikes=[blastmap.Strike(rules=rules, yield_=y) for y in sizes])
        traits = {"dr": chance.randint(0, 6), "hp": chance.randint(8, 20) * strikes}
        token = stage.token_at(chance.uniform(0.2, 1) * farthest_m, traits=traits)
        sides += (s for s in blastmap.Result(stage.but(tokens=[token])).fates[0].sides if s.hits)
    found = {}

    def ours():
        # A copy of an effect has yet to be weighed.
        weigh.cache_clear()
        fresh = [[h._replace(effect=replace(h.effect)) for h in side.hits] for side in sides]

        def work():
            found["ours"] = [
                total_of("", hits, side.hit_points) for hits, side in zip(fresh, sides, strict=True)
            ]

        return seconds(work)

    def icepool():
        found["theirs"] = []
        for side in sides:
            die = throws.total(hit.effect.chance for hit in side.hits)
            out = die.probability(">=", side.hit_points)
            found["theirs"].append((die.min_outcome(), die.mean(), die.max_outcome(), out))

    times = interleaved(ours, lambda: seconds(icepool), rounds=3)
    for total, theirs in zip(found["ours"], found["theirs"], strict=True):
        figures = zip((*total[1:4], total.odds[OUT_OF_HIT_POINTS]), theirs, strict=True)
        assert all(math.isclose(*pair, abs_tol=1e-6) for pair in figures)
    race(f"Exact totals of {TOKENS} tokens, each under {title}; baseline: icepool", *times, "5x")
