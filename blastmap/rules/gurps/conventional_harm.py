"""What a charge's concussion and fragments do to a token."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from blastmap.chance import Chance, Outcome, Roller, Throw, certain
from blastmap.dice import Dice
from blastmap.rules.effects import Effect, Fact
from blastmap.rules.gurps import basics
from blastmap.rules.gurps.basics import NEAREST_STEP, show_level, show_working
from blastmap.rules.gurps.conventional_table import ConventionalTable, DamageRow
from blastmap.rules.gurps.traits import ConventionalTraits, cover_of, cover_told, less_dr, shell_dr
from blastmap.rules.weapon import Target
from blastmap.units import counted, show_chance, show_number

Victim = Target[ConventionalTraits]


def concussion(
    table: ConventionalTable, rating: int, step: int, victim: Victim
) -> Iterator[Effect]:
    traits, shell, is_building = victim.traits, shell_dr(victim), victim.category == "building"
    modifiers = [
        ("size", 0 if is_building else max(0, min(traits.size, step) // 2)),
        ("vehicle", table.vehicle_bonus if victim.category == "vehicle" else 0),
        ("building", table.building_bonus if is_building else 0),
        ("cover", -table.cover_levels.get(cover_of(victim), 0)),
    ]
    level = rating - step + sum(by for _, by in modifiers)
    working = show_working("blast", rating, step, *modifiers)
    cover = cover_told(victim, ", and no fragments" * (victim.cover.barrier == "wall"))
    if row := table.row(level):
        summary = f"{row.concussion}{less_dr(victim, shell)}."
        throw = Throw(row.concussion, partial(_knock, 0, traits.dr + (shell or 0)))
        if traits.contact != "none" and step > NEAREST_STEP:
            working += " (too far for contact)"
        yield _effect("concussion", level, row, summary, working + cover, throw)
    elif victim.cover.barrier != "none" and table.row(level - modifiers[-1][1]):
        label, safe = f"Concussion {show_level(level)}", certain("sheltered")
        summary = "Safe behind cover."
        yield Effect("blast", "concussion", label, summary, working + cover, safe, level)


def knocked_back(effect: Effect, yards: float, victim: Victim) -> Effect:
    """Knockback grows with the distance itself, and changes no odds."""
    stays = victim.category == "building" or shell_dr(victim) is not None
    if stays or effect.effect != "concussion" or not effect.dice:
        return effect
    yards_a_point = min(10 * max(1.0, yards) / victim.traits.weight, 2)
    mean_yards = show_number(effect.dice.mean * yards_a_point, 2)
    return effect.retold(
        f"{effect.summary} Knocked back about {mean_yards} yd.",
        Throw(effect.dice, partial(_knock, yards_a_point, victim.traits.dr)),
    )


def fragments(table: ConventionalTable, rating: int, step: int, victim: Victim) -> Iterator[Effect]:
    traits, row = victim.traits, table.row(rating - step)
    if row is None or shell_dr(victim) is not None or victim.cover.barrier == "wall":
        return
    size = table.building_size if victim.category == "building" else traits.size
    cover = traits.to_hit_modifier - table.cover_levels.get(cover_of(victim), 0)
    to_hit = min(row.to_hit + 2 * size + cover, table.best_to_hit)
    summary = (
        f"Hit on {to_hit} or less on 3d ({show_chance(basics.success_chance(to_hit))}), "
        "by one fragment for each point of margin, and at least one. "
        f"Each does {row.fragments}{less_dr(victim)}."
    )
    throw = _spray(to_hit, row.fragments, traits.dr)
    working = show_working("blast", rating, step) + cover_told(victim)
    effect = _effect("fragments", rating - step, row, summary, working, throw)
    yield replace(effect, outcomes=("hit", "missed"), details=(_numbers(to_hit),))


def _knock(yards_a_point: float, dr: int, points: int) -> Outcome:
    yards, injury = points * yards_a_point, max(0, points - dr)
    story = (lambda _: f"Knocked back {show_number(yards, 2)} yd.") if yards else None
    return Outcome(("hit" if injury else "unharmed",), injury, story)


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


@lru_cache(maxsize=1024)
def _spray(to_hit: int, dice: Dice, dr: int) -> Throw:
    def hits(total: int) -> Chance:
        if not (count := _count(to_hit, total)):
            return Outcome(("missed",), 0)
        labels = ("hit", *["one critical hit"] * basics.is_critical_success(total, to_hit))
        return Throw(dice, lambda injury: Outcome(labels, injury, _wounds), "fragment", count, dr)

    return Throw(basics.THREE_DICE, hits, "to hit")


def _wounds(roller: Roller) -> str:
    wounds = roller.wounds
    if not any(wounds):
        return f"DR stops {'all ' * (len(wounds) > 1)}{counted(len(wounds), 'fragment')}."
    each = f" ({', '.join(map(str, wounds))})" if len(wounds) > 1 else ""
    return f"From {counted(len(wounds), 'fragment')}{each}."


def _effect(
    hazard: str, level: int, row: DamageRow, summary: str, working: str, throw: Throw
) -> Effect:
    dice = getattr(row, hazard)
    if level > row.level:
        working += f", read on the last row, {show_level(row.level)}"
    label = f"{hazard.capitalize()} {show_level(level)}"
    return Effect("blast", hazard, label, summary, f"{working}: {dice}", throw, level, dice)
