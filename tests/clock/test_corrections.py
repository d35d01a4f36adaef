"""Overruling takes back what an entry has left, and no more."""

from hypothesis import given, settings
from hypothesis import strategies as st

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
from tests.clock.test_record import blasted, reopened
from tests.clock.test_traveller import MEDIC, sickened


def having(story, amount, figure="damage"):
    return rulings.set_figure(story, story.tokens[0], figure, amount)


def healed(story):
    return rulings.heal(story, story.tokens[0])


def test_lowering_healed_damage_neither_goes_below_zero_nor_absorbs_later_harm():
    story = healed(rulings.overrule(blasted(), 1, 57))
    lowered = reopened(rulings.overrule(story, 1, 10))
    assert (first(lowered).damage, rulings.as_ruled(lowered, 1).damage) == (0, 10)
    assert "47 of the difference was healed already" in lowered.entries[-1].text
    assert first(rulings.overrule(lowered, 1, 57)).damage == 0
    assert first(rulings.overrule(having(story, 30), 1, 10)).damage == 30
    assert first(rulings.overrule(having(story, 30), 1, None)).damage == 30


@settings(max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 60)), max_size=8))
def test_no_rulings_take_a_figure_below_zero(steps):
    story = wait(sickened(1100, "6-8D")[0], 3 * DAY)
    for kind, n in steps:
        story = [
            healed(story),
            having(story, n),
            having(story, n, "rads"),
            rulings.overrule(story, n % 4, n),
            rulings.overrule(story, n % 4, None),
        ][kind]
        assert min(first(story).damage, first(story).rads, first(story).kills) >= 0
        assert first(story).damage == sum(entry.damage for entry in story.entries)


def test_rads_from_before_are_not_taken_away_twice():
    story = wait(campaign(person(lifetime_rads=40), strike={"rules": "mekton"}), 1)
    story = put(having(story, 10, "rads"), (0, 0), traits={})
    assert first(wait(wait(story, 1), 1)).rads == 0


def test_striking_out_a_dose_takes_back_its_sickness_and_says_so():
    story = wait(sickened(1100, "6-8D")[0], 3 * DAY)
    dealt = sum(entry.damage for entry in story.entries)
    struck = wait(rulings.overrule(having(story, dealt + 5), 0, None), 60 * DAY)
    assert (first(struck).damage, first(struck).rads, conditions(struck)) == (5, 0, [])
    assert f"takes back {dealt} damage and 1,100 rads" in struck.entries[-1].text
    assert first(rulings.overrule(reopened(struck), 0, None)).damage == 5


def test_striking_out_a_stay_takes_back_the_sickness_that_it_brought():
    story = wait(put(wait(campaign(person(), places=[square(1100)]), HOUR), (-9, -9)), 3 * DAY)
    assert first(story).damage > 0
    struck = rulings.overrule(story, story.entries.index(logged(story, "stay")[0]), None)
    assert (first(struck).damage, first(struck).rads, conditions(struck)) == (0, 0, [])


def test_what_retrorad_has_healed_is_not_taken_from_other_wounds():
    def cured(seed):
        story, _ = sickened(450, "4-5D", seed, **MEDIC)
        story = having(story, first(story).damage + 50)
        story = wait(rulings.treat(story, story.tokens[0], "Retrorad"), DAY)
        return first(story).damage == 50 and story

    assert first(rulings.overrule(with_some_seed(cured), 0, None)).damage == 50


def test_striking_out_one_of_two_doses_at_one_moment_leaves_the_other():
    story = campaign(person())
    for rads in (10, 1100):
        story = rulings.give_dose(story, ["Ann #0"], "traveller", {"rads": rads})
    story = wait(story, 3 * DAY)
    struck = rulings.overrule(story, 0, None)
    assert (first(struck).damage, first(struck).rads) == (first(story).damage, 1100)
    assert "sick" in conditions(struck)
