"""Many rings and many tokens, against pyproj and Turf."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import orjson

import blastmap
from benchmarks import samples
from benchmarks.baselines import per_ring
from benchmarks.timing import BLASTMAP, interleaved, process, race, row, seconds, settle
from blastmap.geometry.discs import SIDES
from blastmap.simulate.exposures import exposures

STRIKES = 10_000
HERE = Path(__file__).parent


def run(folder):
    table = folder / "strikes.csv"
    table.write_bytes(samples.csv(samples.strike_rows(STRIKES, size=samples.any_yield)))
    whole_process(table, "every yield different")
    table.write_bytes(samples.csv(samples.strike_rows(STRIKES)))
    whole_process(table, "nine yields")
    geometry(blastmap.rings(table), folder)
    reach(folder)


def whole_process(table, mix):
    out, peaks = table.with_suffix(".geojson"), []

    def timed(*command):
        out.unlink(missing_ok=True)
        settle()
        return process(*command, out)

    def ours():
        taken, peak = timed(*BLASTMAP, "rings", table, "-o")
        peaks.append(peak)
        return taken

    times = interleaved(
        ours, lambda: timed(sys.executable, "-m", per_ring.__name__, table)[0], rounds=3
    )
    race(f"{STRIKES:,} strikes, CSV to GeoJSON, {mix} ({max(peaks):.0f} MB)", *times, "7x, 500 MB")
    out.unlink()


def geometry(result, folder):
    rings = [
        (*blast.strike.at, zone.radius_m) for blast in result.blasts for zone in blast.weapon.rings
    ]
    contenders = [
        lambda: seconds(result.shapes),
        lambda: seconds(lambda: [per_ring.ring(*r) for r in rings]),
    ]
    if shutil.which("node") and (HERE / "node_modules").exists():
        (folder / "rings.json").write_bytes(orjson.dumps(rings))
        turf = ["node", HERE / "baselines" / "turf.mjs", folder / "rings.json", str(SIDES)]
        contenders.append(lambda: float(subprocess.check_output(turf)))
    ours, pyproj, *turf_time = interleaved(*contenders, rounds=3)
    work = f"Their {len(rings):,} rings as Shapely polygons, against"
    race(f"{work} pyproj", ours, pyproj, "8x")
    if turf_time:
        race(f"{work} Turf", ours, turf_time[0], "3x")
    else:
        row(f"{work} Turf", "", "needs Node.js", "", "3x")


def reach(folder):
    strikes, tokens = folder / "hundred.csv", folder / "tokens.csv"
    strikes.write_bytes(samples.csv(samples.strike_rows(100, size=lambda: "100 kt")))
    tokens.write_bytes(samples.csv(samples.token_rows(100_000)))
    result, found = blastmap.effects(strikes, tokens=tokens), {}

    def ours():
        pairs = exposures(result)
        found["ours"] = set(zip(pairs.points.tolist(), pairs.centres.tolist(), strict=True))

    def every_pair():
        lats, lons = np.array([token.at for token in result.scenario.tokens]).T.copy()
        found["theirs"] = set()
        for number, blast in enumerate(result.blasts):
            lat, lon = (np.full(len(lats), part) for part in blast.strike.at)
            reached = per_ring.GEOD.inv(lon, lat, lons, lats)[2] <= blast.weapon.edges[-1]
            found["theirs"] |= {(token, number) for token in np.flatnonzero(reached).tolist()}

    times = interleaved(lambda: seconds(ours), lambda: seconds(every_pair), rounds=3)
    assert found["ours"] == found["theirs"]
    race("Which of 100 strikes reach which of 100,000 tokens", *times, "20x")
