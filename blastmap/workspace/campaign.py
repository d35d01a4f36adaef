"""An open campaign: the one place where its changes are put in order, kept and undone."""

import time
from collections.abc import Mapping
from typing import Any, Protocol
from weakref import WeakSet

from blastmap.errors import BlastmapError
from blastmap.render.scene import check_fits_a_map
from blastmap.scenario import Scenario
from blastmap.scenario.edits.settings import SHOWING
from blastmap.simulate import Simulation
from blastmap.workspace.store import Header, Store
from blastmap.workspace.store.packing import pack

MOST_UNDOS = 100
MOST_TABS_REMEMBERED = 10


class Subscriber(Protocol):
    def refresh(self) -> None: ...

    def turn_to(self, campaign: "Campaign") -> None: ...


def accepted(scenario: Scenario) -> Simulation:
    check_fits_a_map(scenario)
    return Simulation(scenario)


class Campaign:
    """It only ever holds a scenario that its rulebooks accept, so the map is always good."""

    def __init__(self, store: Store, header: Header, scenario: Scenario | None = None) -> None:
        """Open what is stored under a header, or begin with a scenario."""
        self.store, self.header = store, header
        self.subscribers = WeakSet[Subscriber]()
        self.fault = ""
        """Why the latest changes are not in the store."""
        self._packed = (
            pack(scenario, None) if scenario else store.read(header.id, header.step, None)
        )
        self.simulation = accepted(self._packed.scenario)
        self._unsaved = {} if header.is_work and not scenario else {header.step: self._packed}

    @property
    def can_undo(self) -> bool:
        return self.header.step > self.header.first

    @property
    def can_redo(self) -> bool:
        return self.header.step < self.header.last

    def change(self, scenario: Scenario, *, is_undone: bool = True) -> None:
        """Go on to another scenario, or raise and change nothing."""
        simulation, header = accepted(scenario), self.header
        if is_undone:
            step = header.step + 1
            header = header.but(first=max(header.first, step - MOST_UNDOS), step=step, last=step)
        self._lay(simulation, header)

    def move(self, steps: int) -> None:
        """Back or forward through the history."""
        step, now = self.header.step + steps, self.simulation.scenario
        packed = self._unsaved.get(step) or self.store.read(self.header.id, step, self._packed)
        scenario = packed.scenario.but(**{key: getattr(now, key) for key in SHOWING})
        self._lay(accepted(scenario), self.header.but(step=step))

    def mark(self, **changes: Any) -> None:
        """Change the header alone."""
        self.header = self.header.but(**changes)

    def keep(self, done: Mapping[str, int] | None = None) -> None:
        """Write to the store. If that fails, the work goes on, and the next time tries again."""
        header = self.header
        recent = [item for item in header.done.items() if item[0] not in (done or {})]
        recent = [*recent, *(done or {}).items()][-MOST_TABS_REMEMBERED:]
        self.header = header.but(revision=header.revision + 1, done=dict(recent))
        try:
            self.store.write(self.header, self._unsaved)
        except BlastmapError as error:
            self.fault = f"This work is not being kept, so save it under Export. {error}"
            return
        self.fault = ""
        # What is untouched may be pruned while it is open, so it stays in hand.
        if header.is_work:
            self._unsaved = {}

    def catch_up(self) -> None:
        """Take in what another blastmap on this computer has done to the same campaign."""
        if self.fault:
            return
        try:
            stored = self.store.header(self.header.browser, self.header.id)
        except BlastmapError:
            return  # The next write reports it.
        if stored is None:
            step = self.header.step
            self.mark(first=step, last=step)
            self._unsaved = {step: self._packed}
        elif stored.revision > self.header.revision:
            packed = self.store.read(stored.id, stored.step, self._packed)
            self.simulation = accepted(packed.scenario)
            self.header, self._packed, self._unsaved = stored, packed, {}

    def _lay(self, simulation: Simulation, header: Header) -> None:
        self.simulation, self._packed = simulation, pack(simulation.scenario, self._packed)
        self.header = header.describing(simulation.scenario).but(is_work=True, used_at=time.time())
        steps = self._unsaved | {header.step: self._packed}
        self._unsaved = {n: step for n, step in steps.items() if header.first <= n <= header.last}
