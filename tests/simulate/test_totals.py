"""One answer for a token, against icepool."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6

import blastmap
from blastmap import Scenario, Strike
from blastmap.writers.verdicts import show_verdict
from tests.cli.running import run

DEPOT = {"rules": "gurps", "yield_": "100 kt", "burst": "air", "distance": "2 mi"}
SOLDIER = (d6 - 1).clip(0) + (d6 + 2 - 1) + (6 @ d6 - 5).clip(0) * 2 // 5


def total(**words):
    (record,) = blastmap.effects(**words).totals()
    return record


def salvo(count, **token):
    strikes = [Strike(rules="gurps", yield_="100 kt", burst="air")] * count
    scenario = Scenario(strikes=strikes)
    return blastmap.Result(scenario.but(tokens=[scenario.token_at(3218.688, **token)]))


def is_like(record, die, hit_points):
    figures = {"least": die.min_outcome(), "mean": float(die.mean()), "most": die.max_outcome()}
    assert record["damage"] == pytest.approx(figures)
    assert record["odds"]["out of hit points"] == pytest.approx(
        float((die >= hit_points).probability(True)), abs=1e-9
    )
    assert record["odds"]["unharmed"] == pytest.approx(float(die.probability(0)))
    return True


def test_the_depot_s_soldier_is_judged_on_all_effects_together():
    record = total(**DEPOT, kind="soldier")
    assert is_like(record, SOLDIER, 10)
    assert (round(record["odds"]["out of hit points"], 3), record["rads"]) == (0.877, 10)


@pytest.mark.parametrize("hp", [1, 60, 150, 10**9])
def test_many_strikes_are_convolved(hp):
    (record,) = salvo(12, kind="soldier", traits={"hp": hp}).totals()
    assert is_like(record, 12 @ SOLDIER, hp)
    assert record["rads"] == 120


def test_where_exact_odds_would_be_slow_the_range_and_mean_stand_alone():
    result = salvo(2000, kind="soldier", traits={"hp": 26_000})
    (record,) = result.totals()
    assert record["damage"]["mean"] == pytest.approx(2000 * float(SOLDIER.mean()))
    assert (record["exact"], "out of hit points" in record["odds"]) == (False, False)
    assert "too many throws for exact odds" in show_verdict(result.fates[0].totals[0])


def test_fragments_count_towards_the_total():
    count = (3 @ d6).map(lambda thrown: max(1, 12 - thrown) if thrown <= 12 else 0)
    record = total(rules="gurps-conventional", yield_="1000 lb", distance="60 yd", dr=2)
    assert is_like(record, (d6 - 2).clip(0) + count @ (d6 + 1 - 2).clip(0), 10)


def test_the_first_radiation_damage_counts():
    record = total(yield_="1 kt", burst="air", distance="600 m", seed=1)
    assert record["total"] == 90 + 22
    # 15D, 12D, and the 7D of a task that cannot be made.
    assert record["damage"] == {"least": 34, "mean": 34 * 3.5, "most": 34 * 6}
    assert (record["odds"]["sick"], record["conditions"]) == (1, ["sick", "dies untreated"])


@pytest.mark.parametrize("token", [{"kind": "vehicle", "armour": 300}, {"kind": "person"}])
def test_a_crater_destroys_and_nothing_more_is_said(token):
    result = blastmap.effects(yield_="1 Mt", distance="100 m", **token)
    assert [record["effect"] for record in result.records()] == ["crater"]
    assert {name for name, chance in result.totals()[0]["odds"].items() if chance} == {"destroyed"}
    assert show_verdict(result.fates[0].totals[0]) == "Destroyed"


def test_the_sides_of_a_comparison_are_totalled_apart():
    ground, air = blastmap.effects(yield_="100 kt", burst="both", distance="6 km").totals()
    assert (ground["side"], ground["damage"]["mean"]) == ("Groundburst", 6 * 3.5)
    assert (air["side"], air["damage"]["mean"]) == ("Airburst", (9 + 6) * 3.5)


def test_a_strike_that_is_not_compared_counts_on_both_sides():
    strikes = [Strike(yield_="100 kt", burst="both"), Strike(yield_="100 kt")]
    scenario = Scenario(strikes=strikes)
    result = blastmap.Result(scenario.but(tokens=[scenario.token_at(6000)]))
    assert [record["damage"]["least"] for record in result.totals()] == [6 + 6, 15 + 6]
    assert len(result.records()) == 4


def test_mekton_s_verdict_has_kills_rads_and_the_saves():
    words = {"rules": "mekton", "kills": 5, "blast_radius": "100 m", "body_type": 7}
    near, far = blastmap.effects(
        **words, distance=["2 hexes", "8 hexes"], lifetime_rads=200
    ).totals()
    assert (near["kills"], near["rads"], near["odds"]["unharmed"]) == (5, 500, 0)
    # At 450 rads the saves are 7 and then 6 or less on a d10.
    assert (far["rads"], far["odds"]["sick"]) == (250, pytest.approx(1 - 0.7 * 0.6))


def test_past_a_gigaton_no_dose_is_known():
    result = blastmap.effects(yield_="10 Gt", distance="50 km")
    assert result.totals()[0]["rads"] is None
    assert show_verdict(result.fates[0].totals[0]).endswith("dose unknown")


def test_the_command_and_python_give_the_same_totals(tmp_path):
    words = ("--rules", "gurps", "--yield", "100 kt", "--burst", "air", "--distance", "2 mi")
    printed = json.loads(
        run("effects", *words, "--seed", "3", "--totals", "--json", folder=tmp_path).stdout
    )
    assert printed == blastmap.effects(**DEPOT, seed=3, totals=True).records()
    assert printed[0]["total"] == sum(
        record["roll"]["total"] for record in blastmap.effects(**DEPOT, seed=3).records()
    )


def test_one_blackout_is_rolled_for_a_ring():
    result = blastmap.effects(yield_="1 Mt", distance=[5000] * 3 + [5500], kind="APC", seed=4)
    blasts = [record["roll"] for record in result.records() if record["family"] == "blast"]
    assert len({roll["story"] for roll in blasts}) == 1
    assert len({roll["damage"] for roll in blasts}) > 1


WEAPONS = {
    "traveller": ({"yield_": "10 kt", "burst": "air"}, 5000),
    "gurps": ({"yield_": "10 kt", "burst": "air"}, 8000),
    "gurps-conventional": ({"yield_": "500 lb"}, 200),
    "miniatures": ({"yield_": "1 kt"}, 2500),
    "mekton": ({"options": {"kills": 3, "blast_radius": "300 m", "crater_radius": "80 m"}}, 1500),
}
# Each from the least protection to the most.
LADDERS = {
    "dr": [0, 2, 9, 60],
    "cover": ["none", "moderate", "near total"],
    "armour": [0, 35, 36, 151, 300],
    "shelter": ["open", "any shelter", "robust building"],
    "suit": ["none", "vacc suit 12", "battle dress 15"],
    "sealed": [False, True],
    "enclosed": [False, True],
}


@pytest.mark.parametrize("rules", WEAPONS)
@settings(max_examples=150)
@given(data=st.data())
def test_a_token_never_fares_better_for_being_nearer_or_less_protected(rules, data):
    words, reach_m = WEAPONS[rules]
    scenario = Scenario(strikes=[Strike(rules=rules, **words)])
    kind = data.draw(st.sampled_from(["person", "jeep", "APC", "frame house", "bunker"]))
    has_passenger = kind != "person" and data.draw(st.booleans())
    near, far = sorted(data.draw(st.floats(0, 1)) ** 2 * reach_m for _ in range(2))
    rungs = {
        name: sorted(data.draw(st.integers(0, len(ladder) - 1)) for _ in range(2))
        for name, ladder in LADDERS.items()
    }
    # Walls with no DR stop less of a shock wave than the cover that an open vehicle gives.
    if rules == "gurps-conventional":
        rungs["enclosed"][1] = rungs["enclosed"][0]

    def fares(distance_m, side):
        traits = {name: LADDERS[name][pair[side]] for name, pair in rungs.items()}
        tokens = [scenario.token_at(distance_m, name="Box", kind=kind, traits=traits)]
        tokens += [{"inside": "Box", "traits": traits}] * has_passenger
        return blastmap.Result(scenario.but(tokens=tokens)).fates[-1].totals[0]

    worse, better = fares(near, 0), fares(far, 1)
    assert worse.odds["destroyed"] >= better.odds["destroyed"] - 1e-9
    if worse.odds["destroyed"] < 1:
        assert worse.odds["unharmed"] <= better.odds["unharmed"] + 1e-9
        assert worse.mean >= better.mean - 1e-6
        assert worse.rads >= better.rads
        assert worse.kills >= better.kills
        for condition in ("out of hit points", "sick", "dead"):
            assert worse.odds.get(condition, 0) >= better.odds.get(condition, 0) - 1e-9


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (
            {"yield_": "1 Mt", "distance": "10 km", "kind": "jeep"},
            "Penetrated; any crew takes 9 to 54 damage, 31.5 on average",
        ),
        ({**DEPOT, "distance": "1500 yd", "dr": 500}, "1,000 rads"),
        (
            {"rules": "miniatures", "yield_": "1 kt", "distance": "9in", "sealed": True},
            "Attacked with 8D8",
        ),
        ({"yield_": "1 kt", "distance": "90 km"}, "Unharmed"),
    ],
)
def test_a_verdict_leads_with_what_matters(words, said):
    assert show_verdict(blastmap.effects(**words).fates[0].totals[0]) == said
