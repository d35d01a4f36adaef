"""A dropped picture becomes a battle map at once. This is for one that was meant for the globe."""

from blastmap.errors import BlastmapError
from blastmap.scenario import Picture, Scenario
from blastmap.scenario.edits.pinning import pin_picture
from blastmap.workspace.store import Header
from blastmap.workspace.tab import Command, Tab
from blastmap.workspace.view import Choices


def pinnable(scenario: Scenario, header: Header, choices: Choices) -> Picture | None:
    """The picture that has just turned a globe into a flat map, if nothing has been done since."""
    is_fresh = choices.flattened == (header.id, header.step) and scenario.surface.has_squares
    return scenario.picture if is_fresh else None


class PinInstead(Command):
    def run(self, tab: Tab) -> None:
        flat, picture = tab.scenario, pinnable(tab.scenario, tab.campaign.header, tab.choices)
        if not picture:
            raise BlastmapError("Go back to the globe, and drop the picture again.")
        tab.campaign.move(-1)
        tab.change(pin_picture(tab.scenario, picture))
        tab.follow_world(flat)
