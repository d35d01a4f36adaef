"""Drawing a route, a place or a hot zone with the ruler's waypoints."""

from typing import Literal

from blastmap.render.framing import frame_place
from blastmap.render.windows import plain
from blastmap.scenario.edits.places import AddHotZone, AddPlace
from blastmap.scenario.edits.tokens import SetRoute
from blastmap.scenario.naming import find
from blastmap.scenario.typed import read_speed
from blastmap.workspace.tab import Command, Tab
from blastmap.workspace.view import Choices

_HINTS = {
    "route": "Click each waypoint, then give the speed under Party.",
    "zone": "Click each corner, then give the rads under World.",
    "point": "Click where the place is.",
    "line": "Click along the road, then add it under World.",
    "area": "Click each corner, then add it under World.",
}


def route_of(choices: Choices) -> SetRoute:
    return SetRoute(tokens=choices.marked, path=choices.measured, speed=choices.speed)


class Plot(Command):
    """Begin one, or with none put the ruler down. A token leads those selected with it."""

    value: Literal["route", "zone", "point", "line", "area"] | None = None
    token: str | None = None

    def run(self, tab: Tab) -> None:
        tab.choose(plotting=self.value, measured=(), open_place=None)
        if self.token:
            others = tab.choices.marked if self.token in tab.choices.marked else ()
            tab.choose(marked=list(dict.fromkeys([self.token, *others])), open_token=None)
        if self.value:
            ruler = {"name": "ruler", "hint": _HINTS[self.value], "waypoints": True}
            tab.cue("tool", ruler | ({"leader": self.token} if self.token else {}))
        else:
            tab.put_tool_down()


class SetSpeed(Command):
    value: str = ""

    def run(self, tab: Tab) -> None:
        read_speed(tab.scenario, self.value)
        tab.choose(speed=self.value)


class FinishPlot(Command):
    def run(self, tab: Tab) -> None:
        chosen = tab.choices
        if chosen.plotting == "route":
            tab.do(route_of(chosen))
            tab.choose(marked=())
        elif chosen.plotting == "zone":
            tab.do(AddHotZone(path=chosen.measured, rads_per_hour=chosen.zone_rads))
        elif chosen.plotting:
            path = chosen.measured[:1] if chosen.plotting == "point" else chosen.measured
            tab.do(AddPlace(form=chosen.plotting, path=path, name=chosen.place_name))
        if chosen.plotting not in (None, "route"):
            # The list ends with the new one.
            tab.choose(place_name="", place_sought="", places_page=len(tab.scenario.places))
        tab.do(Plot())


class OpenPlace(Command):
    """Open it in the list and go to it on the map; or with none, shut it."""

    value: str | None = None

    def run(self, tab: Tab) -> None:
        tab.choose(open_place=self.value)
        if self.value:
            place = find(tab.scenario.places, self.value, "place")
            tab.cue("overview", plain(frame_place(tab.simulation, place)))


class FindPlaces(Command):
    value: str = ""

    def run(self, tab: Tab) -> None:
        tab.choose(place_sought=self.value.strip(), places_page=0)


class TurnPlacesPage(Command):
    value: int = 0

    def run(self, tab: Tab) -> None:
        tab.choose(places_page=self.value)
