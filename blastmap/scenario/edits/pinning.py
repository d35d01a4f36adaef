"""Pinning a picture on a globe, and saying where it lies."""

from blastmap.errors import BlastmapError
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.pinned import Pinned, widest_m
from blastmap.scenario.players import for_players
from blastmap.scenario.scenery import Picture
from blastmap.scenario.typed import read_spot
from blastmap.units import parse_length

FIRST_WIDTH_M = 10_000


def pin_picture(scenario: Scenario, picture: Picture) -> Scenario:
    """In the place of the last, or else at a strike. Players see it, so never at a secret one."""
    last = scenario.pinned
    at, width_m = (
        (last.at, last.width_m) if last else (for_players(scenario).strike.at, FIRST_WIDTH_M)
    )
    width_m = min(width_m, widest_m(picture, scenario.surface))
    return scenario.but(pinned=Pinned(picture=picture, at=at, width_m=width_m))


class SetPinnedCentre(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return _changed(scenario, at=read_spot(scenario, self.value).at)


class SetPinnedWidth(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return _changed(scenario, width_m=parse_length(self.value))


class RemovePinned(Edit):
    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(pinned=None)


def _changed(scenario: Scenario, **changes: object) -> Scenario:
    if not scenario.pinned:
        raise BlastmapError("No picture is pinned on this world.")
    return scenario.but(pinned=scenario.pinned.but(**changes))
