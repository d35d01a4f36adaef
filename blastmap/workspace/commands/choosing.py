"""Choices that change what a tab shows, and leave the scenario as it is."""

import secrets
from itertools import groupby
from typing import Any

from pydantic import Field

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.rules import parse_rules
from blastmap.rules.fields import Value
from blastmap.scenario.edits.strikes import Point
from blastmap.simulate.clock.rulings import give_dose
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


class SetDose(Command):
    rules: str
    name: str
    value: Value = ""

    def run(self, tab: Tab) -> None:
        book, doses = tab.scenario.rulebooks.get(self.rules), tab.choices.doses
        if not (book and book.dose_fields):
            raise BlastmapError("These rules have no radiation procedure.")
        typed = doses.get(self.rules, {}) | {self.name: self.value}
        typed = {name: value for name, value in typed.items() if value != ""}
        book.dose_fields.of(typed, book)
        tab.choose(doses=doses | {self.rules: typed}, dose_seed=None)


class RollDose(Command):
    def run(self, tab: Tab) -> None:
        tab.choose(dose_seed=secrets.randbits(32))


class MarkToken(Command):
    """Select it with the others, or not. With no value, turn that over."""

    token: str
    value: bool | None = None

    def run(self, tab: Tab) -> None:
        others = [id for id in tab.choices.marked if id != self.token]
        is_marked = self.token not in tab.choices.marked if self.value is None else self.value
        tab.choose(marked=[*others, self.token] if is_marked else others)


class GiveTheDose(Command):
    """To the marked tokens, as it is once all that was typed has been taken in."""

    rules: str

    def run(self, tab: Tab) -> None:
        traits = tab.scenario.rulebooks[parse_rules(self.rules)].trait_fields.specs()
        typed = tab.choices.doses.get(self.rules, {})
        source = {name: value for name, value in typed.items() if name not in traits}
        if not source:
            raise BlastmapError("Say how large the dose is, such as 450 rads.")
        tab.change(give_dose(tab.scenario, tab.choices.marked, parse_rules(self.rules), source))
        tab.choose(doses=tab.choices.doses | {self.rules: {}})
