"""Changes to a scenario as a whole: its name, its dice, and how it is shown."""

from typing import ClassVar, Literal

from blastmap.errors import BlastmapError, quoted
from blastmap.rules import Family
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit

SHOWING = ("units", "layout", "merge", "hidden")
"""The keys that Undo leaves as they are."""


class RenameScenario(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(name=self.value)


class SetSeed(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        typed = self.value
        if typed and not (typed.isdecimal() and len(typed) < 16):
            raise BlastmapError(f"{quoted(typed)} is not a seed. Use a whole number, such as 42.")
        return scenario.but(seed=int(typed) if typed else None)


class DropHouseRules(Edit):
    rules: str

    def apply(self, scenario: Scenario) -> Scenario:
        others = {name: text for name, text in scenario.house_rules.items() if name != self.rules}
        return scenario.but(house_rules=others)


class SetShowing(Edit):
    is_undone: ClassVar[bool] = False
    name: Literal["units", "layout", "merge"]
    value: str | bool = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(**{self.name: self.value})


class ShowFamily(Edit):
    is_undone: ClassVar[bool] = False
    family: Family
    shown: bool

    def apply(self, scenario: Scenario) -> Scenario:
        others = [each for each in scenario.hidden if each != self.family]
        return scenario.but(hidden=others if self.shown else [*others, self.family])
