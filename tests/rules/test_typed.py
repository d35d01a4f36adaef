"""Figures as each game writes them."""

import pytest

import blastmap
from blastmap.rules import open_rulebooks


@pytest.mark.parametrize(
    ("text", "title"),
    [("6 oz", "0.375 lb"), ("8 ounces of TNT", "0.5 lb"), ("180 g", "0.3968 lb")],
)
def test_a_small_charge_is_in_ounces_or_grams(text, title):
    result = blastmap.rings(rules="gurps-conventional", yield_=text)
    assert result.blasts[0].weapon.title == f"{title} charge"


@pytest.mark.parametrize(
    ("lettered", "plain"),
    [
        ({"meson_gun": "J"}, {"meson_gun": 18}),
        ({"particle_beam": "t"}, {"particle_beam": 27}),
        ({"tech_level": "F"}, {"tech_level": 15}),
        ({"endurance": "A", "education": "F"}, {"endurance": 10, "education": 15}),
        ({"suit": "battle dress E"}, {"suit": "battle dress 14"}),
        ({"suit": "Battle Dress TL-D"}, {"suit": "battle dress 13"}),
        ({"suit": "vacc suit TLC"}, {"suit": "vacc suit 12"}),
    ],
)
def test_travellers_letters_are_digits(lettered, plain):
    assert blastmap.dose(rads=900, **lettered).record() == blastmap.dose(rads=900, **plain).record()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"endurance": "I"}, "not I or O"),
        ({"medical": "A"}, "not a number"),
        ({"suit": "battle dress"}, "not a suit"),
        ({"rules": "mekton", "body_type": "A"}, "not a number"),
    ],
)
def test_a_letter_is_refused_where_the_game_has_none(words, cause):
    with pytest.raises(blastmap.BlastmapError, match=cause):
        blastmap.dose(rads=900, **words)


def test_a_mekton_token_is_placed_in_hexes():
    result = blastmap.effects(rules="mekton", kills=20, blast_radius="10 hexes", distance="6 hexes")
    assert result.fates[0].distance_m == pytest.approx(300)


@pytest.mark.parametrize(
    ("typed", "shown"), [("0.4", "0.4 kt"), ("0.4 lb", "0.4 lb"), ("+8", "+8"), ("x", "x")]
)
def test_a_bare_yield_is_shown_with_the_unit_that_it_was_taken_to_have(typed, shown):
    assert open_rulebooks()["gurps-conventional"].understood(typed) == shown
