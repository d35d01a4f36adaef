"""Showing pieces to the players, or keeping them secret."""

from typing import Literal

from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.pieces import UNTIL_FIRED


class SetSecret(Edit):
    among: Literal["strikes", "tokens", "places"]
    pieces: tuple[str, ...] | None = None
    """Their ids. With none, all of them."""
    value: bool = True

    def apply(self, scenario: Scenario) -> Scenario:
        changed = [
            piece.model_copy(update={"secret": self.value})
            if self.pieces is None or piece.id in self.pieces
            else piece
            for piece in getattr(scenario, self.among)
        ]
        return scenario.but(**{self.among: changed})


def with_new_strikes_secret(scenario: Scenario, before: Scenario) -> Scenario:
    """Each stays so until it goes off or is shown."""
    known = {strike.id for strike in before.strikes}
    fresh = {s.id for s in scenario.strikes if s.id not in known and s.secret is None}
    if not fresh:
        return scenario
    strikes = [s.but(secret=UNTIL_FIRED) if s.id in fresh else s for s in scenario.strikes]
    return scenario.but(strikes=strikes)
