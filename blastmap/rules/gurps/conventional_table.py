"""The conventional text's table."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from blastmap.model import Model
from blastmap.rules.gurps import basics
from blastmap.rules.tables import DiceCell, Table, Whole

Pounds = Annotated[float, Field(ge=0.01, le=2e6, strict=True)]


class DamageRow(Model):
    level: Whole
    concussion: DiceCell
    fragments: DiceCell
    to_hit: Whole


class ConventionalTable(Table):
    damage: list[DamageRow]
    best_to_hit: Whole
    rating_of_a_pound: Whole
    rating_per_tenfold: Whole
    contact_steps: dict[Literal["none", "touch", "internal"], Whole]
    vehicle_bonus: Whole
    building_bonus: Whole
    building_size: Whole
    cover_levels: dict[Literal["none", "moderate", "near total"], Whole]
    charges: dict[Annotated[str, Field(min_length=1)], Pounds] | None = None
    drawn: dict[Literal["concussion", "fragments"], list[Whole]]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        basics.check_levels(self.damage, at_least=1)
        return self

    def row(self, level: int) -> DamageRow | None:
        index = level - self.damage[0].level
        return self.damage[min(index, len(self.damage) - 1)] if index >= 0 else None
