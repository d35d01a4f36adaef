"""One tab's state: the scenario, how to undo it, and what the GM is in the middle of."""

import secrets
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.maps.scene import check_fits_a_map
from blastmap.rules import AnyRulebook
from blastmap.scenario import Scenario
from blastmap.simulate import Simulation
from blastmap.simulate.view import frame
from blastmap.ui.drafts import Draft

MOST_UNDOS = 100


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
        self.history = deque[Scenario](maxlen=MOST_UNDOS)
        self.notice = ""
        """Shown above the controls until the next change."""
        self.kind = "person"
        """Of the next token."""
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
        return self.simulation.shelf[self.scenario.strike.rules]

    def edit(self, change: Callable[..., Scenario], *args: Any, **kwargs: Any) -> None:
        """Make a change that can be undone, or raise and change nothing."""
        with self.lock:
            before = self.scenario
            self._lay(change(before, *args, **kwargs))
            if self.scenario != before:
                self.history.append(before)

    def adjust(self, **view: Any) -> None:
        """Change how the scenario is shown, which is not worth an undo."""
        with self.lock:
            self._lay(self.scenario.but(**view))

    def attempt(self, act: Callable[..., object], *args: Any) -> None:
        """For a button or a click, which has no field to show its fault beside."""
        try:
            act(*args)
        except BlastmapError as error:
            self.notice = str(error)

    def undo(self) -> None:
        with self.lock:
            if self.history:
                self._lay(self.history.pop())

    def open(self, scenario: Scenario, draft: Draft | None = None) -> None:
        """Start on another scenario. The present one stays in its own draft."""
        accepted(scenario)
        with self.lock:
            self.keep()
            self._lay(scenario)
            self.draft, self.open_token, self.measured = draft or Draft(self.browser), None, None
            self.history.clear()
            self.show_everything()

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

    def _lay(self, scenario: Scenario) -> None:
        self.simulation = accepted(scenario)
        self.notice, self.is_worth_keeping = "", True
