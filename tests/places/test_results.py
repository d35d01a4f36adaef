"""What reaches a place, against distances sampled with geographiclib."""

import json
from itertools import pairwise

import pytest
from click.testing import CliRunner
from geographiclib.geodesic import Geodesic

import blastmap
from blastmap import Result, Scenario
from blastmap.cli.commands import build_command

EARTH = Geodesic.WGS84
SAMPLES = 1500


def survey(strikes, places, **more):
    strikes = [{"yield": "1 Mt"} | strike for strike in strikes]
    return Result(Scenario.read({"strikes": strikes, "places": places, **more}))


def point(at):
    return {"name": "Fort", "form": "point", "path": [at]}


def sampled(path):
    for start, end in pairwise(path):
        line = EARTH.InverseLine(*start, *end)
        for step in range(SAMPLES):
            spot = line.Position(line.s13 * (step + 0.5) / SAMPLES)
            yield (spot["lat2"], spot["lon2"]), line.s13 / SAMPLES


@pytest.mark.parametrize(
    ("centres", "path"),
    [
        ([(48, 2), (48.02, 2.1)], [(47.9, 1.7), (48.01, 2.02), (48.05, 2.5)]),
        ([(10, 179.99), (10, -179.95)], [(9.99, 179.7), (10.01, -179.7)]),
        ([(-90, 0)], [(-89.7, 10), (-89.7, -171)]),
        ([(89.98, 40)], [(89.7, 0), (89.7, 180)]),
        ([(0, 0)], [(0, -0.3), (0, 0.01), (0, -0.3)]),
    ],
)
def test_a_road_has_the_length_in_each_ring_that_sampling_finds(centres, path):
    result = survey([{"at": at} for at in centres], [{"form": "line", "path": path}])
    (record,) = result.places()
    steps = [(min(EARTH.Inverse(*c, *at)["s12"] for c in centres), m) for at, m in sampled(path)]
    found = {each["ring"]: each["length_m"] for each in record["within"]}
    assert record["length_m"] == pytest.approx(sum(m for _, m in steps), rel=1e-5)
    assert len(found) > 3
    for zone in result.blasts[0].weapon.rings:
        expected = sum(m for distance, m in steps if distance <= zone.radius_m)
        assert found.get(zone.label, 0) == pytest.approx(expected, abs=70, rel=0.005)


@pytest.mark.parametrize("rules", ["traveller", "gurps"])
@pytest.mark.parametrize("metres", [300, 2100, 6100, 15500, 9e5])
def test_a_point_has_the_innermost_ring_of_each_family_of_the_nearer_strike(rules, metres):
    spot = EARTH.Direct(0, 179.99, 80, metres)
    strikes = [{"at": at, "rules": rules} for at in [(0, 179.95), (0, 179.99)]]
    result = survey(strikes, [point((spot["lat2"], spot["lon2"]))])
    rings = result.blasts[0].weapon.rings
    assert result.places()[0]["rings"] == {z.family: z.label for z in rings if z.radius_m > metres}


def test_a_strike_in_a_hole_misses_the_area_and_one_round_a_pole_does_not():
    def square(half):
        return [(-half, -half), (-half, half), (half, half), (half, -half)]

    holed = {"path": square(3), "more_paths": [square(2)]}
    cap = {"path": [(80, 0), (80, 120), (80, -120)]}
    records = survey([{"at": (0, 0)}, {"at": (89, 77)}], [holed, cap]).places()
    assert [bool(record["rings"]) for record in records] == [False, True]


def test_a_wall_shelters_a_place():
    strike = {"rules": "gurps-conventional", "yield": "5 lb"}
    words = {"world": "flat", "scale": {"metres_per_pixel": 1}}
    walls = [{"path": [(1, -500), (1, 500)]}]
    before, behind = survey([strike], [point((-3, 0)), point((3, 0))], **words).places()
    assert before["rings"] == behind["rings"] != {}
    walled = survey([strike], [point((-3, 0)), point((3, 0))], walls=walls, **words).places()
    assert walled[0]["rings"] == before["rings"] != walled[1]["rings"]


def test_hidden_stopped_and_compared_rings_are_not_the_strikes_own():
    fort = [point((0, 0.02))]
    plain = survey([{}], fort).places()[0]["rings"]
    assert "blast" in plain
    assert "blast" not in survey([{}], fort, hidden=["blast"]).places()[0]["rings"]
    assert survey([{"went_off": 0, "stopped": True}], fort).places()[0]["rings"] == {}
    (compared,) = survey([{"yield": "1 kt", "versus": {"yield": "1 Mt"}}], fort).places()
    assert compared["versus"]["rings"] == plain != compared["rings"]


def test_names_come_before_towns(tmp_path):
    (table := tmp_path / "forts.csv").write_text("name,lat,lon\nParis,1,2\n")
    (record,) = blastmap.places(places=table, at="paris", yield_="1 kt").records()
    assert (record["place"], record["at"], "crater" in record["rings"]) == ("Paris", [1, 2], True)
    (party := tmp_path / "party.csv").write_text("name,place\nAda,Paris\n")
    assert blastmap.effects(places=table, yield_=1, tokens=party).scenario.tokens[0].at == (1, 2)


def test_the_command_prints_what_python_gives(tmp_path):
    file = survey([{}], [point((0, 0.02))]).save(tmp_path / "war.json")
    printed = CliRunner().invoke(build_command(), ["places", str(file), "--json"]).stdout
    assert json.loads(printed) == blastmap.places(file).records()
    assert CliRunner().invoke(build_command(), ["places", str(file)]).stdout.startswith("Fort\n  B")
