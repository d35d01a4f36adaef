"""Unions, against Shapely's plain one."""

import numpy as np
import pytest
import shapely

from blastmap.geometry import merging
from blastmap.geometry.discs import shape_geojson
from blastmap.geometry.merging import union_of
from blastmap.geometry.worlds import EARTH

COUNT = 300


def discs(xs, ys, radii):
    return shapely.buffer(shapely.points(xs, ys), radii, quad_segs=4)


def spread(random, most=1.0):
    return random.uniform(0, most, COUNT)


def bitten(random):
    xs, ys = spread(random), spread(random)
    rings = shapely.difference(discs(xs, ys, 0.06), discs(xs, ys, 0.04))
    return shapely.difference(rings, shapely.box(0.49, -1, 0.51, 2))


def on_earth(lats, lons):
    return EARTH.discs(np.column_stack([lats, lons]), np.full(COUNT, 20_000.0)).shapes()


LAYOUTS = {
    "a heap": lambda r: discs(spread(r), spread(r), 0.4),
    "all sizes": lambda r: discs(spread(r), spread(r), 10 ** (spread(r, 2) - 3)),
    "a lace with holes": lambda r: discs(spread(r), spread(r), 0.04),
    "a scatter": lambda r: discs(spread(r), spread(r), 0.001),
    "a chain": lambda r: discs(r.permutation(COUNT), np.zeros(COUNT), 0.6),
    "a crowded row": lambda r: discs(spread(r), np.zeros(COUNT), 0.5),
    "all alike": lambda _: discs(np.zeros(COUNT), np.zeros(COUNT), 1),
    "squares that touch": lambda r: shapely.box(*(c := r.integers(0, 20, (2, COUNT))), *(c + 1)),
    "holed and in pieces": bitten,
    "across 180": lambda r: on_earth(spread(r), (spread(r, 2) + 359) % 360 - 180),
    "round a pole": lambda r: on_earth(90 - spread(r), spread(r, 360) - 180),
}


@pytest.mark.parametrize("neighbours", [1, merging.NEIGHBOURS])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_union_covers_the_same_ground_as_the_plain_one(layout, neighbours, monkeypatch):
    monkeypatch.setattr(merging, "NEIGHBOURS", neighbours)
    shapes = LAYOUTS[layout](np.random.default_rng(neighbours))
    union, plain = union_of(shapes), shapely.union_all(shapes)
    assert union.is_valid
    assert union.geom_type == plain.geom_type
    assert shapely.get_num_geometries(union) == shapely.get_num_geometries(plain)
    assert union.symmetric_difference(plain).area < 1e-9 * plain.area
    for part in shapely.get_parts(union):
        assert part.exterior.is_ccw
        assert not any(hole.is_ccw for hole in part.interiors)
    assert union_of(shapes).equals_exact(union, 0)
    assert shapely.geometry.shape(shape_geojson(union)).equals_exact(union, 0)


def test_empty_shapes_add_nothing():
    nothing, square = shapely.Polygon(), shapely.box(0, 0, 1, 1)
    assert union_of(np.array([nothing, square])).equals(square)
    assert union_of(np.array([nothing])).is_empty
    assert union_of(np.array([], dtype=object)).is_empty
