"""The shape of the Traveller table file."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from blastmap.errors import BlastmapError, either, quoted
from blastmap.files import shipped
from blastmap.model import Model
from blastmap.rules.fields import Length
from blastmap.rules.tables import (
    DiceCell,
    Positive,
    Story,
    Table,
    Whole,
    YieldRow,
    check_nested,
    check_rising,
    parse_toml,
    within,
)
from blastmap.times import parse_span
from blastmap.units import parse_number, parse_yield

Shelter = Literal["open", "any shelter", "robust building"]
Burst = Literal["ground", "air"]

TABLE_FILE = "data/rules/traveller.toml"
CREDITS = {"TCr": 1e12, "BCr": 1e9, "MCr": 1e6, "Cr": 1.0}
AUTOMATIC = "automatic"


def _credits(text: object) -> float:
    match = re.fullmatch(r"([TBM]?Cr) ?(.+)", str(text))
    if not match:
        raise BlastmapError(f"{quoted(text)} is not a price. Write one such as Cr500 or MCr1.")
    return CREDITS[match[1]] * parse_number(match[2])


def _kilograms(text: object) -> float:
    if not re.fullmatch(r".+(kg|t)", str(text)):
        raise BlastmapError(f"{quoted(text)} is not a mass. Write one such as 105 kg or 28 t.")
    return parse_yield(str(text)) * 1e6


Size = Annotated[Length, Field(gt=0)]
DiceCount = Annotated[int, Field(ge=0, le=99, strict=True)]
Name = Annotated[str, AfterValidator(str.lower)]
# A difficulty and how long the task takes.
Task = tuple[str, str]


class RadiusRow(YieldRow):
    crater: tuple[Size, Size] | None = None
    km: dict[str, Positive]


class Erratum(YieldRow):
    burst: Burst
    ring: str
    printed: Positive
    read_as: Positive = Field(alias="read")
    why: str


class BlastRing(Model):
    dice: DiceCell
    pen: Annotated[int, Field(ge=0, le=10**6)]
    buildings: str
    blackout: DiceCell
    downs_aircraft: bool = False
    safe_in: list[Shelter] = Field(default_factory=list)
    scene: str = ""


class FireRing(Model):
    dice: DiceCell
    scene: str
    blinds: bool = False


class Warhead(YieldRow):
    price: Annotated[float, BeforeValidator(_credits), Field(gt=0)]
    mass: dict[str, Annotated[float, BeforeValidator(_kilograms)]]


class Missile(YieldRow):
    name: Name
    factor: Whole
    cost: Positive
    magazine: Positive


class Material(Model):
    cm: Positive
    factor_a: Positive | None = None
    tech_level: Whole | None = None


class Band(Model):
    units: Positive
    task: str
    shielded: str
    failure: DiceCount
    success: DiceCount
    hazardous: bool = True


class Treatment(Model):
    tech_level: Whole
    does: str
    price: str = ""
    prepare: Task | None = None


def _span(text: str) -> str:
    parse_span(re.sub(r"#\d|(HALF_)?ENDURANCE", "1", text))
    return text


Span = Annotated[str, AfterValidator(_span)]


class Moment(Model):
    after: Span
    text: str
    gains: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()


class Timeline(Model):
    moments: tuple[Moment, ...] = ()
    damage_every: Span | None = None
    damage_until: Span = "0"
    treat_within: Span | None = None


class Sickness(Model):
    name: str
    up_to_dice: DiceCount
    course: Story
    care: dict[str, Task]
    fatal: bool | None = None
    timeline: Timeline | None = None

    @cached_property
    def in_time(self) -> Timeline:
        """A table that gives no timeline has that of the shipped class with as many dice."""
        if self.timeline:
            return self.timeline
        classes = parse_toml(shipped(TABLE_FILE).read_text("utf-8"))["radiation"]["sickness"]
        like = next(each for each in classes if self.up_to_dice <= each["up_to_dice"])
        return Timeline.read(like["timeline"])

    @property
    def is_fatal(self) -> bool:
        """Untreated. A table that does not say follows the printed classes."""
        return self.up_to_dice > 5 if self.fatal is None else self.fatal


class Armour(Model):
    """The thickness that a vehicle's armour value stands for."""

    material: Name = "hard steel"
    cm_a_point: Positive = 0.25
    even_to: Positive = 10
    points_a_doubling: Positive = 8


