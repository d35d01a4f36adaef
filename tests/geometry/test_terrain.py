"""Generated planets and the Moon's picture, judged where they can be by what is painted."""

import numpy as np
import pytest

from blastmap import BlastmapError
from blastmap.geometry.terrain import ground_of
from blastmap.geometry.terrain.noise import draws
from blastmap.geometry.terrain.settlements import settlements
from blastmap.geometry.worlds import parse_globe

REGINA = "Regina A788899-C"
KINDS = [REGINA, "Dune C850553-9", "Aqua B86A677-A", "Rock D300421-8", "moon"]


def ground(text, roll=0):
    return parse_globe(text, roll).ground


def anywhere(count):
    """Directions of normal vectors are even over a sphere."""
    x, y, z = np.random.default_rng(1).normal(size=(3, count))
    return np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x))


def around(text, at, width_m, pixels=64):
    steps = np.degrees(np.linspace(-0.5, 0.5, pixels) * width_m / parse_globe(text).radius_m)
    return np.meshgrid(at[0] - steps, at[1] + steps / np.cos(np.radians(at[0])), indexing="ij")


def is_blue(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), -1, 0)
    return (blue > red + 6) & (blue > green)


@pytest.mark.parametrize("atmosphere", "06B")
@pytest.mark.parametrize("digit", "0123456789A")
def test_seas_cover_what_the_hydrographics_say(digit, atmosphere):
    for name, size in (("Efate", 6), ("Mora", "A"), ("Pixie", 1)):
        heights = ground(f"{name} A{size}{atmosphere}{digit}899-C").heights(*anywhere(10_000))
        assert 100 * np.mean(heights < 0) == pytest.approx(10 * int(digit, 16), abs=3)


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("digit", "0258A")
def test_that_much_is_painted_blue(digit, dark):
    pixels = ground(f"Mora A99{digit}899-C").paint(*anywhere(10_000), 5000, dark=dark)
    assert 100 * is_blue(pixels).mean() == pytest.approx(10 * int(digit, 16), abs=3)


def test_the_hash_is_splitmix64():
    # The reference generator's first outputs from the seed 1234567.
    firsts = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert draws(1234567, 0, 3).tolist() == [(bits >> 11) / 2**53 for bits in firsts]


@pytest.mark.parametrize(
    ("text", "roll", "key", "heights"),
    [
        ("Regina A788899-C", 0, "g1-2c7ad79b4cdda1a0-11200000-A888",
         [-0.03858, -0.04709, 0.042259, -0.002589]),
        ("Regina A788899-C", 3, "g1-e0df7b6583ba6245-11200000-A888",
         [-0.067154, -0.239363, 0.11464, 0.000666]),
        ("Aqua B86A677-A", 0, "g1-50e8c3b98388cb99-12800000-B6A6",
         [-0.311976, -0.225459, -0.342342, 0.003688]),
        ("Rime C311553-9", 0, "g1-88032d4cdc2d4226-4800000-C115",
         [1.354863, 1.117293, -0.328936, 0.007019]),
        ("Ceres 940 km", 0, "g1-0011d6c958d0c9f8-940000-X000",
         [1.193621, 1.390843, 1.467032, 1.176548]),
    ],
)  # fmt: skip
def test_saved_worlds_keep_their_ground(text, roll, key, heights):
    """These were recorded from generator 1, and must never change."""
    lat, lon = np.array([(12.5, -40), (-33.3, 151.2), (90, 0), (0.01, 0.01)]).T
    assert ground(text, roll).key == key
    assert ground(text, roll).heights(lat, lon) == pytest.approx(heights, abs=2e-6)


@pytest.mark.parametrize(
    "text",
    [
        "regina a788899–c",
        "REGINA (A788899C)",
        "Regina 1910 A788899 - C",
        "1910 Regina A788899-C Ri Pa Ph An Cp (Amindii)2 { 4 } (D7E+4) [9C6D] BcCeF NS - 703",
        "Spin\tC\t1910\tRegina\tA788899-C\tNS\tRi Pa",
    ],
)
def test_spelling_does_not_change_a_planet(text):
    assert ground(text) == ground(REGINA)


def test_another_name_profile_or_roll_does():
    planets = [ground(REGINA), ground("Regino A788899-C"), ground("Regina A788899-D")]
    lands = [each.heights(*anywhere(2000)) > 0 for each in (*planets, ground(REGINA, 1))]
    assert all(np.mean(land != lands[0]) > 0.1 for land in lands[1:])


