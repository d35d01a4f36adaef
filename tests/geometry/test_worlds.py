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
        ("size 3", 4_800),
        ("3", 4_800),
        ("1000km", 1_000),
        ("The Moon", 3_474.8),
        ("MARS", 6_779),
    ],
)
def test_a_worlds_diameter(text, across_km):
    assert 2 * parse_globe(text).radius_m == pytest.approx(across_km * 1000)


@pytest.mark.parametrize("text", ["A000899-C", "AX88899-C", "size 0", "0 km", "4800", "Vulcan"])
def test_a_world_without_a_size_is_refused(text):
    with pytest.raises(BlastmapError, match=r"diameter|across"):
        parse_globe(text)


@pytest.mark.parametrize(
    ("world", "at", "under_picture", "projection"),
    [
        (EARTH, (48, 2), False, "mercator"),
        (EARTH, (-89, 2), False, "equirectangular"),
        (EARTH, (48, 2), True, "equirectangular"),
        (Flat(1), (89, 2), True, "flat"),
    ],
)
def test_a_world_chooses_its_projection(world, at, under_picture, projection):
    assert world.projection(at, under_picture=under_picture)["projection"] == projection


def test_bounds_cross_180_degrees_only_on_a_globe():
    points = np.array([(179.0, 1.0), (-179.0, 2.0)])
    assert EARTH.bounds(points, (0, 179)) == (179, 1, 181, 2)
    assert Flat(1).bounds(points, (0, 179)) == (-179, 1, 179, 2)
