"""One tab's state: the scenario, how to undo it, and what the GM is in the middle of."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.render.framing import frame
from blastmap.render.scene import check_fits_a_map
from blastmap.rules import AnyRulebook
from blastmap.scenario import Scenario, edits
from blastmap.simulate import Simulation
from blastmap.ui.drafts import Draft

MOST_UNDOS = 100
_NOT_UNDONE = ("units", "hidden", "layout", "merge")


def accepted(scenario: Scenario) -> Simulation:
    check_fits_a_map(scenario)
    return Simulation(scenario)


class Desk:
    """Only a scenario that its rulebooks accept gets onto the desk, so the map is always good."""

    def __init__(self, browser: str, scenario: Scenario, draft: Draft | None = None) -> None:
        self.browser = browser
        self.lock = threading.RLock()
        """The map and the panel reach the desk from different threads."""
        self.simulation = accepted(scenario)
        self.draft = draft or Draft(browser)
        self.is_worth_keeping = draft is not None
        self.history = deque[tuple[Scenario, Draft]](maxlen=MOST_UNDOS)
        self.notice = ""
        """Shown above the controls until the next change."""
        self.kind = "person"
        """Of the next token."""
        self.placed_by_distance = set[str]()
        """The names of tokens that are "so far out", wherever the strike is then said to be."""
        self.for_players = False
        self.next_tab: str | None = None
        self.open_token: int | None = None
        self.measured: tuple[Position, Position] | None = None
        self.tool: dict[str, str] | None = None
        self.show_everything()

    @property
    def scenario(self) -> Scenario:
        return self.simulation.scenario

    @property
    def book(self) -> AnyRulebook:
        """The selected strike's rulebook."""
        return self.simulation.rulebooks[self.scenario.strike.rules]

    def edit(self, change: Callable[..., Scenario], *args: Any, **kwargs: Any) -> None:
        """Make a change that can be undone, or raise and change nothing."""
        with self.lock:
            before = self.scenario
            self._lay(accepted(change(before, *args, **kwargs)))
            if self.scenario != before:
                self.history.append((before, self.draft))

    def strike_editor(self) -> Callable[..., None]:
        """Changes the strike that is selected now, whichever is selected when it is called."""
        return partial(self.edit, edits.change_strike, self.scenario.selected)

    def adjust(self, **view: Any) -> None:
        """Change how the scenario is shown, which is not worth an undo."""
        with self.lock:
            self._lay(accepted(self.scenario.but(**view)))

    def attempt(self, act: Callable[..., object], *args: Any) -> None:
        """For a button or a click, which has no field to show its fault beside."""
        try:
            act(*args)
        except BlastmapError as error:
            self.notice = str(error)

    def undo(self) -> None:
        with self.lock:
            if not self.history:
                return
            scenario, draft = self.history.pop()
            if draft is self.draft:
                view = {key: getattr(self.scenario, key) for key in _NOT_UNDONE}
                self._lay(accepted(scenario.but(**view)))
            else:
                self._turn_to(accepted(scenario), draft)

    def open(self, scenario: Scenario, draft: Draft | None = None) -> None:
        """Start on another scenario. The present one stays in its own draft, an undo away."""
        with self.lock:
            simulation = accepted(scenario)
            self.history.append((self.scenario, self.draft))
            self._turn_to(simulation, draft or Draft(self.browser, copy_of=scenario))

    def keep(self) -> None:
        """Write the draft. A link that was only looked at is not work."""
        if self.is_worth_keeping:
            try:
                self.draft.save(self.scenario)
            except BlastmapError as error:
                self.notice = f"This work is not being kept, so save it under Export. {error}"

    def show_everything(self) -> None:
        self.overview = {"id": secrets.token_hex(4), "box": tuple(frame(self.simulation))}

    def hand_tool(self, name: str, hint: str = "") -> None:
        """Choose what the next click on the map does."""
        self.tool = {"id": secrets.token_hex(4), "name": name, "hint": hint}

    def _turn_to(self, simulation: Simulation, draft: Draft) -> None:
        self.keep()
        self._lay(simulation)
        self.draft, self.open_token, self.measured = draft, None, None
        self.placed_by_distance.clear()
        self.show_everything()

    def _lay(self, simulation: Simulation) -> None:
        if simulation.world != self.simulation.world:
            self.measured = None
        self.simulation, self.notice, self.is_worth_keeping = simulation, "", True
