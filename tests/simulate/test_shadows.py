"""Rings and tokens against a ray cast at every wall, in exact fractions."""

import math
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from blastmap.simulate import Simulation, resolve
from blastmap.simulate.shadows import barrier_between
from tests.battles import ROOM, battle, wall

YARD = 0.9144
# 100 lb is rating +6. The text's range table, from 1 yd at step -2, with each row's far edge.
RATING = 6
YARDS = [1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100]
EDGES_M = {step - 2: (a + b) / 2 * YARD for step, (a, b) in enumerate(pairwise(YARDS))}


def turn(a, b, c):
    a, b, c = ([Fraction(part) for part in point] for point in (a, b, c))
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cast(walls, charge, spot):
    """The strongest thing that has the two on opposite sides, and meets the line between them."""
    crossed = {
        "low" if each.get("kind") == "low" else "wall"
        for each in walls
        if not each.get("open")
        for a, b in pairwise(each["path"])
        if turn(a, b, charge) * turn(a, b, spot) < 0
        and turn(charge, spot, a) * turn(charge, spot, b) <= 0
    }
    return "wall" if "wall" in crossed else "low" if crossed else "none"


def levels(walls, charge, spot):
    barrier, metres = cast(walls, charge, spot), math.dist(charge, spot)
    level = RATING - next((step for step, edge in EDGES_M.items() if metres <= edge), 99)
    found = {"concussion": level - {"none": 0, "low": 1, "wall": 2}[barrier]}
    found |= {"fragments": level} if barrier != "wall" else {}
    return {hazard: level for hazard, level in found.items() if level >= -3}


def check(walls, charge, spots):
    simulation = Simulation(battle(walls, spots, at=charge, options={"all_levels": True}))
    rings = [(ring.zone, ring.geometry) for ring in simulation.rings]
    assert all(shape.is_valid and shape.exterior.is_ccw for _, shape in rings)
    for spot, fate in zip(spots, resolve(simulation), strict=True):
        expected = levels(walls, charge, spot)
        assert {h.effect.effect: h.effect.level for h in fate.hits if h.effect.dice} == expected
        point = shapely.Point(spot[0], -spot[1])
        for zone, shape in rings:
            # An outline is true to 0.1% of its radius.
            if shape.exterior.distance(point) > zone.radius_m / 900 + 0.01:
                assert shape.contains(point) == (expected.get(zone.hazard, -99) >= zone.level)


def scatter(count=150, reach=30):
    random = Random(count)
    return [(random.uniform(-reach, reach), random.uniform(-reach, reach)) for _ in range(count)]


corners = st.tuples(st.integers(-8, 8), st.integers(-8, 8))
any_wall = st.builds(
    lambda path, kind: wall(*path, **kind),
    st.lists(corners, min_size=2, max_size=4, unique=True),
    st.sampled_from([{}, {}, {"kind": "low"}, {"kind": "door"}, {"kind": "door", "open": True}]),
)


@settings(max_examples=60, deadline=None)
@given(st.lists(any_wall, max_size=12), corners, st.lists(corners, max_size=20))
def test_a_point_is_in_a_ring_exactly_when_a_token_there_gets_its_effect(walls, charge, spots):
    """Whole numbers put charges and tokens on walls, on corners and in line, all the time."""
    check(walls, charge, [*spots, *((x + 0.137, y + 0.291) for x, y in spots), (40, 41.3)])


@pytest.mark.parametrize("length", [1, 30])
def test_hundreds_of_walls_that_cross_at_any_angle(length):
    random = Random(length)
    walls = [
        wall((x, y), (x + random.gauss(0, length), y + random.gauss(0, length)), kind=kind)
        for (x, y), kind in zip(scatter(400, 60), ["wall", "low"] * 200, strict=True)
    ]
    check(walls, (0.5, 0.25), scatter(40, 60 / length))


CASES = {
    "a charge on a wall": ([wall((-9, 0), (9, 0))], {(1, 5): "none", (1, -5): "none"}),
    "a charge at a corner": ([wall((9, 0), (0, 0), (0, 9))], {(3, 3): "none", (-3, -3): "none"}),
    "a charge in line with a wall": ([wall((2, 0), (6, 0))], {(9, 0): "none", (9, 0.1): "none"}),
    "a closed room": (
        [wall(*ROOM)],
        {(3, 3): "none", (4, 0): "none", (6, 6): "wall", (-9, 0): "wall"},
    ),
    "walls that cross": (
        [wall((2, -3), (6, 3)), wall((6, -3), (2, 3), kind="low")],
        {(3.9, 0): "none", (4.1, 0): "wall", (3.5, 2): "low", (3.5, -2): "wall"},
    ),
    "a narrow gap": (
        [wall((3, -9), (3, -0.01)), wall((3, 0.01), (3, 9))],
        {(12, 0): "none", (12, 0.1): "wall"},
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_named_cases(case):
    walls, barriers = CASES[case]
    assert {spot: barrier_between(battle(walls), (0, 0), spot) for spot in barriers} == barriers
    check(walls, (0, 0), [*barriers, *scatter()])


def test_a_hairline_gap_that_rounding_left_lets_nothing_out():
    walls = [wall((4, 0.0002), (4, 4), (-4, 4), (-4, -4), (4, -4), (4, -0.0002))]
    simulation = Simulation(battle(walls, [(9, 0)]))
    assert [hit.effect.effect for hit in next(resolve(simulation)).hits] == ["concussion"]
    widest = next(ring for ring in simulation.rings if ring.zone.hazard == "fragments")
    assert widest.geometry.bounds == pytest.approx((-4, -4, 4, 4))
    assert simulation.area_m2(widest.blasts[0], widest.zone) == pytest.approx(64)


def test_merged_rings_keep_their_shadows():
    scenario = battle([wall(*ROOM)], merge=True)
    strikes = [scenario.strike, scenario.strike.but(id=None, name="Second", at=(1, 1))]
    rings = Simulation(scenario.but(strikes=strikes)).rings
    assert {round(r.geometry.area) for r in rings if r.zone.hazard == "fragments"} == {64}
