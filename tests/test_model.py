import pytest

from blastmap import BlastmapError, Scenario


def test_a_flood_of_faults_is_counted_and_not_described():
    with pytest.raises(BlastmapError, match="There are 250,001 faults"):
        Scenario.read({f"key {number}": 0 for number in range(250_000)})
