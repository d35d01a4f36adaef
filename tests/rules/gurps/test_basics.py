from itertools import pairwise

import pytest

from blastmap.rules.gurps import basics
from tests.rules.asking import YARD

# The range table from step -2.
ROWS = [1, 1.5, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 1500]
ROWS += [2000, 3000, 5000, 7000, 10_000, 15_000, 20_000, 30_000, 50_000, 70_000, 100_000]


@pytest.mark.parametrize(("step", "rows"), list(enumerate(pairwise(ROWS), start=-2)))
def test_every_range_step_and_its_edges(step, rows):
    row, following = rows
    assert basics.step_yards(step) == pytest.approx(row)
    for rounding, edge in (("nearest", (row + following) / 2), ("up", row)):
        assert basics.step_at(row * YARD, rounding) == step
        assert basics.step_at(edge * YARD, rounding) == step
        assert basics.step_at(edge * YARD + 0.001, rounding) == step + 1


def test_nothing_is_closer_than_a_yard():
    assert basics.step_at(0, "nearest") == basics.step_at(0, "up") == -2


@pytest.mark.parametrize(
    ("skill", "best_success", "best_critical", "first_blunder"),
    [
        *((-5, 4, 4, 5), (3, 4, 4, 13), (6, 6, 4, 16), (10, 10, 4, 17)),
        *((15, 15, 5, 17), (16, 16, 6, 18), (25, 16, 6, 18)),
    ],
)
def test_success_rolls(skill, best_success, best_critical, first_blunder):
    for total in range(3, 19):
        assert basics.succeeds(total, skill) == (total <= best_success)
        assert basics.is_critical_success(total, skill) == (total <= best_critical)
        assert basics.is_critical_failure(total, skill) == (total >= first_blunder)
