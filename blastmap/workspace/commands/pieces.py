"""Edits that draw on what a tab has chosen, or that lead it on to the next thing."""

from blastmap.scenario.crews import by_crew
from blastmap.scenario.edits.strikes import Point, SetBurst, SetRules
from blastmap.scenario.edits.tokens import AddToken, AddTokenAt
from blastmap.scenario.edits.worlds import ScaleByLine, SetSquare
from blastmap.scenario.pieces import BOTH
from blastmap.workspace.tab import Command, Tab
from blastmap.workspace.view import Cue

YIELD_CONTROL = "yield"
TOKENS_A_PAGE = 24


class PlaceToken(Command):
    """Add one of the chosen kind, at a spot on the map or a typed distance."""

    at: Point | None = None
    onto: str | None = None
    value: str = ""

    def run(self, tab: Tab) -> None:
        kind = tab.choices.kind
        if self.at:
            tab.do(AddToken(kind=kind, at=self.at, onto=self.onto))
            tab.cue("panel", "Party")
        elif self.value:
            tab.do(AddTokenAt(kind=kind, value=self.value))
        else:
            return
        tokens = tab.scenario.tokens
        page = by_crew(tokens).index(tokens[-1]) // TOKENS_A_PAGE
        # A lone token has the room to show its effects.
        tab.choose(
            open_token=None if tokens[1:] else tokens[0].id, is_editing=False, party_page=page
        )


class ChooseRules(Command):
    strike: str
    value: str = ""

    def run(self, tab: Tab) -> None:
        refused = tab.refusals.pop(YIELD_CONTROL, None)
        strike = tab.scenario.find_strike(self.strike)
        before, book = strike.yield_, tab.scenario.rulebooks[strike.rules]
        is_pending = refused and before and refused.was in (before, book.understood(before))
        wanted = str(refused.action["value"]) if refused and is_pending else None
        tab.do(SetRules(strike=self.strike, value=self.value, wanted_yield=wanted))
        after = tab.scenario.find_strike(self.strike).yield_
        if after and (wanted or before) not in (after, None):
            tab.cue("remark", f"Under these rules the yield is {after}.")


class ChooseBurst(Command):
    strike: str
    value: str = ""

    def run(self, tab: Tab) -> None:
        tab.do(SetBurst(strike=self.strike, value=self.value))
        if self.value == BOTH and not tab.scenario.tokens:
            tab.cue("panel", "Compare")


class SetScale(Command):
    """By the line that was measured, or else by a square. The ruler is then put down."""

    by_line: bool
    value: str = ""

    def run(self, tab: Tab) -> None:
        if not self.by_line:
            tab.do(SetSquare(value=self.value))
        elif self.value and len(tab.choices.measured) == 2:
            tab.do(ScaleByLine.read({"line": tab.choices.measured, "value": self.value}))
        if self.by_line or tab.cues.get("tool", Cue({})).value.get("name") == "ruler":
            tab.put_tool_down()