@pytest.mark.parametrize("text", [*KINDS, "100 m", "10000000 km", "YS00000-0"])
def test_a_key_gives_the_same_ground(text):
    assert ground_of(ground(text).key) == ground(text)
    assert ground(text).paint(*anywhere(10), 1, dark=False).shape == (10, 3)


@pytest.mark.parametrize(
    "key", ["", "earth", "../moon", "g2-0123456789abcdef-1000-A888", "g1-0123456789abcdef-0-A888"]
)
def test_any_other_key_is_refused(key):
    with pytest.raises(BlastmapError, match="not the key"):
        ground_of(key)


@pytest.mark.parametrize("text", KINDS)
@pytest.mark.parametrize("width_m", [1e4, 3e6])
def test_a_grid_painted_in_parts_has_no_seams(text, width_m):
    lat, lon = around(text, (0, 0), width_m, 128)
    scales = np.linspace(0.5, 2, 128)[:, None] * width_m / 128
    whole = ground(text).paint(lat, lon, scales, dark=False)
    rows = [ground(text).paint(lat[n], lon[n], scales[n, 0], dark=False) for n in range(0, 128, 9)]
    assert np.abs(whole[::9].astype(int) - rows).max() <= 1


@pytest.mark.parametrize("text", KINDS)
def test_nothing_changes_across_180_degrees_or_a_pole(text):
    lat, paint = np.linspace(-89, 89, 500), ground(text).paint
    east, west = (paint(lat, np.full(500, x), 500, dark=False) for x in (180 - 1e-6, -180 + 1e-6))
    assert np.abs(east.astype(int) - west).max() <= 1
    for pole in (90 - 1e-7, -90 + 1e-7):
        # The light comes from every side there, so look from too far off to see any shading.
        assert np.ptp(paint(np.full(500, pole), 2 * lat, 1e6, dark=False), axis=0).max() <= 1


@pytest.mark.parametrize("text", KINDS)
@pytest.mark.parametrize("width_m", [1e4, 3e5, 5e6])
def test_every_scale_has_something_to_see_that_labels_read_on(text, width_m):
    lat, lon = around(text, (0, 0), width_m, 200)
    light, dark = (ground(text).paint(lat, lon, width_m / 200, dark=d) for d in (False, True))
    assert light.mean(axis=2).std() > 2
    assert light.mean(axis=2).min() > 165
    assert dark.mean(axis=2).max() < 105


@pytest.mark.parametrize("roll", range(8))
def test_a_strike_starts_on_land_in_sight_of_a_coast(roll):
    planet = ground(REGINA, roll)
    assert planet.heights(np.zeros(1), np.zeros(1)) > 0
    assert is_blue(planet.paint(*around(REGINA, (0, 0), 6e4, 200), 300, dark=False)).any()


@pytest.mark.parametrize("profile", ["A788", "A86A", "A561", "A311", "A10A", "AS59", "AF75"])
@pytest.mark.parametrize("roll", range(3))
def test_cities_are_on_land_and_mostly_by_coasts(profile, roll):
    text = f"Mora {profile}A99-C"
    planet = ground(text, roll)
    towns = settlements(planet)
    assert len({town.name for town in towns}) == len({town.at for town in towns}) == 25
    lat, lon = np.array([town.at for town in towns]).T
    assert not is_blue(planet.paint(lat, lon, 1, dark=False)).any()
    near = [planet.heights(*map(np.ravel, around(text, town.at, 4e4, 12))) for town in towns]
    assert np.mean([heights.min() < 0 for heights in near]) > 0.7


@pytest.mark.parametrize(
    ("text", "cities", "port"),
    [
        (REGINA, 12, ["Starport (class A)"]),
        ("G430300-8", 1, ["Spaceport (class G)"]),
        ("X560500-2", 3, []),
        ("E833000-0", 0, ["Starport (class E)"]),
        ("X893000-0", 0, []),
        ("Ceres 940 km", 0, []),
    ],
)
def test_settlements_suit_the_profile(text, cities, port):
    names = [town.name for town in settlements(ground(text))]
    assert (len(names), names[cities:]) == (cities + len(port), port)


def test_the_moons_seas_and_craters_are_where_they_should_be():
    def brightness(*spots):
        return ground("moon").paint(*np.array(spots).T, 10_000, dark=False).mean(axis=1)

    # Crisium, Imbrium, Moscoviense and Grimaldi; then Tycho, Giordano Bruno and Jackson.
    seas = brightness((17, 59.1), (32.8, -15.6), (27.3, 147.9), (-5.2, -68.6))
    rayed = brightness((-43.3, -11.4), (35.9, 102.8), (22.4, -163.1))
    assert seas.max() + 20 < rayed.min()
