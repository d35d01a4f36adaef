import numpy as np
import pytest

from blastmap import BlastmapError
from blastmap.geometry.worlds import EARTH, Flat, parse_globe


@pytest.mark.parametrize(
    ("text", "across_km"),
    [
        ("A788899-C", 11_200),
        ("b367774b", 4_800),
        ("CA67774-8", 16_000),
        ("A788899–C", 11_200),
        ("size 3", 4_800),
        ("3", 4_800),
        ("A000899-C", 400),
        ("size 0", 400),
        ("YS00000-0", 800),
        ("YR00000-0", 100),
        ("1000km", 1_000),
        ("The Moon", 3_474.8),
        ("MARS", 6_779),
    ],
)
def test_a_worlds_diameter(text, across_km):
    assert 2 * parse_globe(text).radius_m == pytest.approx(across_km * 1000)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("a788899–c", "A788899-C, 11,200 km across"),
        ("Regina A788899-C", "Regina (A788899-C), 11,200 km across"),
        ("Capital (A586A98-F)", "Capital (A586A98-F), 8,000 km across"),
        ("1910\tRegina\tA788899-C\tN Ri Cp", "Regina (A788899-C), 11,200 km across"),
        ("Regina 1910 A788899 - C", "Regina (A788899 - C), 11,200 km across"),
        ("New Rome, size a", "New Rome (Size A), 16,000 km across"),
        ("LV-426: 1 200 km", "LV-426, 1,200 km across"),
        ("Ceres (940 km)", "Ceres, 940 km across"),
    ],
)
def test_a_world_keeps_its_name(text, title):
    assert parse_globe(text).name == title


@pytest.mark.parametrize(
    "text",
    [
        "AX88899-C",
        "size i",
        "0 km",
        "4800",
        "Vulcan",
        "Babylon",
        "Babylon 5",
        "Regina A7",
        "1 2 km",
        "a\0 3 km",
    ],
)
def test_a_world_without_a_size_is_refused(text):
    with pytest.raises(BlastmapError, match=r"diameter|across"):
        parse_globe(text)


@pytest.mark.parametrize(
    ("world", "at", "radius_m", "under_picture", "projection"),
    [
        (EARTH, (48, 2), 1e5, False, "mercator"),
        (EARTH, (-89, 2), 1, False, "azimuthal"),
        (EARTH, (80, 2), 3e5, False, "azimuthal"),
        (EARTH, (0, 2), 3e6, False, "azimuthal"),
        (EARTH, (48, 2), 1e5, True, "equirectangular"),
        (EARTH, (70, 2), 1, True, "azimuthal"),
        (Flat(1), (89, 2), 1e9, True, "flat"),
    ],
)
def test_a_world_chooses_its_projection(world, at, radius_m, under_picture, projection):
    usual = world.projection(under_picture=under_picture)["projection"]
    bends = world.bends(at, radius_m, under_picture=under_picture)
    assert ("azimuthal" if bends else usual) == projection


def test_bounds_cross_180_degrees_only_on_a_globe():
    points = np.array([(179.0, 1.0), (-179.0, 2.0)])
    assert EARTH.bounds(points, (0, 179)) == (179, 1, 181, 2)
    assert Flat(1).bounds(points, (0, 179)) == (-179, 1, 179, 2)
