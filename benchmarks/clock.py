"""A year on the clock, against the odds for the same strikes and tokens."""

import blastmap
from benchmarks import samples
from benchmarks.timing import BLASTMAP, interleaved, process, row, seconds, show

COUNT, YEAR_S = 200, 365 * 86_400
BOMB = {"kills": 2, "blast_radius": "3 km", "crater_radius": "2 km"}
CAMPAIGNS = {
    "Traveller, within 1°": (1, lambda: {"yield_": samples.from_the_arsenal()}),
    "GURPS, within 1°": (1, lambda: {"rules": "gurps", "yield_": samples.from_the_arsenal()}),
    "Mekton, within 0.5°, all on the move": (0.5, lambda: {"rules": "mekton", "options": BOMB}),
}


def campaign(degrees, weapon, moves):
    where, chance = samples.around_paris(degrees), samples.chance
    strikes = [
        blastmap.Strike(at=where(), time=chance.uniform(0, YEAR_S), **weapon())
        for _ in range(COUNT)
    ]
    tokens = [
        {"at": where(), "kind": chance.choice(samples.KINDS)}
        | ({"route": {"path": [where(), where()], "speed": "1 km/d"}} if moves else {})
        for _ in range(COUNT)
    ]
    return blastmap.Result(blastmap.Scenario(strikes=strikes).but(tokens=tokens))


def run(folder):
    for title, (degrees, weapon) in CAMPAIGNS.items():
        path = campaign(degrees, weapon, "move" in title).save(folder / "year.json")
        in_python = interleaved(
            lambda path=path: seconds(lambda: blastmap.play(path, until=YEAR_S).record()),
            lambda path=path: seconds(lambda: blastmap.effects(path).records()),
            rounds=3,
        )
        as_command = interleaved(
            lambda path=path: process(*BLASTMAP, "play", path, "--until", "1y", "--json")[0],
            lambda path=path: process(*BLASTMAP, "effects", path, "--json")[0],
            rounds=3,
        )
        for way, (year, odds) in (("Python", in_python), ("command", as_command)):
            work = f"A year of 200 strikes on 200 tokens ({title}; {way}); baseline: `effects`"
            row(work, show(year), show(odds), f"{year / odds:.1f}x slower", "at most 10x slower")
