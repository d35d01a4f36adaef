"""Showing pieces to the players, or keeping them secret."""

from typing import Literal

from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.pieces import UNTIL_FIRED
from blastmap.scenario.settling import own_places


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
        scenario = scenario.but(**{self.among: changed})
        # Or the name would come out if the place were then renamed or deleted.
        strikes = (
            strike.but(town=None) if strike.town and scenario.places.hides(strike.town) else strike
            for strike in scenario.strikes
        )
        return scenario.but(strikes=tuple(strikes)) if self.among == "places" else scenario


def with_new_places_secret(scenario: Scenario, before: Scenario) -> Scenario:
    """A generated world's own cities are no secret."""
    if scenario.places is before.places or scenario.world != before.world:
        return scenario
    known = {place.id for place in before.places}
    fresh = {
        str(p.id) for p in own_places(scenario.places) if p.secret is None and p.id not in known
    }
    places = (
        p.model_copy(update={"secret": True}) if p.id in fresh else p for p in scenario.places
    )
    return scenario.but(places=tuple(places)) if fresh else scenario


def with_new_strikes_secret(scenario: Scenario, before: Scenario) -> Scenario:
    """Each stays so until it goes off or is shown."""
    known = {strike.id for strike in before.strikes}
    fresh = {s.id for s in scenario.strikes if s.id not in known and s.secret is None}
    if not fresh:
        return scenario
    strikes = [s.but(secret=UNTIL_FIRED) if s.id in fresh else s for s in scenario.strikes]
    return scenario.but(strikes=strikes)
