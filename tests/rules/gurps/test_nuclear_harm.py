from fractions import Fraction

import icepool
import pytest
from icepool import d6

from tests.rules.asking import effects, ending, spread, told


def depot(distance="2 miles", **token):
    """The text's example: a 100 kt airburst."""
    return effects("gurps", "100 kt", distance, burst="air", **token)


def test_the_depot_s_soldiers():
    found = depot(kind="soldier")
    assert {name: (effect.level, str(effect.dice)) for name, effect in found.items()} == {
        "flash": (1, "6d"),
        "concussion": (0, "1d"),
        "shrapnel": (0, "1d+2"),
        "radiation": (-2, "None"),
    }
    assert found["radiation"].rads == 10
    assert found["flash"].working == "flash 20 - range 19 = +1: 6d"
    average = ending(found["flash"], 21)
    assert average.damage == 6
    assert "puts out any burning clothes" in found["flash"].summary
    assert average.conditions == ()
    assert told(average, 6, 6, 5) == "Blind for 105 s, dazzled for 21 min."


def test_the_depot_s_jeeps_survive_and_are_thrown():
    found = depot(kind="jeep", dr=0)
    assert found["concussion"].exact.by_damage == spread(d6 * 5)
    assert found["concussion"].odds == {"damaged": 1}
    assert told(ending(found["concussion"], 4)) == "Thrown 2 yd."
    assert "shrapnel" not in found


def test_the_depot_s_buildings_burn_and_crumble_on_five_points():
    found = depot(kind="frame house")
    crumbles = [
        die for die in range(1, 7) if "disintegrates" in ending(found["concussion"], die)[0]
    ]
    assert crumbles == [die for die in range(1, 7) if 2 * die >= 5]
    assert "catch fire" in found["flash"].summary
    assert "catch fire" not in depot("3 miles", kind="frame house")["flash"].summary


def test_the_apc_at_700_yards():
    found = depot("700 yd", kind="APC")
    flash, concussion, radiation = found["flash"], found["concussion"], found["radiation"]
    assert (flash.level, concussion.level, radiation.level) == (5, 4, 2)
    assert (str(flash.dice), flash.odds) == ("6d×5", {"unharmed": 1})
    assert str(concussion.dice) == "6d×2"
    assert "about 210" in concussion.summary
    assert "1.5 yd" in concussion.summary
    assert ending(concussion, 42).labels == ("disintegrates",)
    wrecked = (6 @ d6 * 2 * 5 * 5 > 700 + 60).probability(True)
    assert concussion.exact.by_label["disintegrates"] == wrecked
    assert radiation.rads == 100_000


