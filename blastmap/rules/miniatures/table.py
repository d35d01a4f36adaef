"""The shape of the miniatures table file."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from blastmap.model import Model
from blastmap.rules.tables import (
    DiceCell,
    Table,
    Whole,
    YieldRow,
    check_nested,
    check_rising,
)

Inches = Annotated[int, Field(ge=1, le=10_000, strict=True)]


class WeaponRow(YieldRow):
    crater: Inches
    induced: Inches
    primary: Inches
    secondary: Inches
    tertiary: Inches


class Firepower(Model):
    secondary: DiceCell
    tertiary: DiceCell


class MiniaturesTable(Table):
    weapons: list[WeaponRow]
    firepower: Firepower
    contaminated_turns: Whole
    turns_to_sicken: Whole
    damper_modifiers: dict[str, Whole]
    damper_target: Whole

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        check_rising("weapons", [row.kt for row in self.weapons])
        return self

    def check_rings(self) -> None:
        for number, row in enumerate(self.weapons, start=1):
            radii = {ring: getattr(row, ring) for ring in ("primary", "secondary", "tertiary")}
            check_nested(f"weapons row {number}", radii)
