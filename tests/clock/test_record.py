"""What is recorded stays so, however the time is split."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import blastmap
from blastmap import BlastmapError, Scenario, Strike, Token
from blastmap.scenario import Place
from blastmap.scenario.document import from_document, to_document
from blastmap.scenario.edits import strikes, tokens
from blastmap.scenario.moving import change_world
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
)  # fmt: skip

WEAPONS = [
    {"yield_": "1 kt"},
    {"rules": "gurps", "yield_": "1 kt", "burst": "air"},
    {"rules": "gurps-conventional", "yield_": "100 t"},
    {"rules": "miniatures", "yield_": "0.5 kt", "options": {"damper": 13}},
    {
        "rules": "mekton",
        "options": {"kills": 0.2, "blast_radius": "90 m", "crater_radius": "400 m"},
    },
]
TIMES = st.sampled_from([0, 7, 600, 900, HOUR, DAY, 31 * DAY]) | st.floats(0, 2 * HOUR)


@st.composite
def campaigns(draw):
    world = draw(st.sampled_from(["flat", "earth"]))
    size = 1500 if world == "flat" else 0.014
    spots = st.tuples(st.floats(-size, size), st.floats(-size, size))
    routes = st.none() | st.fixed_dictionaries(
        {"path": st.lists(spots, min_size=1, max_size=3), "speed": st.floats(0.01, 9)}
    )
    planned = [
        Strike(at=draw(spots), time=draw(TIMES), **draw(st.sampled_from(WEAPONS)))
        for _ in range(draw(st.integers(1, 4)))
    ]
    kind = draw(st.sampled_from(["jeep", "APC", "frame house"]))
    party = [Token(name="Box", kind=kind, at=draw(spots), route=draw(routes))]
    party.append(Token(name="Rider", inside="Box", traits={"retrorad_shield": True}))
    party += [Token(name=f"P{n}", at=draw(spots), route=draw(routes)) for n in range(2)]
    corners = [(-size, -size), (size / 2, -size), (0, size / 3)]
    zone = Place(path=corners, rads_per_hour=draw(st.sampled_from([0.5, 300])))
    seed = draw(st.integers(0, 99))
    return Scenario(world=world, strikes=planned, tokens=party, places=[zone], seed=seed)


def reopened(scenario):
    return from_document(json.loads(json.dumps(to_document(scenario))))


@settings(max_examples=120)
@given(campaigns(), st.lists(TIMES | st.floats(0, 40 * DAY), min_size=2, max_size=6).map(sorted))
def test_any_split_gives_the_same_log_and_the_figures_are_its_sums(scenario, stops):
    stepped = scenario
    for stop in stops:
        stepped = reopened(clock.advance(stepped, stop))
    whole = clock.advance(scenario, stops[-1])
    assert stepped.entries == whole.entries
    assert (stepped.tokens, stepped.agenda) == (whole.tokens, whole.agenda)
    record = blastmap.play(scenario, until=stops[-1]).record()
    for token in record["tokens"]:
        own = [entry for entry in record["log"] if entry["token"] == token["token"]]
        assert token["damage"] == sum(entry["damage"] for entry in own)
        assert token["rads"] == pytest.approx(sum(entry["rads"] for entry in own), abs=1e-5)


@settings(max_examples=40)
@given(campaigns(), TIMES)
def test_later_edits_never_change_what_is_recorded(scenario, stop):
    played = clock.advance(scenario, stop)
    edited = played.but(seed=1234)
    for edit in (
        tokens.SetToken(token="P0 #0", name="name", value="Renamed"),
        tokens.SetToken(token="P1 #0", name="kind", value="battle dress"),
        tokens.MoveToken(token="Rider #0", at=(0, 0)),
        tokens.DeleteToken(token="Box #0"),
        strikes.DuplicateStrike(),
        strikes.DeleteStrike(strike=played.strikes[0].id),
    ):
        edited = edit.apply(edited)
    assert wait(edited, DAY).log.root[: len(played.log.root)] == played.log.root


GRENADE = {"rules": "gurps-conventional", "yield_": "1 lb", "at": (0, 0)}


def blasted(seed=1):
    story = campaign(person(at=(1, 0), hp=99), strike=GRENADE, seed=seed)
    return clock.detonate(story, story.strike)


def test_a_detonation_rolls_what_the_same_seed_foretold_and_only_once():
    planned = campaign(person(at=(1, 0), hp=99), strike=GRENADE)
    (foretold,) = blastmap.Result(planned).totals()
    story = wait(put(wait(put(blasted(), (500, 0)), 60), (1, 0)), 60)
    assert first(story).damage == foretold["total"] > 0
    assert story.hit_points_left(story.tokens[0]) == 99 - foretold["total"]
    assert blastmap.Result(story).records() == []
    with pytest.raises(BlastmapError, match="has gone off"):
        strikes.MoveStrike(at=(9, 9)).apply(story)


def test_a_new_token_does_not_inherit_a_deleted_namesake_s_harm():
    story = tokens.DeleteToken(token="Ann #0").apply(blasted())
    assert first(story.but(tokens=[person()])).damage == 0


def test_the_gm_overrules_strikes_out_and_heals_by_adding_to_the_log():
    story = blasted()
    total, concussion = first(story).damage, story.log.root[1]
    ruled = rulings.overrule(story, 1, 3)
    assert first(ruled).damage == total - concussion.damage + 3
    assert first(rulings.overrule(ruled, 1, None)).damage == total - concussion.damage
    healed = rulings.heal(ruled, ruled.tokens[0])
    assert (first(healed).damage, healed.log.root[:3]) == (0, story.log.root)


def test_flash_blindness_ends_on_time():
    strike = {"rules": "gurps", "yield_": "100 kt", "at": (0, 0)}
    story = campaign(person(at=(5000, 0), hp=99), strike=strike)
    story = clock.detonate(story, story.strike)
    points = int(logged(story, "flash")[0].dice[0].split()[-1])
    assert {"blinded", "dazzled"} <= set(conditions(story))
    assert "blinded" not in conditions(wait(story, 5 * points))
    assert ["dazzled" in conditions(wait(story, 60 * points - s)) for s in (1, 0)] == [True, False]


def test_a_timed_strike_finds_a_token_where_its_route_has_taken_it():
    walker = Token(at=(0, 3000), route={"path": [(0, 0)], "speed": "1 m/s"})
    story = campaign(walker, strike={"yield_": "1 kt", "at": (0, 0), "time": "20 min"})
    assert clock.next_event_s(story) == 1200
    # At 1,800 m it is in the 9D ring, and beyond the firestorm.
    assert [entry.effect for entry in wait(story, 1200).entries] == [
        "detonation",
        "9D",
        "radiation",
    ]


def test_an_entry_says_where_its_token_stood_even_on_another_world():
    walker = Token(at=(0, 3000), route={"path": [(0, 0)], "speed": "1 m/s"})
    story = wait(campaign(walker, strike={"yield_": "1 kt", "at": (0, 0), "time": 1200}), 1200)
    story = rulings.add_note(put(story, (7, 8), route=None), story.tokens[0].but(at=(7, 8)), "Hi")
    stood = pytest.approx((0, 1800))
    assert [entry.at for entry in reopened(story).entries] == [None, stood, stood, (7, 8)]
    # On Earth, 1,800 m south of the equator.
    assert change_world(story, "earth").entries[1].at == pytest.approx((-0.01628, 0), abs=1e-5)


def test_a_wrecked_vehicle_stops_and_lets_its_passenger_out():
    route = {"path": [(9000, 0)], "speed": 10}
    jeep = Token(name="Jeep", kind="jeep", at=(0, 0), route=route, traits={"hp": 1, "dr": 0})
    strike = {"rules": "gurps", "yield_": "100 kt", "burst": "air", "at": (1000, 2000), "time": 100}
    story = wait(campaign(jeep, Token(inside="Jeep"), strike=strike), HOUR)
    assert conditions(story) == ["destroyed"]
    assert [(t.at, t.route, t.inside) for t in story.tokens] == [
        (pytest.approx((1000, 0)), None, None)
    ] * 2


def test_a_route_s_dose_is_foreseen():
    walker = Token(name="Ann", at=(-50, 50), route={"path": [(150, 50)], "speed": "100 m/h"})
    story = campaign(walker, places=[square(30)])
    assert clock.route_preview(story, {"Ann #0"}) == (2 * HOUR, [("Ann", pytest.approx(30))])


MINIATURES = {"rules": "miniatures", "yield_": "1 kt", "at": (0, 0)}


@pytest.mark.parametrize(
    ("enters_s", "inches", "stays_s", "rolls"),
    [(60, 20, 119, 0), (60, 20, 600, 1), (900, 20, 600, 0), (900, 2, 600, 1)],
)
def test_contamination_takes_two_turns_and_shrinks_after_fifteen(enters_s, inches, stays_s, rolls):
    story = campaign(person(at=(9e4, 0)), strike=MINIATURES)
    story = put(wait(clock.detonate(story, story.strike), enters_s), (100 * inches, 0))
    story = wait(put(wait(story, stays_s), (9e4, 0)), HOUR)
    assert len(logged(story, "induced")) == rolls


def test_a_damper_stops_a_round_on_four_or_more_or_cleans_its_ground():
    def arrives(seed):
        story = campaign(person(), strike=MINIATURES | {"options": {"damper": "13"}}, seed=seed)
        return wait(clock.detonate(story, story.strike), HOUR)

    stories = list(map(arrives, range(20)))
    for story in stories:
        is_stopped = int(story.entries[0].dice[0].split()[-1]) >= 4
        assert conditions(story) == ([] if is_stopped else ["destroyed", "dead"])
        assert bool(blastmap.Result(story).rings) != is_stopped
    landed = next(story for story in stories if not story.strike.stopped)
    cleaned = rulings.clean(landed.but(tokens=[person("Bo")]), landed.strike, "TL 15")
    assert conditions(wait(cleaned, HOUR)) == []


def test_a_ring_whose_work_is_done_is_past():
    story = campaign(strike=MINIATURES)
    for over in (
        clock.detonate(story, story.strike),
        story.with_strike(story.strike.but(options={"turn": 2})),
    ):
        standing = {ring.zone.effect for ring in blastmap.Result(over).rings if not ring.is_past}
        assert standing == {"crater", "induced"}


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda story: clock.advance(story, 5), "does not run backward"),
        (lambda story: strikes.SetTime(timed="Strike 1 #0", value="5 s").apply(story), "backward"),
        (lambda story: blastmap.play(story, until="-3h"), "backward"),
        (lambda story: put(story, (0, 0), route={"path": [(1, 1)]}), "needs a speed"),
        (lambda story: put(story, (0, 0), route={"path": [(1, 1)], "speed": "0 km/h"}), "speed"),
    ],
)
def test_what_cannot_be_is_refused(act, message):
    with pytest.raises(BlastmapError, match=message):
        act(wait(campaign(person()), 60))


@pytest.mark.parametrize("extension", [".json", ".geojson"])
def test_a_players_copy_has_none_of_the_record(tmp_path, extension):
    path = blastmap.Result(blasted()).save(tmp_path / f"out{extension}", players=True)
    assert "Ann" not in path.read_text("utf-8")
