import pytest

from blastmap import BlastmapError, Scenario, Strike, Token, Versus
from blastmap.scenario.naming import next_name
from blastmap.scenario.typed import read_distance
from tests.samples import HOSTILE, stage


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"strikes": []}, "at least one strike"),
        ({"selected": 1}, "^selected: "),
        ({"world": "AX88899-C"}, "^world: .*Give the diameter"),
        ({"strikes": [{}, {"rules": "chess"}]}, "^strikes row 2, rules: “chess”"),
        ({"strikes": [{"yeild": "1 kt"}]}, "yeild: There is no such key"),
        ({"strikes": [{"at": [151, -33]}]}, "“Strike 1”: Latitude comes first"),
        ({"strikes": [{"at": [float("nan"), 0]}]}, "finite"),
        ({"strikes": [{"name": "x" * 201}]}, "1 to 200 letters"),
        ({"tokens": [{"name": "Ann"}]}, "^tokens row 1, at: This is missing"),
        ({"tokens": [{"at": [0, 0], "traits": {"luck": 3}}]}, "trait “luck”"),
        ({"picture": {"content": "/maps/keep.png"}}, "image itself, in base64"),
    ],
)
def test_a_fault_is_named_by_its_path(changes, message):
    with pytest.raises(BlastmapError, match=message):
        stage().but(**changes)


def test_every_fault_is_reported_at_once():
    with pytest.raises(BlastmapError) as caught:
        Scenario.read({"strikes": [{"rules": "chess"}], "units": "cubits"})
    assert [line.split(":")[0] for line in str(caught.value).splitlines()] == [
        "strikes row 1, rules",
        "units",
    ]


def test_names_keep_all_but_control_characters():
    assert Strike(name=HOSTILE).name == HOSTILE
    assert Strike(name=" a\r\nb\x1b[2J ").name == "a b [2J"


def test_both_bursts_is_ground_against_air():
    strike = Strike(burst="Both")
    assert (strike.burst, strike.versus) == ("ground", Versus(burst="air"))


def test_another_rulebook_keeps_only_the_choices_that_it_has():
    options = {"borrow": False, "all_levels": True}
    strike = Strike(rules="gurps", yield_="1 Mt", burst="space", options=options)
    moved = strike.under(stage().rulebooks["traveller"])
    assert moved == Strike(rules="traveller", yield_="1 Mt", options={"borrow": False})


def test_a_new_name_takes_the_first_free_number():
    assert next_name("Token", [Token(name=f"Token {n}", at=(0, 0)) for n in (1, 3)]) == "Token 2"


YARD_GRID = {"metres_per_pixel": 0.9144 / 70, "grid": "square"}
MEKTON = {"rules": "mekton", "options": {"kills": 1, "blast_radius": "1 hex"}}


@pytest.mark.parametrize(
    ("strike", "settings", "metres", "said"),
    [
        ({"yield_": "1 kt"}, {}, 4576, "4.6 km"),
        ({"yield_": "1 kt"}, {"world": "flat", "scale": YARD_GRID}, 4.576, "5 yd"),
        ({"yield_": "1 kt", "rules": "gurps"}, {}, 3218.688, "2 mi"),
        ({"yield_": "1 lb", "rules": "gurps-conventional"}, {}, 54.86, "60 yd"),
        ({"yield_": "1 kt", "rules": "miniatures"}, {}, 250, "2.5″"),
        (MEKTON, {}, 300, "6 hexes"),
        (MEKTON, {"units": "imperial"}, 300, "328 yd"),
    ],
)
def test_distances_are_said_in_the_game_s_own_unit(strike, settings, metres, said):
    scenario = Scenario.read({"strikes": [strike], **settings})
    assert scenario.show_distance(metres) == said
    exactly = scenario.show_distance(metres, exactly=True)
    assert read_distance(scenario, exactly) == pytest.approx(metres, rel=0.001)
