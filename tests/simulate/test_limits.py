"""Crowds take short cuts, which must give what the long way gives, or be refused at once."""

from random import Random

import numpy as np
import pytest
import shapely

import blastmap
from blastmap import BlastmapError, Result, Scenario, limits
from blastmap.geometry.sight import sealed, sight_from
from blastmap.simulate import hits
from blastmap.simulate.exposures import Exposures, exposures
from blastmap.simulate.shadows import barrier_between
from blastmap.simulate.tracks import Track

random = Random(4)


def spot(span):
    return random.uniform(0, span), random.uniform(0, span)


def scattered(count):
    starts = np.array([spot(1000) for _ in range(count)])
    return np.stack([starts, starts + [spot(20) for _ in range(count)] - 10], axis=1)


def starburst(count):
    rays = np.exp([1j * random.uniform(0, 2 * np.pi) for _ in range(count)])[:, None] * (60, 500)
    return np.stack([rays.real, rays.imag], axis=-1) + 500


@pytest.mark.parametrize("layout", [scattered, starburst])
@pytest.mark.parametrize("eye", [(510, 490), (300, 710), (-50, 20), (990, 500)])
def test_among_thousands_of_walls_a_point_is_hidden_if_a_ray_meets_one(layout, eye):
    sides = sealed(layout(3000))
    sight, tree = sight_from(eye, sides), shapely.STRtree(shapely.linestrings(sides))
    offsets = [np.subtract(spot(2), 1) * 10 ** random.uniform(-1, 3) for _ in range(500)]
    points = np.add(eye, offsets)
    met = [len(tree.query(shapely.LineString([eye, at]), "intersects")) > 0 for at in points]
    assert 0 < sum(met) < len(met)
    assert sight.hides_each(points).tolist() == met == [sight.hides(at) for at in points]


def test_movers_are_met_where_they_will_be_and_behind_what_is_there():
    charge = {"rules": "gurps-conventional", "yield": "0.1 lb"}
    routes = [{"path": [spot(1000), spot(1000)], "speed": "10 m/s"} for _ in range(12)]
    scenario = Scenario.read({
        "world": "flat",
        "scale": {"metres_per_pixel": 0.2},
        "strikes": [{"at": spot(1000), "time": n % 30, **charge} for n in range(60)],
        "tokens": [{"at": spot(1000), "route": route} for route in [None, *routes, None]],
        "walls": [
            {"path": side, "kind": random.choice(["wall", "low"])}
            for side in scattered(600).tolist()
        ],
    })  # fmt: skip
    result, world = Result(scenario), scenario.surface
    found, weapon = Exposures(result, scenario.tokens), result.blasts[0].weapon
    reach_m = weapon.book.reach_m(weapon, None)
    for place, token in enumerate(scenario.tokens):
        met = [(s, Track(world, token, 0).at(s.time)) for s in scenario.strikes]
        assert [(e.blast.strike, e.distance_m, e.barrier) for e in found.each(place)] == [
            (strike, distance_m, barrier_between(scenario, strike.at, at))
            for strike, at in met
            if (distance_m := world.between(strike.at, at)[1]) <= reach_m
        ]
    assert 20 < len(exposures(result).points) < 60 * 14


def crowd(**more):
    strikes = [{"at": (0.1, n / 1000), "yield": "5 Mt"} for n in range(30)]
    return Scenario.read({"strikes": strikes, "tokens": [{"at": (0, 0)}] * 3, **more})


def test_nothing_else_is_rolled_for_a_token_in_a_crater(monkeypatch):
    crater = {"name": "Last", "at": (0, 0), "yield": "5 Mt", "burst": "ground"}
    scenario, rolls, roll = crowd(seed=1), [], hits.roll
    alone = Result(scenario.but(strikes=[crater])).records()
    monkeypatch.setattr(hits, "roll", lambda *given: rolls.append(given) or roll(*given))
    assert Result(scenario.but(strikes=[*scenario.strikes, crater])).records() == alone
    played = blastmap.play(scenario.but(strikes=[*scenario.strikes, crater]), until=0)
    assert [entry["strike"] for entry in played.log if entry.get("token")] == ["Last"] * 3
    assert len(rolls) < 30


@pytest.mark.parametrize(("name", "seed"), [("LISTED", None), ("ROLLED", 1)])
def test_too_many_effects_are_refused_and_their_odds_are_not(monkeypatch, tmp_path, name, seed):
    result, limit = Result(crowd(seed=seed)), getattr(limits, name)
    count = len(result.records())
    monkeypatch.setattr(limits, name, limit._replace(most=count))
    assert len(result.records()) == count
    monkeypatch.setattr(limits, name, limit._replace(most=count - 1))
    for file in ("a.csv", "a.md"):
        with pytest.raises(BlastmapError, match=limit.what):
            result.save(tmp_path / file)
    assert not list(tmp_path.iterdir())
    assert len(Result(crowd()).totals()) == 3


def test_a_record_is_its_callers_own():
    result = Result(crowd())
    for record in result.records():
        record["odds"].clear()
    assert any(record["odds"] for record in result.records())


def test_too_many_strikes_among_walls_are_refused():
    flat = Scenario.read({"world": "flat", "strikes": [{"yield": "1 kt"}] * 2001})
    assert len(Result(flat).blasts) == 2001
    with pytest.raises(BlastmapError, match="2,000 strikes among walls"):
        Result(flat.but(walls=[{"path": [(0, 1), (1, 1)]}]))


def test_a_log_too_long_for_other_files_is_saved_and_opens(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "FILE_MB", limits.FILE_MB._replace(most=0))
    played = blastmap.play(crowd(), until="1 d", seed=1)
    assert blastmap.rings(played.save(tmp_path / "a.json")).scenario.log == played.scenario.log
    with pytest.raises(BlastmapError, match="MB a file"):
        Result(crowd()).save(tmp_path / "b.json")
