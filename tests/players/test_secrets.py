"""Whatever the secrets are, the players get the same bytes."""

import json

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import blastmap
from blastmap.errors import BlastmapError
from blastmap.render.drawing import Drawing
from blastmap.scenario import Scenario
from blastmap.scenario.edits import read_action
from blastmap.scenario.players import for_players
from blastmap.server.players.commands import OpenScreen
from blastmap.simulate import Simulation
from blastmap.simulate.clock import rulings
from blastmap.simulate.clock.running import advance, detonate
from blastmap.workspace.store import Header
from blastmap.writers.exports import WRITERS, Choices, Export, export
from tests.players.phones import all_that_is_sent

MARK = "Xyzzy"
# No shown piece stands on these digits.
MARKED_SPOT = [10.00737373, 20.00737373]
spots = st.tuples(st.floats(10, 10.02), st.floats(20, 20.02)).map(
    lambda at: [round(value, 4) for value in at]
)
yields = st.sampled_from(["1 kt", "10 kt", "100 kt"])
rules = st.sampled_from(["traveller", "gurps"])


def strikes(name, **fixed):
    times = st.sampled_from([None, 0, 60, 900])
    fields = {"at": spots, "yield": yields, "rules": rules, "time": times}
    return st.fixed_dictionaries(fields | {"name": st.just(name)}).map(lambda s: s | fixed)


def area(at):
    return [at, [at[0] + 0.03, at[1]], [at[0], at[1] - 0.03], [at[0] - 0.03, at[1] + 0.03]]


@st.composite
def shown_parts(draw):
    party = [{"name": "Ann", "at": at, "secret": False} for at in draw(st.lists(spots, max_size=3))]
    return {
        "strikes": draw(st.lists(strikes("Open"), max_size=8)),
        "tokens": party,
        "places": [
            {"name": "Pit", "path": area([10.01, 20.01]), "rads_per_hour": 3},
            {"form": "point", "name": "Inn", "path": [[10.01, 20.01]]},
        ],
        "merge": draw(st.booleans()),
    }


@st.composite
def with_secrets(draw, shown, *, do_harm):
    """Among the shown pieces, in any order, and some under the same names."""
    at = MARKED_SPOT if do_harm else [-40.00737373, draw(st.integers(-170, 170)) + 0.00737373]
    kinds = [{"secret": True}, {"time": 10**6}, {"secret": "until fired", "time": None}]
    fixed = [kind | {"at": at} for kind in draw(st.lists(st.sampled_from(kinds), min_size=1))]
    name = draw(st.sampled_from([MARK, "Open"]))
    secrets = {
        "strikes": [draw(strikes(name, **each)) for each in fixed[:4]],
        "tokens": [{"name": MARK, "at": MARKED_SPOT, "kind": "APC"}, {"name": MARK, "at": at}],
        "places": [
            {"name": MARK, "path": area(at), "rads_per_hour": 200, "secret": True},
            {"form": "point", "name": MARK, "path": [at], "secret": True},
        ],
    }
    whole = dict(shown)
    for key, pieces in secrets.items():
        whole[key] = [p | {"id": f"{key} {n}"} for n, p in enumerate(shown[key])]
        for piece in pieces:
            whole[key].insert(draw(st.integers(0, len(whole[key]))), piece)
    first = next((n for n, s in enumerate(whole["strikes"]) if s.get("id") == "strikes 0"), 0)
    scenario = Scenario.read(whole | {"seed": 737373, "selected": first})
    scenario = rulings.add_note(advance(scenario, 300), None, MARK * draw(st.integers(1, 3)))
    for token in scenario.tokens:
        scenario = rulings.add_note(scenario, token, MARK)
    return advance(scenario, 600)


def handouts(scenario, extensions):
    simulation, files = Simulation(scenario), {}
    plain = [(extension, Choices(players=True)) for extension in extensions]
    logs = [(extension, Choices(players=True, of_play=True)) for extension in (".md", ".csv")]
    for extension, choices in (*plain, *logs, (".png", Choices(players=True, tabletop=10))):
        try:
            content = b"".join(export(simulation, extension, choices))
            name = Export.of(simulation, extension, choices).file_name("x" + extension)
        except BlastmapError as error:
            content, name = str(error).encode(), ""
        files[extension, choices] = name.encode() + content
    return files


def on_the_screen(port, scenario):
    port.screen.tie_to(Header(browser="gm"), scenario)
    port.open(shared=False)
    sent = all_that_is_sent(port.url())
    port.shut()
    return sent


slowly = settings(max_examples=12, suppress_health_check=list(HealthCheck), phases=[Phase.generate])