class Radiation(Model):
    units_per_ucp_factor: Positive
    difficulties: dict[str, Whole]
    suits: dict[Name, Annotated[dict[int, Positive], Field(min_length=1)]] = Field(min_length=1)
    materials: dict[Name, Material] = Field(min_length=1)
    armour: Armour = Field(default_factory=Armour)
    bands: list[Band]
    overwhelming_units: Positive
    treatments: dict[str, Treatment] = Field(min_length=1)
    shield: Treatment
    shield_days: Positive = 7
    sickness: list[Sickness]

    def number_to_beat(self, task: str) -> int:
        """A named difficulty, or a printed number such as 23+."""
        return self.difficulties[task] if task in self.difficulties else int(task.rstrip("+"))

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_rising("bands", [band.units for band in self.bands])
        check_rising("sickness", [sickness.up_to_dice for sickness in self.sickness])
        for row, band in enumerate(self.bands, start=1):
            self._check_task(f"bands row {row}, task", band.task)
            if band.shielded != AUTOMATIC:
                self._check_task(f"bands row {row}, shielded", band.shielded)
        for name, treatment in (self.treatments | {"shield": self.shield}).items():
            if treatment.prepare:
                self._check_task(f"{name}, prepare", treatment.prepare[0])
        for row, sickness in enumerate(self.sickness, start=1):
            for name, (task, _) in sickness.care.items():
                where = f"sickness row {row}, care, {name}"
                if name not in self.treatments:
                    raise BlastmapError(f"{where}: Use {either(self.treatments)}.")
                self._check_task(where, task)
        return self

    def _check_task(self, where: str, task: str) -> None:
        if task not in self.difficulties and not re.fullmatch(r"\d{1,3}\+", task):
            choices = either([*self.difficulties, "a number such as 23+"])
            raise BlastmapError(f"{where}: {quoted(task)} is not a difficulty. Use {choices}.")


class TravellerTable(Table):
    ground: list[RadiusRow]
    air: list[RadiusRow]
    errata: list[Erratum] = Field(default_factory=list)
    blast: list[BlastRing]
    firestorm: list[FireRing]
    warheads: list[Warhead]
    missiles: list[Missile] = Field(default_factory=list)
    radiation: Radiation

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        check_rising("ground", [row.kt for row in self.ground])
        check_rising("warheads", [row.kt for row in self.warheads])
        for number, missile in enumerate(self.missiles, start=1):
            if not within((self.ground[0].kt, self.ground[-1].kt), missile.kt):
                raise BlastmapError(f"missiles row {number}, yield: The radii do not cover it.")
        if [row.kt for row in self.air] != [row.kt for row in self.ground]:
            raise BlastmapError("air: List the same yields as ground, in the same order.")
        rings = [str(ring.dice) for ring in self.blast] + [str(r.dice) for r in self.firestorm]
        if len(set(rings)) < len(rings):
            raise BlastmapError(
                "blast, firestorm: A ring is named by its dice, so each must differ."
            )
        for burst, rows in (("ground", self.ground), ("air", self.air)):
            for number, row in enumerate(rows, start=1):
                for key in sorted(row.km.keys() ^ set(rings)):
                    fault = "This is missing." if key in rings else "No ring has these dice."
                    raise BlastmapError(f"{burst} row {number}, km, {key}: {fault}")
        return self

    def check_rings(self) -> None:
        for burst, rows in (("ground", self.ground), ("air", self.air)):
            for number, row in enumerate(rows, start=1):
                km = row.km | {e.ring: e.read_as for e in self.errata_of(burst, row)}
                for rings in (self.blast, self.firestorm):
                    radii = {str(ring.dice): km[str(ring.dice)] for ring in rings}
                    check_nested(f"{burst} row {number}, km", radii)

    def errata_of(self, burst: str | None, row: RadiusRow) -> list[Erratum]:
        """Those whose cells still hold the printed figure."""
        return [
            erratum
            for erratum in self.errata
            if (burst, row.kt, row.km.get(erratum.ring))
            == (erratum.burst, erratum.kt, erratum.printed)
        ]
