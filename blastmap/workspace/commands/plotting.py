"""Drawing a route or a hot zone with the ruler's waypoints."""

from typing import Literal

from blastmap.scenario.edits.places import AddHotZone
from blastmap.scenario.edits.tokens import SetRoute
from blastmap.workspace.tab import Command, Tab
from blastmap.workspace.view import Choices

_HINTS = {
    "route": "Click each waypoint, then give the speed under Party.",
    "zone": "Click each corner, then give the rads under World.",
}


def route_of(choices: Choices) -> SetRoute:
    return SetRoute(tokens=choices.marked, path=choices.measured, speed=choices.speed)


class Plot(Command):
    """Begin one, or with none put the ruler down. A token leads those selected with it."""

    value: Literal["route", "zone"] | None = None
    token: str | None = None

    def run(self, tab: Tab) -> None:
        tab.choose(plotting=self.value, measured=())
        if self.token:
            others = tab.choices.marked if self.token in tab.choices.marked else ()
            tab.choose(marked=list(dict.fromkeys([self.token, *others])), open_token=None)
        ruler = {"name": "ruler", "hint": _HINTS.get(self.value or ""), "waypoints": True}
        ruler |= {"leader": self.token} if self.token else {}
        tab.cue("tool", ruler if self.value else {"name": "move", "hint": ""})


class SetSpeed(Command):
    value: str = ""

    def run(self, tab: Tab) -> None:
        tab.scenario.read_speed(self.value)
        tab.choose(speed=self.value)


class FinishPlot(Command):
    def run(self, tab: Tab) -> None:
        chosen = tab.choices
        if chosen.plotting == "route":
            tab.do(route_of(chosen))
            tab.choose(marked=())
        elif chosen.plotting == "zone":
            tab.do(AddHotZone(path=chosen.measured, rads_per_hour=chosen.zone_rads))
        tab.do(Plot())
