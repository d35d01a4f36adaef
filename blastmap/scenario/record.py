"""What has happened, as it was recorded, and what each token is left with."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, RootModel, model_serializer
from pydantic_core.core_schema import SerializerFunctionWrapHandler

from blastmap import limits
from blastmap.geometry.worlds import Position
from blastmap.model import Model
from blastmap.rules.conditions import DEAD, DESTROYED, SICK
from blastmap.scenario.text import Line, Rules
from blastmap.times import HOUR_S, LATEST_S, parse_span, show_span
from blastmap.units import counted

Seconds = Annotated[
    float,
    BeforeValidator(lambda value: parse_span(value) if isinstance(value, str) else value),
    Field(ge=0, le=2 * LATEST_S),
]
Points = Annotated[int, Field(ge=-(10**18), le=10**18)]

STAY, BEFORE, NOTE = "stay", "before", "note"
DETONATION = "detonation"
"""The effects of a stretch in radiation, of the rads that a token starts with, and of a note."""

DOSE = "A dose"
"""What an entry has for its strike, when the GM gave the rads by hand."""


class Entry(Model):
    """One thing that happened. It is never changed: a later entry corrects it."""

    time_s: Seconds = 0
    token: Line | None = None
    """Its name at the time."""
    token_id: str | None = None
    at: Position | None = None
    """Where the token stood."""
    strike: Line | None = None
    sources: tuple[str, ...] = ()
    """The ids of the strikes, or of the hot zone, that `strike` names."""
    effect: Line = ""
    text: Line = ""
    damage: Points = 0
    rads: float = 0
    kills: float = 0
    dice: tuple[Line, ...] = ()
    is_radiation: bool = False
    cause: str = ""
    """Shared by an entry and all that follows from it."""
    gains: tuple[Line, ...] = ()
    loses: tuple[Line, ...] = ()
    """Conditions. With no cause, they are lost whatever brought them."""
    sickness: tuple[Rules, str] | None = None
    cures: tuple[str, ...] = ()
    """Causes whose conditions end, and whose entries on the agenda are dropped."""
    heals: bool = False
    """When it comes due, its damage is minus all that radiation has done."""
    unsets: str = ""
    """A trait that wears off."""
    corrects: int | None = None
    """An earlier entry's place in the log."""
    waived: Points = 0
    """The damage that a correction did not take back, since it had been healed."""
    strikes_out: tuple[int, ...] = ()
    """The places of the entries that a correction takes back whole."""

    @model_serializer(mode="wrap")
    def _briefly(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        kept = ("time_s",) if self.corrects is None else ("time_s", "corrects")
        return {key: value for key, value in dump(self).items() if value or key in kept}


class Stay(Model):
    """A token's time in radiation, since it began or was last checked."""

    token_id: str
    rules: Rules
    source: Line
    source_id: str
    began_s: Seconds
    is_first: bool = True
    rads: float = 0
    counted_s: Seconds
    """The rads are those up to this time, since when the rate has not changed."""
    rads_per_hour: float = Field(ge=0)

    def rads_by(self, time_s: float) -> float:
        return self.rads + self.rads_per_hour * (time_s - self.counted_s) / HOUR_S

    def entry(self, name: str, time_s: float, ending: str) -> Entry:
        rads = round(self.rads_by(time_s), 6)
        dose = f", for {counted(rads, 'rad')}" if rads else ""
        span = "a further " * (not self.is_first) + show_span(time_s - self.began_s)
        text = f"{name}: {span} in radiation{ending}{dose}."
        return Entry(
            time_s=time_s,
            token=name,
            token_id=self.token_id,
            strike=self.source,
            sources=(self.source_id,),
            effect=STAY,
            text=text,
            rads=rads,
        )


@dataclass
class Standing:
    """The sum of a token's entries."""

    damage: int = 0
    rads: float = 0
    kills: float = 0
    radiation_damage: int = 0
    rads_before: float = 0
    causes: list[tuple[str, str]] = field(default_factory=list)
    """Each condition with what brought it."""
    exposures: dict[str, Entry] = field(default_factory=dict)
    """The entry that began each sickness, by its cause."""

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(condition for condition, _ in self.causes))

    @property
    def is_gone(self) -> bool:
        return any(condition in (DEAD, DESTROYED) for condition, _ in self.causes)

    @property
    def sicknesses(self) -> list[Entry]:
        return [entry for cause, entry in self.exposures.items() if (SICK, cause) in self.causes]

    def copy(self) -> "Standing":
        return replace(self, causes=list(self.causes), exposures=dict(self.exposures))

    def add(self, entry: Entry) -> None:
        self.damage += entry.damage
        self.rads += entry.rads
        self.kills += entry.kills
        self.rads_before += entry.rads if entry.effect == BEFORE else 0
        harm = self.radiation_damage + entry.damage * entry.is_radiation
        self.radiation_damage = max(0, min(harm, self.damage))
        if entry.loses or entry.cures:
            self.causes = [
                (condition, cause)
                for condition, cause in self.causes
                if cause not in entry.cures
                and not (condition in entry.loses and entry.cause in ("", cause))
            ]
        self.causes += ((condition, entry.cause) for condition in entry.gains)
        if entry.sickness:
            self.exposures[entry.cause] = entry


class Log(RootModel[tuple[Entry, ...]]):
    """A model of its own, so that an edit to the scenario neither checks nor adds it up again."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    root: tuple[Entry, ...] = Field(default=(), fail_fast=True)

    def __bool__(self) -> bool:
        return bool(self.root)

    @cached_property
    def standings(self) -> dict[str | None, Standing]:
        standings = defaultdict[str | None, Standing](Standing)
        for entry in self.root:
            standings[entry.token_id].add(entry)
        return dict(standings)

    @cached_property
    def harmed_by(self) -> dict[str | None, set[str | None]]:
        """The names of the strikes in each token's entries."""
        names = defaultdict[str | None, set[str | None]](set)
        for entry in self.root:
            names[entry.token_id].add(entry.strike)
        return dict(names)

    @cached_property
    def ids(self) -> set[str | None]:
        """Of every piece that it speaks of."""
        return {id for entry in self.root for id in (entry.token_id, *entry.sources)}

    def followed_by(self, entries: Sequence[Entry]) -> "Log":
        limits.LOG_ENTRIES.check(len(self.root) + len(entries))
        return Log((*self.root, *entries)) if entries else self
