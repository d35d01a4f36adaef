"""What one tab shows at one moment. The panel is drawn from this and nothing else."""

import secrets
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import Field

from blastmap.geometry.worlds import Position
from blastmap.model import Model
from blastmap.rules import AnyRulebook
from blastmap.rules.fields import Value
from blastmap.scenario import Scenario
from blastmap.simulate import Simulation
from blastmap.workspace.store import Header
from blastmap.workspace.uploads import Upload
from blastmap.writers.picture_words import USUAL_SIZE


class Choices(Model):
    """What the GM is in the middle of. It is a tab's own, and is not kept."""

    kind: str = "person"
    """Of the next token."""
    open_token: str | None = None
    is_editing: bool = False
    party_page: int = Field(default=0, ge=0)
    is_table_open: bool = False
    table_page: int = Field(default=0, ge=0)
    namesakes: tuple[str, ...] = ()
    """The other towns of a name that was typed."""
    namesakes_after: int = 0
    """The number of the action that typed it."""
    measured: tuple[Position, ...] = ()
    flattened: tuple[str, int] | None = None
    """The campaign and the step at which a dropped picture took the place of a globe."""
    marked: tuple[str, ...] = ()
    """The tokens that are selected, to be moved or dosed together."""
    plotting: Literal["route", "zone", "point", "line", "area"] | None = None
    place_name: str = ""
    open_place: str | None = None
    """The one that has handles on the map."""
    place_sought: str = ""
    places_page: int = Field(default=0, ge=0)
    speed: str = ""
    zone_rads: str = ""
    log_token: str | None = None
    log_page: int = Field(default=0, ge=0)
    open_entry: str | None = None
    doses: dict[str, dict[str, Value]] = Field(default_factory=dict)
    dose_seed: int | None = None
    tabletop: str = "roll20"
    tabletop_pixels: str = ""
    tabletop_square: str = ""
    paper_inch: str = ""
    every_strike: bool = False
    picture_size: str = USUAL_SIZE
    rules_text: bool = False
    deleting: str | None = None
    """The campaign whose deletion waits to be confirmed."""


@dataclass(frozen=True)
class Cue:
    """Something to do once, such as turning to a panel. Its id tells it from the last one."""

    value: Any
    id: str = field(default_factory=lambda: secrets.token_hex(4))


class Refusal(NamedTuple):
    """What a control sent that was not accepted."""

    number: int
    action: dict[str, Any]
    was: str | None
    """What a text field held before. None for any other control."""
    message: str


class View(NamedTuple):
    simulation: Simulation
    header: Header
    choices: Choices
    upload: Upload | None
    cues: dict[str, Cue]
    refusals: dict[str, Refusal]
    notices: list[str]
    can_undo: bool
    can_redo: bool
    done: int
    """The number of the last action that this takes in."""
    revision: int
    """Counts what has happened in this tab and to its campaign."""
    minds_secrets: bool

    @property
    def scenario(self) -> Scenario:
        return self.simulation.scenario

    @property
    def book(self) -> AnyRulebook:
        """The selected strike's rulebook."""
        return self.simulation.rulebooks[self.scenario.strike.rules]

    @property
    def strike_id(self) -> str:
        return str(self.scenario.strike.id)
