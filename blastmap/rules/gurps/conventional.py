"""“Rules on Conventional Explosives”. Its damage and knockback are not the nuclear text's."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from blastmap.errors import BlastmapError, quoted
from blastmap.files import shipped
from blastmap.rules.book import EDGE_M, Rulebook, Weapon
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import Value, field
from blastmap.rules.gurps import basics
from blastmap.rules.gurps import conventional_harm as harm
from blastmap.rules.gurps.basics import NEAREST_STEP, edge_m, show_level
from blastmap.rules.gurps.conventional_harm import Victim
from blastmap.rules.gurps.conventional_table import ConventionalTable
from blastmap.rules.gurps.nuclear import Gurps
from blastmap.rules.gurps.traits import ConventionalTraits
from blastmap.units import (
    KILOTONS,
    LENGTH_UNITS,
    POUND_KT,
    SHORT_TON_LB,
    YARD_M,
    LengthUnit,
    plain_signs,
    round_half_up,
    show_number,
)

RATINGS = range(-2, 21)
LEAST_IN_KILOTONS = 0.1
_RATING = re.compile(r"rating ?([+-]?\d{1,3})|(\+\d{1,3})")


class Options(basics.RangeOptions):
    energy: bool = field(
        False,
        "Energy weapon",
        "The secondary explosion of a fusion gun or the like: twice the rating, less 2.",
        rare=True,
    )


class Conventional(Rulebook[ConventionalTable, Options, ConventionalTraits]):
    name = "gurps-conventional"
    title = "GURPS explosives"
    table_file = shipped("data/rules/gurps-conventional.toml")
    table_model = ConventionalTable
    option_fields = Options
    trait_fields = ConventionalTraits
    timing_class = basics.GurpsTiming
    first_yield = "500 lb"
    yield_units: ClassVar = KILOTONS | {"ton": SHORT_TON_LB * POUND_KT}
    yield_help = "A ton is 2,000 lb. Or give the blast rating itself, such as: rating 8."
    # Knockback grows with the distance itself, and large things are hurt beyond the last ring.
    stepwise = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._rating_zones = lru_cache(maxsize=256)(lambda *key: list(self._zones(*key)))
        self._fragments = lru_cache(maxsize=4096)(lambda *key: [*harm.fragments(self.table, *key)])

    @property
    def span(self) -> tuple[float, float]:
        return 0.01 * POUND_KT, 1.0

    @property
    def yields(self) -> Sequence[str]:
        return ["1 lb", "10 lb", "100 lb", "500 lb", "1,000 lb", "1 t", "10 t", "rating 6"]

    def read_yield(self, text: str) -> float | None:
        rating = _typed_rating(text)
        if rating is None:
            return super().read_yield(text)
        if rating not in RATINGS:
            raise BlastmapError(
                f"{quoted(text)} is out of range. Ratings run from {RATINGS[0]} to {RATINGS[-1]}."
            )
        return None

    def rating(self, weapon: Weapon[Options]) -> int:
        rating = _typed_rating(weapon.yield_text)
        if rating is None:
            assert weapon.kt
            tenfolds = math.log10(weapon.kt / POUND_KT)
            rating = self.table.rating_of_a_pound
            rating += round_half_up(self.table.rating_per_tenfold * tenfolds)
        return min(2 * rating - 2 if weapon.options.energy else rating, basics.FARTHEST_STEP // 4)

    def describe(self, weapon: Weapon[Options]) -> str:
        size = f"Rating {_typed_rating(weapon.yield_text)}"
        if weapon.kt:
            is_vast = weapon.kt >= LEAST_IN_KILOTONS
            size = (
                super().describe(weapon) if is_vast else f"{show_number(weapon.kt / POUND_KT)} lb"
            )
        return f"{size} {'energy blast' if weapon.options.energy else 'charge'}"

    def facts(self, weapon: Weapon[Options]) -> Iterator[Fact]:
        yield Fact("Blast rating", f"{show_level(self.rating(weapon))}.")

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        yield "These rules have no crater, firestorm or radiation."
        if not weapon.zones:
            yield "No rings: this blast is too weak to harm a person a yard away."

    def zones(self, weapon: Weapon[Options]) -> list[Zone]:
        return self._rating_zones(self.rating(weapon), weapon.options)

    def most_exposed(self, targets: Iterable[Victim]) -> Victim | None:
        return max(targets, key=lambda target: target.traits.size, default=None)

    def reach_m(self, weapon: Weapon[Options], most_exposed: Victim | None) -> float:
        size = max(0, most_exposed.traits.size) if most_exposed else 0
        bonus = max(0, self.table.vehicle_bonus, self.table.building_bonus) + size // 2
        step = max(NEAREST_STEP, self.rating(weapon) + bonus - self.table.damage[0].level)
        return edge_m(step, weapon.options.range_rounding) + EDGE_M

    def _zones(self, rating: int, options: Options) -> Iterator[Zone]:
        table = self.table
        for hazard in ("concussion", "fragments"):
            for level in basics.levels(rating, table.damage[0].level):
                row = table.row(level)
                assert row
                if hazard == "concussion":
                    dice = row.concussion
                    vehicles, buildings = (
                        getattr(table.row(level + bonus), "concussion", "nothing")
                        for bonus in (table.vehicle_bonus, table.building_bonus)
                    )
                    summary = (
                        f"People take {dice} and are knocked back. Vehicles take {vehicles}, or "
                        f"more if they are large, and buildings take {buildings}."
                    )
                else:
                    dice, to_hit = row.fragments, min(row.to_hit, table.best_to_hit)
                    summary = (
                        f"People are hit on {to_hit} or less on 3d, by one {dice} fragment for "
                        "each point of margin, and at least one. Vehicles and buildings are "
                        "easier to hit."
                    )
                printed = level <= table.damage[-1].level
                yield Zone(
                    "blast",
                    hazard,
                    f"{hazard.capitalize()} {show_level(level)} ({dice})",
                    edge_m(rating - level, options.range_rounding),
                    summary,
                    level,
                    dice,
                    hazard=hazard,
                    note="" if printed else f"Read on the last row, {show_level(row.level)}.",
                    drawn=printed if options.all_levels else level in table.drawn.get(hazard, ()),
                )

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Victim
    ) -> Iterator[Effect]:
        rating, step = (
            self.rating(weapon),
            basics.step_at(distance_m, weapon.options.range_rounding),
        )
        if step == NEAREST_STEP:
            step = self.table.contact_steps.get(target.traits.contact, step)
        yards = max(1.0, distance_m / YARD_M)
        yield from harm.concussion(self.table, rating, step, yards, target)
        yield from self._fragments(rating, step, target)

    def hit_points(self, target: Victim) -> int:
        return target.traits.hp

    def preset(self, kind: str) -> dict[str, Value]:
        nuclear = self.rulebooks[Gurps.name].preset(kind)
        return {key: nuclear[key] for key in ("dr", "hp") if key in nuclear} | super().preset(kind)

    def length_units(self, weapon: Weapon[Options]) -> Sequence[LengthUnit]:
        return LENGTH_UNITS["imperial"]


def _typed_rating(text: str) -> int | None:
    match = _RATING.fullmatch(plain_signs(text).lower())
    return int(match[1] or match[2]) if match else None