@pytest.mark.parametrize("dr", [0, 1, 4])
@pytest.mark.parametrize("clothed", [False, True])
def test_flash_on_a_person(dr, clothed):
    # A groundburst's shock wave is at level -2 here, too weak to put clothes out.
    flash = effects("gurps", "100 kt", "2 mi", dr=dr, clothed=clothed)["flash"]
    through = (6 @ d6 - 5 * dr).clip(0)
    assert flash.exact.by_damage == spread(through * 2 // (5 if clothed else 1))
    ablaze = (through >= 5).probability(True) if clothed else 0
    assert flash.exact.by_label.get("clothes on fire", 0) == ablaze


def test_flash_does_a_point_where_concussion_may_do_none():
    flash = depot("10,000 yd", clothed=False)["flash"]
    assert flash.exact.by_damage == spread((d6 - 3).clip(1) * 2)
    assert depot("7000 yd")["concussion"].exact.by_damage == spread((d6 - 4).clip(0))


def test_size_does_not_multiply_flash():
    assert depot(kind="vehicle", size=9, dr=0)["flash"].exact.by_damage == spread(6 @ d6)


def test_haze_lowers_only_the_flash():
    found = depot(haze=2)
    assert (found["flash"].level, str(found["flash"].dice)) == (-1, "1d")
    assert found["concussion"].level == 0
    assert "flash" not in depot(haze=4)


def test_an_ht_roll_shortens_the_blindness_by_its_margin():
    glare = ending(depot(ht=12)["flash"], 21)
    assert told(glare, 3, 3, 2) == "Blind for 85 s, dazzled for 21 min."


def test_looking_at_the_flash():
    def eyes(points, total):
        skill = 12 - points
        if total <= max(4, skill):
            return "blind spot"
        return "blind for good" if total >= min(17, skill + 10) else "blind until healed"

    expected = spread(icepool.map(eyes, d6, 3 @ d6))
    odds = depot("7000 yd", looking=True, ht=12)["flash"].exact.by_label
    assert {label: odds[label] for label in expected} == expected


SIZE_MULTIPLIERS = ".1 .15 .2 .3 .5 .7 1 1.5 2 3 5 7 10 15 20 30 50 70 100"


@pytest.mark.parametrize(("size", "times"), list(enumerate(SIZE_MULTIPLIERS.split(), start=-6)))
def test_every_size_multiplier_comes_before_dr(size, times):
    concussion = depot("700 yd", kind="vehicle", size=size, dr=3, hp=10**6)["concussion"]
    injury = (6 @ d6 * 2).map(lambda points: max(0, int(points * Fraction(times)) - 3))
    assert concussion.exact.by_damage == spread(injury)


def test_disintegration_takes_more_than_hit_points_and_dr():
    def fate(hp):
        return ending(depot(kind="vehicle", size=0, hp=hp, dr=5)["concussion"], 6).labels

    assert (fate(24), fate(25)) == (("disintegrates",), ("damaged",))
    assert "disintegrates" not in depot("700 yd")["concussion"].odds


def test_knockback_and_a_wall():
    assert told(ending(depot(weight="200 lb")["concussion"], 3)) == "Thrown 3 yd."
    assert depot(wall=True)["concussion"].exact.by_damage == spread(d6 * 3)


def test_shrapnel_needs_debris_and_meets_dr():
    assert depot(dr=4)["shrapnel"].exact.by_damage == spread((d6 + 2 - 4).clip(0))
    assert "shrapnel" not in depot(debris=False)


def test_a_space_burst_spalls_and_unseals():
    # Rating 22 at step 17 is level +5: 6d×5, which DR 200 stops as flash.
    words = {"burst": "space", "kind": "vehicle", "dr": 200, "ht": 12, "haze": 3}
    [pulse] = effects("gurps", "100 kt", "1500 yd", **words).values()
    points = 6 @ d6 * 5
    assert pulse.exact.by_damage == spread(points // 10 - 2)
    leaks = icepool.map(lambda hit, total: total > max(4, 12 - hit // 20), points, 3 @ d6)
    assert pulse.exact.by_label["unsealed"] == leaks.probability(True)


@pytest.mark.parametrize(("yards", "has_spot"), [(14_080, True), (174_900, True), (175_100, False)])
def test_looking_leaves_a_blind_spot_down_to_level_minus_nine(yards, has_spot):
    # Flash 20 less step 29, which is 150,000 yd and ends at 175,000.
    found = effects("gurps", "100 kt", f"{yards} yd", looking=True)
    assert [effect.odds for effect in found.values()] == [{"blind spot": 1}] * has_spot
    assert not effects("gurps", "100 kt", f"{yards} yd")


def test_nothing_burns_in_space():
    (flash,) = effects("gurps", "100 kt", "2 mi", burst="space", kind="vacc suit").values()
    assert flash.damage["least"] > 0
    assert flash.exact.by_condition == {}


def test_seals_are_rolled_only_for_a_tenth_of_the_dr():
    def unsealed(dr):
        (flash,) = effects("gurps", "100 kt", "5 mi", burst="space", kind="APC", dr=dr).values()
        return flash.odds.get("unsealed", 0), max(flash.dice.ways())

    most = unsealed(1)[1]
    assert unsealed(10 * most)[0] > 0
    assert unsealed(10 * most + 1)[0] == 0


def test_cover_lowers_the_flash_or_stops_it_and_the_shrapnel():
    moderate, total = depot(cover="moderate"), depot(cover="near total", looking=True)
    assert moderate["flash"].working == "flash 20 - range 19 - cover 1 = 0: 3d"
    assert (total["flash"].odds, "shrapnel" in total) == ({"sheltered": 1}, False)
    assert total["concussion"].exact.by_damage == spread(d6)
