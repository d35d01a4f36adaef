"""What a GM can start from."""

from functools import cache

from blastmap.files import shipped
from blastmap.readers.jsontext import parse_json
from blastmap.scenario import Scenario, Strike
from blastmap.scenario.document import from_document


def first_scenario() -> Scenario:
    """A coast, a bay and many towns give the base map something to show."""
    at, town = (37.77493, -122.41942), "San Francisco, California"
    return Scenario(strikes=(Strike(at=at, town=town, yield_="1 Mt"),))


@cache
def examples() -> dict[str, Scenario]:
    paths = sorted(shipped("data/examples").glob("*.json"))
    scenarios = (from_document(parse_json(path.read_text("utf-8"))) for path in paths)
    return {scenario.name: scenario for scenario in scenarios}
