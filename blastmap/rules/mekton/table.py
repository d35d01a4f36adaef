"""The shape of the Mekton table file."""

from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from blastmap.errors import BlastmapError, quoted
from blastmap.model import Model
from blastmap.rules.tables import Positive, Story, Table, check_rising

AUTO = "AUTO"


def _save(cell: object) -> int | str:
    if cell == AUTO:
        return AUTO
    if type(cell) is int and abs(cell) < 100:
        return cell
    raise BlastmapError(f'{quoted(cell)} is not a save. Write a modifier such as -3, or "AUTO".')


Ratio = Literal["months / kills", "kills / months"]
Save = Annotated[int | str | None, PlainValidator(_save)]


class InitialRow(Model):
    radii: Positive
    rads_per_kill: Positive


class ResidualRow(Model):
    radii: Positive
    share: Positive


class Erratum(Model):
    printed: Ratio
    read_as: Ratio = Field(alias="read")
    why: str


class SaveRow(Model):
    rads: Positive
    death: Save = None
    serious: Save = None
    slight: Save = None


class Stages(Model):
    slight: Story
    serious: Story
    death: Story


class MektonTable(Table):
    initial: list[InitialRow]
    residual: list[ResidualRow]
    residual_factor: Positive
    residual_ratio: Ratio
    errata: list[Erratum] = Field(default_factory=list)
    saves: list[SaveRow]
    stages: Stages

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        check_rising("initial", [row.radii for row in self.initial])
        check_rising("residual", [row.radii for row in self.residual])
        check_rising("saves", [row.rads for row in self.saves])
        return self
