"""What the players' screen is to show. There is one, and it is tied to one campaign."""

from collections.abc import Callable
from typing import NamedTuple

from blastmap.geometry.worlds import Box
from blastmap.render.framing import frame
from blastmap.scenario import Scenario
from blastmap.scenario.players import for_players
from blastmap.simulate import Simulation
from blastmap.workspace.store import Header


class Showing(NamedTuple):
    scenario: Scenario
    """The GM's, still to be filtered."""
    box: Box | None = None


class Screen:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.is_open = False
        self.showing: Showing | None = None
        self.campaign: tuple[str, str] | None = None
        """Its browser and id. Until it has one, it goes with whichever the GM opens."""
        self._opening: Scenario | None = None
        self._gm_selected: str | None = None

    def begin_with(self, scenario: Scenario) -> None:
        """A file from the command line, which is a campaign only once a browser has come."""
        self._opening, self.showing = scenario, Showing(scenario)

    def tie_to(self, header: Header, scenario: Scenario, box: Box | None = None) -> None:
        self.campaign, self.showing = (header.browser, header.id), Showing(scenario, box)
        self.on_change()

    def shows(self, header: Header) -> bool:
        return self.is_open and self.campaign in (None, (header.browser, header.id))

    def follow(self, header: Header, scenario: Scenario) -> None:
        """The selection is followed only where it cannot tell of a secret."""
        if not self.shows(header):
            return
        if self.campaign is None and (header.is_work or scenario == self._opening):
            self.campaign = header.browser, header.id
        before, strike = self.showing or Showing(scenario), scenario.strike
        was_deleted = all(each.id != self._gm_selected for each in scenario.strikes)
        is_picked = strike.id != self._gm_selected and not was_deleted
        has_changed = strike not in before.scenario.strikes
        self._gm_selected = strike.id
        if strike.is_secret(scenario.now_s) or not (is_picked or has_changed):
            scenario = scenario.selecting(before.scenario.strike.id)
        box = before.box if scenario.surface == before.scenario.surface else None
        self.showing = Showing(scenario, box)
        self.on_change()

    def look(self, header: Header, box: Box) -> None:
        if self.shows(header) and self.showing:
            self.showing = self.showing._replace(box=box)
            self.on_change()


SCREEN = Screen()


def box_for_players(scenario: Scenario, box: Box | None) -> Box | None:
    """The GM's view, unless it may be of a secret. With no box, the selected strike's own frame."""
    if scenario.strike.is_secret(scenario.now_s) and not _is_all_secret(scenario):
        return None
    shown = Simulation(for_players(scenario))
    if box is None:
        return frame(shown, shown.selected)
    is_bare = shown.scenario.strike.is_stand_in and not shown.scenario.tokens
    if is_bare and not scenario.picture:
        return None
    spots = shown.world.plane_of([token.at for token in shown.scenario.tokens])
    areas = [frame(shown, [blast]) for blast in shown.selected]
    centres = shown.world.plane_of([s.at for s in shown.scenario.strikes if not s.is_stand_in])
    areas += (Box(x, y, x, y) for x, y in (*spots, *centres))
    turns = (0, -360, 360) if shown.world.wraps else (0,)
    return box if any(_meet(box, area, turn) for area in areas for turn in turns) else None


def _is_all_secret(scenario: Scenario) -> bool:
    return all(strike.is_secret(scenario.now_s) for strike in scenario.strikes)


def _meet(one: Box, other: Box, turn: float) -> bool:
    (west, south, east, north), (left, bottom, right, top) = one, other
    return west <= right + turn and left + turn <= east and south <= top and bottom <= north
