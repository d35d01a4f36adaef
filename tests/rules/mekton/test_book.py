import pytest

import blastmap
from tests.rules.asking import effects, notes, weapon

BOMB = {"kills": 20, "blast_radius": "10 hexes", "crater_radius": "200 m"}


def doses(hazard, **options):
    zones = weapon("mekton", **BOMB | options).rings
    return {zone.radius_m: zone.rads for zone in zones if zone.effect == hazard}


def at(metres, **words):
    return effects("mekton", None, metres, **BOMB | words)


def test_initial_radiation():
    assert doses("initial") == {1000: 2000, 2000: 1000}


@pytest.mark.parametrize(
    ("months", "corrected", "printed"), [(0, 100, 0), (1, 100, 0.25), (4, 25, 1), (40, 2.5, 10)]
)
def test_residual_radiation(months, corrected, printed):
    assert doses("residual", months=months) == {200: corrected, 400: corrected / 2}
    assert doses("residual", months=months, as_printed=True) == {200: printed, 400: printed / 2}


def test_the_correction_gives_the_printed_value():
    working = at(100, months=8)["residual"].working
    assert "Corrected" in working
    assert "would give 2 rads a turn" in working
    assert "As printed" in at(100, months=8, as_printed=True)["residual"].working


def test_without_a_crater_nothing_lingers():
    armed = weapon("mekton", kills=20, blast_radius="500 m")
    assert {zone.effect for zone in armed.rings} == {"blast", "initial"}
    assert "give a crater radius" in notes(armed)


@pytest.mark.parametrize(
    ("words", "message"),
    [({"kills": 20}, "need blast-radius"), (BOMB | {"yield_": "1 kt"}, "take no yield")],
)
def test_the_weapon_is_kills_and_a_radius(words, message):
    with pytest.raises(blastmap.BlastmapError, match=message):
        weapon("mekton", **words)


def test_a_token_at_the_blast_takes_both_doses_and_checks_once():
    found = at(300, turns=3, lifetime_rads=7)
    assert (found["initial"].rads, found["residual"].rads) == (2000, 150)
    assert found["sickness"].summary.startswith("2,157 rads")
    assert found["blast"].odds == {"takes 20 Kills": 1}


def test_months_later_only_a_witness_has_the_initial_dose():
    assert at(100, months=4)["sickness"].summary.startswith("25 rads")
    assert at(100, months=4).keys() == at(100, witness=False).keys() == {"residual", "sickness"}
    assert at(300, months=4, witness=True)["sickness"].summary.startswith("2,012 rads")


def test_a_sealed_token_takes_nothing_and_makes_no_save():
    found = at(300, sealed=True, lifetime_rads=900)
    assert (found["initial"].rads, found["residual"].rads) == (0, 0)
    assert "sickness" not in found


def test_the_crater_destroys_whoever_is_there_at_the_blast():
    assert [effect.odds for effect in at(150, sealed=True).values()] == [{"destroyed": 1}]
