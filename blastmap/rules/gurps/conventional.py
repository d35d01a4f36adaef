"""“Rules on Conventional Explosives”. Its damage and knockback are not the nuclear text's."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Literal, Self

from pydantic import model_validator

from blastmap.chance import Outcome, Roller, Throw
from blastmap.dice import Dice
from blastmap.errors import BlastmapError, quoted
from blastmap.files import shipped
from blastmap.model import Model
from blastmap.rules.book import EDGE_M, Rulebook, Target, Weapon
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import field
from blastmap.rules.gurps import basics
from blastmap.rules.gurps.basics import NEAREST_STEP, edge_m, show_level, show_working
from blastmap.rules.gurps.traits import LARGEST_SIZE, ConventionalTraits
from blastmap.rules.tables import DiceCell, Table, Whole
from blastmap.units import (
    POUND_KT,
    YARD_M,
    counted,
    plain_signs,
    round_half_up,
    show_chance,
    show_number,
)

Victim = Target[ConventionalTraits]

RATINGS = range(-2, 21)
_RATING = re.compile(r"rating ?([+-]?\d{1,3})|(\+\d{1,3})")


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
    drawn: dict[Literal["concussion", "fragments"], list[Whole]]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        basics.check_levels(self.damage, at_least=1)
        return self

    def row(self, level: int) -> DamageRow | None:
        index = level - self.damage[0].level
        return self.damage[min(index, len(self.damage) - 1)] if index >= 0 else None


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
    first_yield = "500 lb"
    yield_help = "Or give the blast rating itself, such as: rating 8."
    # Knockback grows with the distance itself, and large things are hurt beyond the last ring.
    stepwise = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._rating_zones = lru_cache(maxsize=256)(lambda *key: list(self._zones(*key)))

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
        size = (
            super().describe(weapon) if weapon.kt else f"Rating {_typed_rating(weapon.yield_text)}"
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

    def reach_m(self, weapon: Weapon[Options]) -> float:
        bonus = max(0, self.table.vehicle_bonus, self.table.building_bonus) + LARGEST_SIZE // 2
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
                    f"{summary} No effect on communications is listed.",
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
        yield from self._concussion(rating, step, max(1.0, distance_m / YARD_M), target)
        yield from self._fragments(rating, step, target)

    def _concussion(self, rating: int, step: int, yards: float, victim: Victim) -> Iterator[Effect]:
        table, traits, moves = self.table, victim.traits, victim.category != "building"
        modifiers = [
            ("size", max(0, min(traits.size, step) // 2) if moves else 0),
            ("vehicle", table.vehicle_bonus if victim.category == "vehicle" else 0),
            ("building", 0 if moves else table.building_bonus),
            ("cover", -table.cover_levels.get(traits.cover, 0)),
        ]
        level = rating - step + sum(by for _, by in modifiers)
        if row := table.row(level):
            yards_a_point = min(10 * yards / traits.weight, 2) if moves else 0
            summary = f"{row.concussion}, before DR."
            if moves:
                mean_yards = row.concussion.mean * yards_a_point
                summary += f" Knocked back about {show_number(mean_yards, 2)} yd."
            throw = Throw(row.concussion, partial(_knock, yards_a_point))
            working = show_working("blast", rating, step, *modifiers)
            if traits.contact != "none" and step > NEAREST_STEP:
                working += " (too far for contact)"
            yield _effect("concussion", level, row, summary, working, throw)

    def _fragments(self, rating: int, step: int, victim: Victim) -> Iterator[Effect]:
        table, traits = self.table, victim.traits
        if row := table.row(rating - step):
            size = table.building_size if victim.category == "building" else traits.size
            cover = traits.to_hit_modifier - table.cover_levels.get(traits.cover, 0)
            to_hit = min(row.to_hit + 2 * size + cover, table.best_to_hit)
            summary = (
                f"Hit on {to_hit} or less on 3d ({show_chance(basics.success_chance(to_hit))}), "
                "by one fragment for each point of margin, and at least one. "
                f"Each does {row.fragments}, before DR."
            )
            throw = Throw(basics.THREE_DICE, partial(_hits, to_hit, row.fragments), "to hit")
            working = show_working("blast", rating, step)
            effect = _effect("fragments", rating - step, row, summary, working, throw)
            yield replace(effect, outcomes=("hit", "missed"), details=(_numbers(to_hit),))


def _typed_rating(text: str) -> int | None:
    match = _RATING.fullmatch(plain_signs(text).lower())
    return int(match[1] or match[2]) if match else None


def _knock(yards_a_point: float, points: int) -> Outcome:
    yards = points * yards_a_point
    story = (lambda _: f"Knocked back {show_number(yards, 2)} yd.") if yards else None
    return Outcome(("hit" if points else "unharmed",), points, story)


def _count(to_hit: int, total: int) -> int:
    return max(1, to_hit - total) if basics.succeeds(total, to_hit) else 0


@lru_cache(maxsize=256)
def _numbers(to_hit: int) -> Fact:
    """The odds of each number of fragments."""
    ways = Counter[int]()
    for total, count in basics.THREE_DICE.ways().items():
        ways[_count(to_hit, total)] += count
    odds = (f"{n}: {show_chance(ways[n] / ways.total())}" for n in sorted(ways) if n)
    return Fact("Number of fragments", f"{'; '.join(odds)}.")


def _hits(to_hit: int, dice: Dice, total: int) -> Outcome:
    if not (count := _count(to_hit, total)):
        return Outcome(("missed",))

    def story(roller: Roller) -> str:
        wounds = [roller.roll(dice, "fragment") for _ in range(count)]
        roller.damage += sum(wounds)
        each = f" ({', '.join(map(str, wounds))})" if count > 1 else ""
        return f"{sum(wounds):,} damage from {counted(count, 'fragment')}{each}."

    critical = ("one critical hit",) * basics.is_critical_success(total, to_hit)
    return Outcome(("hit", *critical), story=story)


def _effect(
    hazard: str, level: int, row: DamageRow, summary: str, working: str, throw: Throw
) -> Effect:
    dice = getattr(row, hazard)
    if level > row.level:
        working += f", read on the last row, {show_level(row.level)}"
    label = f"{hazard.capitalize()} {show_level(level)}"
    return Effect("blast", hazard, label, summary, f"{working}: {dice}", throw, level, dice)