@slowly
@given(data=st.data(), shown=shown_parts())
def test_no_marker_reaches_the_players(port, data, shown):
    scenario = data.draw(with_secrets(shown, do_harm=True))
    for place, entry in enumerate(scenario.log.root):
        if entry.token == "Ann" and entry.effect != "note":
            scenario = rulings.overrule(scenario, place, None)
            break
    assert MARK.encode() in b"".join(export(Simulation(scenario), ".json", Choices()))
    sent = [*handouts(scenario, set(WRITERS) - {".png"}).values(), *on_the_screen(port, scenario)]
    assert not any(b"Xyzzy" in each or b".00737373" in each for each in sent)


@settings(slowly, max_examples=6)
@given(data=st.data(), shown=shown_parts())
def test_other_secrets_give_the_same_bytes(port, data, shown):
    one, other = (data.draw(with_secrets(shown, do_harm=False)) for _ in range(2))
    assert handouts(one, WRITERS) == handouts(other, WRITERS)
    assert on_the_screen(port, one) == on_the_screen(port, other)


def campaign(strike=None, **more):
    tokens = [{"name": "Ann", "at": [0, 0.007], "secret": False}, {"name": "Spy", "at": [0, 0.007]}]
    first = {"name": "Alpha", "yield": "1 kt", "burst": "air"} | (strike or {})
    return Scenario.read({"strikes": [first], "tokens": tokens, "seed": 1} | more)


def edited(scenario, type, **fields):
    return read_action({"type": type, **fields}).apply(scenario)


@pytest.mark.parametrize(
    ("strike", "before", "after"),
    [
        ({}, True, True),
        ({"time": "1 h"}, False, True),
        ({"time": "1 h", "secret": False}, True, True),
        ({"time": "1 h", "secret": True}, False, False),
        ({"time": "1 h", "secret": "until fired"}, False, True),
        ({"secret": "until fired"}, False, False),
    ],
)
def test_when_a_strike_is_shown(strike, before, after):
    scenario = campaign(strike)
    names = [for_players(s).strike.name for s in (scenario, advance(scenario, 7200))]
    assert [name == "Alpha" for name in names] == [before, after]


def test_emptying_a_time_or_copying_gives_nothing_away():
    timed = campaign({"time": "1 h"})
    assert for_players(edited(timed, "set-time", timed="Alpha #0")).strike.is_stand_in
    assert for_players(edited(timed, "duplicate-strike")).strike.is_stand_in
    copied = edited(timed, "duplicate-token", token="Ann #0")
    assert [token.name for token in for_players(copied).tokens] == ["Ann"]


def test_a_shown_token_keeps_the_harm_of_a_secret_strike():
    scenario = campaign({"secret": True})
    scenario = advance(detonate(scenario, scenario.strike), 3 * 86400)
    shown = for_players(scenario)
    real, seen = scenario.standing(scenario.tokens[0]), shown.standing(shown.tokens[0])
    assert real.damage > 0
    assert real.rads > 0
    assert (seen.damage, seen.rads, seen.conditions) == (real.damage, 0, real.conditions)
    assert {entry.token for entry in shown.log.root} == {"Ann"}
    assert not any("Alpha" in entry.model_dump_json() for entry in shown.log.root)


def test_players_read_the_rolls_of_shown_tokens_under_todays_names():
    scenario = campaign({"name": MARK}, tokens=[{"name": MARK, "at": [0, 0.007], "secret": False}])
    scenario = detonate(scenario, scenario.strike)
    scenario = edited(scenario, "rename-strike", value="Bang")
    scenario = edited(scenario, "set-token", token=f"{MARK} #0", name="name", value="Trader")
    shown = for_players(scenario)
    assert [e.dice for e in shown.log.root] == [e.dice for e in scenario.log.root]
    assert shown.log.root[0].text.startswith("Bang goes off")
    assert MARK not in shown.model_dump_json()


def test_a_new_strike_does_not_inherit_a_deleted_secrets_entries():
    scenario = campaign(strikes=[{"name": "Far", "at": [50, 0], "yield": "1 kt"}], selected=0)
    hidden = {"name": "Alpha", "yield": "1 kt", "secret": True}
    scenario = scenario.but(strikes=[*scenario.strikes, hidden])
    scenario = edited(detonate(scenario, scenario.strikes[1]), "delete-strike", strike="Alpha #0")
    namesake = scenario.strike.but(id=None, name="Alpha")
    shown = for_players(scenario.but(strikes=[*scenario.strikes, namesake]))
    assert shown.log
    assert not any(entry.strike for entry in shown.log.root)


def test_a_passenger_does_not_tell_of_its_secret_vehicle():
    tokens = [{"name": MARK, "at": [0, 1], "kind": "APC"}]
    tokens += [{"name": "Ann", "inside": MARK, "secret": False}]
    (ann,) = for_players(campaign(tokens=tokens)).tokens
    assert (ann.at, ann.inside) == ((0, 1), None)


