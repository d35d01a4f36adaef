"""Rings against geographiclib, which shares no code with the way that they are built."""

import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
from geographiclib.geodesic import Geodesic
from hypothesis import given, settings
from hypothesis import strategies as st

from blastmap.geometry.worlds import EARTH, Flat, Globe

SMALL = Globe("small", 500_000.0)
TOLERANCE = 0.001

PLACES = {
    "equator": (0, 0),
    "Paris": (48.858, 2.294),
    "on 180": (10, 180),
    "on -180": (-35, -180),
    "just west of 180": (-16.8, 179.9999),
    "just east of 180": (65, -179.99),
    "north pole": (90, 0),
    "south pole": (-90, 77),
    "a metre from the pole": (89.999991, -120),
    "near the pole on 180": (-89.9, 180),
    "high north": (80, 33.3),
}
RADII = [1, 400, 15_000, 300_000, 1_500_000, 5_000_000, 10_001_966, 12_762_200, 19_900_000, 3e7]


def check_disc(world, lat, lon, radius):
    shape = world.discs(np.array([[lat, lon]], float), np.array([radius], float)).shapes()[0]
    geodesic = Geodesic(world.radius_m, world.flattening)

    assert shape.is_valid
    assert shape.geom_type in ("Polygon", "MultiPolygon")
    assert shapely.box(-180, -90, 180, 90).covers(shape)
    for part in shapely.get_parts(shape):
        assert part.exterior.is_ccw
        assert not any(hole.is_ccw for hole in part.interiors)

    for ring in shapely.get_rings(shapely.get_parts(shape)):
        points = shapely.get_coordinates(ring)
        for start, end in pairwise(points):
            on_the_cut = abs(start[0]) == 180 and start[0] == end[0]
            on_a_pole = abs(start[1]) == 90 and start[1] == end[1]
            for x, y in (start, (start + end) / 2):
                share = geodesic.Inverse(lat, lon, y, x)["s12"] / radius
                assert share < 1 + TOLERANCE
                assert share > 1 - TOLERANCE or on_the_cut or on_a_pole

    # The outline could be right and the wrong side of it filled.
    for azimuth in range(7, 360, 45):
        for reach in (0.3, 0.99, 1.01, 1.3):
            point = geodesic.Direct(lat, lon, azimuth, radius * reach)
            share = geodesic.Inverse(lat, lon, point["lat2"], point["lon2"])["s12"] / radius
            if abs(share - 1) > 2 * TOLERANCE:
                assert shape.covers(shapely.Point(point["lon2"], point["lat2"])) == (share < 1)


@pytest.mark.parametrize("radius", RADII)
@pytest.mark.parametrize("place", PLACES)
def test_hard_cases_on_earth(place, radius):
    check_disc(EARTH, *PLACES[place], radius)


@pytest.mark.parametrize("radius", [1, 400_000, 785_398, 1_500_000, 1_570_000, 2e6])
@pytest.mark.parametrize("place", ["equator", "on 180", "north pole", "high north"])
def test_hard_cases_on_a_small_world(place, radius):
    check_disc(SMALL, *PLACES[place], radius)


@pytest.mark.parametrize("miss", [-1, -1e-3, 0, 1e-3, 1])
@pytest.mark.parametrize("lat", [89.9999, 60, 0, -45])
def test_a_ring_that_grazes_the_pole(lat, miss):
    check_disc(EARTH, lat, 20, Geodesic.WGS84.Inverse(lat, 20, 90, 20)["s12"] + miss)


@pytest.mark.parametrize("radius", [19_960_000, 19_975_000, 19_987_000, 19_995_000, 20_003_931])
@pytest.mark.parametrize("lat", [0, 30, 90])
def test_a_ring_that_all_but_covers_the_earth(lat, radius):
    check_disc(EARTH, lat, -70, radius)


@pytest.mark.parametrize("radius", [1e-300, 1e-9, 1e-6])
@pytest.mark.parametrize("lat", [90, -90, 89.99999999999999, 0])
def test_a_ring_too_small_for_degrees_is_a_speck_at_its_centre(lat, radius):
    shape = EARTH.discs(np.array([[lat, 20]], float), np.array([radius])).shapes()[0]
    assert shape.is_valid
    assert shape.covers(shapely.Point(20, lat))
    for x, y in shapely.get_coordinates(shape):
        assert Geodesic.WGS84.Inverse(lat, 20, y, x)["s12"] < 0.001


@settings(max_examples=150)
@given(
    world=st.sampled_from([EARTH, SMALL, Globe("speck", 50.0), Globe("giant", 7e7)]),
    lat=st.floats(-90, 90),
    lon=st.floats(-180, 180),
    size=st.floats(0, 1),
)
def test_any_ring(world, lat, lon, size):
    check_disc(world, lat, lon, (4 * world.radius_m) ** size)


def test_a_batch_equals_its_rings_one_at_a_time():
    cases = [(*place, radius) for place in PLACES.values() for radius in RADII]
    rows = np.array(cases, float)
    together = EARTH.discs(rows[:, :2], rows[:, 2]).shapes()
    for row, shape in zip(rows, together, strict=True):
        assert shape.equals_exact(EARTH.discs(row[None, :2], row[2:]).shapes()[0], 1e-9)


def test_a_flat_ring_is_a_circle_in_pixels_with_y_up():
    shape = Flat(0.5).discs(np.array([[100.0, 40.0]]), np.array([10.0])).shapes()[0]
    assert shape.bounds == pytest.approx((80, -60, 120, -20))
    assert shape.area == pytest.approx(math.pi * 20**2, rel=0.002)
    assert shape.exterior.is_ccw


@pytest.mark.parametrize("radius", [400, 2_000_000])
def test_area_matches_the_geodesic_polygon(radius):
    polygon = Geodesic.WGS84.Polygon()
    for azimuth in range(720, 0, -1):
        point = Geodesic.WGS84.Direct(40, 5, azimuth / 2, radius)
        polygon.AddPoint(point["lat2"], point["lon2"])
    assert EARTH.disc_area(radius) == pytest.approx(polygon.Compute()[2], rel=0.001)
