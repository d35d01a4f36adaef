"""The radiation procedure: from a dose, through shielding, to the task, sickness and cure."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from blastmap.chance import (
    Chance,
    Outcome,
    Roller,
    Stage,
    Throw,
    certain,
    singular,
    unrolled,
    weigh,
)
from blastmap.dice import Dice
from blastmap.rules.amounts import whole
from blastmap.rules.conditions import SICK
from blastmap.rules.effects import Effect, Fact
from blastmap.rules.traveller import shielding
from blastmap.rules.traveller.table import AUTOMATIC, Band, Radiation, Sickness, Task, Treatment
from blastmap.rules.traveller.traits import Patient
from blastmap.times import parse_span
from blastmap.units import counted, show_chance, show_number

TWO_DICE = Dice(2, letter="D")
GREATEST_DM = 8
MOST_REPEATS = 1000
FATAL = "dies untreated"


def screen(
    table: Radiation, rads: float, suit_text: str, tenfolds: float, unstoppable: float = 0
) -> tuple[int, str]:
    """The units that get through a suit and shielding, and the working."""
    suit = shielding.suit_divisor(suit_text, table)
    units = whole(rads / suit * 10**-tenfolds + unstoppable)
    working = counted(rads, "rad")
    if suit != 1:
        working += f" ÷ {suit:g} (suit)"
    if tenfolds:
        divisor = show_number(10**tenfolds) if tenfolds < 9 else f"10^{show_number(tenfolds)}"
        working += f" ÷ {divisor} (shielding)"
    if unstoppable:
        working += f" + {show_number(unstoppable)} (meson gun)"
    return units, f"{working} = {counted(units, 'unit')}"


def band_for(table: Radiation, units: float) -> Band | None:
    return next((band for band in reversed(table.bands) if units >= band.units), None)


def show_stakes(band: Band) -> str:
    success = f"{band.success}D" if band.success else "nothing"
    return f"{band.failure}D on a failure, {success} on a success"


def poisoning(table: Radiation, units: int, working: str, patient: Patient) -> Effect:
    """What so many units do to a person."""
    band = band_for(table, units)
    chance: Chance = certain("success")
    details: list[Fact] = []
    dose = counted(units, "unit")
    if band is None:
        summary = f"{dose}: under {show_number(table.bands[0].units)}, so no task is due."
    else:
        success, success_facts = _ending(table, "success", band.success, patient)
        overwhelmed = units > table.overwhelming_units
        chance, failure_facts = _ending(table, "failure", band.failure, patient, overwhelmed)
        task = band.shielded if patient.retrorad_shield else band.task
        if task == AUTOMATIC:
            chance, details = success, success_facts
            damage = f", which still does {band.success}D" if band.success else ""
            summary = f"{dose}: Retrorad Shield makes the task a success{damage}."
        else:
            dm = min(patient.endurance // 5, GREATEST_DM)
            chance = _task(table.number_to_beat(task), dm, success, chance)
            can_succeed = bool(_task_chance(table.number_to_beat(task), dm))
            details = success_facts * can_succeed + failure_facts
            hazardous = band.hazardous and not patient.retrorad_shield
            summary = (
                f"{dose}: {task} Endurance task, Fateful{' and Hazardous' * hazardous}. "
                f"{show_stakes(band)}."
            )
            working += f"; 2D{dm:+} for {table.number_to_beat(task)} or more"
        if patient.tech_level >= table.shield.tech_level:
            details.append(Fact("Retrorad Shield", _supply(table, table.shield, patient)))
    return Effect(
        "radiation",
        "radiation",
        "Radiation",
        summary,
        working,
        chance,
        rads=units,
        # Both sides of the task may lead to one class, and so to the same care.
        details=tuple(dict.fromkeys(details)),
        outcomes=("success", "failure"),
    )


def _task_chance(number: int, dm: int) -> float:
    odds = weigh(_task(number, dm, certain("success"), certain("failure")))
    return odds.labels.get("success", 0) / odds.whole


@lru_cache(maxsize=256)
def _task(number: int, dm: int, success: Chance, failure: Chance) -> Throw:
    return Throw(
        TWO_DICE,
        lambda total: success if total > 2 and total + dm >= number else failure,
        "task",
    )


def _ending(
    table: Radiation, label: str, dice: int, patient: Patient, overwhelmed: bool = False
) -> tuple[Chance, list[Fact]]:
    """One side of the task: its outcome, and the course and care of its sickness."""
    if not dice:
        return Outcome((label,), 0), []
    # 8D is in two classes, and the first that holds it is the milder.
    mildest = (sickness for sickness in table.sickness if dice <= sickness.up_to_dice)
    sickness = table.sickness[-1] if overwhelmed else next(mildest, table.sickness[-1])
    course = _for_patient(sickness.course.replace("DAMAGE", f"Damage of {dice}D"), patient)

    def story(roller: Roller) -> str:
        told, roller.sickness = roller.tell(course), sickness.name
        roller.course += _stages(sickness, Dice(dice, letter="D"), roller.told, patient, conditions)
        return f"Class {sickness.name} sickness. {told}"

    conditions = (SICK, FATAL) if sickness.is_fatal else (SICK,)
    first = Throw(
        Dice(dice, letter="D"), lambda total: Outcome((label,), total, story, conditions), "damage"
    )
    facts = [Fact(f"On a {label}: class {sickness.name}", singular(unrolled(course)))]
    return first, facts + list(_care(table, sickness, patient))


def _stages(
    sickness: Sickness, dice: Dice, told: Sequence[int], patient: Patient, gains: tuple[str, ...]
) -> Iterator[Stage]:
    timeline = sickness.in_time
    yield Stage(0, f"Class {sickness.name} sickness.", gains)
    if timeline.damage_every and (every_s := span_s(timeline.damage_every, told, patient)):
        # The first damage is taken at once, and counts as one of these.
        times = math.ceil(span_s(timeline.damage_until, told, patient) / every_s) - 1
        text = "damage from radiation sickness."
        yield Stage(every_s, text, dice=dice, times=min(times, MOST_REPEATS))
    for moment in timeline.moments:
        yield Stage(span_s(moment.after, told, patient), moment.text, moment.gains, moment.loses)


def span_s(span: str, told: Sequence[int], patient: Patient) -> float:
    """A timeline's span, in which #2 is what the second dice of the course came to."""
    rolled = dict(enumerate(told, start=1))
    text = re.sub(r"#(\d)", lambda match: str(rolled.get(int(match[1]), 1)), span)
    return _seconds(_for_patient(text, patient))


