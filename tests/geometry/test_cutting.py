"""Cut outlines, against Shapely's own cut and shapes worked by hand."""

import numpy as np
import pytest
import shapely
from shapely.affinity import translate

from blastmap.geometry.cutting import Paths, cut
from blastmap.geometry.geodesic import WORLD
from blastmap.geometry.worlds import EARTH


def cut_one(points, lon, pole=0):
    xs, ys = np.array(points, float).T
    paths = Paths(xs + lon, ys, np.zeros(len(xs), np.intp))
    return cut(paths, np.array([lon]), np.array([1000.0]), np.array([pole]))[0]


@pytest.mark.parametrize("lon", [0, 178, 179, 180, -180, -178.5, -178])
def test_an_outline_that_crosses_or_only_touches_180(lon):
    diamond = [(0, 2), (-2, 0), (0, -2), (2, 0), (0, 2)]
    copies = [translate(shapely.Polygon(diamond), lon + turn) for turn in (-360, 0, 360)]
    parts = [part for part in shapely.intersection(copies, WORLD) if part.area]
    shape = cut_one(diamond, lon)
    assert shape.equals(shapely.union_all(parts))
    assert shape.geom_type == ("Polygon" if len(parts) == 1 else "MultiPolygon")


@pytest.mark.parametrize("pole", [1, -1])
@pytest.mark.parametrize("lon", [0, 45, -90, 180, -180])
def test_a_cap_is_one_polygon_wherever_its_rim_starts(lon, pole):
    shape = cut_one([(-180, 80 * pole), (0, 60 * pole), (180, 80 * pole)], lon, pole)
    assert (shape.geom_type, shape.is_valid) == ("Polygon", True)
    assert shape.area == pytest.approx(360 * 20)
    assert shape.covers(shapely.Point(lon, 60 * pole))


def test_a_mixed_crowd_is_the_same_in_geojson_and_one_at_a_time():
    random, count = np.random.default_rng(1), 2500
    lats = random.choice([-90, -89.9, -40, 0, 70, 89.99], count)
    at = np.column_stack([lats, random.choice([-180, -179.9, 0, 33, 180], count)])
    radii = 10 ** random.uniform(2, 7.4, count)
    discs = EARTH.discs(at, radii)
    shapes, geometries = discs.shapes(), discs.geojson()
    assert shapely.is_valid(shapes).all()
    for index in range(0, count, 17):
        alone = EARTH.discs(at[[index]], radii[[index]]).shapes()[0]
        assert shapes[index].equals_exact(alone, 1e-9)
        assert shapely.geometry.shape(geometries[index]).equals_exact(shapes[index], 0)
