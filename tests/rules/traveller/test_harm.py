import pytest
from icepool import d6

from blastmap.chance import Roller
from tests.rules.asking import Faces, effects, spread

# Distances from a 1 Mt groundburst at which each ring is the strongest of its family.
AT = {"18D": "4 km", "15D": "6 km", "9D": "11 km", "12D": "8 km", "6D": "14 km", "3D": "15.1 km"}


def harm(ring, **token):
    return effects("traveller", "1 Mt", AT[ring], **token)[ring]


@pytest.mark.parametrize("ring", AT)
def test_a_person_in_the_open_takes_the_ring_s_dice(ring):
    assert harm(ring).exact.by_damage == spread(int(ring[:-1]) @ d6)


@pytest.mark.parametrize(
    ("shelter", "safe_from"),
    [("open", set()), ("any shelter", {"9D"}), ("robust building", {"15D", "9D"})],
)
def test_shelter_stops_only_the_weaker_blasts(shelter, safe_from):
    assert {ring for ring in AT if harm(ring, shelter=shelter).damage is None} == safe_from


@pytest.mark.parametrize(("ring", "pen"), [("18D", 200), ("15D", 150), ("9D", 35)])
def test_pen_gets_through_armour_up_to_its_own_value(ring, pen):
    through = harm(ring, kind="vehicle", armour=pen)
    assert through.odds == {"penetrated": 1}
    assert through.damage["least"] == int(ring[:-1])
    assert harm(ring, kind="vehicle", armour=pen + 1).odds == {"armour holds": 1}


def test_only_the_inner_ring_downs_aircraft():
    flier = {"kind": "vehicle", "airborne": True, "armour": 999}
    assert harm("18D", **flier).odds == {"destroyed": 1}
    assert harm("15D", **flier).odds == {"armour holds": 1}


@pytest.mark.parametrize(
    ("ring", "fate", "dice"),
    [("18D", "destroyed", 3), ("15D", "damaged", 2), ("9D", "lightly damaged", 1)],
)
def test_buildings_and_blackout(ring, fate, dice):
    effect = harm(ring, kind="building")
    assert effect.odds == {fate: 1}
    assert f"except meson, are out for {dice}D hours" in effect.summary
    assert f"out for {4 * dice} hours" in effect.shared(Roller(Faces(*[4] * dice)))
    assert harm(ring, kind="building", robust=True).odds == {"referee's call": 1}


def test_only_those_who_face_the_inner_firestorm_in_the_open_are_blinded():
    assert harm("12D", facing=True).odds["blinded"] == 1
    assert "blinded" not in harm("12D").odds
    assert "blinded" not in harm("12D", facing=True, shelter="any shelter").odds
    assert "blinded" not in harm("6D", facing=True).odds


def test_the_firestorm_spares_vehicles():
    assert harm("12D", kind="jeep").odds == {"unharmed": 1}


@pytest.mark.parametrize("kind", ["battle dress", "APC", "building"])
def test_nothing_survives_the_crater(kind):
    assert effects("traveller", "1 Mt", "145 m", kind=kind)["crater"].odds == {"destroyed": 1}
