"""One browser tab: a view of a campaign, and the way in for every action."""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from blastmap.errors import BlastmapError
from blastmap.geometry.azimuthal import Patch, Window
from blastmap.geometry.worlds import Box
from blastmap.model import Model
from blastmap.render.framing import frame
from blastmap.render.windows import plain
from blastmap.scenario import Scenario
from blastmap.scenario.edits import Action, Edit, read_action
from blastmap.scenario.edits.secrets import with_new_places_secret, with_new_strikes_secret
from blastmap.scenario.settling import has_own_ground
from blastmap.simulate import Simulation
from blastmap.workspace.address import address_of, selected_in
from blastmap.workspace.campaign import Campaign
from blastmap.workspace.library import Library
from blastmap.workspace.screen import SCREEN, box_for_players
from blastmap.workspace.uploads import Upload
from blastmap.workspace.view import Choices, Cue, Refusal, View


class Command(Action):
    """An action that needs more than the scenario: its tab, its campaign or its library."""

    @abstractmethod
    def run(self, tab: "Tab") -> None: ...


class Request(Model):
    """An action as a page sends it. Its sender and number are its id."""

    sender: str
    number: int
    action: dict[str, Any]
    control: str | None = None
    was: str | None = None
    """What a text field held before it was typed in."""
    drawn: int = 0
    """The last action that the control had seen answered."""


class Look(Model):
    """Where the map has come to rest, and what moved it. It is not answered."""

    box: tuple[float, float, float, float]
    mover: Literal["hand", "fit", "map"]
    patch: Patch | None = None


class File(NamedTuple):
    name: str
    chunks: Callable[[], Iterable[bytes]]


