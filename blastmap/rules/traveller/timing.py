"""Traveller in time: shielding against a stay, and the treatments that race a sickness."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from blastmap.rules.timing import Care, Task, Timing
from blastmap.rules.traveller import radiation, shielding
from blastmap.rules.traveller.table import Sickness
from blastmap.rules.traveller.traits import Traits
from blastmap.rules.weapon import Target
from blastmap.times import DAY_S, parse_span

if TYPE_CHECKING:
    from blastmap.rules.traveller.book import Traveller


class TravellerTiming(Timing):
    book: "Traveller"

    def share(self, target: Target[Traits]) -> float:
        suit = shielding.suit_divisor(target.traits.suit, self.book.table.radiation)
        return math.pow(10, -self.book.tenfolds(target)) / suit

    def drugs(self) -> Mapping[str, float]:
        return {"retrorad_shield": self.book.table.radiation.shield_days * DAY_S}

    def cares(self, sickness: str, target: Target[Traits]) -> Sequence[Care]:
        classes = (each for each in self.book.table.radiation.sickness if each.name == sickness)
        return [care for each in classes for care in self._cares(each, target.traits)]

    def _cares(self, sickness: Sickness, patient: Traits) -> Iterator[Care]:
        table, limit = self.book.table.radiation, sickness.in_time.treat_within
        for name, task in sickness.care.items():
            treatment = table.treatments[name]
            if treatment.tech_level > patient.tech_level:
                continue
            steps = {"preparation": treatment.prepare, "treatment": task}
            tasks = [
                Task(step, radiation.medical_task(table, task[0], patient), parse_span(task[1]))
                for step, task in steps.items()
                if task
            ]
            within_s = radiation.span_s(limit, (), patient) if limit else math.inf
            yield Care(name, treatment.price, tasks, within_s, heals=bool(treatment.prepare))