@pytest.mark.parametrize("extension", [".json", ".geojson", ".kml"])
def test_the_switches_survive_the_gms_own_files(tmp_path, extension):
    switches = [True, False, "until fired", None]
    scenario = campaign(strikes=[{"yield": "1 kt", "secret": each} for each in switches])
    opened = blastmap.effects(blastmap.Result(scenario).save(tmp_path / f"own{extension}")).scenario
    assert [strike.secret for strike in opened.strikes] == switches
    assert [token.is_secret for token in opened.tokens] == [False, True]


def test_a_table_has_a_secret_column(tmp_path):
    strikes, party = tmp_path / "strikes.csv", tmp_path / "party.csv"
    strikes.write_text("name,lat,lon,yield,Secret\nA,1,1,1kt,YES\nB,1,1,1kt,\nC,1,1,1kt,no\n")
    party.write_text("name,distance,secret\nAnn,1 km,FALSE\nSpy,1 km,\nMole,1 km,x\n")
    shown = for_players(blastmap.effects(strikes, tokens=party).scenario)
    assert [piece.name for piece in (*shown.strikes, *shown.tokens)] == ["B", "C", "Ann"]
    strikes.write_text("name,lat,lon,yield,secret\nA,1,1,1kt,perhaps\n")
    with pytest.raises(BlastmapError, match="yes or no"):
        blastmap.rings(strikes)


def test_a_layers_secret_features_stay_out_of_the_places(page):
    point = {"type": "Point", "coordinates": [2, 48]}
    about = [{"name": "Inn"}, {"name": "Base", "secret": True}, {"name": "Well", "secret": "gold"}]
    features = [{"type": "Feature", "geometry": point, "properties": each} for each in about]
    layer = json.dumps({"type": "FeatureCollection", "features": features}).encode()
    scenario = page.drop("map.geojson", layer, "places")
    assert [shape.name for shape in for_players(scenario).places] == ["Inn"]
    assert not for_players(page.do("set-secret", among="places", pieces=["Inn #0"])).places


@pytest.mark.parametrize("extension", [".md", ".csv", ".svg"])
def test_a_file_that_needs_a_strike_says_that_all_are_secret(extension):
    with pytest.raises(BlastmapError, match="Every strike is secret"):
        export(Simulation(campaign({"secret": True})), extension, Choices(players=True))


def test_a_secret_hot_zone_says_nothing_until_it_is_felt():
    def after_an_hour(*places):
        return for_players(advance(campaign(places=places), 3600))

    zone = {"path": area([-0.001, 0.008]), "rads_per_hour": 7, "secret": True}
    assert after_an_hour(zone | {"secret": False}).log
    assert after_an_hour(zone) == after_an_hour()


@pytest.mark.parametrize("extension", [".md", ".csv"])
@pytest.mark.parametrize("players", [False, True])
def test_notes_do_not_call_the_wounded_unharmed(extension, players):
    scenario = detonate(campaign(), campaign().strike)
    damage = sum(entry.damage for entry in scenario.log.root if entry.token == "Ann")
    text = b"".join(export(Simulation(scenario), extension, Choices(players=players))).decode()
    assert f"{damage} damage" in text
    assert "Unharmed" not in text


def test_the_gms_map_says_which_hot_zone_is_secret():
    zone = {"name": "Pit", "path": area([0, 0]), "rads_per_hour": 7}
    drawing = Drawing(Simulation(campaign(places=[zone, zone | {"secret": True}])))
    labels = [label for label, _ in drawing.hot_zones()]
    assert labels == ["Pit: 7 rads an hour", "Pit: 7 rads an hour (secret)"]


def test_a_place_that_becomes_secret_is_named_nowhere():
    fort = {"name": "Fort Kesh", "form": "point", "path": [(1, 1)]}
    aimed = edited(campaign(places=[fort]), "set-place", value="Fort Kesh")
    fired = detonate(aimed, aimed.strike)
    assert "Fort Kesh" in fired.log.root[0].text
    hidden = edited(fired, "set-secret", among="places")
    for scenario in (hidden, edited(hidden, "delete-places")):
        assert "Kesh" not in for_players(scenario).model_dump_json()
        assert "goes off" in for_players(scenario).log.root[0].text


def test_a_place_that_is_added_while_they_watch_is_secret(port, page):
    page.do("add-place", form="point", path=[(1, 1)], name="Inn")
    page.tab.perform(OpenScreen(with_window=False))
    assert not page.faults
    page.do("add-place", form="point", path=[(2, 2)], name="Lair")
    assert [place.name for place in for_players(page.scenario).places] == ["Inn"]
    assert for_players(page.do("set-world", value="Regina A788899-C")).places
