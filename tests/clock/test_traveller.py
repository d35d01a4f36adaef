"""Each class of sickness against its text, with treatments that come in time and that do not."""

import pytest

from blastmap import BlastmapError
from blastmap.simulate import clock
from blastmap.simulate.clock import rulings
from tests.clock.stories import (
    DAY,
    HOUR,
    campaign,
    conditions,
    first,
    logged,
    person,
    put,
    square,
    wait,
    with_some_seed,
)  # fmt: skip

MEDIC = {"medical": 8, "tech_level": 13}


def sickened(rads, name, seed=0, **traits):
    """With the dice of its course."""

    def told(more):
        story = campaign(person(**traits), seed=seed + more)
        story = rulings.give_dose(story, ["Ann #0"], "traveller", {"rads": rads})
        return f"Class {name} " in story.entries[0].text and story

    story = with_some_seed(told)
    return story, [int(throw.split()[-1]) for throw in story.entries[0].dice[2:]]


def wounds(story):
    return [
        (entry.time_s, entry.dice[-1].split()[0]) for entry in story.entries[1:] if entry.damage
    ]


@pytest.mark.parametrize("seed", [0, 100, 200])
def test_class_1_to_3_passes_by_itself(seed):
    story, (hours, nausea_days, days) = sickened(350, "1-3D", seed, endurance=1)
    dice = story.entries[0].dice[1].split()[1]
    onset, end = hours * HOUR, hours * HOUR + nausea_days * DAY
    nausea = ["nausea" in conditions(wait(story, s)) for s in (onset - 1, onset, end - 1, end)]
    assert nausea == [False, True, True, False]
    later = wait(story, 60 * DAY)
    assert wounds(later) == [(day * DAY, dice) for day in range(1, days)]
    assert conditions(later) == []


def test_class_4_to_5_relapses_and_needs_treatment():
    story, (_, _, relapse, days) = sickened(450, "4-5D")
    assert 16 <= relapse <= 26
    assert wounds(wait(story, 60 * DAY)) == [(day * DAY, "4D") for day in range(1, days)]
    assert conditions(wait(story, relapse * DAY - 1)) == ["sick"]
    assert conditions(wait(story, 300 * DAY)) == ["sick", "nausea", "bleeding"]


def test_class_6_to_8_kills_on_its_day():
    story, (*_, day) = sickened(1100, "6-8D")
    assert 11 <= day <= 30
    assert "dead" not in conditions(wait(story, day * DAY - 1))
    dead = wait(story, 60 * DAY)
    assert wounds(dead) == [(n * DAY, "7D") for n in range(1, day)]
    assert (conditions(dead), dead.entries[-1].time_s) == (["dead"], day * DAY)


def test_class_8_to_10_strikes_twice_a_day():
    story, (days,) = sickened(1600, "8-10D")
    dead = wait(story, 9 * DAY)
    assert wounds(dead) == [(n * DAY / 2, "9D") for n in range(1, 2 * days)]
    assert (conditions(dead), dead.entries[-1].time_s) == (["dead"], days * DAY)


def test_class_11_strikes_every_endurance_minutes():
    dead = wait(sickened(5000, "11D+", endurance=9)[0], DAY)
    assert wounds(dead) == [(n * 9 * 60, "10D") for n in range(1, 40)]
    assert conditions(dead) == ["dead"]


def treated(story, name):
    def works(seed):
        begun = rulings.treat(story.but(seed=seed), story.tokens[0], name)
        return any(entry.cures for entry in begun.agenda) and begun

    return with_some_seed(works)


@pytest.mark.parametrize(
    ("rads", "sickness", "name", "seconds", "heals"),
    [
        (350, "1-3D", "bed rest", 60, False),
        (450, "4-5D", "Anarad", 6, False),
        (1100, "6-8D", "Retrorad", 4 * HOUR, True),
        (1600, "8-10D", "Retrorad", 5 * HOUR, True),
        (5000, "11D+", "Fast Retrorad", 4 * 60, True),
    ],
)
def test_a_treatment_in_time_ends_it_when_its_time_is_up(rads, sickness, name, seconds, heals):
    story, _ = sickened(rads, sickness, **MEDIC, endurance=15 if rads > 2000 else 1)
    story = rulings.set_figure(story, story.tokens[0], "damage", first(story).damage + 9)
    if sickness == "11D+":
        # An Impossible task needs 19, which 2D and the greatest DM of 8 reach on 11 or 12.
        assert rulings.offers(story, story.tokens[0])[0].chance == pytest.approx(35 / 36 * 3 / 36)
    begun = treated(story, name)
    assert "sick" in conditions(wait(begun, seconds - 1))
    cured = wait(begun, 90 * DAY)
    assert (conditions(cured), cured.entries[-1].time_s) == ([], seconds)
    assert first(cured).damage == (9 if heals else first(story).damage)


def test_damage_goes_on_under_treatment_and_the_patient_may_die_of_it():
    story, (days,) = sickened(1600, "8-10D", **MEDIC)
    dead = wait(treated(wait(story, days * DAY - HOUR), "Retrorad"), DAY)
    assert conditions(dead) == ["dead"]
    story, _ = sickened(1100, "6-8D", **MEDIC)
    begun = treated(wait(story, DAY - HOUR), "Retrorad")
    assert first(wait(begun, 2 * HOUR)).damage > first(begun).damage


def test_a_treatment_must_start_within_the_limit_once_it_is_prepared():
    story, _ = sickened(5000, "11D+", **MEDIC, endurance=4)
    assert rulings.offers(wait(story, 2 * HOUR - 120), story.tokens[0])[0].is_in_time
    with pytest.raises(BlastmapError, match="too late"):
        rulings.treat(wait(story, 2 * HOUR - 119), story.tokens[0], "Fast Retrorad")


def test_only_what_the_tech_level_allows_is_offered():
    story, _ = sickened(350, "1-3D", tech_level=9)
    offers = rulings.offers(story, story.tokens[0])
    assert [(o.care.name, o.chance) for o in offers] == [("bed rest", 35 / 36), ("Anarad", 35 / 36)]


def test_retrorad_shield_lasts_seven_days():
    story = campaign(person(retrorad_shield=True))
    shielded = [wait(story, s).tokens[0].traits["retrorad_shield"] for s in (7 * DAY - 1, 7 * DAY)]
    assert shielded == [True, False]


def test_each_stay_is_checked_alone_and_through_a_suit():
    story = campaign(person(suit="battle dress 14"), places=[square(400)])
    for _ in range(2):
        story = wait(put(wait(put(story, (50, 50)), HOUR), (-9, -9)), HOUR)
    assert (first(story).rads, conditions(story)) == (80, [])
    assert [(entry.rads, entry.dice) for entry in story.entries if entry.rads] == [(40, ())] * 2


def test_a_blackout_ends_on_its_hour():
    story = campaign(person(at=(1900, 0)), strike={"yield_": "1 kt", "at": (0, 0)})
    story = clock.detonate(story, story.strike)
    hours = int(logged(story, "9D")[0].dice[-1].split()[-1])
    assert [conditions(wait(story, hours * HOUR - s)) for s in (1, 0)] == [["radio blackout"], []]
