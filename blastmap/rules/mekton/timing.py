"""Mekton in time: residual radiation fades month by month."""

import math
from typing import Any

from blastmap.rules import lingering
from blastmap.rules.fields import Values
from blastmap.rules.mekton.traits import MOST_MONTHS, Options
from blastmap.rules.timing import Timing
from blastmap.rules.weapon import Target, Weapon
from blastmap.times import MONTH_S


class MektonTiming(Timing):
    usual_turn_s = 10
    rads_trait = "lifetime_rads"

    def is_over(self, weapon: Weapon[Options]) -> bool:
        return weapon.options.months > 0

    def phase(self, weapon: Weapon[Options], age_s: float) -> tuple[Values, float]:
        passed = int(age_s // MONTH_S)
        months = min(weapon.options.months + passed, MOST_MONTHS)
        return {"months": months}, (passed + 1) * MONTH_S if months < MOST_MONTHS else math.inf

    def share(self, target: Target[Any]) -> float:
        return 0 if lingering.is_sealed(target) else 1
