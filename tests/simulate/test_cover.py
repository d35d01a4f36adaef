"""What each rulebook makes of a wall, and of something low."""

import pytest
import shapely

from blastmap.errors import BlastmapError
from blastmap.scenario.players import for_players
from blastmap.simulate import Simulation, resolve
from blastmap.simulate.clock import advance
from tests.battles import battle, wall

KINDS = {
    "open": {"kind": "door", "open": True},
    "low": {"kind": "low"},
    "wall": {},
    "shut": {"kind": "door"},
}


def behind(kind, metres, token=None, **strike):
    fence = wall((2, -1e6), (2, 1e6), **KINDS[kind])
    return battle([fence], [{"at": (metres, 0), **(token or {})}], **strike)


def effects(scenario):
    return {hit.effect.effect: hit.effect for hit in next(resolve(Simulation(scenario))).hits}


def holding(scenario, family):
    (x, y), rings = scenario.tokens[0].at, Simulation(scenario).rings
    inside = (ring.zone for ring in rings if ring.geometry.contains(shapely.Point(x, -y)))
    return {zone.label for zone in inside if zone.family == family}


# 100 lb is rating +6, and 10 yd is step 4: level +2, whose fragments hit on 16.
@pytest.mark.parametrize(
    ("kind", "dice", "to_hit", "working"),
    [
        ("open", "3d", 16, "blast 6 - range 4 = +2: 3d"),
        ("low", "2d", 15, "blast 6 - range 4 - cover 1 = +1 (behind something low: moderate): 2d"),
        *(
            (kind, "1d", None, "(behind a wall: near total, and no fragments): 1d")
            for kind in ("wall", "shut")
        ),
    ],
)
def test_explosives(kind, dice, to_hit, working):
    found = effects(behind(kind, 9.144))
    assert str(found["concussion"].dice) == dice
    assert found["concussion"].working.endswith(working)
    assert f"Hit on {to_hit} " in found["fragments"].summary if to_hit else len(found) == 1


def test_a_token_that_a_wall_saves_is_told_why():
    (only,) = effects(behind("wall", 64)).values()
    assert (only.summary, only.damage) == ("Safe behind cover.", None)
    assert "behind a wall: near total" in only.working


def test_a_tokens_own_cover_counts_if_it_is_stronger():
    assert effects(behind("low", 9, {"traits": {"cover": "near total"}}))["concussion"].level == 0
    assert effects(behind("wall", 9, {"traits": {"cover": "moderate"}}))["concussion"].level == 0


@pytest.mark.parametrize(("ruled", "level"), [("none", 2), ("low", 1), ("wall", 0)])
@pytest.mark.parametrize("kind", ["open", "wall"])
def test_a_ruling_takes_the_place_of_the_walls_and_of_its_own_cover(kind, ruled, level):
    token = {"cover_from": {"Strike 1 #0": ruled}, "traits": {"cover": "near total"}}
    found = effects(behind(kind, 9, token))
    assert (found["concussion"].level, "fragments" in found) == (level, ruled != "wall")
    assert "by the GM's ruling" in found["concussion"].working


def test_a_ruling_is_for_its_own_strike_and_ends_with_it():
    scenario = behind("wall", 9, {"cover_from": {"Strike 1 #0": "none"}, "secret": False})
    second = scenario.strike.but(id=None, name="Second")
    both = scenario.but(strikes=[scenario.strike, second])
    for each in (both, for_players(both)):
        hits = next(resolve(Simulation(each))).hits
        assert [hit.strike for hit in hits if hit.effect.effect == "fragments"] == ["Strike 1"]
    assert both.but(strikes=[second]).tokens[0].cover_from is None
    hidden = both.with_strike(scenario.strike.but(secret=True))
    assert for_players(hidden).tokens[0].cover_from is None


def test_gurps_flash_is_a_level_lower_or_gone():
    scenes = {kind: behind(kind, 2000, rules="gurps", size="100 kt") for kind in KINDS}
    bare, low, walled = (effects(scenes[kind]) for kind in ("open", "low", "wall"))
    assert low["flash"].level == bare["flash"].level - 1
    assert walled["flash"].summary == "Safe behind cover."
    assert "shrapnel" in low and "shrapnel" not in walled
    assert walled["concussion"].dice == bare["concussion"].dice
    assert holding(scenes["open"], "firestorm") and not holding(scenes["wall"], "firestorm")
    assert holding(scenes["wall"], "blast") == holding(scenes["open"], "blast")


