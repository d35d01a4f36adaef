import math

import pytest

import blastmap
from tests.rules.asking import YARD, effects, facts, notes, radii, weapon

RINGS = ("18D", "15D", "9D", "12D", "6D", "3D")
# Yield, burst, crater, and each ring in km, as printed.
PRINTED = """
1Kt    ground  27.2x6.6     0.4     0.6     2       1.1     1.4     1.4
1Kt    air     -            0.5     1       2       0.9     1.6     1.7
10Kt   ground  59.9x14.5    0.9     1.3     2.4     1.9     3.1     3.2
10Kt   air     -            1.1     2.1     4.3     2       3.6     3.8
100Kt  ground  131.8x31.8   2       2.9     5.2     4.1     6.8     6.9
100Kt  air     -            2.5     4.7     9.5     4.4     8       8.4
1Mt    ground  290x70       4.3     6.4     11.5    9       15      15.2
1Mt    air     -            5.6     10.4    20.8    9.6     17.6    18.4
10Mt   ground  638x154      9.6     14.4    24.8    23.2    37.6    38.4
10Mt   air     -            12.8    22.4    42.5    28      42.4    44.8
100Mt  ground  1408x330     21.1    31.7    54.6    51      82.7    84.5
100Mt  air     -            28.2    49.3    93.5    61.6    93.3    98.6
1Gt    ground  3097x726     46.4    69.7    120.1   112.2   181.9   185.9
1Gt    air     -            62      108.5   205.7   135.5   205.3   216.9
10Gt   ground  6813x1597    102.1   153.3   264.2   246.8   400.2   409
10Gt   air     -            136.4   238.7   52.5    298.1   451.7   477.2
100Gt  ground  14989x3513   224.6   337.3   581.2   543     880.4   898.8
100Gt  air     -            300.1   525.1   936.1   655.8   993.7   1049.8
1Tt    ground  32976x7730   494.1   742.1   1278.6  1194.6  1936.6  1977.4
1Tt    air     -            660.2   1155.2  2059.4  1442.8  2186.1  2309.6
10Tt   ground  72549x17006  1087    1632.6  2812.9  2628.1  4261.2  4350.3
10Tt   air     -            1452.4  2541.4  4530.7  3174.2  4809.1  5081.1
100Tt  ground  159kmx37km   2391.4  3591.7  6188.4  5781.8  9374.2  9570.7
100Tt  air     -            3195.3  5591.1  9967.5  6983.2  10580   12762.2
"""


@pytest.mark.parametrize("row", PRINTED.strip().splitlines())
def test_every_cell_of_the_radius_table(row):
    size, burst, crater, *cells = row.split()
    armed = weapon("traveller", size, burst, as_printed=True, borrow=False)
    expected = {ring: float(km) * 1000 for ring, km in zip(RINGS, cells, strict=True)}
    if crater != "-":
        width, depth = (float(cell.replace("km", "e3")) for cell in crater.split("x"))
        expected["crater"] = width / 2
        shown = f"{depth / 1000:.4g} km" if depth >= 1000 else f"{depth:g} m"
        assert f"{shown} deep" in armed.zones[0].summary
    assert radii(armed) == pytest.approx(expected, rel=1e-12)
    assert "Interpolated" not in notes(armed)


def test_the_default_is_a_groundburst_with_all_four_families():
    families = {ring.zone.family for ring in blastmap.rings(yield_="100 kt").rings}
    assert families == {"crater", "blast", "firestorm", "radiation"}


def test_radii_between_rows_are_interpolated_log_on_log():
    armed = weapon("traveller", f"{math.sqrt(10 * 100)} kt")
    assert radii(armed)["18D"] == pytest.approx(math.sqrt(900 * 2000))
    assert radii(armed)["crater"] == pytest.approx(math.sqrt(59.9 * 131.8) / 2)
    assert "Interpolated between the 10 kt and 100 kt rows" in notes(armed)
    assert radii(weapon("traveller", "20 kt", "air"))["9D"] == pytest.approx(
        4300 * (9.5 / 4.3) ** math.log10(2)
    )


@pytest.mark.parametrize(
    ("as_printed", "km", "word"), [(False, 452.5, "Corrected"), (True, 52.5, "As printed")]
)
def test_the_misprint_is_corrected_unless_asked_for(as_printed, km, word):
    armed = weapon("traveller", "10 Gt", "air", as_printed=as_printed)
    [zone] = [zone for zone in armed.zones if zone.note]
    assert (zone.effect, zone.radius_m) == ("9D", km * 1000)
    assert word in zone.note
    assert "52.5 km" in zone.note


def test_interpolation_uses_the_corrected_cell():
    armed = weapon("traveller", f"{math.sqrt(10)} Gt", "air")
    assert radii(armed)["9D"] == pytest.approx(math.sqrt(205.7 * 452.5) * 1000)


def test_two_rings_of_one_radius_leave_an_empty_band():
    assert effects("traveller", "1 kt", "1400 m").keys() & {"6D", "3D"} == {"6D"}
    assert not effects("traveller", "1 kt", "1401 m").keys() & {"6D", "3D"}


@pytest.mark.parametrize(
    ("size", "remedy"), [("0.5 kt", "gurps.*miniatures"), ("101 Tt", "No rulebook")]
)
def test_a_yield_outside_the_table_is_refused(size, remedy):
    with pytest.raises(blastmap.BlastmapError, match=f"1 kt to 100 Tt.*{remedy}"):
        weapon("traveller", size)


def test_radiation_is_borrowed_from_gurps():
    zones = [zone for zone in weapon("traveller", "100 kt").rings if zone.family == "radiation"]
    # Rating 17 puts level 0 at the 1,500 yd row, which ends halfway to 2,000.
    assert {zone.rads: zone.radius_m / YARD for zone in zones} == pytest.approx(
        {100: 2500, 1000: 1750, 10_000: 1250}
    )
    assert all(zone.source == "gurps" and "GURPS" in zone.note for zone in zones)


@pytest.mark.parametrize(
    ("size", "borrow", "why"), [("100 kt", False, "borrowing is off"), ("10 Gt", True, "1 Gt")]
)
def test_a_line_says_why_radiation_is_absent(size, borrow, why):
    armed = weapon("traveller", size, borrow=borrow)
    assert "radiation" not in radii(armed)
    assert why in notes(armed)


def test_the_borrowed_dose_goes_through_the_suit_to_the_task():
    dose = effects("traveller", "100 kt", "1500 yd", suit="combat armour 12")["radiation"]
    assert dose.rads == 500
    assert "Formidable" in dose.summary


def test_a_vehicle_reports_the_dose_inside_it():
    dose = effects("traveller", "100 kt", "1500 yd", kind="APC", behind="10 cm hard steel")
    assert dose["radiation"].odds == {"100 units inside": 1}


def test_one_rad_is_singular():
    dose = effects("traveller", "100 kt", "5000 yd")["radiation"]
    assert dose.working.endswith("1 rad = 1 unit")


@pytest.mark.parametrize(
    ("name", "kt", "terms"),
    [
        ("standard missile", 1, "+0, cost ×1 and magazine capacity ×1."),
        ("Upgraded", 10, "+1, cost ×10 and magazine capacity ×1."),
        ("double size missile", 100, "+2, cost ×100 and magazine capacity ×0.5."),
    ],
)
def test_starship_missiles_are_yields(name, kt, terms):
    armed = weapon("traveller", name)
    assert armed.kt == kt
    assert list(facts(armed).values())[-1].endswith(terms)
