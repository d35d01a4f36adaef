import pytest

import blastmap


def units(rads, **patient):
    return blastmap.dose(rules="traveller", rads=rads, **patient).rads


@pytest.mark.parametrize(
    ("suit", "divisor"),
    [
        *(("vacc suit 8", 1.1), ("vacc suit 11", 1.1), ("vacc suit 12", 1.2)),
        *(("vacc suit 13", 1.2), ("vacc suit 14", 1.4), ("Vacc Suit TL 16", 1.4)),
        *(("combat armour 11", 1.4), ("combat armour 12", 2), ("combat armor 13", 2)),
        *(("combat armour 14", 10), ("battle dress 13", 2), ("battledress-14", 10)),
        *(("battle dress 15", 15), ("none", 1)),
    ],
)
def test_every_suit(suit, divisor):
    assert units(round(1000 * divisor), suit=suit) == 1000


ARMOURS = {
    "soft steel": (1.25, 10),
    "hard steel": (1, 10),
    "composite laminate": (0.5, 10),
    "lightweight composite laminate": (0.5, 10),
    "crystaliron": (0.25, 6.5),
    "superdense": (0.14, 1.4),
    "bonded superdense": (0.07, 0.7),
    "coherent superdense": (0.03, 0.3),
}
STANDARD_CM = {name: cm for name, (_, cm) in ARMOURS.items()} | {
    "wood": 100,
    "water": 60,
    "plexiglass": 60,
    "earth": 40,
    "concrete": 30,
    "rock": 30,
    "leaded glass": 15,
    "lead": 2,
}


@pytest.mark.parametrize(("material", "cm"), STANDARD_CM.items())
def test_a_standard_thickness_divides_by_ten(material, cm):
    assert units(50_000, behind=f"{cm} cm {material}") == 5000


@pytest.mark.parametrize("material", ARMOURS)
def test_factor_a_turns_a_mod_into_a_thickness(material):
    factor, cm = ARMOURS[material]
    assert units(12_345, behind=f"mod 7 {material}") == int(12_345 / 10 ** (7 * factor / cm))


@pytest.mark.parametrize(
    "layers",
    [
        "30cm concrete + 2 cm lead",
        "0.3 m of concrete and 20 mm lead",
        "superdense mod 10, 1,4 cm superdense",
    ],
)
def test_layers_and_a_suit_multiply(layers):
    assert units(100_000, behind=layers, suit="battle dress 13") == 500


def test_part_of_a_thickness_counts_and_the_dose_rounds_down():
    assert units(1000, behind="15 cm concrete") == 316


def test_armour_stops_a_particle_beam_and_not_a_meson_gun():
    armour = {"behind": "20 cm hard steel", "suit": "battle dress 14"}
    assert blastmap.dose(particle_beam=3, **armour).rads == 30
    assert blastmap.dose(meson_gun=3, **armour).rads == 30_000


@pytest.mark.parametrize(
    ("patient", "message"),
    [
        ({"suit": "raincoat 5"}, "is not a suit"),
        ({"suit": "battle dress 12"}, "below tech level 13"),
        ({"behind": "3 cm cheese"}, "no known material"),
        ({"behind": "concrete"}, "needs a thickness"),
        ({"behind": "30 concrete"}, "not a length"),
        ({"behind": "mod 3 wood"}, "only armour has a Factor A"),
    ],
)
def test_faults_name_their_remedy(patient, message):
    with pytest.raises(blastmap.BlastmapError, match=message):
        units(100, **patient)
