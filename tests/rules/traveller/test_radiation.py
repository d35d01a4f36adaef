from fractions import Fraction
from itertools import product

import pytest

import blastmap
from blastmap.chance import roll
from tests.rules.asking import Faces, ending

# The least and most units, the number to reach without and with Retrorad Shield (None is
# automatic), and the dice on a failure and on a success.
BANDS = [
    (50, 99, 3, None, 1, 0),
    (100, 299, 7, None, 2, 0),
    (300, 399, 11, None, 3, 1),
    (400, 599, 15, None, 4, 2),
    (600, 799, 19, 3, 5, 3),
    (800, 999, 23, 7, 6, 4),
    (1000, 1199, 23, 7, 7, 5),
    (1200, 1499, 23, 11, 8, 6),
    (1500, 1999, 27, 15, 9, 7),
    (2000, 10**9, 31, 19, 10, 8),
]


def dose(rads, **patient):
    return blastmap.dose(rules="traveller", rads=rads, **patient)


def brute_force(number, dm):
    throws = map(sum, product(range(1, 7), repeat=2))
    return Fraction(sum(total > 2 and total + min(dm, 8) >= number for total in throws), 36)


@pytest.mark.parametrize(("least", "most", "plain", "shielded", "failure", "success"), BANDS)
def test_every_band(least, most, plain, shielded, failure, success):
    for rads, endurance, shield in product((least, most), (4, 7, 15, 99), (False, True)):
        effect = dose(rads, endurance=endurance, retrorad_shield=shield)
        number = shielded if shield else plain
        chance = brute_force(number, endurance // 5) if number else 1
        assert effect.exact.by_label.get("success", 0) == chance
        assert effect.odds == pytest.approx({"success": chance, "failure": 1 - chance})
        assert ("Hazardous" in effect.summary) == (rads >= 300 and not shield)
        if number:
            assert f"for {number} or more" in effect.working
            stakes = f"{failure}D on a failure, {f'{success}D' if success else 'nothing'} on a"
            assert stakes in effect.summary
        else:
            assert (f"still does {success}D" in effect.summary) == bool(success)


def test_under_fifty_units_is_safe():
    assert dose(49.9).odds == {"success": 1, "failure": 0}
    assert dose(49.9).details == ()


@pytest.mark.parametrize(
    ("rads", "name", "dice"),
    [
        *((50, "1-3D", 1), (300, "1-3D", 3), (400, "4-5D", 4), (600, "4-5D", 5)),
        *((800, "6-8D", 6), (1200, "6-8D", 8), (1500, "8-10D", 9), (2000, "8-10D", 10)),
        (2001, "11D+", 10),
    ],
)
def test_the_class_of_sickness_after_a_failure(rads, name, dice):
    assert f"Damage of {dice}D" in dict(dose(rads).details)[f"On a failure: class {name}"]


def test_a_success_above_2000_units_is_the_milder_class():
    details = dict(dose(5000, endurance=40, retrorad_shield=True).details)
    assert "Damage of 8D" in details["On a success: class 6-8D"]


@pytest.mark.parametrize(
    ("rads", "endurance", "timeline"),
    [
        (300, 7, ["4D hours", "1d3 days", "daily for 1D days"]),
        (400, 7, ["4D hours", "1d3 days", "Medic-2", "2D+14 days", "daily for 2D days"]),
        (800, 7, ["4D hours", "1d3 days", "1d10 days", "1d20+10"]),
        (1500, 9, ["1d3 days", "twice a day", "within 9 days"]),
        (3000, 9, ["every 9 minutes", "within 4.5 hours"]),
        (3000, 1, ["every 1 minute ", "within 0.5 hours"]),
    ],
)
def test_the_timeline(rads, endurance, timeline):
    details = dose(rads, endurance=endurance).details
    course = next(text for heading, text in details if heading.startswith("On a failure"))
    assert [part for part in timeline if part not in course] == []


def test_a_roll_tells_the_timeline():
    faces = Faces(*(1, 1), *(2, 3), *(1, 2, 3, 4), 1, 5)
    result = roll(dose(100, endurance=15).chance, faces)
    assert (result.labels, result.total) == (("failure",), 5)
    for part in ("after 10 hours", "within 1 day.", "for 5 days"):
        assert part in result.story
    assert faces.left == []
    assert ending(dose(100), 12).story is None


CARE = {
    100: {
        "bed rest": ("Simple", "1 minute"),
        "Anarad": ("Simple", "6 seconds"),
        "Retrorad": ("Simple", "2 hours"),
        "Fast Retrorad": ("Simple", "2 minutes"),
    },
    400: {
        "Anarad": ("Routine", "6 seconds"),
        "Retrorad": ("Routine", "2 hours"),
        "Fast Retrorad": ("Routine", "2 minutes"),
    },
    800: {"Retrorad": ("Difficult", "2 hours"), "Fast Retrorad": ("Difficult", "2 minutes")},
    1500: {"Retrorad": ("Formidable", "3 hours"), "Fast Retrorad": ("Formidable", "3 minutes")},
    2001: {"Fast Retrorad": ("Impossible", "2 minutes")},
}
NUMBERS = {"Simple": 3, "Routine": 7, "Difficult": 11, "Formidable": 15, "Impossible": 19}


def care(rads, **patient):
    details = dose(rads, **patient).details
    return {heading.split(", ")[1]: text for heading, text in details if ", " in heading}


@pytest.mark.parametrize("rads", CARE)
def test_every_treatment_and_its_odds(rads):
    offered = care(rads, tech_level=15, medical=3, education=14)
    assert offered.keys() == CARE[rads].keys()
    for name, (difficulty, duration) in CARE[rads].items():
        chance = round(100 * float(brute_force(NUMBERS[difficulty], 3 + 2)), 1)
        assert offered[name].startswith(f"Medical task: {difficulty} ({chance:g}%), {duration}.")


@pytest.mark.parametrize(
    ("name", "level", "terms"),
    [
        ("bed rest", 5, []),
        ("Anarad", 9, ["Cr200 for 40 doses", "8 hours"]),
        ("Retrorad", 11, ["Cr5,000", "Routine (83.3%), 2 hours"]),
        ("Fast Retrorad", 12, ["Cr15,000", "Routine (83.3%), 2 minutes"]),
    ],
)
def test_treatments_open_at_their_tech_level(name, level, terms):
    assert name not in care(100, tech_level=level - 1)
    text = care(100, tech_level=level)[name]
    assert all(term in text for term in terms)


def test_retrorad_shield_is_offered_from_tech_level_14():
    assert "Retrorad Shield" not in dict(dose(100, tech_level=13).details)
    text = dict(dose(100, tech_level=14).details)["Retrorad Shield"]
    assert "Cr20,000 for 7 days" in text
    assert "5 minutes" in text


def test_without_a_treatment_the_first_tech_level_with_one_is_named():
    assert "tech level 11" in dict(dose(800, tech_level=10).details)["Class 6-8D"]


def test_care_is_listed_once_when_both_sides_share_a_class():
    headings = [heading for heading, _ in dose(300).details]
    assert headings.count("Class 1-3D, Anarad") == 1
