"""What the GM is told, before a strike and after it."""

import pytest

from blastmap import Strike, Token
from blastmap.simulate import Simulation, clock, resolve
from blastmap.writers.log import write_log_markdown
from blastmap.writers.plans import show_guard, show_plan
from blastmap.writers.results import literal
from blastmap.writers.verdicts import show_standing
from blastmap.writers.whereabouts import whereabouts
from tests.clock.stories import FAR, HOUR, MEKTON, campaign, logged, person, put, square, wait
from tests.clock.test_record import MINIATURES, blasted

TIMED = {"yield_": "1 kt", "at": (0, 0), "time": 1000}


def foreseen(story):
    fates = resolve(Simulation(story), as_odds=True)
    return [{round(hit.distance_m) for hit in fate.hits} for fate in fates]


def rows(story):
    return [whereabouts(story, fate) for fate in resolve(Simulation(story), as_odds=True)]


def test_a_timed_strike_is_forecast_from_where_each_will_be():
    leaving, coming = ({"path": [(x, 0)], "speed": 10} for x in (90_000, 0))
    party = [
        Token(at=(600, 0), route=leaving),
        Token(at=(0, 700)),
        Token(name="In", kind="jeep", at=(10_800, 0), route=coming),
        Token(inside="In"),
        Token(name="Out", kind="jeep", at=(600, 0), route=leaving),
        Token(inside="Out"),
    ]
    story = campaign(*party, strike=TIMED)
    assert (
        foreseen(story) == foreseen(wait(story, 400)) == [set(), {700}, {800}, {800}, set(), set()]
    )
    assert foreseen(campaign(party[0], strike=TIMED | {"time": None})) == [{600}]
    assert foreseen(campaign(party[0], strike=TIMED)) == [set()]


def test_a_row_names_the_nearest_strike_that_reaches_it():
    strikes = [
        Strike(name="Far", yield_="1 kt", at=(90_000, 0)),
        Strike(name="Bravo", yield_="1 Mt", at=(5000, 0), time=60),
        Strike(name="Alpha", yield_="1 Mt", at=(2400, 0), time=60),
        Strike(name="Squib", rules="gurps-conventional", yield_="1 lb", at=(2000, 0)),
    ]
    story = campaign(person(at=(0, 0)), person("Bo", at=(190_000, 0))).but(strikes=strikes)
    assert rows(story) == rows(wait(story, 60)) == ["2.4 km from Alpha", "100 km from Far"]
    assert rows(story.but(strikes=strikes[2:3]))[0] == "2.4 km"


def test_later_stretches_of_a_stay_are_further_ones():
    story = campaign(person(at=FAR), strike=MINIATURES)
    story = clock.detonate(story, story.strike)
    stays = (wait(put(story.but(seed=seed), (2000, 0)), 180) for seed in range(50))
    story = next(each for each in stays if each.stays)
    assert [entry.text for entry in logged(story, "stay")] == [
        "Ann: 2 min in radiation.",
        "Ann: a further 1 min in radiation so far.",
    ]


def test_a_mekton_death_is_told_as_still_to_come():
    story = wait(campaign(person(), strike=MEKTON, places=[square(1000)]), HOUR)
    (entry,) = logged(wait(put(story, (-9, -9)), 0), "sickness")
    assert entry.text.endswith("with no save. A fatal sickness is to come.")


@pytest.mark.parametrize(("die", "chance"), [("d6", "50%"), ("d8", "62.5%")])
def test_a_damper_s_chance_is_that_of_four_or_more(die, chance):
    def told(**options):
        story = campaign(strike=MINIATURES | {"options": options})
        return show_guard(story.strike.weapon(story.rulebooks))

    assert f"stops it: {chance}." in told(damper="13", troop_quality=die)
    assert told() == ""


def test_a_timed_strike_says_when_it_goes_off():
    strike = Strike(name="Alpha", yield_="1 kt", time="3 h")
    assert show_plan(strike, HOUR) == "Alpha goes off at 3 h, in 2 h."
    assert show_plan(strike.but(time=None), HOUR) == "Alpha is still a plan."


def test_a_destroyed_person_is_only_called_dead():
    story = campaign(person(), strike=MINIATURES)
    story = clock.detonate(story, story.strike)
    assert show_standing(story, story.tokens[0]) == "Dead"


def test_markdown_leaves_the_equals_sign_of_a_throw_alone():
    text = b"".join(write_log_markdown(blasted())).decode()
    assert ") = " in text
    assert "\\=" not in text
    assert literal("==a==\n= ") == "\\=\\=a\\=\\=\n\\= "