class Tab:
    def __init__(self, library: Library, address: Mapping[str, str]) -> None:
        self.library = library
        self.on_change: Callable[[], None] = lambda: None
        self.done = self.revision = 0
        self.choices, self.cues, self.refusals = Choices(), dict[str, Cue](), dict[str, Refusal]()
        self.notices = list[str]()
        """Shown above the controls until the next action."""
        self.upload: Upload | None = None
        self.files = list[File]()
        """Asked for, and not yet handed to the page."""
        self.came_from: tuple[str, Simulation] | None = None
        """The campaign that this tab left, and the present one as it then was."""
        self.selected: str | None = None
        self.box: Box | None = None
        self.players_box: Box | None = None
        """What the map shows, and the last such view that gives no secret away."""
        self._selected_at = 0
        self._simulated: tuple[Simulation, Simulation] | None = None
        with library.lock:
            self.campaign, self.notices = library.find(address)
            self._enter(selected_in(address, self.campaign.simulation.scenario))

    @property
    def simulation(self) -> Simulation:
        """The campaign's, with this tab's own strike selected."""
        shared = self.campaign.simulation
        scenario = shared.scenario.selecting(self.selected)
        if scenario is shared.scenario:
            return shared
        made = self._simulated
        if not made or made[0] is not shared or made[1].scenario.selected != scenario.selected:
            made = self._simulated = shared, Simulation(scenario)
        return made[1]

    @property
    def scenario(self) -> Scenario:
        return self.campaign.simulation.scenario.selecting(self.selected)

    @property
    def address(self) -> dict[str, str]:
        return address_of(self.campaign.header.id, self.scenario)

    @property
    def way_back(self) -> str | None:
        """The campaign that Undo returns to, if opening this one was the last thing done."""
        campaign = self.campaign
        if self.came_from and self.came_from[1] is campaign.simulation:
            return self.came_from[0]
        return None if campaign.header.step else campaign.header.opened_from

    @property
    def minds_secrets(self) -> bool:
        """Until the players are to see something, the page does not mention secrets."""
        return self.campaign.header.for_players or SCREEN.shows(self.campaign.header)

    def view(self) -> View:
        with self.library.lock:
            campaign = self.campaign
            return View(
                self.simulation,
                campaign.header,
                self.choices,
                self.upload,
                dict(self.cues),
                dict(self.refusals),
                [*self.notices, *filter(None, [campaign.fault])],
                can_undo=bool(campaign.can_undo or self.way_back or self.refusals),
                can_redo=campaign.can_redo,
                done=self.done,
                revision=self.revision,
                minds_secrets=self.minds_secrets,
            )

    def receive(self, requests: Iterable[Request]) -> None:
        """Carry out a page's actions in order, keep the result, and only then show it."""
        with self.library.lock:
            self.notices = []
            for request in requests:
                if request.number > self.done:
                    self._answer(request)
            self._announce()

    def perform(self, action: Action) -> None:
        """For what does not come over the page's socket, such as a file."""
        with self.library.lock:
            self.notices = []
            self.campaign.catch_up()
            self.do(action)
            self.campaign.keep()
            self._announce()

    def look(self, look: Look) -> None:
        """The map frames secrets too, so a view that it chose is never the players'."""
        with self.library.lock:
            self.box = Window.of(Box(*look.box), look.patch) if look.patch else Box(*look.box)
            by_hand = self.box if look.mover == "hand" else None
            if look.mover != "map" and (box := box_for_players(self.scenario, by_hand)):
                self.players_box = box
                SCREEN.look(self.campaign.header, box)

    def do(self, action: Action) -> None:
        if isinstance(action, Edit):
            self.change(action.apply(self.scenario), is_undone=action.is_undone)
        elif isinstance(action, Command):
            action.run(self)

    def change(self, scenario: Scenario, *, is_undone: bool = True) -> None:
        before = self.scenario
        if before.clock is not None or SCREEN.shows(self.campaign.header):
            scenario = with_new_strikes_secret(scenario, before)
        if SCREEN.shows(self.campaign.header):
            scenario = with_new_places_secret(scenario, before)
        if scenario.selecting(before.strike.id) != before:
            self.campaign.change(scenario, is_undone=is_undone)
        self.select(scenario.strike.id)
        self.follow_world(before)

    def follow_world(self, before: Scenario) -> None:
        """What was measured or mistyped on another ground no longer applies."""
        if self.scenario.surface != before.surface:
            self.choose(measured=(), plotting=None)
            self.box = self.players_box = None
        if self.scenario.world != before.world:
            self.refusals = {}
            if before.surface.name != self.scenario.surface.name and has_own_ground(before):
                self.cue(
                    "remark", "Your map and places stay with the last world, until you return."
                )
            self.put_tool_down()

    def select(self, strike: str | None) -> None:
        if strike != self.selected:
            self.selected, self._selected_at = strike, self.done

    def choose(self, **choices: Any) -> None:
        self.choices = self.choices.but(**choices)

    def cue(self, name: str, value: Any) -> None:
        self.cues[name] = Cue(value)

    def put_tool_down(self) -> None:
        self.cue("tool", {"name": "move", "hint": ""})

    def show_everything(self) -> None:
        self.cue("overview", plain(frame(self.simulation)))

    def turn_to(self, campaign: Campaign, selected: str | None = None) -> None:
        self.campaign.subscribers.discard(self)
        self.campaign, self.came_from, self.upload, self.refusals = campaign, None, None, {}
        self.choose(
            open_token=None,
            measured=(),
            plotting=None,
            party_page=0,
            table_page=0,
            deleting=None,
            marked=(),
        )
        self._enter(selected)

    def refresh(self) -> None:
        self.selected = self.scenario.strike.id
        self.revision += 1
        self.on_change()

    def _enter(self, selected: str | None) -> None:
        campaign = self.campaign
        campaign.subscribers.add(self)
        self.selected = selected or campaign.simulation.scenario.strike.id
        if campaign.header.is_work or campaign.header.used_at:
            campaign.mark(used_at=time.time())
            campaign.keep()
        self.box = self.players_box = None
        self.show_everything()
        SCREEN.follow(campaign.header, self.scenario)

    def _answer(self, request: Request) -> None:
        self.done, action = request.number, request.action
        try:
            self.campaign.catch_up()
            if request.number <= self.campaign.header.done.get(request.sender, 0):
                return
            # What is typed just after selecting a strike is for that one, redrawn or not.
            if request.was is not None and request.drawn < self._selected_at and "strike" in action:
                action = action | {"strike": self.selected}
            self.do(self._unless_mistyped(read_action(action)))
            self.refusals.pop(request.control or "", None)
        except BlastmapError as error:
            if request.control:
                refusal = Refusal(request.number, action, request.was, str(error))
                self.refusals[request.control] = refusal
            else:
                self.notices.append(str(error))
        self.campaign.keep({request.sender: request.number})

    def _unless_mistyped(self, action: Action) -> Action:
        if isinstance(action, Edit) and action.rolls_dice:
            if any(r.was is not None and r.number == self.done - 1 for r in self.refusals.values()):
                raise BlastmapError("Nothing was rolled. Correct what you typed, or press again.")
            self.refusals = {}
        return action

    def _announce(self) -> None:
        self.refresh()
        for other in list(self.campaign.subscribers):
            if other is not self:
                other.refresh()
        SCREEN.follow(self.campaign.header, self.scenario)
