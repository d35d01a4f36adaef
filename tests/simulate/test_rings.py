import math

import pytest
import shapely

from blastmap import Result, Scenario, Strike


def campaign(*strikes, **view):
    return Result(Scenario(strikes=strikes, **view))


def ring(result, label):
    [found] = [ring for ring in result.rings if ring.zone.label == label]
    return found


def test_rings_come_largest_first_and_hidden_families_are_left_out():
    result = campaign(Strike(yield_="100 kt"), hidden=("radiation", "firestorm"))
    assert [ring.zone.radius_m for ring in result.rings] == [5200, 2900, 2000, 65.9]


def test_overlapping_rings_merge_into_one_footprint():
    # On the equator, two 2 km discs whose centres are one radius apart.
    apart = 2000 / 111_319.49
    strikes = Strike(yield_="100 kt"), Strike(at=(0, apart), yield_="100 kt")
    disc = ring(campaign(strikes[0]), "Blast 18D").geometry
    merged = campaign(*strikes, merge=True)
    footprint = ring(merged, "Blast 18D")
    lens = (2 * math.pi / 3 - math.sqrt(3) / 2) / math.pi
    assert footprint.geometry.geom_type == "Polygon"
    assert footprint.geometry.area / disc.area == pytest.approx(2 - lens, rel=0.002)
    assert footprint.geometry.exterior.is_ccw
    assert len(footprint.blasts) == 2
    assert len(ring(merged, "Crater").geometry.geoms) == 2
    assert shapely.is_valid(merged.shapes()).all()


def test_a_footprint_says_only_what_is_true_of_all_its_rings():
    merged = campaign(Strike(yield_="1 kt"), Strike(yield_="1 Mt"), merge=True)
    crater = ring(merged, "Crater").zone
    assert crater.radius_m == 145
    assert "wide" not in crater.summary
    assert "destroyed" in crater.summary


def test_a_rival_s_rings_are_merged_apart():
    merged = campaign(Strike(yield_="100 kt", burst="both"), merge=True)
    radii = [ring.zone.radius_m for ring in merged.rings if ring.zone.label == "Blast 18D"]
    assert radii == [2500, 2000]
