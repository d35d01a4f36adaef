"""What the first release wrote still opens whole. Every expected value is from its files."""

import json
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import blastmap
from blastmap.readers.links import from_link
from blastmap.readers.opening import open_content
from blastmap.scenario.document import to_document
from tests.samples import as_version_1, stage

RELEASED = Path(__file__).parents[1] / "fixtures/released-1"
SCENARIOS = RELEASED / "scenarios"
each_scenario = pytest.mark.parametrize(
    "name", ["namesakes", "comparisons", "flat", "custom-globe", "house-rules"]
)


def loaded(path):
    return json.loads(path.read_bytes())


@each_scenario
def test_a_scenario_opens_whole(name):
    scenario = blastmap.rings(SCENARIOS / f"{name}.json").scenario
    assert as_version_1(to_document(scenario)) == loaded(SCENARIOS / f"{name}.json")


@each_scenario
def test_geojson_opens_as_its_scenario_without_the_scenery(name):
    scenario = blastmap.rings(SCENARIOS / f"{name}.geojson").scenario
    expected = loaded(SCENARIOS / f"{name}.json") | {"backdrop": []}
    expected.pop("picture", None)
    assert as_version_1(to_document(scenario)) == expected


@each_scenario
@pytest.mark.parametrize("extension", [".json", ".geojson"])
def test_a_saved_seed_rolls_as_it_did_even_after_renaming_and_saving(name, extension, tmp_path):
    def renamed(pieces):
        return [piece.but(name=f"Renamed {number}") for number, piece in enumerate(pieces)]

    result = blastmap.rings(SCENARIOS / f"{name}{extension}")
    old = result.scenario
    new = old.but(strikes=renamed(old.strikes), tokens=renamed(old.tokens))
    reopened = blastmap.rings(blastmap.Result(new).save(tmp_path / f"new{extension}"))
    rolls = loaded(SCENARIOS / f"{name}.rolls.json")
    # Blackout hours have since become the ring's own.
    expected = Counter(own_dice(roll["effect"], roll["throws"]) for roll in rolls)
    for records in (result.records(), reopened.records()):
        thrown = Counter(own_dice(r["effect"], r["roll"]["throws"]) for r in records)
        assert {dice: n for dice, n in thrown.items() if dice[1]} == {
            dice: n for dice, n in expected.items() if dice[1]
        }


def own_dice(effect, throws):
    return effect, tuple(throw for throw in throws if not throw.startswith("blackout"))


@each_scenario
def test_tables_serve_as_house_rules_and_give_the_rings_that_they_gave(name):
    tables = {path.stem: path.read_text("utf-8") for path in RELEASED.glob("tables/*.toml")}
    scenario = blastmap.rings(SCENARIOS / f"{name}.json").scenario
    result = blastmap.Result(scenario.but(house_rules=tables | scenario.house_rules))
    features = loaded(SCENARIOS / f"{name}.geojson")["features"]
    rings = [each["properties"] for each in features if "role" not in each["properties"]]
    assert all(blast.weapon.book.is_house_ruled for blast in result.blasts)
    assert [(ring.zone.label, round(ring.zone.radius_m, 4)) for ring in result.rings] == [
        (ring["name"], ring["radius_m"]) for ring in rings
    ]


@pytest.mark.parametrize("link", loaded(RELEASED / "links.json"), ids=lambda link: link["address"])
def test_a_link_opens_as_it_did(link):
    scenario = from_link(dict(parse_qsl(link["address"])))
    assert as_version_1(to_document(scenario)) == link["scenario"]


def test_ids_that_another_tool_added_to_version_1_are_not_taken_for_ours():
    document = loaded(SCENARIOS / "namesakes.geojson")
    for number, feature in enumerate(document["features"]):
        feature["properties"] |= {"id": f"row {number}", "follows": "the river"}
    scenario = open_content(json.dumps(document).encode(), stage()).scenario
    assert [strike.id for strike in scenario.strikes] == ["Salvo #0", "Salvo #1", "Salvo #2"]
    assert [(token.id, token.follows) for token in scenario.tokens] == [
        ("Guard #0", None),
        ("Guard #1", None),
        ("Jeep #0", None),
    ]