@pytest.mark.parametrize("kind", KINDS)
def test_under_traveller_a_wall_is_any_shelter(kind):
    strike = {"rules": "traveller", "size": "1 Mt"}
    radii = {r.zone.label: r.zone.radius_m for r in Simulation(behind(kind, 9, **strike)).rings}
    far, near = (behind(kind, 0.99 * radii[ring], **strike) for ring in ("Blast 9D", "Blast 15D"))
    is_safe = kind in ("wall", "shut")
    assert effects(far)["9D"].summary.startswith("Safe in any shelter" if is_safe else "Takes 9D")
    assert holding(far, "blast") == (set() if is_safe else {"Blast 9D"})
    assert holding(near, "blast") == {"Blast 9D", "Blast 15D"}
    assert effects(near)["15D"].summary.startswith("Takes 15D")


@pytest.mark.parametrize("kind", KINDS)
def test_miniatures_have_cover_in_the_tertiary_zone_only(kind):
    strike = {"rules": "miniatures", "size": "1 kt"}
    radii = {r.zone.effect: r.zone.radius_m for r in Simulation(behind(kind, 9, **strike)).rings}
    for zone in ("secondary", "tertiary"):
        summary = effects(behind(kind, radii[zone] - 1, **strike))[zone].summary
        assert ("It is in cover." in summary) == (zone == "tertiary" and kind != "open")


def test_mekton_has_no_cover():
    strike = {"rules": "mekton", "size": None, "options": {"kills": 20, "blast_radius": "500 m"}}
    bare, walled = (behind(kind, 60, **strike) for kind in ("open", "wall"))
    told = [[(e.summary, e.working) for e in effects(each).values()] for each in (bare, walled)]
    assert told[0] and told[0] == told[1]


@pytest.mark.parametrize(("time", "is_safe"), [(0, False), (10, True)])
def test_a_runner_has_the_cover_of_where_the_blast_finds_them(time, is_safe):
    runner = {"at": (5, 5), "route": {"path": [(5, 0)], "speed": 1}}
    scenario = battle([wall((2, -1), (2, 1))], [runner], size="1 lb", seed=1)
    scenario = scenario.with_strike(scenario.strike.but(time=time))
    assert ("fragments" not in effects(scenario)) == is_safe
    assert all(entry.effect != "fragments" for entry in advance(scenario, 20).entries) == is_safe


def test_a_secret_door_is_a_wall_to_the_players_until_it_is_open():
    door = wall((2, -1), (2, 1), kind="door", secret=True)
    assert [(w.kind, w.secret) for w in for_players(battle([door])).walls] == [("wall", None)]
    opened = for_players(battle([door | {"open": True}])).walls
    assert [(w.kind, w.open, w.secret) for w in opened] == [("door", True, None)]


@pytest.mark.parametrize(
    ("walls", "more", "message"),
    [
        ([wall((1, 1), (1, 1))], {}, "walls row 1: This wall has no length"),
        ([wall((0, 0), (1, 1), open=True)], {}, "Only a door can be open"),
        ([wall((0, 0), (1e300, 1))], {}, "too far off the map"),
        ([wall((0, 0), (1, 1))], {"world": "earth"}, "Only a flat map has walls"),
        ([wall((0, 0), (1, 1), (2, 0))] * 10_001, {}, "The limit is 20,000 straight lengths"),
    ],
)
def test_bad_walls_are_refused(walls, more, message):
    with pytest.raises(BlastmapError, match=message):
        battle(walls, **more)


@pytest.mark.parametrize(
    ("typed", "title", "rating"),
    [
        ("grenade", "0.4 lb grenade", "+1."),
        ("A Satchel  Charge", "20 lb satchel charge", "+5."),
        ("car bomb", "500 lb car bomb", "+7."),
    ],
)
def test_named_charges_are_marked_as_ours(typed, title, rating):
    weapon = Simulation(battle([], size=typed)).blasts[0].weapon
    assert (weapon.title, next(weapon.book.facts(weapon)).text) == (title, rating)
    assert any("blastmap's" in note for note in weapon.book.notes(weapon))


def test_a_house_table_may_have_its_own_charges_or_say_nothing_of_them():
    table = battle([]).rulebooks["gurps-conventional"].table_text
    for text, name, title in [
        (table.replace("grenade = 0.4", "Mine = 2"), "mine", "2 lb Mine"),
        (table.replace("charges = ", "# "), "grenade", "0.4 lb grenade"),
    ]:
        scenario = battle([], size=name, house_rules={"gurps-conventional": text})
        assert Simulation(scenario).blasts[0].weapon.title == title


def test_one_who_is_out_of_hit_points_stays_so_whatever_the_next_blast_does():
    scenario = battle([], [(1, 0)], size="10 lb", seed=1)
    after = advance(scenario.with_strike(scenario.strike.but(time=0)), 0)
    assert after.hit_points_left(after.tokens[0]) < 0
    faint = after.but(strikes=[*after.strikes, scenario.strike.but(id=None, at=(25, 0))])
    (total,) = next(resolve(Simulation(faint))).totals
    assert total.least == 0 < total.most and total.odds["out of hit points"] == 1
