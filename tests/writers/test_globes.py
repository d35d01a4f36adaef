"""Pictures and saved pages of a globe: round rings, its own ground, and pictures that lie on it."""

import io
import re

import numpy as np
import pytest
from PIL import Image

import blastmap
from blastmap.geometry.azimuthal import Azimuthal, Patch, Window
from blastmap.geometry.worlds import Box
from blastmap.render.map.tiles import Tile, tile_jpeg
from blastmap.scenario import Picture
from blastmap.scenario.pinned import Pinned
from tests.writers.test_png import BLUE, INK, draw_map, where

REGINA = "Regina A788899-C"
RED, GREEN = (255, 0, 0), (0, 255, 0)
WATER, LAND = (211, 226, 234), (250, 249, 245)


def halves(size):
    """Red in the north and green in the south."""
    image, file = Image.new("RGB", size, GREEN), io.BytesIO()
    image.paste(RED, (0, 0, size[0], size[1] // 2))
    image.save(file, "PNG")
    return Picture(content=file.getvalue())


def bare(at, world="earth", **changes):
    """With no rings over the ground."""
    scenario = blastmap.rings(at=at, world=world, yield_="1 kt").scenario
    return blastmap.Result(
        scenario.but(hidden=("crater", "blast", "firestorm", "radiation"), **changes)
    )


def window(lat, lon, half, up=0):
    part = Box(-half, -half, half, half)
    return Window.of(Box(-180, -90, 180, 90), Patch(Azimuthal(lon, lat, up), part))


def outermost(chart, bearings):
    """How far the last blue pixel is from the middle, in each direction."""
    steps, blue = np.arange(len(chart) // 2 - 2), where(chart, BLUE)
    for bearing in np.radians(bearings):
        rows = np.rint(len(chart) / 2 - 1 - steps * np.cos(bearing)).astype(int)
        columns = np.rint(chart.shape[1] / 2 + steps * np.sin(bearing)).astype(int)
        yield np.flatnonzero(blue[rows, columns])[-1]


@pytest.mark.parametrize("at", ["-90, 0", "90, 77", "89.97, -179", "86, 20"])
def test_by_a_pole_a_ring_is_a_circle_that_matches_the_scale_bar(at):
    chart = draw_map(blastmap.rings(at=at, yield_="100 kt", burst="air"))
    bar = np.flatnonzero(where(chart[-22, :400], INK))
    # The outermost blast ring is at 9.5 km, and the bar is of 2.
    radius = (bar[-1] - bar[0]) * 9.5 / 2
    radii = list(outermost(chart, range(25, 340, 35)))
    assert np.ptp(radii) <= 3
    assert np.mean(radii) == pytest.approx(radius, rel=0.02)


def test_rings_over_most_of_a_world_are_circles():
    chart = draw_map(blastmap.rings(at="50, 10", world="size 1", yield_="1 Tt"))
    assert np.ptp(list(outermost(chart, range(25, 340, 35)))) <= 3


def test_earth_is_laid_out_about_the_pole():
    chart = draw_map(bare("-90, 0"), view=window(-90, 0, 200))
    y, x = np.array(chart.shape[:2]) // 2
    a_degree = len(chart) / 400

    def colour(lat, lon):
        arc, bearing = (90 + lat) * a_degree, np.radians(lon)
        return chart[round(y - arc * np.cos(bearing)), round(x + arc * np.sin(bearing))]

    for spot, wanted in {
        (-80, 70): LAND,
        (-25, 128): LAND,
        (-40, -130): WATER,
        (-35, 80): WATER,
    }.items():
        assert colour(*spot) == pytest.approx(wanted, abs=8)
    assert (chart[y, round(x + 190 * a_degree)] == 255).all()


def test_a_whole_world_picture_is_laid_out_about_the_pole():
    chart = draw_map(bare("-90, 0", picture=halves((64, 32))), view=window(-90, 0, 180))
    rows, columns = np.nonzero(where(chart, GREEN))
    assert np.ptp(rows) == pytest.approx(len(chart) / 2, rel=0.04)
    assert np.ptp(columns) == pytest.approx(np.ptp(rows), abs=3)


@pytest.mark.parametrize(("lat", "lon"), [(48, 2), (0, 180), (88, -30)])
def test_a_pinned_picture_has_its_width_with_north_up(lat, lon):
    pinned = Pinned(picture=halves((300, 200)), at=(lat, lon), width_m=6000)
    result = bare(f"{lat}, {lon}", pinned=pinned)
    wide = 0.05 / np.cos(np.radians(lat))
    chart = draw_map(result, view=Box(lon - wide, lat - 0.05, lon + wide, lat + 0.05))
    a_metre = len(chart) / 11_120
    (red_rows, red_columns), (green_rows, _) = (np.nonzero(where(chart, c)) for c in (RED, GREEN))
    assert np.ptp(red_columns) == pytest.approx(6000 * a_metre, rel=0.03)
    assert green_rows.max() - red_rows.min() == pytest.approx(4000 * a_metre, rel=0.03)


def test_a_picture_and_a_tile_show_the_same_ground():
    result, tile = bare("10, 10", REGINA), Tile(2, 1, 3, 4)
    world = result.scenario.surface
    content = tile_jpeg(world.ground, world.widest_m / 180, tile, dark=False)
    chart = Image.fromarray(draw_map(result, view=tile.box).astype(np.uint8))
    half = chart.height * np.cos(np.radians(22.5)) / 2
    crop = chart.width / 2 - half, 0, chart.width / 2 + half, chart.height
    ours = np.array(chart.resize((16, 16), box=crop), int)
    theirs = np.array(Image.open(io.BytesIO(content)).resize((16, 16)), int)
    assert np.abs(ours - theirs).mean() < 3 < theirs.std(axis=(0, 1)).max()


def test_neighbouring_tiles_agree_along_their_edge():
    ground = bare("0, 0", REGINA).scenario.surface.ground
    west, east = (
        np.array(Image.open(io.BytesIO(tile_jpeg(ground, 1e5, Tile(2, 1, 3, n), dark=True))), int)
        for n in (7, 0)
    )
    assert np.abs(west[:, -1] - east[:, 0]).mean() < 2 < np.abs(west[:, 0] - east[:, -1]).mean()


def test_a_saved_page_carries_its_ground_at_a_modest_size(tmp_path):
    page = blastmap.rings(at="10, 10", world=REGINA, yield_="20 kt").save(tmp_path / "map.html")
    assert len(re.findall("data:image/webp", page.read_text("utf-8"))) >= 2 * 6
    assert page.stat().st_size < 2_500_000
