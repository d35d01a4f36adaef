"""What the players' screen is to show. There is one, and it is tied to one campaign."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from blastmap.geometry.azimuthal import Window
from blastmap.geometry.worlds import Box, Position, World
from blastmap.render.framing import frame
from blastmap.render.windows import about
from blastmap.scenario import Scenario, Strike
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
        if not self.shows(header):
            return
        if self.campaign is None and (header.is_work or scenario == self._opening):
            self.campaign = header.browser, header.id
        self.showing = _moved_on(self.showing or Showing(scenario), scenario, self._gm_selected)
        self._gm_selected = scenario.strike.id
        self.on_change()

    def look(self, header: Header, box: Box) -> None:
        if self.shows(header) and self.showing:
            self.showing = self.showing._replace(box=box)
            self.on_change()


SCREEN = Screen()


def box_for_players(scenario: Scenario, box: Box | None) -> Box | None:
    """The GM's view, unless it may be of a secret. With no box, the selected strike's own frame."""
    shows_a_strike = any(not strike.is_secret(scenario.now_s) for strike in scenario.strikes)
    # While every strike is secret, one of them has to be selected.
    if shows_a_strike and scenario.strike.is_secret(scenario.now_s):
        return None
    shown = Simulation(for_players(scenario))
    if box is None:
        return frame(shown, shown.selected)
    scenario, world = shown.scenario, shown.world
    spots = [strike.at for strike in scenario.strikes if not strike.is_stand_in]
    spots += (token.at for token in scenario.tokens)
    return about(box, scenario.strike.at) if _holds_any(world, box, spots) else None


def _moved_on(showing: Showing, now: Scenario, gm_selected: str | None) -> Showing:
    """It keeps its strike and its view, unless there is news that they leave out."""
    before, box = showing
    news = _revealed(before, now) or _attended_to(before, now, gm_selected)
    box = box if now.surface == before.surface else None
    if news and box and not _holds_any(now.surface, box, [news.at]):
        box = None
    return Showing(now.selecting((news or before.strike).id), box)


def _attended_to(before: Scenario, now: Scenario, gm_selected: str | None) -> Strike | None:
    """The strike that the GM has just picked or changed, where that cannot tell of a secret."""
    strike = now.strike
    if strike.is_secret(now.now_s):
        return None
    # A selection that moved because its strike was deleted is no pick.
    is_picked = any(other.id == gm_selected for other in now.strikes if other is not strike)
    return strike if is_picked or strike not in before.strikes else None


def _revealed(before: Scenario, now: Scenario) -> Strike | None:
    """The last of the strikes that have just stopped being secret."""
    were = {strike.id for strike in before.strikes if strike.is_secret(before.now_s)}
    fresh = [s for s in now.strikes if s.id in were and not s.is_secret(now.now_s)]
    return max(fresh, key=lambda strike: strike.went_off or 0, default=None)


def _holds_any(world: World, box: Box, spots: Sequence[Position]) -> bool:
    points, turns = world.plane_of(spots), (0, -360, 360) if world.wraps else (0,)
    if isinstance(box, Window) and points:
        return bool(box.patch.holds(points).any())
    return any(
        box.west <= x + turn <= box.east and box.south <= y <= box.north
        for x, y in points
        for turn in turns
    )
