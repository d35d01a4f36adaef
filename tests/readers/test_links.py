from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError, Result, Scenario, Strike, Versus
from blastmap.readers.links import from_link
from blastmap.scenario import Scale
from blastmap.writers.links import to_link
from tests.outcomes import assert_plain, assert_sound
from tests.samples import HOSTILE

LINK = "at=48.858,2.294&yield=100kt&burst=air&rules=traveller"
STRIKE = Strike(at=(48.858, 2.294), yield_="100kt", burst="air")
ZURICH = (47.36667, 8.55)


def opened(query):
    return from_link(dict(parse_qsl(query, keep_blank_values=True)))


def test_a_link_is_in_the_commands_own_words():
    assert opened(LINK).strikes == (STRIKE.but(id="Strike 1 #0"),)
    assert urlencode(to_link(Scenario(strikes=(STRIKE,))), safe=",") == LINK


@pytest.mark.parametrize(
    ("strike", "settings"),
    [
        ({"name": HOSTILE + " &a=b#"}, {}),
        ({"at": ZURICH, "town": "Zürich, Switzerland"}, {}),
        ({"town": "Port Lowell"}, {"world": "mars"}),
        ({"burst": "both"}, {"layout": "side by side"}),
        ({"versus": Versus(yield_="1 Mt", rules="gurps")}, {"units": "imperial"}),
        ({"options": {"borrow": False, "as_printed": True}}, {"hidden": ("blast", "crater")}),
        ({"rules": "gurps", "options": {"range_rounding": "up", "all_levels": False}}, {}),
        ({"rules": "miniatures", "yield_": "1kt", "burst": None, "options": {"turn": 16}}, {}),
        ({"at": (-90, 180)}, {"world": "A788899-C"}),
        ({"at": (350, 1200)}, {"world": "flat", "scale": Scale(metres_per_pixel=1 / 3)}),
    ],
)
def test_a_link_opens_as_what_it_was_made_from(strike, settings):
    scenario = Scenario(strikes=(STRIKE.but(**strike),), **settings)
    assert opened(urlencode(to_link(scenario))) == scenario


@pytest.mark.parametrize(
    ("edited", "town"),
    [
        ("at=47.36667,8.55", "Zürich, Switzerland"),
        ("at=35.7,139.7", None),
        ("at=47.36667,8.55&world=mars", None),
        ("at=paris", "Paris, France"),
    ],
)
def test_a_town_is_dropped_once_the_place_is_edited(edited, town):
    assert opened(f"{edited}&town=Zürich, Switzerland").strike.town == town


@pytest.mark.parametrize(
    ("word", "borrows"),
    [("borrow", True), ("borrow=no", False), ("no-borrow", False), ("no-borrow=no", True)],
)
def test_a_switch_may_be_written_either_way(word, borrows):
    assert opened(f"{LINK}&{word}").strike.options == {"borrow": borrows}


def test_a_short_link_is_filled_in_and_tracking_is_ignored():
    result = Result(opened("at=zurich&utm_source=chat&fbclid=1"))
    assert result.scenario.strike.town == "Zürich, Switzerland"
    assert result.rings


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("at=48.8", "^at: “48.8”"),
        ("town=zurich", "^town: .*write at="),
        ("yield=lots", "“lots” is not a yield"),
        ("rules=trav", "^rules: “trav”"),
        ("burst=ai", "“ai” is not a burst"),
        ("world=pluto", "^world: “pluto”"),
        ("hide=all", "^hidden"),
        ("yeild=1kt", "no “yeild”"),
        ("versus-colour=red", "no such key"),
        ("burst=both&versus-yield=1Mt", "comparison already"),
        ("world=flat&metres-per-pixel=0", "metres_per_pixel"),
    ],
)
def test_a_broken_link_names_its_fault(query, message):
    with pytest.raises(BlastmapError, match=message):
        Result(opened(query))


WORDS = "at town yield burst rules world name hide no-borrow turn kills versus-rules versus-yield"
VALUES = "1,2 1kt both gurps mekton miniatures flat mars yes 3"


@given(st.dictionaries(st.sampled_from(WORDS.split()), st.sampled_from(VALUES.split()) | st.text()))
def test_any_link_gives_a_strike_or_our_error(words):
    try:
        result = Result(from_link(words))
    except BlastmapError as error:
        assert_plain(error)
    else:
        assert len(result.scenario.strikes) == 1
        assert_sound(result.scenario)
