from random import Random

import pytest
from geographiclib.geodesic import Geodesic

import blastmap
from blastmap import Result, Scenario, Strike, Token, Versus
from blastmap.simulate.effects import resolve
from blastmap.simulate.exposures import exposures

MEKTON = {"kills": 4, "blast_radius": "500 m"}


def rolls(tokens, seed=7, strikes=None):
    strikes = strikes or [Strike(yield_="1 Mt")]
    fates = Result(Scenario(strikes=strikes, tokens=tokens, seed=seed)).fates
    return [[hit.roll for hit in fate.hits] for fate in fates]


def token(name, km=2):
    return Token(name=name, at=(0, km / 111.32))


def test_a_seed_repeats_and_another_differs():
    party = [token("Scout"), token("Pilot")]
    assert rolls(party) == rolls(party)
    assert rolls(party) != rolls(party, seed=8)
    assert rolls(party, seed=0)[0][0] is not None
    assert set(rolls(party, seed=None)[0]) == {None}


def test_tokens_in_one_spot_roll_apart_even_with_one_name():
    first, second = rolls([token("Guard"), token("Guard")])
    assert first != second


def test_adding_a_token_or_a_strike_leaves_other_rolls_alone():
    party = [token("Scout"), token("Pilot", 8)]
    before = rolls(party)
    assert rolls([token("Medic"), *party])[1:] == before
    assert rolls([*party, token("Scout")])[:2] == before
    far = Strike(name="Far", at=(40, 40), yield_="1 Mt")
    assert rolls(party, strikes=[far, Strike(yield_="1 Mt")]) == before


def test_resolving_some_tokens_gives_their_own_rolls():
    result = blastmap.effects(yield_="1 Mt", distance=["1 km", "5 km", "900 km"], seed=3)
    [alone] = resolve(result, only=[1])
    assert [hit.roll for hit in alone.hits] == [hit.roll for hit in result.fates[1].hits]
    assert (result.fates[2].hits, result.fates[2].distance_m) == ([], pytest.approx(900_000))


def twice(**strike):
    strikes = [Strike(name=name, **strike) for name in ("First", "Second")]
    return Result(Scenario(strikes=strikes, tokens=[token("Scout", 1.5)])).fates[0].hits


@pytest.mark.parametrize("rules", ["traveller", "gurps"])
def test_each_strike_s_dose_stands_alone(rules):
    hits = [hit for hit in twice(rules=rules, yield_="100 kt") if hit.effect.family == "radiation"]
    assert [(hit.strike, hit.effect.rads) for hit in hits] == [("First", 1000), ("Second", 1000)]


def test_mekton_adds_doses_and_checks_once():
    *doses, check = twice(rules="mekton", options=MEKTON)
    assert [hit.effect.rads for hit in doses] == [200, 200]
    assert check.strike == "First + Second"
    assert check.effect.summary.startswith("400 rads")


def test_mekton_does_not_add_another_rulebook_s_dose():
    strike = Strike(rules="mekton", options=MEKTON, versus=Versus(rules="gurps", yield_="100 kt"))
    scenario = Scenario(
        strikes=[strike, Strike(name="Other", yield_="100 kt")], tokens=[token("Scout", 1.5)]
    )
    [check] = [hit for hit in Result(scenario).fates[0].hits if hit.effect.effect == "sickness"]
    assert check.effect.summary.startswith("200 rads")


@pytest.mark.parametrize(
    ("world", "geodesic"), [("earth", Geodesic.WGS84), ("1000 km", Geodesic(500_000, 0))]
)
def test_exposures_equal_measuring_every_pair(world, geodesic):
    random = Random(1)
    hubs = [(0, 0), (89.95, 30), (-20, 179.99), (-90, 0)]
    # The widest printed ring of each airburst.
    reaches = {"1 Mt": 20_800, "1 Gt": 216_900, "100 Tt": 12_762_200}
    strikes = [
        Strike(at=hub, yield_=size, burst="air", options={"borrow": False})
        for hub in hubs
        for size in reaches
    ]
    tokens = []
    for _ in range(120):
        end = geodesic.Direct(
            *random.choice(hubs), random.uniform(0, 360), 10 ** random.uniform(3, 7.3)
        )
        tokens.append(Token(at=(end["lat2"], end["lon2"])))
    expected = {}
    for point, piece in enumerate(tokens):
        for centre, strike in enumerate(strikes):
            metres = geodesic.Inverse(*strike.at, *piece.at)["s12"]
            if metres <= reaches[strike.yield_]:
                expected[point, centre] = metres

    pairs = exposures(Result(Scenario(world=world, strikes=strikes, tokens=tokens)))
    assert list(zip(pairs.points, pairs.centres, strict=True)) == list(expected)
    assert list(pairs.distances_m) == pytest.approx(list(expected.values()), abs=1e-6)
    assert 120 < len(expected) < 120 * len(strikes)
