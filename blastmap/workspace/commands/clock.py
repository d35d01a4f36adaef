"""Actions that run the clock, or add to the record."""

from typing import ClassVar, Literal

from blastmap.errors import BlastmapError, quoted
from blastmap.scenario import Scenario, Strike, Token
from blastmap.scenario.edits import Edit
from blastmap.scenario.edits.strikes import StrikeEdit
from blastmap.scenario.edits.tokens import TokenEdit
from blastmap.scenario.typed import read_span
from blastmap.simulate import clock
from blastmap.simulate.clock import rulings
from blastmap.units import parse_number

LONGEST_NOTE = 2000


class Detonate(StrikeEdit):
    rolls_dice: ClassVar[bool] = True

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        return clock.detonate(scenario, strike)


class StepClock(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        if not self.value:
            return scenario
        return clock.advance(scenario, scenario.now_s + read_span(scenario, self.value))


class GoToNextEvent(Edit):
    def apply(self, scenario: Scenario) -> Scenario:
        time_s = clock.next_event_s(scenario)
        if time_s is None:
            raise BlastmapError("Nothing more is due to happen.")
        return clock.advance(scenario, time_s)


class CleanGround(Edit):
    strike: str
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return rulings.clean(scenario, scenario.find_strike(self.strike), self.value)


class Treat(TokenEdit):
    treatment: str

    def change(self, token: Token, scenario: Scenario) -> Scenario:
        return rulings.treat(scenario, token, self.treatment)


class Heal(TokenEdit):
    def change(self, token: Token, scenario: Scenario) -> Scenario:
        return rulings.heal(scenario, token)


class EndCondition(TokenEdit):
    condition: str

    def change(self, token: Token, scenario: Scenario) -> Scenario:
        return rulings.end_condition(scenario, token, self.condition)


class SetFigure(TokenEdit):
    name: Literal["damage", "rads"]
    value: str = ""

    def change(self, token: Token, scenario: Scenario) -> Scenario:
        amount = _amount(self.value, is_whole=self.name == "damage")
        return rulings.set_figure(scenario, token, self.name, amount)


class Overrule(Edit):
    """Give an entry of the log another damage, or with none strike it out."""

    entry: int
    value: str | None = None

    def apply(self, scenario: Scenario) -> Scenario:
        if self.entry not in range(len(scenario.log.root)):
            raise BlastmapError("That entry has been undone.")
        damage = None if self.value is None else int(_amount(self.value, is_whole=True))
        return rulings.overrule(scenario, self.entry, damage)


class AddNote(Edit):
    token: str | None = None
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        if len(self.value) > LONGEST_NOTE:
            raise BlastmapError(f"A note has at most {LONGEST_NOTE:,} letters.")
        token = scenario.find_token(self.token) if self.token else None
        return rulings.add_note(scenario, token, self.value) if self.value else scenario


def _amount(typed: str, *, is_whole: bool) -> float:
    amount = parse_number(typed or "0")
    if amount < 0 or (is_whole and not amount.is_integer()):
        raise BlastmapError(f"{quoted(typed)} should be a {'whole ' * is_whole}number, 0 or more.")
    return int(amount) if is_whole else amount
