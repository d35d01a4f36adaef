import json
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

from blastmap.cli import main
from tests.samples import HOSTILE, STRIKES_CSV


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def blastmap(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("strikes.csv").write_text(STRIKES_CSV, "utf-8")

    def run(line):
        try:
            main(shlex.split(line))
        except SystemExit as stop:
            return Run(stop.code, *capsys.readouterr())
        return Run(0, *capsys.readouterr())

    return run


def test_rings_prints_a_table_that_names_the_town(blastmap):
    code, out, err = blastmap("rings --at zurich --yield 100kt --burst air")
    assert (code, err) == (0, "")
    assert "100 kt airburst at Zürich, Switzerland" in out
    assert "Blast 9D 9.5 km 284 km²" in " ".join(out.split())


def test_both_bursts_end_with_their_difference(blastmap):
    out = blastmap("rings --yield 100kt --burst both --units imperial --hide radiation").out
    assert "Blast 9D 3.231 mi 5.903 mi +83%" in " ".join(out.split())


def test_a_southern_latitude_is_a_value_and_a_dash_is_standard_output(blastmap):
    collection = json.loads(blastmap("rings --at '-33.86, 151.21' --yield 1Mt -o -").out)
    assert collection["features"][-1]["geometry"]["coordinates"] == [151.21, -33.86]


def test_a_file_is_announced_on_standard_error(blastmap):
    assert blastmap("rings strikes.csv -o Out.KML") == (0, "", "Wrote Out.KML: 2 strikes\n")
    assert Path("Out.KML").read_bytes().startswith(b"<?xml")


def test_a_scenario_may_be_saved_over_itself(blastmap):
    blastmap("rings strikes.csv -o week.json")
    blastmap("effects week.json --distance 1km -o week.json")
    saved = json.loads(Path("week.json").read_bytes())
    assert (len(saved["strikes"]), len(saved["tokens"])) == (2, 1)


def test_effects_as_json_keep_their_notes_apart(blastmap):
    Path("party.csv").write_text("name,distance,mood\nAnn,9 km,grim")
    run = blastmap("effects --yield 100kt --burst air --no-borrow --tokens party.csv --json")
    (record,) = json.loads(run.out)
    expected = {"token": "Ann", "distance_m": 9000, "family": "blast", "dice": "9D", "mean": 31.5}
    assert expected.items() <= record.items()
    assert run.err == "Columns not used: “mood”.\n"


@pytest.mark.parametrize(("distance", "said"), [("0", "Destroyed"), ("99km", "Nothing reaches")])
def test_effects_at_ground_zero_and_far_away(blastmap, distance, said):
    assert said in blastmap(f"effects --yield 1kt --distance {distance}").out


@pytest.mark.parametrize(
    ("rules", "outcomes"),
    [("traveller", {"success", "failure"}), ("mekton", {"none", "slight", "serious", "death"})],
)
def test_dose_as_json(blastmap, rules, outcomes):
    record = json.loads(blastmap(f"dose --rules {rules} --rads 300 --json").out)
    assert (record["rads"], record["odds"].keys()) == (300, outcomes)
    assert sum(record["odds"].values()) == pytest.approx(1)


def test_every_layer_of_shielding_counts(blastmap):
    def rads(flags):
        return json.loads(blastmap(f"dose --rads 1e6 --json {flags}").out)["rads"]

    layer = "--behind '30cm concrete' "
    assert rads(layer * 2) == rads("--behind '60cm concrete'") < rads(layer)


def test_a_printed_table_serves_as_house_rules(blastmap):
    Path("house.toml").write_text(blastmap("table gurps").out, "utf-8")
    assert "with house rules" in blastmap("rings --yield 1kt --table house.toml").out


def test_a_hostile_name_stays_text_in_the_terminal(blastmap):
    Path("both.csv").write_text(f"name,lat,lon,yield\n{HOSTILE}\x1b[2J,1,2,1 kt")
    out = blastmap("effects both.csv --tokens both.csv").out
    assert f"{HOSTILE} [2J: 1 kt" in out
    assert f"{HOSTILE} [2J (person)" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rings", "need a yield"),
        ("rings --yield lots", "“lots” is not a yield"),
        ("rings --yield 1 Mt", "“Mt” is not a file. Put quotation marks"),
        ("rings --yield 1kt --at -33.86, 151.21", "“151.21” is not a file"),
        ("rings --yield 1kt --at 151.21,-33.86", "swapped"),
        ("rings --yield 1kt --world pluto", "“pluto” is not a world"),
        ("rings --yeild 1kt", "--yield"),
        ("rings --yield 1kt --units cubits", "cubits"),
        ("rings --yield 1kt -o out.pdf", "“.pdf” is not a known format"),
        ("rings --yield 1kt -o out.csv", "there are none"),
        ("rings --yield 1kt -o nowhere/out.kml", "cannot be written"),
        ("rings --yield 1kt --players", "Name it with -o"),
        ("rings missing.csv", "missing.csv: Cannot be read"),
        ("ring", "No such command"),
        ("effects strikes.csv --distance 1km -o ./strikes.csv", "would be lost"),
        ("effects --yield 1kt --distance 12", "with its unit"),
        ("effects --yield 1kt --distance 1km --seed -1", "seed"),
        ("effects --yield 1kt --distance 1km --json -o out.md", "not both"),
        # Each of these flags belongs to another rulebook.
        ("rings --yield 1kt --kills 20", "traveller rules have no “kills”"),
        ("rings --yield 1kt --no-all-levels", "traveller rules have no “all-levels”"),
        ("rings strikes.csv --turn 2", "traveller rules have no “turn”"),
        ("effects --yield 1kt --distance 1km --dr 4", "traveller rules have no “dr”"),
        ("dose --rules mekton --rads 9 --endurance 9", "mekton rules have no “endurance”"),
    ],
)
def test_a_mistake_is_one_message_and_changes_nothing(blastmap, line, message):
    code, out, err = blastmap(line)
    assert code in (1, 2)
    assert out == ""
    (said,) = err.splitlines()
    assert said.startswith("blastmap: ")
    assert message in said
    assert {p.name: p.read_text("utf-8") for p in Path().iterdir()} == {"strikes.csv": STRIKES_CSV}


@pytest.mark.parametrize("verb", ["", "app", "rings", "effects", "dose", "table"])
def test_every_verb_has_help(blastmap, verb):
    code, out, _ = blastmap(f"{verb} -h")
    assert code == 0
    assert out.startswith(f"Usage: blastmap {verb}")
