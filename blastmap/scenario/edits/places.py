"""Marking hot zones."""

from typing import Literal

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.naming import find, next_name
from blastmap.scenario.pieces import Place
from blastmap.units import parse_number


class AddHotZone(Edit):
    path: tuple[Position, ...]
    rads_per_hour: str

    def apply(self, scenario: Scenario) -> Scenario:
        if len(set(self.path)) < 3:
            raise BlastmapError("Click at least three corners on the map.")
        place = Place.read({
            "name": next_name("Hot zone", scenario.places),
            "path": self.path,
            "rads_per_hour": _rate(self.rads_per_hour),
            "rules": scenario.strike.rules,
            "secret": True,
        })  # fmt: skip
        return scenario.but(places=(*scenario.places, place))


class SetHotZone(Edit):
    place: str
    name: Literal["name", "rads_per_hour"]
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        place = find(scenario.places, self.place, "place")
        changed = place.but(**{self.name: self.value if self.name == "name" else _rate(self.value)})
        return scenario.but(places=[changed if p is place else p for p in scenario.places])


class DeletePlace(Edit):
    place: str

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(places=[place for place in scenario.places if place.id != self.place])


def _rate(typed: str) -> float:
    if not typed:
        raise BlastmapError("Say how many rads an hour, such as 50.")
    return parse_number(typed.lower().partition("r")[0])
