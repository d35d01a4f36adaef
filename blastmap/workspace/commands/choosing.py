"""Choices that change what a tab shows, and leave the scenario as it is."""

from itertools import groupby
from typing import Any

from pydantic import Field

from blastmap import limits
from blastmap.scenario.edits.strikes import Point
from blastmap.workspace.commands.plotting import FinishPlot
from blastmap.workspace.tab import Command, Tab


class Choose(Command):
    """Set one of the tab's `Choices`."""

    name: str
    value: Any = None

    def run(self, tab: Tab) -> None:
        tab.choose(**{self.name: self.value})


class PickStrike(Command):
    value: str = ""

    def run(self, tab: Tab) -> None:
        tab.select(tab.scenario.find_strike(self.value).id)


class PickToken(Command):
    value: str

    def run(self, tab: Tab) -> None:
        tab.choose(open_token=tab.scenario.find_token(self.value).id)
        tab.cue("panel", "Party")


class OpenToken(Command):
    """Show one token's effects in the roster, or none's."""

    value: str | None = None

    def run(self, tab: Tab) -> None:
        tab.choose(open_token=self.value, is_editing=False)


class TurnPartyPage(Command):
    value: int = 0

    def run(self, tab: Tab) -> None:
        tab.choose(party_page=self.value, open_token=None)


class Measure(Command):
    line: tuple[Point, ...] = Field(max_length=limits.PATH_POINTS.most)

    def run(self, tab: Tab) -> None:
        spots = [tab.scenario.surface.from_plane(point) for point, _ in groupby(self.line)]
        tab.choose(measured=spots)
        if spots and tab.choices.plotting == "point":
            tab.do(FinishPlot())


class SetForPlayers(Command):
    """It is kept with the campaign, so that a reload cannot put secrets back into a handout."""

    value: bool = False

    def run(self, tab: Tab) -> None:
        tab.campaign.mark(for_players=self.value)


class MarkToken(Command):
    """Select it with the others, or not. With no value, turn that over."""

    token: str
    value: bool | None = None

    def run(self, tab: Tab) -> None:
        others = [id for id in tab.choices.marked if id != self.token]
        is_marked = self.token not in tab.choices.marked if self.value is None else self.value
        tab.choose(marked=[*others, self.token] if is_marked else others)
