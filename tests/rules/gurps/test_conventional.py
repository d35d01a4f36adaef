import pytest
from icepool import d6

import blastmap
from blastmap.chance import roll
from tests.rules.asking import YARD, Faces, effects, ending, facts, notes, spread, told, weapon

RULES = "gurps-conventional"
# From level -3: yards at which rating 9 reads the row; concussion, fragments and the roll to hit.
PRINTED = [
    (200, "1d-4", "1d-2", 6),
    (150, "1d-3", "1d-1", 8),
    (100, "1d-2", "1d", 10),
    (70, "1d", "1d+1", 12),
    (50, "2d", "1d+2", 14),
    (30, "3d", "2d", 16),
    (20, "6d", "2d+2", 16),
    (15, "10d", "3d", 17),
    (10, "6d×3", "4d", 18),
    (7, "6d×6", "6d", 19),
    (5, "6d×10", "8d", 20),
    (3, "6d×18", "10d", 21),
    (2, "6d×30", "6d×2", 22),
    (1.5, "6d×55", "4d×4", 23),
    (1, "6d×100", "5d×4", 24),
]


def at(yards, charge="rating 9", **words):
    return effects(RULES, charge, f"{yards} yd", **words)


@pytest.mark.parametrize(("level", "row"), list(enumerate(PRINTED, start=-3)))
def test_every_cell(level, row):
    yards, concussion, fragments, to_hit = row
    assert {name: (effect.level, str(effect.dice)) for name, effect in at(yards).items()} == {
        "concussion": (level, concussion),
        "fragments": (level, fragments),
    }
    assert f"Hit on {min(to_hit, 16)} or less" in at(yards)["fragments"].summary
    assert f"Hit on {to_hit - 8} or less" in at(yards, to_hit_modifier=-8)["fragments"].summary


@pytest.mark.parametrize(
    ("size", "rating"),
    [
        *(("0.01 lb", "-2"), ("0.1 lb", "0"), ("1 lb", "+2"), ("1.7 lb", "+2"), ("1.8 lb", "+3")),
        *(("1,000 lb", "+8"), ("2000 lb", "+9"), ("1 ton", "+9"), ("1 kt", "+15")),
        *(("rating 5", "+5"), ("+7", "+7"), ("Rating -1", "-1")),
    ],
)
def test_ratings(size, rating):
    assert facts(weapon(RULES, size))["Blast rating"] == f"{rating}."


def test_an_energy_weapon_doubles_the_rating_and_takes_off_two():
    assert facts(weapon(RULES, "rating 5", energy=True))["Blast rating"] == "+8."
    feeble = weapon(RULES, "rating -2", energy=True)
    assert feeble.rings == []
    assert "too weak" in notes(feeble)


@pytest.mark.parametrize("size", ["0.009 lb", "1.1 kt", "rating 21"])
def test_charges_out_of_range_are_refused(size):
    with pytest.raises(blastmap.BlastmapError, match=r"0.01 lb to 1 kt|-2 to 20"):
        weapon(RULES, size)


def test_rings():
    rings = weapon(RULES, "1000 lb").rings
    level_0 = {zone.effect: zone for zone in rings if zone.level == 0}
    assert [zone.radius_m / YARD for zone in level_0.values()] == pytest.approx([60, 60])
    assert {zone.family for zone in rings} == {"blast"}
    assert "Vehicles take 3d" in level_0["concussion"].summary
    assert "buildings take 6d" in level_0["concussion"].summary
    every = weapon(RULES, "rating 15", all_levels=True).rings
    assert sorted(zone.level for zone in every) == sorted(2 * list(range(-3, 12)))


@pytest.mark.parametrize(
    ("yards", "token", "level", "to_hit"),
    [
        (100, {"size": 3}, 0, 16),
        (100, {"size": -2}, -1, 6),
        (5, {"size": 10}, 8, 16),
        (1, {"size": 10}, 11, 16),
        (200, {"kind": "jeep"}, 1, 14),
        (200, {"kind": "building"}, 0, 10),
        (70, {"cover": "moderate"}, -1, 11),
        (70, {"cover": "near total"}, -2, 10),
    ],
)
def test_size_kind_and_cover(yards, token, level, to_hit):
    found = at(yards, **token)
    assert found["concussion"].level == level
    assert found["fragments"].level == at(yards)["fragments"].level
    assert found["fragments"].exact.by_label["hit"] == (3 @ d6 <= to_hit).probability(True)


def test_large_things_are_hurt_beyond_the_last_ring():
    assert at(300) == {}
    assert {name: effect.level for name, effect in at(300, kind="jeep").items()} == {
        "concussion": 0
    }


@pytest.mark.parametrize(("contact", "level"), [("none", 4), ("touch", 5), ("internal", 6)])
def test_contact_raises_the_level_only_at_ground_zero(contact, level):
    assert at(0, "1 lb", contact=contact)["concussion"].level == level
    assert at(2, "1 lb", contact=contact)["concussion"].level == 2


def test_above_the_table_the_last_row_is_read_and_named():
    concussion = at(1, "rating 15")["concussion"]
    assert (concussion.level, str(concussion.dice)) == (17, "6d×100")
    assert "last row, +11" in concussion.working


@pytest.mark.parametrize(
    ("yards", "pounds", "thrown"), [(20, 200, 12), (20, 400, 6), (50, 100, 24)]
)
def test_knockback_is_capped_at_twice_the_damage(yards, pounds, thrown):
    concussion = at(yards, weight=f"{pounds} lb")["concussion"]
    assert told(ending(concussion, 12)) == f"Knocked back {thrown} yd."


def test_concussion_odds():
    assert at(15)["concussion"].exact.by_damage == spread(10 @ d6)


def test_the_margin_is_the_number_of_fragments():
    fragments = at(70)["fragments"]
    assert (
        str(roll(fragments.chance, Faces(3, 3, 3, 1, 2, 3)))
        == "9 damage. From 3 fragments (2, 3, 4)."
    )
    assert str(roll(fragments.chance, Faces(4, 4, 4, 6))) == "7 damage. From 1 fragment."
    assert ending(fragments, 13).labels == ("missed",)
    assert fragments.odds["one critical hit"] == 4 / 216
    # 11 and 12 are 52 throws in 216, and 10 is 27.
    assert fragments.details[0].text.startswith("1: 24.1%; 2: 12.5%; ")


@pytest.mark.parametrize("dr", [0, 3])
def test_dr_comes_off_the_concussion_and_off_each_fragment(dr):
    found = at(70, dr=dr)
    assert found["concussion"].exact.by_damage == spread((d6 - dr).clip(0))
    count = (3 @ d6).map(lambda total: max(1, 12 - total) if total <= 12 else 0)
    assert found["fragments"].exact.by_damage == spread(count @ (d6 + 1 - dr).clip(0))


def test_battle_dress_beside_a_pound_takes_nothing():
    found = effects("gurps-conventional", "1 lb", "2 yd", kind="battle dress")
    assert [effect.damage for effect in found.values()] == [None, None]


@pytest.mark.parametrize(
    ("typed", "title", "dice"), [("2.7tons", "5,400 lb", "6d"), ("2.7 t", "5,952 lb", "10d")]
)
def test_a_ton_is_two_thousand_pounds_and_a_tonne_metric(typed, title, dice):
    # 2 + 2 log 5,400 is 9.46, and for 5,952 it is 9.55. Twenty yards is step 6.
    assert weapon("gurps-conventional", typed).title == f"{title} charge"
    assert str(effects("gurps-conventional", typed, "20 yd")["concussion"].dice) == dice
