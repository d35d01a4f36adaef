import numpy as np
import pytest

import blastmap
from blastmap import Result, Strike
from blastmap.render.drawing import Drawing
from blastmap.render.scene import bundle
from blastmap.scenario import Picture, Scale
from tests.samples import image, stage

PICTURE, GRID = Picture(content=image(8, 4)), Scale(pixels_per_square=50, grid="square")


@pytest.mark.parametrize(
    ("world", "picture", "expected"),
    [
        ("earth", None, ("earth", None, None)),
        ("earth", PICTURE, ("blank", (-180, -90, 180, 90), None)),
        ("mars", None, ("graticule", None, None)),
        ("flat", None, ("blank", None, (50, 50))),
        ("flat", PICTURE, ("blank", (0, -4, 8, 0), (50, 50))),
    ],
)
def test_a_picture_replaces_the_base_map_and_only_a_flat_map_has_a_grid(world, picture, expected):
    base_map, box, grid = Drawing(Result(stage(world, picture=picture, scale=GRID))).ground()
    assert (base_map, box, grid and grid[0]) == expected


def test_a_ring_is_not_stroked_where_it_is_cut():
    outline = next(Drawing(blastmap.rings(at="0, 179.99", yield_="1 Mt")).outlines())

    def sides_along_180(paths):
        return sum(((abs(p[:-1, 0]) == 180) & (abs(p[1:, 0]) == 180)).sum() for p in paths)

    assert len(outline.polygons) == 2
    assert sides_along_180(outline.paths) >= 2
    assert sides_along_180(outline.edges) == 0


def test_a_flat_map_is_never_cut():
    result = blastmap.rings(world="flat", at="180, 90", yield_="1 kt")
    outline = next(Drawing(result).outlines())
    assert np.array_equal(outline.edges, outline.paths)


@pytest.mark.parametrize(("merge", "own", "footprints"), [(False, [3, 3], 0), (True, [0, 0], 3)])
def test_each_ring_is_a_blasts_own_or_a_footprint(merge, own, footprints):
    strike = Strike(yield_="100 kt", burst="air")
    result = Result(
        stage(merge=merge, hidden=("firestorm", "radiation")).but(strikes=[strike, strike])
    )
    drawing = Drawing(result)
    assert list(map(len, drawing.own_outlines(result.blasts))) == own
    assert len(list(drawing.footprints())) == footprints


def test_the_map_is_sent_a_whole_rings_points_only_once():
    result = blastmap.rings(at="48, 2", yield_="1 Mt")
    (blast,) = bundle(result, result.blasts)["blasts"]
    assert {ring["edges"] for ring in blast["rings"]} == {None}
