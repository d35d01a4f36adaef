from blastmap import Result
from blastmap.scenario.record import Entry
from blastmap.writers.html import standalone_page
from tests.clock.stories import DAY, campaign, person, wait


def played():
    return wait(campaign(person(), strike={"yield_": "1 kt", "time": 0}), DAY)


def test_a_long_log_adds_only_its_own_length():
    story = played()
    notes = [
        Entry(time_s=n, token_id="Ann #0", at=(50, 50), text="Ten chars.") for n in range(2000)
    ]
    longer = story.but(log=story.log.followed_by(notes))
    assert (
        10
        < (len(standalone_page(Result(longer))) - len(standalone_page(Result(story)))) / 2000
        < 40
    )


def test_the_replay_repeats_no_outline_and_a_plan_has_none():
    assert '"outlines":[]' in standalone_page(Result(played()))
    assert "new Replay(" not in standalone_page(Result(campaign(person())))
