import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError, Result, Scenario, Strike, Token, Versus
from blastmap.readers.opening import open_content
from blastmap.scenario import Picture, Place
from blastmap.writers.scenario import write_scenario
from tests.outcomes import assert_plain, assert_sound
from tests.samples import HOSTILE, as_version_1, damaged, damaged_json, image, stage

# Users have files like this one, so it is never rewritten to suit a later version.
VERSION_1 = (Path(__file__).parents[1] / "fixtures/scenario-v1.json").read_bytes()

NAMES = st.just(HOSTILE) | st.text(max_size=20).map("a{}".format)
SPOTS = st.tuples(st.floats(-90, 90), st.floats(-180, 180))
VALUES = st.booleans() | st.integers(0, 99) | st.floats(0, 99) | st.text(max_size=5)
STRIKES = st.builds(
    Strike,
    name=NAMES,
    at=SPOTS,
    rules=st.sampled_from(["traveller", "gurps"]),
    yield_=st.sampled_from([None, "0,1 Mt", 20]),
    burst=st.sampled_from([None, "air", "both"]),
    options=st.dictionaries(st.just("borrow"), VALUES),
    versus=st.sampled_from([None, Versus(yield_="1 Mt")]),
)
TOKENS = st.builds(
    Token, name=NAMES, at=SPOTS, traits=st.dictionaries(st.sampled_from(["dr", "suit"]), VALUES)
)
SCENARIOS = st.builds(
    Scenario,
    name=NAMES,
    world=st.sampled_from(["earth", "mars", "flat", "A788899-C", "1000 km"]),
    strikes=st.lists(STRIKES, min_size=1, max_size=3),
    tokens=st.lists(TOKENS, max_size=3),
    seed=st.none() | st.integers(0, 2**53 - 1),
    merge=st.booleans(),
    places=st.sampled_from([[], [Place(form="point", name=HOSTILE, path=[(1, 2)])]]),
    picture=st.sampled_from([None, Picture(content=image())]),
)


def written(scenario):
    return b"".join(write_scenario(scenario))


@given(SCENARIOS)
def test_a_scenario_survives_a_round_trip(scenario):
    content = written(scenario)
    opened = open_content(content, stage()).scenario
    assert opened == scenario
    assert written(opened) == content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_version_1_file_opens_with_all_that_it_holds(encoding):
    scenario = open_content(VERSION_1.decode().encode(encoding), stage()).scenario
    assert as_version_1(json.loads(written(scenario))) == json.loads(VERSION_1)
    assert scenario.picture.size == (8, 4)
    # The house rules reach 30 inches of 10 m, where the shipped table has 16.
    assert Result(scenario).rings[0].zone.radius_m == 300


def test_each_strike_has_a_line_of_its_own():
    lines = written(open_content(VERSION_1, stage()).scenario).decode().splitlines()
    names = [json.loads(line.strip(" ,"))["name"] for line in lines if '"rules"' in line]
    assert names == ["Opening shot", "Reply"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3, "weather": "rain"}, "^This scenario is version 3, from a newer blastmap"),
        ({"version": "one"}, "^version: "),
        ({"format": "other"}, "not a blastmap scenario"),
        ({"picture": {"path": "keep.png"}}, "picture, path: There is no such key"),
        ({"house_rules": {"gurps": "rules.toml"}}, "House rules for gurps: .*not valid TOML"),
    ],
)
def test_what_cannot_be_opened_says_why(changes, message):
    with pytest.raises(BlastmapError, match=message):
        Result(open_content(json.dumps(json.loads(VERSION_1) | changes).encode(), stage()).scenario)


def test_a_file_cut_short_says_where():
    with pytest.raises(BlastmapError, match=r"not valid JSON: .* line 3"):
        open_content(VERSION_1[:45], stage())


@given(damaged(VERSION_1) | damaged_json(VERSION_1))
def test_a_damaged_scenario_opens_or_gives_our_error(content):
    try:
        result = Result(open_content(content, stage()).scenario)
    except BlastmapError as error:
        assert_plain(error)
    else:
        assert_sound(result.scenario)
