import pytest

import blastmap
from tests.rules.asking import YARD, effects, facts, notes, radii, weapon

# Flash, concussion, radiation and space, as printed.
RATINGS = {
    "0.001 kt": (7, 9, 11, 7),
    "0.01 kt": (10, 11, 13, 10),
    "0.1 kt": (13, 13, 14, 13),
    "1 kt": (15, 15, 15, 16),
    "10 kt": (17, 17, 16, 19),
    "100 kt": (20, 19, 17, 22),
    "1 Mt": (22, 21, 18, 25),
    "10 Mt": (25, 23, 19, 28),
    "100 Mt": (27, 25, 21, 31),
    "1 Gt": (30, 27, 22, 34),
}
# Flash, concussion, shrapnel and rads by level: as printed to +9, then worked by hand.
DAMAGE = {
    -3: (None, None, None, 1),
    -2: ("1d-3", "1d-4", "1d-2", 10),
    -1: ("1d", "1d-2", "1d", 100),
    0: ("3d", "1d", "1d+2", 1000),
    1: ("6d", "2d", "3d", 1e4),
    2: ("9d", "3d", "6d", 1e5),
    3: ("6d×2", "6d", "9d", 3e5),
    4: ("6d×3", "6d×2", "6d×2", 1e6),
    5: ("6d×5", "6d×5", "6d×3", 3e6),
    6: ("6d×7", "6d×10", "6d×5", 1e7),
    7: ("6d×10", "6d×20", "6d×7", 3e7),
    8: ("6d×15", "6d×45", "6d×10", 1e8),
    9: ("6d×20", "6d×100", "6d×15", 3e8),
    10: ("6d×30", "6d×200", "6d×20", 1e9),
    15: ("6d×200", "6d×10,000", "6d×150", 3e11),
    16: ("6d×300", "6d×20,000", "6d×200", 1e12),
}
ROWS = [yards * 10**tens for tens in range(8) for yards in (1, 1.5, 2, 3, 5, 7)]


def row_yards(step):
    return ROWS[step + 2]


def yards_by_level(armed, hazard):
    return {zone.level: zone.radius_m / YARD for zone in armed.rings if zone.effect == hazard}


@pytest.mark.parametrize("rounding", ["nearest", "up"])
@pytest.mark.parametrize(("size", "ratings"), [*RATINGS.items(), ("20 kt", (18, 18, 16, 20))])
def test_every_rating_gives_its_radii(size, ratings, rounding):
    flash, concussion, radiation, space = ratings
    by_burst = {
        "air": {"flash": flash, "concussion": concussion, "radiation": radiation},
        "near-ground": {"flash": flash, "concussion": concussion - 1, "radiation": radiation},
        "ground": {"flash": flash, "concussion": concussion - 2, "radiation": radiation},
        "space": {"space": space},
    }
    for burst, hazards in by_burst.items():
        armed = weapon("gurps", size, burst, all_levels=True, borrow=False, range_rounding=rounding)
        assert radii(armed).keys() == hazards.keys()
        for hazard, rating in hazards.items():
            expected = {}
            for level in range(-3 if hazard == "radiation" else -2, min(9, rating + 2) + 1):
                row, following = row_yards(rating - level), row_yards(rating - level + 1)
                expected[level] = row if rounding == "up" else (row + following) / 2
            assert yards_by_level(armed, hazard) == pytest.approx(expected)


@pytest.mark.parametrize(("level", "cells"), DAMAGE.items())
def test_every_cell_of_the_damage_table(level, cells):
    # A 1 kt airburst is rated 15 throughout, so one distance reads a whole column.
    found = effects("gurps", "1 kt", f"{row_yards(15 - level)} yd", burst="air")
    dice = [str(found[h].dice) if h in found else None for h in ("flash", "concussion", "shrapnel")]
    assert (*dice, found["radiation"].rads) == cells
    assert {effect.level for effect in found.values()} == {level}


def test_below_level_minus_three_there_is_nothing():
    assert effects("gurps", "1 kt", f"{row_yards(19)} yd", burst="air") == {}


def test_a_rating_halfway_between_rounds_up():
    armed = weapon("gurps", f"{10**0.5} kt", "air")
    assert facts(armed)["Ratings"] == "Concussion 16, flash 16, radiation 16."
    assert "Interpolated" in notes(armed)


@pytest.mark.parametrize(("rounding", "level", "yards"), [("nearest", 0, 4000), ("up", -1, 3000)])
def test_range_rounding(rounding, level, yards):
    words = {"burst": "air", "range_rounding": rounding}
    assert effects("gurps", "100 kt", "2 miles", **words)["concussion"].level == level
    armed = weapon("gurps", "100 kt", **words)
    assert yards_by_level(armed, "concussion")[0] == pytest.approx(yards)


@pytest.mark.parametrize("size", RATINGS)
def test_three_levels_a_family_are_drawn_and_level_0_is_one(size):
    armed = weapon("gurps", size, "air")
    families = {zone.effect: zone.family for zone in armed.rings}
    assert families == {"flash": "firestorm", "concussion": "blast", "radiation": "radiation"}
    for hazard in families:
        assert len(levels := yards_by_level(armed, hazard)) == 3
        assert 0 in levels


def test_the_crater_is_borrowed_from_traveller():
    [crater] = [zone for zone in weapon("gurps", "100 kt").rings if zone.family == "crater"]
    assert (crater.radius_m, crater.source) == (131.8 / 2, "traveller")
    assert "Traveller" in crater.note


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ({"yield_": "0.1 kt"}, "1 kt to 100 Tt"),
        ({"yield_": "1 kt", "borrow": False}, "borrowing is off"),
        ({"yield_": "1 kt", "burst": "near-ground"}, "only a groundburst"),
        ({"yield_": "1 kt", "burst": "space"}, "In space"),
    ],
)
def test_a_line_says_why_the_crater_is_absent(words, why):
    armed = weapon("gurps", **words)
    assert "crater" not in radii(armed)
    assert why in notes(armed)


@pytest.mark.parametrize(
    ("specialised", "rads", "yards"),
    [
        ("no", 1000, [1250, 1750, 2500]),
        ("enhanced", 100_000, [2500, 4000, 6000]),
        ("reduced", 10, [400, 850, 1250]),
    ],
)
def test_a_specialised_weapon_s_rings_go_out_to_the_same_doses(specialised, rads, yards):
    armed = weapon("gurps", "100 kt", specialised=specialised)
    rings = {zone.rads: zone.radius_m / YARD for zone in armed.rings if zone.rads}
    assert rings == pytest.approx(dict(zip((10_000, 1000, 100), yards, strict=True)))
    assert effects("gurps", "100 kt", "1500 yd", specialised=specialised)["radiation"].rads == rads


def test_a_yield_past_the_table_names_the_rulebook_that_has_it():
    with pytest.raises(blastmap.BlastmapError, match=r"0.001 kt to 1 Gt.*traveller"):
        weapon("gurps", "2 Gt")


def test_a_gigaton_at_one_yard():
    found = effects("gurps", "1 Gt", "1 yd", burst="air", looking=True)
    # Flash +32 is +8 times 10^4, concussion +29 is +5 times 100^4, and rads +24 is +6 times 1000^3.
    assert found["flash"].mean == 21 * 15 * 10**4
    assert found["concussion"].damage == {
        "least": 3e9,
        "mean": pytest.approx(1.05e10),
        "most": 1.8e10,
    }
    assert found["radiation"].rads == 1e16
    assert found["flash"].odds["blind for good"] == 212 / 216