_seconds = lru_cache(maxsize=4096)(parse_span)


def _for_patient(text: str, patient: Patient) -> str:
    half = f"{patient.endurance / 2:g}"
    return text.replace("HALF_ENDURANCE", half).replace("ENDURANCE", str(patient.endurance))


def _care(table: Radiation, sickness: Sickness, patient: Patient) -> Iterator[Fact]:
    needs = {name: table.treatments[name].tech_level for name in sickness.care}
    open_here = [name for name, level in needs.items() if level <= patient.tech_level]
    for name in open_here:
        supply = _supply(table, table.treatments[name], patient)
        task = _show_task(table, sickness.care[name], patient)
        yield Fact(f"Class {sickness.name}, {name}", f"Medical task: {task}. {supply}")
    if not open_here:
        first = f" The first comes at tech level {min(needs.values())}." if needs else ""
        yield Fact(
            f"Class {sickness.name}", f"No treatment at tech level {patient.tech_level}.{first}"
        )


def _supply(table: Radiation, treatment: Treatment, patient: Patient) -> str:
    sentences = [treatment.does]
    if treatment.prepare:
        task = _show_task(table, treatment.prepare, patient)
        sentences.append(
            f"Making it from the patient's genes is a Medical or Genetics task: {task}."
        )
    if treatment.price:
        sentences.append(f"It costs {treatment.price}.")
    return " ".join(sentences)


def medical_task(table: Radiation, difficulty: str, patient: Patient) -> Throw:
    number = table.number_to_beat(difficulty)
    return _task(number, _medical_dm(patient), certain("success"), certain("failure"))


def _medical_dm(patient: Patient) -> int:
    return min(patient.medical + patient.education // 5, GREATEST_DM)


def _show_task(table: Radiation, task: Task, patient: Patient) -> str:
    difficulty, duration = task
    chance = _task_chance(table.number_to_beat(difficulty), _medical_dm(patient))
    return f"{difficulty} ({show_chance(chance)}), {duration}"
