"""Rolling a generated world again."""

from blastmap.errors import BlastmapError
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.settling import planet_of, settled


class RollWorld(Edit):
    """New ground and settlements, for the same name and UWP. The GM's own pieces stay put."""

    def apply(self, scenario: Scenario) -> Scenario:
        if not planet_of(scenario.world):
            raise BlastmapError("Only a generated world can be rolled. Type a UWP first.")
        return settled(scenario, scenario.roll + 1)
