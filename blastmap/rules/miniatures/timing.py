"""The miniatures rules in time: contamination shrinks, and dampers are rolled."""

import math
from functools import partial
from typing import TYPE_CHECKING

from blastmap.chance import Chance, Throw, certain, suffers
from blastmap.dice import Dice
from blastmap.rules import lingering
from blastmap.rules.effects import Effect
from blastmap.rules.fields import Values
from blastmap.rules.miniatures.traits import Options, Traits
from blastmap.rules.timing import SUCCESS, Timing
from blastmap.rules.weapon import Target, Weapon

if TYPE_CHECKING:
    from blastmap.rules.miniatures.book import Miniatures


SICKENS, WOUND_ROLL = "Rolls on the wound table for radiation sickness.", "wound roll due"


class MiniaturesTiming(Timing):
    book: "Miniatures"
    usual_turn_s = 60

    def is_over(self, weapon: Weapon[Options]) -> bool:
        return weapon.options.turn > 1

    def phase(self, weapon: Weapon[Options], age_s: float) -> tuple[Values, float]:
        shrunk = self.book.table.contaminated_turns + 1
        shrinks_s = (shrunk - max(1, weapon.options.turn)) * self.turn_s
        if age_s < shrinks_s:
            return {}, shrinks_s
        return {"turn": max(shrunk, weapon.options.turn)}, math.inf

    def share(self, target: Target[Traits]) -> float:
        return 0 if lingering.is_sealed(target) else 1

    @property
    def first_check_s(self) -> float:
        return max(1, self.book.table.turns_to_sicken) * self.turn_s

    def after_stay(self, rads: float, target: Target[Traits], *, is_full: bool) -> list[Effect]:
        due = Effect("radiation", "induced", "Contamination", SICKENS, "", suffers(WOUND_ROLL))
        return [due] * is_full

    def dampers(self, weapon: Weapon[Options]) -> dict[str, Chance]:
        die, table = Dice.parse(weapon.options.troop_quality), self.book.table

        def check(modifier: int, face: int) -> Chance:
            return certain(SUCCESS if face + modifier >= table.damper_target else "failure")

        return {
            f"TL {level}": Throw(die, partial(check, modifier), f"damper {modifier:+}")
            for level, modifier in table.damper_modifiers.items()
        }

    def guard(self, weapon: Weapon[Options]) -> str | None:
        return None if weapon.options.damper == "none" else weapon.options.damper
