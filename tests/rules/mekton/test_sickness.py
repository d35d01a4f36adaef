from collections import Counter
from itertools import product

import pytest

import blastmap
from blastmap.chance import roll
from tests.rules.asking import Faces

STAGES = ("death", "serious", "slight")
PRINTED = {
    50: (None, None, None),
    100: (None, None, None),
    200: (None, None, None),
    300: (None, None, 0),
    400: (None, 0, -1),
    500: (0, -1, -3),
    600: (-1, -3, -6),
    700: (-3, -6, -9),
    800: (-6, -9, "AUTO"),
    900: (-9, "AUTO", "AUTO"),
    1000: ("AUTO", "AUTO", "AUTO"),
}


def dose(rads, **patient):
    return blastmap.dose(rules="mekton", rads=rads, **patient)


def brute_force(row, body_type):
    def fails(cell, face):
        return cell == "AUTO" or (cell is not None and face > 1 and face > body_type + cell)

    endings = Counter(
        next((s for s, *save in zip(STAGES, row, faces, strict=True) if fails(*save)), "none")
        for faces in product(range(1, 11), repeat=3)
    )
    return {name: endings[name] / 1000 for name in ("none", *STAGES)}


@pytest.mark.parametrize("body_type", [2, 7, 10, 14])
@pytest.mark.parametrize("rads", PRINTED)
def test_every_row(rads, body_type):
    expected = brute_force(PRINTED[rads], body_type)
    assert dose(rads, body_type=body_type).odds == expected
    assert dose(rads + 99.9, body_type=body_type).odds == expected


def test_private_carson():
    effect = dose(10, lifetime_rads=20)
    assert effect.summary == "30 rads in a lifetime. No save is due."
    assert effect.odds["none"] == 1


def test_corporal_lizama():
    assert dose(5000, body_type=7, sealed=True).rads == 0
    assert dose(250, body_type=7).odds["none"] == 1

    second = dose(200, body_type=7, lifetime_rads=250)
    assert second.odds["death"] == 0
    assert "7 or less to avoid serious sickness, then 6 or less to avoid slight" in second.summary
    sick = roll(second.chance, Faces(6, 9, 3, 2))
    assert sick.labels == ("slight",)
    assert "After 3 hours" in sick.story
    assert "for 2 days" in sick.story

    third = dose(500, body_type=7, lifetime_rads=450)
    assert third.odds == {"none": 0, "slight": 0, "serious": 0.1, "death": 0.9}
    dead = roll(third.chance, Faces(4, 2, 3, 4, 5))
    assert dead.labels == ("death",)
    assert (
        dead.story.index("for 3 days") < dead.story.index("for 9 days") < dead.story.index("dies")
    )


def test_no_new_rads_means_no_new_check():
    assert dose(0, lifetime_rads=900).odds["none"] == 1


def test_certain_death_lists_every_stage_once():
    effect = dose(5000)
    assert effect.summary.endswith("Death comes with no save.")
    assert [heading for heading, _ in effect.details] == ["Slight", "Serious", "Death"]
    assert sum(text.count("nausea") for _, text in effect.details) == 1
