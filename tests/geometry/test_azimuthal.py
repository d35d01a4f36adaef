import numpy as np
import pytest
import shapely
from pyproj import Proj

from blastmap.geometry.azimuthal import Azimuthal
from blastmap.geometry.worlds import EARTH, Box

CENTRES = [(0, -90), (30, 90), (2, 48), (179.5, -17), (0, 0)]
SPOTS = np.random.default_rng(1).uniform((-180, -90), (180, 90), (500, 2))


@pytest.mark.parametrize(("lon", "lat"), CENTRES)
def test_it_agrees_with_proj_both_ways(lon, lat):
    chart, proj = Azimuthal(lon, lat), Proj(proj="aeqd", lon_0=lon, lat_0=lat, R=180 / np.pi)
    x, y = proj(*SPOTS.T)
    assert chart.project(SPOTS) == pytest.approx(np.column_stack([x, y]), abs=1e-6)
    lons, lats = chart.unproject(x, y)
    assert np.column_stack([(lons + 180) % 360 - 180, lats]) == pytest.approx(SPOTS, abs=1e-6)


def test_a_turned_map_has_that_bearing_at_its_top():
    assert Azimuthal(0, 0, up=90).project((10, 0)) == pytest.approx((0, 10))


@pytest.mark.parametrize("centre", CENTRES)
@pytest.mark.parametrize(
    "box",
    [
        (-180, -90, 180, 90),
        (-180, 60, 180, 90),
        (150, -30, 180, 30),
        (-180, -60, -100, 20),
        (0, 0, 9, 9),
    ],
)
def test_an_area_holds_what_it_held_even_over_the_antipode(centre, box):
    chart, shape = Azimuthal(*centre), shapely.box(*box)
    path = chart.area(shapely.get_coordinates(shape), 0.01)
    (x1, y1), (x2, y2) = path.T[:, :, None], np.roll(path, 1, axis=0).T[:, :, None]
    x, y = chart.project(SPOTS).T
    with np.errstate(all="ignore"):
        crossings = ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    is_clear = shapely.distance(shape.boundary, shapely.points(SPOTS)) > 0.5
    held = shapely.contains_xy(shape, *SPOTS.T)
    assert ((crossings.sum(axis=0) % 2 == 1) == held)[is_clear].all()


def test_the_degrees_in_a_view_go_round_a_pole_and_across_180():
    assert Azimuthal(0, -90).degrees_in(Box(-3, -4, 3, 4)) == pytest.approx(
        (-180, -90, 180, -85), abs=0.3
    )
    assert Azimuthal(180, 0).degrees_in(Box(-1, -1, 1, 1)) == pytest.approx(
        (179, -1, 181, 1), abs=0.1
    )


def test_a_way_past_a_pole_is_drawn_straight():
    way = EARTH.plane_of(EARTH.shortest_way([(-89, -80), (-89, 80)]))
    x, y = Azimuthal(0, -90).line(way, 1e-4).T
    assert y == pytest.approx(np.cos(np.radians(80)), abs=0.003)
    assert (np.diff(x) > 0).all()
