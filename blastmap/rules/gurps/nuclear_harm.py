"""What flash, concussion, shrapnel and radiation do to a token, given their level."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from blastmap.chance import Chance, Outcome, Roller, Throw, certain, suffers
from blastmap.dice import Dice
from blastmap.rules.amounts import whole
from blastmap.rules.conditions import DESTROYED
from blastmap.rules.effects import Effect, Family, Zone
from blastmap.rules.gurps.basics import (
    THREE_DICE,
    is_critical_failure,
    progression,
    show_level,
    succeeds,
    success_chance,
)
from blastmap.rules.gurps.nuclear_table import NuclearTable
from blastmap.rules.gurps.traits import NuclearTraits, cover_of, less_dr, shell_dr
from blastmap.rules.weapon import Target
from blastmap.units import SHORT_TON_LB, show_chance, show_number

Victim = Target[NuclearTraits]

FLASH_DR_MULTIPLE = 5
CLOTHES_DIVISOR = 5
IMPALING_MULTIPLE = 2
IGNITION_POINTS = 5
BLIND_SECONDS_A_POINT = 5
DISINTEGRATION_MULTIPLE = 5
WALL_MULTIPLE = 2
# The text's example lights wooden buildings at this level, and says nothing of lower ones.
KINDLING_LEVEL = 1


def kindling(hazard: str, level: int) -> str:
    """The sentence to add if a flash starts fires."""
    burns = hazard == "flash" and level >= KINDLING_LEVEL
    return " Wood and cloth catch fire, until a shock wave puts them out." * burns


def heat(
    table: NuclearTable, hazard: str, level: int, working: str, victim: Victim, *, doused: bool
) -> Iterator[Effect]:
    """Flash, or the X-ray pulse of a burst in space, which is flash that also spalls armour."""
    dice, traits = table.dice("flash", level), victim.traits
    is_person, in_space = victim.category == "person", hazard == "space"
    label = f"{hazard.capitalize()} {show_level(level)}"
    if _is_screened(victim):
        if dice:
            summary = (
                "Safe, being enclosed." if shell_dr(victim) is not None else "Safe behind cover."
            )
            yield Effect("firestorm", hazard, label, summary, working, certain("sheltered"), level)
        return
    if dice is None:
        if traits.looking and level >= table.blind_spot_level:
            summary = "Too faint to burn, but looking at it leaves a blind spot until it heals."
            yield Effect("firestorm", hazard, label, summary, working, suffers("blind spot"), level)
        return
    armour = FLASH_DR_MULTIPLE * traits.dr

    def burn(points: int) -> Chance:
        through = max(0, points - armour)
        injury = float(through)
        if is_person:
            injury *= IMPALING_MULTIPLE / (CLOTHES_DIVISOR if traits.clothed else 1)
        if in_space:
            injury += max(0, points / 10 - traits.dr / 100)
        outcome = _wound(whole(injury), victim)
        if is_person:
            if traits.clothed and through >= IGNITION_POINTS and not (in_space or doused):
                outcome = outcome.also("clothes on fire")
            outcome = outcome._replace(story=partial(_glare, points, traits.ht))
            return _look(outcome, traits.ht - points) if traits.looking else outcome
        if in_space and victim.category == "vehicle":
            return _hold_seals(outcome, points, traits)
        return outcome

    summary = f"{dice} impaling" + (f", less {armour:,} for DR {traits.dr:,}" if armour else "")
    if is_person:
        summary += ", divided by 5 for clothes" * traits.clothed + ", doubled against flesh"
    summary += "."
    if is_person and traits.clothed and doused and max(dice.ways()) - armour >= IGNITION_POINTS:
        summary += " The shock wave puts out any burning clothes."
    if victim.category == "building":
        summary += kindling(hazard, level)
    if in_space:
        summary += " As HESH, a tenth of it also strikes a hundredth of the DR."
        if victim.category == "vehicle":
            summary += " Each full tenth of the DR in damage is -1 to an HT roll for the seals."
    if is_person:
        summary += (
            " Each point rolled blinds for 5 seconds and dazzles (-3 DX) for a minute; an HT "
            f"roll ({show_chance(success_chance(traits.ht))}) shortens the blindness."
        )
        if traits.looking:
            summary += " Looking at it calls for another HT roll, at -1 a point, to keep any sight."
    yield _effect("firestorm", hazard, level, dice, summary, working, Throw(dice, burn))


def _glare(points: int, ht: int, roller: Roller) -> str:
    total = roller.roll(THREE_DICE, f"HT {ht}")
    margin = max(0, ht - total) if succeeds(total, ht) else 0
    seconds = max(0, points - margin) * BLIND_SECONDS_A_POINT
    roller.lasts("blinded", seconds, "can see again.")
    roller.lasts("dazzled", points * 60, "is no longer dazzled.")
    return f"Blind for {seconds:,} s, dazzled for {points:,} min."


def _look(outcome: Outcome, skill: int) -> Throw:
    def eyes(total: int) -> Outcome:
        if is_critical_failure(total, skill):
            return outcome.also("blind for good")
        return outcome.also("blind spot" if succeeds(total, skill) else "blind until healed")

    return Throw(THREE_DICE, eyes, f"eyes, HT {skill}")


def _hold_seals(outcome: Outcome, points: int, traits: NuclearTraits) -> Chance:
    if not traits.dr:
        return outcome.also("unsealed")
    if not (tenths := points * 10 // traits.dr):
        return outcome
    skill = traits.ht - tenths
    return Throw(
        THREE_DICE,
        lambda total: outcome if succeeds(total, skill) else outcome.also("unsealed"),
        f"seals, HT {skill}",
    )


def shock_wave(table: NuclearTable, level: int, working: str, victim: Victim) -> Iterator[Effect]:
    """Concussion, and the shrapnel that is read at the same level."""
    traits = victim.traits
    if dice := table.dice("concussion", level):
        yield _concussion(dice, _multiplier(table, victim), level, working, victim)
    shrapnel = table.dice("shrapnel", level)
    if shrapnel and victim.category == "person" and traits.debris and not _is_screened(victim):
        summary = f"{shrapnel} from flying debris{less_dr(victim)}."
        cuts = Throw(shrapnel, lambda points: _wound(max(0, points - traits.dr), victim))
        yield _effect("blast", "shrapnel", level, shrapnel, summary, working, cuts)


def _multiplier(table: NuclearTable, victim: Victim) -> float:
    if victim.category == "vehicle":
        return progression(table.size_multipliers, victim.traits.size)
    return table.building_multiplier if victim.category == "building" else 1


def _concussion(dice: Dice, multiplier: float, level: int, working: str, victim: Victim) -> Effect:
    traits = victim.traits
    is_rigid, shell = victim.category != "person", shell_dr(victim)
    moves = victim.category != "building" and shell is None
    yards_a_point = 1 / (10 * traits.weight / SHORT_TON_LB)

    def strike(points: int) -> Outcome:
        damage = round(points * multiplier, 9)
        injury = max(0, damage - traits.dr - (shell or 0))
        if moves and traits.wall:
            injury += max(0, WALL_MULTIPLE * damage - traits.dr)
        if is_rigid and DISINTEGRATION_MULTIPLE * damage > traits.hp + traits.dr:
            return Outcome(("disintegrates",), whole(injury), conditions=(DESTROYED,))
        outcome = _wound(whole(injury), victim)
        if moves and damage:
            yards = damage * yards_a_point
            return outcome._replace(story=lambda _: f"Thrown {show_number(yards, 2)} yd.")
        return outcome

    mean = dice.mean * multiplier
    summary = str(dice)
    if is_rigid:
        scope = "for size" if moves else "on each hex"
        summary += f", times {show_number(multiplier)} {scope}: about {show_number(mean)}"
    summary += f"{less_dr(victim, shell)}."
    if is_rigid:
        summary += f" It comes apart if five times the damage is over {traits.hp + traits.dr:,}."
    if moves:
        summary += f" Thrown about {show_number(mean * yards_a_point, 2)} yd"
        summary += ", into a wall, which adds twice the damage." if traits.wall else "."
    return _effect("blast", "concussion", level, dice, summary, working, Throw(dice, strike))


def dose(zone: Zone, working: str, victim: Victim) -> Effect:
    who = {"person": "Takes", "vehicle": "The crew takes", "building": "Anyone inside takes"}
    summary = f"{who[victim.category]} {zone.label}."
    effect = Effect.of(zone, summary, f"{working}: {zone.label}", certain(f"takes {zone.label}"))
    return replace(effect, label=f"Radiation {show_level(zone.level or 0)}")


def _wound(injury: int, victim: Victim) -> Outcome:
    harmed = "injured" if victim.category == "person" else "damaged"
    return Outcome((harmed if injury else "unharmed",), injury)


def _is_screened(victim: Victim) -> bool:
    return shell_dr(victim) is not None or cover_of(victim) == "near total"


def _effect(
    family: Family, hazard: str, level: int, dice: Dice, summary: str, working: str, chance: Chance
) -> Effect:
    label = f"{hazard.capitalize()} {show_level(level)}"
    return Effect(family, hazard, label, summary, f"{working}: {dice}", chance, level, dice)
