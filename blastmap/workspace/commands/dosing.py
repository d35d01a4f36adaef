"""The dose that a tab is working out, and giving it to tokens."""

import secrets

from blastmap.errors import BlastmapError
from blastmap.rules import parse_rules
from blastmap.rules.fields import Value
from blastmap.simulate.clock.rulings import give_dose
from blastmap.workspace.tab import Command, Tab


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
