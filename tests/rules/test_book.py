"""What holds in every rulebook."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import blastmap
from blastmap.rules import open_rulebooks
from blastmap.rules.kinds import KINDS
from tests.rules.asking import weapon


def powers(low, high, unit):
    return st.floats(low, high).map(lambda power: f"{10**power:.4g} {unit}")


def strikes(**words):
    return st.fixed_dictionaries(words)


RANGES = {"range_rounding": st.sampled_from(["nearest", "up"]), "all_levels": st.booleans()}
STRIKES = {
    "traveller": strikes(yield_=powers(0, 11, "kt"), burst=st.sampled_from(["ground", "air"])),
    "gurps": strikes(
        yield_=powers(-3, 6, "kt"),
        burst=st.sampled_from(["ground", "near-ground", "air", "space"]),
        **RANGES,
    ),
    "gurps-conventional": strikes(yield_=powers(-2, 6, "lb"), **RANGES),
    "miniatures": strikes(
        yield_=powers(-1, 0, "kt"), turn=st.integers(0, 30), inch=powers(0, 3, "m")
    ),
    "mekton": strikes(
        kills=st.integers(1, 500),
        blast_radius=powers(1, 5, "m"),
        crater_radius=powers(0, 4, "m"),
        months=st.integers(0, 36),
    ),
}
PLACES = st.tuples(st.floats(-90, 90), st.floats(-180, 180))


def hazard(zone):
    return zone.family, zone.hazard


def gets(fate, zone):
    """Whether the token's effects hold this ring's own."""
    return any(
        (effect.effect, effect.level) == (zone.effect, zone.level)
        and (zone.level is not None or effect.label == zone.label)
        for effect in (hit.effect for hit in fate.hits)
    )


@pytest.mark.parametrize("rules", STRIKES)
@settings(max_examples=40)
@given(data=st.data(), at=PLACES)
def test_a_ring_s_effect_reaches_its_edge_and_no_farther(rules, data, at):
    words = {"rules": rules, "at": at, **data.draw(STRIKES[rules])}
    zones = [ring.zone for ring in blastmap.rings(**words).rings]
    radii = [zone.radius_m + nudge for zone in zones for nudge in (-0.001, 0, 0.001)]
    witness = {"witness": True} if rules in ("mekton", "miniatures") else {}
    fates = blastmap.effects(distance=radii, **words, **witness).fates
    assert zones
    for index, zone in enumerate(zones):
        inside, on, outside = fates[3 * index : 3 * index + 3]
        assert not gets(outside, zone)
        # Near 1 kt, a ring may lie within a stronger one of its family, which then applies.
        covering = [zone] + [
            other
            for other in zones
            if rules == "traveller"
            and zone.dice
            and hazard(other) == hazard(zone)
            and other.dice.count > zone.dice.count
            and other.radius_m >= zone.radius_m
        ]
        strongest = max(covering, key=lambda ring: ring.dice.count if ring.dice else 0)
        fatal = [other for other in zones if other.effect in ("crater", "primary")]
        for fate in (inside, on):
            ending = [ring for ring in fatal if fate.distance_m <= ring.radius_m + 1e-6]
            assert any(gets(fate, ring) for ring in ending or [strongest])


SAMPLES = {
    "traveller": {"yield_": "1 kt"},
    "gurps": {"yield_": "1 kt"},
    "gurps-conventional": {"yield_": "500 lb"},
    "miniatures": {"yield_": "1 kt"},
    "mekton": {"kills": 1, "blast_radius": "300 m", "crater_radius": "50 m"},
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rules", SAMPLES)
def test_every_kind_gets_an_answer_with_no_traits_given(rules, kind):
    result = blastmap.effects(rules=rules, kind=kind, distance=[0, 40], seed=1, **SAMPLES[rules])
    assert all(fate.hits for fate in result.fates)
    for record in result.records():
        assert record["summary"].endswith(".")
        assert record["working"]
        assert record["outcome"]
        assert sum(record["odds"].values()) >= 1 - 1e-9


@pytest.mark.parametrize("rules", SAMPLES)
def test_every_ring_says_what_becomes_of_vehicles_and_buildings(rules):
    for zone in weapon(rules, **SAMPLES[rules]).rings:
        assert "vehicle" in zone.summary.lower()
        assert "building" in zone.summary.lower()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"rules": "chess", "yield_": "1 kt"}, "not a rulebook"),
        ({}, "need a yield"),
        ({"yield_": "1 kt", "burst": "space"}, "Use ground or air"),
        ({"yield_": "1 kt", "all_levels": True}, "no “all-levels”"),
        ({"yield_": "1 kt", "rules": "gurps", "range_rounding": "down"}, "Use nearest or up"),
        ({"yield_": "1 kt", "endurance": 7.5}, "endurance"),
        ({"yield_": "1 kt", "endurance": 0}, "endurance"),
    ],
)
def test_mistakes_are_refused_with_a_remedy(words, message):
    with pytest.raises(blastmap.BlastmapError, match=message):
        blastmap.effects(distance="1 km", **words)


@pytest.mark.parametrize("book", open_rulebooks().values(), ids=lambda book: book.name)
def test_each_ring_has_one_short_whole_line(book):
    for size in book.yields or [None]:
        for burst in book.bursts or [None]:
            for zone in book.arm(size, burst, book.first_options).zones:
                assert len(zone.gist) <= 48 and zone.gist.endswith("."), zone.gist
