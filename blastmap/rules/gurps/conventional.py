"""“Rules on Conventional Explosives”. Its damage and knockback are not the nuclear text's."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from blastmap.errors import BlastmapError, quoted
from blastmap.files import shipped
from blastmap.rules.book import Rulebook
from blastmap.rules.cover import Barrier
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import Value, field
from blastmap.rules.gurps import basics
from blastmap.rules.gurps import conventional_harm as harm
from blastmap.rules.gurps.basics import NEAREST_STEP, edge_m, show_level
from blastmap.rules.gurps.conventional_harm import Victim
from blastmap.rules.gurps.conventional_table import ConventionalTable, DamageRow
from blastmap.rules.gurps.nuclear import Gurps
from blastmap.rules.gurps.traits import GRADES, LARGEST_SIZE, ConventionalTraits
from blastmap.rules.weapon import EDGE_M, Weapon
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
    yield_help = (
        "A ton is 2,000 lb. Or name a charge, such as grenade, or a blast rating: rating 8."
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._rating_zones = lru_cache(maxsize=256)(lambda *key: list(self._zones(*key)))

    @property
    def span(self) -> tuple[float, float]:
        return 0.01 * POUND_KT, 1.0

    @property
    def yields(self) -> Sequence[str]:
        weights = ["1 lb", "10 lb", "100 lb", "500 lb", "1,000 lb", "1 t", "10 t", "rating 6"]
        return [*self._charges, *weights]

    def read_yield(self, text: str) -> float | None:
        if charge := self._charge(text):
            return super().read_yield(f"{self._charges[charge]:f} lb")
        rating = _typed_rating(text)
        if rating is None:
            return super().read_yield(text)
        if rating not in RATINGS:
            raise BlastmapError(
                f"{quoted(text)} is out of range. Ratings run from {RATINGS[0]} to {RATINGS[-1]}."
            )
        return None

    @cached_property
    def _charges(self) -> dict[str, float]:
        """A house table that says nothing of them has the shipped ones."""
        own = self.table.charges
        return self.shipped_table.charges or {} if own is None else own

    def _charge(self, text: str) -> str | None:
        typed = " ".join(text.lower().split()).removeprefix("a ")
        return next((name for name in self._charges if name.lower() == typed), None)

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
        name = self._charge(weapon.yield_text) or "charge"
        return f"{size} {'energy blast' if weapon.options.energy else name}"

    def facts(self, weapon: Weapon[Options]) -> Iterator[Fact]:
        yield Fact("Blast rating", f"{show_level(self.rating(weapon))}.")

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        yield "These rules have no crater, firestorm or radiation."
        if self._charge(weapon.yield_text):
            whose = "the house rules'" if self.is_house_ruled else "blastmap's"
            yield f"The weight of a named charge is {whose}, and not the text's."
        if not weapon.zones:
            yield "No rings: this blast is too weak to harm a person a yard away."

    def zones(self, weapon: Weapon[Options]) -> list[Zone]:
        return self._rating_zones(self.rating(weapon), weapon.options)

    def most_exposed(self, targets: Iterable[Victim]) -> Victim | None:
        return max(targets, key=lambda target: target.traits.size, default=None)

    def more_edges(self, weapon: Weapon[Options]) -> Iterator[float]:
        """Large things are hurt beyond the last ring."""
        steps = range(NEAREST_STEP, self._last_step(weapon, LARGEST_SIZE) + 1)
        return (edge_m(step, weapon.options.range_rounding) for step in steps)

    def reach_m(self, weapon: Weapon[Options], most_exposed: Victim | None) -> float:
        step = self._last_step(weapon, max(0, most_exposed.traits.size) if most_exposed else 0)
        return edge_m(step, weapon.options.range_rounding) + EDGE_M

    def _last_step(self, weapon: Weapon[Options], size: int) -> int:
        bonus = max(0, self.table.vehicle_bonus, self.table.building_bonus) + size // 2
        return max(NEAREST_STEP, self.rating(weapon) + bonus - self.table.damage[0].level)

    def likeness(self, weapon: Weapon[Options]) -> Hashable:
        return self.rating(weapon), weapon.options

    def _zones(self, rating: int, options: Options) -> Iterator[Zone]:
        table = self.table
        for hazard in ("concussion", "fragments"):
            for level in basics.levels(rating, table.damage[0].level):
                row = table.row(level)
                assert row
                if hazard == "concussion":
                    dice, brief = row.concussion, ""
                    vehicles, buildings = (
                        getattr(table.row(level + bonus), "concussion", "nothing")
                        for bonus in (table.vehicle_bonus, table.building_bonus)
                    )
                    summary = (
                        f"People take {dice} and are knocked back. Vehicles take {vehicles}, or "
                        f"more if they are large, and buildings take {buildings}."
                    )
                else:
                    dice, (summary, brief) = row.fragments, self._fragments_told(row, 0)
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
                    brief=brief,
                    note="" if printed else f"Read on the last row, {show_level(row.level)}.",
                    drawn=printed if options.all_levels else level in table.drawn.get(hazard, ()),
                )

    def _fragments_told(self, row: DamageRow, cover: int) -> tuple[str, str]:
        to_hit = min(row.to_hit - cover, self.table.best_to_hit)
        return (
            f"People are hit on {to_hit} or less on 3d, by one {row.fragments} fragment for each "
            "point of margin, and at least one. Vehicles and buildings are easier to hit."
        ), f"People are hit on {to_hit} or less."

    def behind(self, weapon: Weapon[Options], zone: Zone, barrier: Barrier) -> Zone | None:
        assert zone.level is not None
        cover = self.table.cover_levels.get(GRADES[barrier], 0)
        if zone.hazard == "concussion":
            step = self.rating(weapon) - zone.level - cover
            return basics.out_to(zone, step, weapon.options.range_rounding)
        if barrier != "wall" and (row := self.table.row(zone.level)):
            summary, brief = self._fragments_told(row, cover)
            return zone._replace(summary=summary, brief=brief)
        return None

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Victim
    ) -> Iterator[Effect]:
        rating, step = (
            self.rating(weapon),
            basics.step_at(distance_m, weapon.options.range_rounding),
        )
        if step == NEAREST_STEP:
            step = self.table.contact_steps.get(target.traits.contact, step)
        yield from harm.concussion(self.table, rating, step, target)
        yield from harm.fragments(self.table, rating, step, target)

    def exactly_at(self, effects: list[Effect], distance_m: float, target: Victim) -> list[Effect]:
        return [harm.knocked_back(effect, distance_m / YARD_M, target) for effect in effects]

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
