"""Marking places and hot zones, and changing them."""

from itertools import count
from typing import Literal

from pydantic import Field

from blastmap.errors import BlastmapError
from blastmap.geometry.figures import Form
from blastmap.geometry.worlds import Position
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.edits.strikes import Point
from blastmap.scenario.naming import find, next_name
from blastmap.scenario.places import CORNERS, NOUNS, Place
from blastmap.units import parse_number


class AddPlace(Edit):
    form: Form
    path: tuple[Position, ...]
    name: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        if len(set(self.path)) < CORNERS[self.form]:
            raise BlastmapError(f"Click at least {CORNERS[self.form]} points on the map.")
        name = self.name.strip() or next_name(NOUNS[self.form].capitalize(), scenario.places)
        place = Place.read({"name": name, "form": self.form, "path": self.path})
        return scenario.but(places=(*scenario.places, place))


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


class SetPlaceField(Edit):
    place: str
    name: Literal["name", "rads_per_hour"]
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        place = find(scenario.places, self.place, "place")
        changed = place.but(**{self.name: self.value if self.name == "name" else _rate(self.value)})
        return _replacing(scenario, place, changed)


class MovePlace(Edit):
    """Move one corner, counted through all its paths; or with none, all of it as `start` moves."""

    place: str
    start: Point
    at: Point
    corner: int | None = Field(default=None, ge=0)

    def apply(self, scenario: Scenario) -> Scenario:
        place, world = find(scenario.places, self.place, "place"), scenario.surface
        start, end = world.from_layer(self.start), world.from_layer(self.at)
        numbers = count()

        def moved(at: Position) -> Position:
            if self.corner is None:
                return end if at == start else world.travel(end, *world.between(start, at))
            return end if next(numbers) == self.corner else at

        paths = [list(map(moved, path)) for path in place.paths]
        return _replacing(scenario, place, place.along(paths))


class DeletePlace(Edit):
    place: str

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(places=[place for place in scenario.places if place.id != self.place])


class DeletePlaces(Edit):
    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(places=())


def _replacing(scenario: Scenario, old: Place, new: Place) -> Scenario:
    """A strike that was labelled with it keeps the label only while that is true."""
    is_stale = old.name != new.name or old.paths != new.paths
    town = new.name or None if old.paths == new.paths and not new.secret else None
    spot = old.spot_on(scenario.surface)
    return scenario.but(
        places=[new if place is old else place for place in scenario.places],
        strikes=[
            s.but(town=town) if is_stale and (s.town, s.at) == (old.name, spot) else s
            for s in scenario.strikes
        ],
    )


def _rate(typed: str) -> float:
    if not typed:
        raise BlastmapError("Say how many rads an hour, such as 50.")
    return parse_number(typed.lower().partition("r")[0])
