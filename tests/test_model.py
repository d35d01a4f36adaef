import pytest

from blastmap import BlastmapError, Scenario
from blastmap.rules import open_rulebooks


def test_a_flood_of_faults_is_counted_and_not_described():
    with pytest.raises(BlastmapError, match="There are 250,001 faults"):
        Scenario.read({f"key {number}": 0 for number in range(250_000)})


@pytest.mark.parametrize(
    ("traits", "message"),
    [
        ({"hp": "2.5"}, "hp: This should be a whole number, not “2.5”."),
        ({"hp": 0}, "hp: This should be at least 1, not “0”."),
        ({"dr": 1e10}, "dr: This should be at most 1,000,000,000, not"),
        ({"looking": "perhaps"}, "looking: This should be true or false, not “perhaps”."),
    ],
)
def test_a_fault_is_in_plain_words(traits, message):
    with pytest.raises(BlastmapError) as refused:
        open_rulebooks()["gurps"].target("person", traits)
    assert str(refused.value).startswith(message)
