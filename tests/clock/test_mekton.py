"""The Mekton text's two examples, played through the clock."""

import pytest

from blastmap.simulate import clock
from tests.clock.stories import (
    DAY,
    FAR,
    HOUR,
    MEKTON,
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

AWAY, INSIDE = (-500, -500), (50, 50)


def exposed(scenario, hours):
    return wait(put(wait(put(scenario, INSIDE), hours * HOUR), AWAY), 0)


def test_carson_s_rads_add_up_and_do_no_harm():
    story = exposed(campaign(person("Carson"), strike=MEKTON, places=[square(10)]), 2)
    assert first(story).rads == 20
    story = wait(exposed(wait(story, 90 * DAY), 1), 30 * DAY)
    assert (first(story).rads, conditions(story)) == (30, [])
    assert [entry.dice for entry in logged(story, "sickness")] == [(), ()]


def test_lizama_is_sealed_then_spared_then_slightly_sick_and_at_last_dies():
    def second_dose(seed):
        lizama = person("Lizama", body_type=7, sealed=True)
        story = exposed(campaign(lizama, strike=MEKTON, places=[square(100)], seed=seed), 5)
        assert first(story).rads == 0
        story = exposed(put(wait(story, 3 * DAY), AWAY, traits={"body_type": 7}), 2.5)
        assert (first(story).rads, story.agenda) == (250, ())
        story = exposed(story, 2)
        thrown = [int(throw.split()[-1]) for throw in logged(story, "sickness")[-1].dice]
        # He makes the save of 7 and fails that of 6; it comes in 3 hours and lasts 2 days.
        is_his = len(thrown) == 4 and thrown[0] <= 7 and thrown[1] > 6 and thrown[2:] == [3, 2]
        return is_his and story

    story = with_some_seed(second_dose)
    assert first(story).rads == 450
    moments = [3 * HOUR - 1, 3 * HOUR, 3 * HOUR + 2 * DAY - 1, 3 * HOUR + 2 * DAY]
    assert ["sick" in conditions(wait(story, s)) for s in moments] == [False, True, True, False]

    later = wait(story, 200 * DAY)
    doomed = with_some_seed(
        lambda seed: (
            (s := exposed(later.but(seed=seed), 5))
            and not logged(s, "sickness")[-1].dice[0].endswith("= 1")
            and s
        )
    )
    assert first(doomed).rads == 950
    _, hours, slight, serious = (int(t.split()[-1]) for t in logged(doomed, "sickness")[-1].dice)
    death_s = hours * HOUR + (slight + serious) * DAY
    assert conditions(wait(doomed, death_s - 1)) == ["sick", "serious sickness"]
    assert conditions(wait(doomed, death_s)) == ["dead"]


def test_a_crater_is_met_as_it_is_by_then_and_its_blast_not_again():
    bomb = {"kills": 20, "blast_radius": "500 m", "crater_radius": "200 m"}
    story = campaign(person(at=FAR), strike={"rules": "mekton", "options": bomb, "at": (0, 0)})
    story = wait(clock.detonate(story, story.strike), 4 * 30 * DAY)
    route = {"path": [(600, 0)], "speed": "50 m per 10 s"}
    story = wait(put(story, (-600, 0), route=route), HOUR)
    # 20 / 4 x 5 a turn for the 8 turns in the crater, and half that for the 8 beside it.
    assert (first(story).rads, first(story).kills) == (pytest.approx(8 * 25 + 8 * 12.5), 0)
    assert len(logged(story, "sickness")) == 1
    assert (story.tokens[0].at, story.tokens[0].route) == ((600, 0), None)


def test_a_stay_that_goes_on_is_checked_each_day_on_the_lifetime_total():
    story = campaign(person(lifetime_rads=40), strike=MEKTON, places=[square(1)])
    story = wait(story, 2.5 * DAY)
    assert [entry.time_s / DAY for entry in logged(story, "sickness")] == [1, 2]
    assert "88 rads in a lifetime" in logged(story, "sickness")[-1].text
    assert first(story).rads == 40 + 60
