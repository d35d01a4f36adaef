"""The saves against radiation, and the sickness that a failed one brings."""

from collections.abc import Iterator

from blastmap.chance import Chance, Outcome, Roller, Stage, Throw, certain, unrolled
from blastmap.dice import Dice
from blastmap.rules.conditions import DEAD, SICK
from blastmap.rules.effects import Effect, Fact
from blastmap.rules.mekton.table import AUTO, MektonTable
from blastmap.rules.mekton.traits import Patient
from blastmap.times import DAY_S, HOUR_S
from blastmap.units import counted, round_down, show_number

SAVE_DIE = Dice(1, 10)
STAGES = {"slight": "slight sickness", "serious": "serious sickness", "death": "death"}


def sickness(table: MektonTable, rads: float, patient: Patient) -> Effect:
    """The saves that a new dose calls for, on the lifetime total."""
    total = patient.lifetime_rads + rads
    hundreds = round_down(total / 100) * 100
    row = next((row for row in reversed(table.saves) if row.rads <= hundreds), None)
    chance: Chance = certain("none")
    saves, certainty, course, details = list[str](), "", list[Fact](), tuple[Fact, ...]()
    # Built from the mildest out, so that death is checked first.
    for stage, name in STAGES.items():
        course.append(Fact(stage.capitalize(), getattr(table.stages, stage)))
        modifier = getattr(row, stage) if row and rads else None
        if modifier is None:
            continue
        details = tuple(Fact(heading, unrolled(text)) for heading, text in course)
        suffered = _suffer(stage, " ".join(text for _, text in course))
        if modifier == AUTO:
            chance, saves, certainty = suffered, [], name
        else:
            needed = max(1, patient.body_type + modifier)
            chance = _save(stage, needed, chance, suffered)
            saves.insert(0, f"{needed}{' or less' * (needed > 1)} to avoid {name}")
    sums = f"{show_number(patient.lifetime_rads)} from before + {show_number(rads)}"
    return Effect(
        "radiation",
        "sickness",
        "Sickness",
        summary=f"{counted(total, 'rad')} in a lifetime. {_verdict(saves, certainty)}",
        working=f"{sums} = {show_number(total, 6)}, read as {hundreds:,}",
        chance=chance,
        rads=rads,
        details=details,
        outcomes=("none", *STAGES),
    )


def _verdict(saves: list[str], certainty: str) -> str:
    if not saves:
        return f"{certainty.capitalize()} comes with no save." if certainty else "No save is due."
    at_best = f" At best, {certainty} follows." if certainty else ""
    return f"On a d10, it takes {', then '.join(saves)}.{at_best}"


def _suffer(stage: str, course: str) -> Outcome:
    def story(roller: Roller) -> str:
        told, roller.sickness = roller.tell(course), stage
        roller.course += _stages(stage, *[*roller.told, 1, 1, 1][:3])
        return told

    return Outcome((stage,), None, story, (DEAD, SICK) if stage == "death" else (SICK,))


def _stages(worst: str, hours: int, slight_days: int, serious_days: int) -> Iterator[Stage]:
    """The figures are what the first three dice in the table's stages came to."""
    onset_s = hours * HOUR_S
    eases_s = onset_s + slight_days * DAY_S
    ends_s = eases_s + serious_days * DAY_S
    slight, serious = STAGES["slight"], STAGES["serious"]
    text = "falls sick, with nausea and headache. Body Type and Reflexes are halved."
    yield Stage(onset_s, text, (SICK, slight))
    if worst == "slight":
        yield Stage(eases_s, "recovers.", loses=(SICK, slight))
        return
    yield Stage(eases_s, "is incapacitated by bleeding and hair loss.", (serious,), (slight,))
    if worst == "serious":
        yield Stage(ends_s, "recovers.", loses=(SICK, serious))
    else:
        yield Stage(ends_s, "dies of radiation sickness.", (DEAD,))


def _save(stage: str, needed: int, saved: Chance, failed: Chance) -> Throw:
    return Throw(SAVE_DIE, lambda face: saved if face <= needed else failed, f"{stage} save")
