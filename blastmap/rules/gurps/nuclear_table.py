"""The nuclear text's tables."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from blastmap.dice import Dice
from blastmap.model import Model
from blastmap.rules.gurps.basics import check_levels
from blastmap.rules.tables import DiceCell, Positive, Table, Whole, YieldRow, check_rising

Column = Literal["flash", "concussion", "shrapnel"]
Rating = Annotated[int, Field(ge=0, le=50, strict=True)]
Factor = Annotated[int, Field(ge=1, le=10_000, strict=True)]


class WeaponRow(YieldRow):
    flash: Rating
    concussion: Rating
    radiation: Rating
    space: Rating


class DamageRow(Model):
    level: Annotated[int, Field(ge=-20, le=50, strict=True)]
    flash: DiceCell | None = None
    concussion: DiceCell | None = None
    shrapnel: DiceCell | None = None
    rads: Positive | None = None


class Factors(Model):
    flash: Factor
    concussion: Factor
    shrapnel: Factor
    rads: Factor


class NuclearTable(Table):
    weapons: list[WeaponRow]
    damage: list[DamageRow]
    every_six_levels: Factors
    concussion_penalty: dict[Literal["ground", "near-ground", "air"], Rating]
    size_multipliers: list[Positive] = Field(min_length=6, max_length=6)
    building_multiplier: Positive
    specialised_factor: Factor
    moderate_cover_levels: Rating = 1
    blind_spot_level: Whole = -9
    dousing_level: Whole = 0
    drawn: dict[Literal["flash", "space", "concussion", "radiation"], list[Whole]]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        check_rising("weapons", [row.kt for row in self.weapons])
        check_levels(self.damage, at_least=6)
        return self

    def dice(self, column: Column, level: int) -> Dice | None:
        row, sixes = self._row(level)
        dice: Dice | None = getattr(row, column, None)
        if dice is None:
            return None
        times = dice.times * getattr(self.every_six_levels, column) ** sixes
        # Flash is impaling, and an impaling hit always does a point.
        return replace(dice, times=times, least=int(column == "flash"))

    def rads(self, level: int) -> float | None:
        row, sixes = self._row(level)
        return row.rads * self.every_six_levels.rads**sixes if row and row.rads else None

    def specialised_rads(self, factor: float) -> dict[int, float]:
        """The dose at each level below the table, down to the least that it prints."""
        first, second = self.damage[0], self.damage[1]
        if not (first.rads and second.rads and second.rads > first.rads):
            return {}
        below = {first.level - n: first.rads * (first.rads / second.rads) ** n for n in range(1, 7)}
        doses = {level: round(rads * factor, 9) for level, rads in below.items()}
        return {level: rads for level, rads in doses.items() if rads >= first.rads}

    def _row(self, level: int) -> tuple[DamageRow | None, int]:
        """The row to read, and how many times six levels it lies below the level."""
        sixes = max(0, (level - self.damage[-1].level + 5) // 6)
        index = level - 6 * sixes - self.damage[0].level
        return (self.damage[index] if index >= 0 else None), sixes
