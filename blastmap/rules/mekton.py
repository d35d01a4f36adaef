"""“Nuclear Warfare” for Mekton Z: radiation that lingers, and adds up over a lifetime."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from blastmap.chance import Chance, Outcome, Throw, certain, unrolled
from blastmap.dice import Dice
from blastmap.files import shipped
from blastmap.model import Model
from blastmap.rules.book import Rulebook, Target, Weapon, inside
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import Fields, Number, as_printed_field, field
from blastmap.rules.tables import Positive, Story, Table, Whole, check_rising
from blastmap.units import METRES, parse_length, round_down, show_number

HEX_M = 50.0
SAVE_DIE = Dice(1, 10)
STAGES = ("slight", "serious", "death")

Ratio = Literal["months / kills", "kills / months"]
Save = Whole | Literal["AUTO"] | None
Radius = Annotated[
    float,
    BeforeValidator(lambda text: parse_length(str(text), METRES | {"hex": HEX_M, "hexes": HEX_M})),
]


class InitialRow(Model):
    radii: Positive
    rads_per_kill: Positive


class ResidualRow(Model):
    radii: Positive
    share: Positive


class Erratum(Model):
    printed: Ratio
    read_as: Ratio = Field(alias="read")
    why: str


class SaveRow(Model):
    rads: Positive
    death: Save = None
    serious: Save = None
    slight: Save = None


class Stages(Model):
    slight: Story
    serious: Story
    death: Story


class MektonTable(Table):
    initial: list[InitialRow]
    residual: list[ResidualRow]
    residual_factor: Positive
    residual_ratio: Ratio
    errata: list[Erratum] = Field(default_factory=list)
    saves: list[SaveRow]
    stages: Stages

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        check_rising("initial", [row.radii for row in self.initial])
        check_rising("residual", [row.radii for row in self.residual])
        check_rising("saves", [row.rads for row in self.saves])
        return self


class Options(Fields):
    kills: Number = field(
        ..., "Kills", "The weapon's damage in Kills, such as 20.", above_zero=True
    )
    blast_radius: Radius = field(
        ..., "Blast radius", "A length such as 500 m, or 10 hexes of 50 m each.", above_zero=True
    )
    crater_radius: Radius = field(
        "0",
        "Crater radius",
        "Residual radiation lies in the crater and around it, even if the crater cannot be seen.",
    )
    months: int = field(
        0,
        "Months since",
        "At 0 the tokens are there when it goes off. Later, they only cross what is left.",
        bounds=(0, 120_000),
        slider=36,
    )
    as_printed: bool = as_printed_field()


class Patient(Fields):
    body_type: int = field(
        6,
        "Body Type",
        "Each save is a d10, at or under this with the table's modifier.",
        bounds=(1, 30),
        only=("person",),
    )
    lifetime_rads: Number = field(
        0,
        "Rads from before",
        "Rads never leave the body: new ones are added to these.",
        bounds=(0, 10**15),
        only=("person",),
    )
    sealed: bool = field(False, "Sealed", "A sealed suit, mek or vehicle lets no radiation in.")


class Traits(Patient):
    turns: int = field(
        1, "Turns in the area", "Residual rads are taken every turn.", bounds=(0, 10**6)
    )
    witness: bool = field(
        False,
        "There at the blast",
        "When months have passed: this token also took the blast and its initial dose.",
        rare=True,
    )


class Source(Fields):
    rads: Number = field(0, "Rads", "The new dose.", bounds=(0, 10**15))


class Dose(Patient, Source):
    """A dose from any source, and who takes it."""


class Mekton(Rulebook[MektonTable, Options, Traits]):
    name = "mekton"
    title = "Mekton Z"
    table_file = shipped("data/rules/mekton.toml")
    table_model = MektonTable
    option_fields = Options
    trait_fields = Traits
    dose_fields = Dose
    first_yield = None
    first_options: ClassVar = {
        "kills": "20",
        "blast_radius": "10 hexes",
        "crater_radius": "4 hexes",
    }

    def describe(self, weapon: Weapon[Options]) -> str:
        months = weapon.options.months
        since = f", {months:,} month{'s' * (months > 1)} on" if months else ""
        return f"{show_number(weapon.options.kills)} Kills{since}"

    def zones(self, weapon: Weapon[Options]) -> Iterator[Zone]:
        options = weapon.options
        if options.crater_radius:
            summary = (
                "The heart of the blast. People, vehicles and buildings take the blast's Kills."
            )
            yield Zone("crater", "crater", "Crater", options.crater_radius, summary)
        kills = f"{show_number(options.kills)} Kills"
        summary = (
            f"At the blast, people, vehicles and buildings take {kills}, and the pulse can ruin "
            "unshielded electronics and communications (Mekton Z+, pages 117 and 118)."
        )
        yield Zone("blast", "blast", f"Blast {kills}", options.blast_radius, summary)
        for initial in self.table.initial:
            radius_m = initial.radii * options.blast_radius
            yield _radiation("initial", radius_m, initial.rads_per_kill * options.kills)
        if options.crater_radius:
            rads, note = self._rads_a_turn(options)
            for residual in self.table.residual:
                radius_m = residual.radii * options.crater_radius
                yield _radiation("residual", radius_m, residual.share * rads)._replace(note=note)

    def _rads_a_turn(self, options: Options) -> tuple[float, str]:
        """The residual rads in the crater, and a note if the formula is a misprint."""

        def rads(ratio: Ratio) -> float:
            if ratio == "months / kills":
                return options.months / options.kills * self.table.residual_factor
            return options.kills / max(1, options.months) * self.table.residual_factor

        printed = self.table.residual_ratio
        for erratum in self.table.errata:
            if erratum.printed == printed and options.as_printed:
                return rads(printed), f"As printed ({printed}), though {erratum.why}."
            if erratum.printed == printed:
                return rads(erratum.read_as), (
                    f"Corrected: the printed {printed} gives {show_number(rads(printed))} a turn "
                    f"in the crater, but {erratum.why}."
                )
        return rads(printed), ""

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        yield "These rules have no firestorm."
        if not weapon.options.crater_radius:
            yield "No crater or residual radiation: give a crater radius to see them."

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Target[Traits]
    ) -> Iterator[Effect]:
        traits, months = target.traits, weapon.options.months
        for zone in weapon.zones_at(distance_m):
            working = inside(zone)
            if months and not traits.witness and zone.effect != "residual":
                missed = Effect.of(
                    zone, "Over before this token came.", working, certain("not there")
                )
                yield replace(missed, rads=None, matters=False)
            elif zone.rads is None:
                kills = f"{show_number(weapon.options.kills)} Kills"
                summary = f"Takes {kills}. Mekton Z+ has the rest, on pages 117 and 118."
                effect = Effect.of(zone, summary, working, certain(f"takes {kills}"))
                yield replace(effect, matters=zone.family == "blast")
            elif traits.sealed:
                sealed = Effect.of(zone, "Sealed, so it takes nothing.", working, certain("sealed"))
                yield replace(sealed, rads=0)
            else:
                turns = traits.turns if zone.effect == "residual" else 1
                rads = f"{show_number(zone.rads * turns)} rads"
                if zone.effect == "residual":
                    working = f"{show_number(zone.rads)} rads a turn × {turns:,}, {working}"
                who = "Takes" if target.category == "person" else "Anyone inside takes"
                taken = Effect.of(zone, f"{who} {rads}.", working, certain(f"takes {rads}"))
                yield replace(taken, rads=zone.rads * turns)

    def aftermath(self, effects: Sequence[Effect], target: Target[Traits]) -> Iterator[Effect]:
        rads = sum(effect.rads or 0 for effect in effects)
        if rads and target.category == "person":
            yield replace(self._sickness(rads, target.traits), rads=None)

    def dose(self, dose: Dose) -> Effect:
        return self._sickness(0 if dose.sealed else dose.rads, dose)

    def _sickness(self, rads: float, patient: Patient) -> Effect:
        """The saves that a new dose calls for, on the lifetime total."""
        total = patient.lifetime_rads + rads
        hundreds = round_down(total / 100) * 100
        row = next((row for row in reversed(self.table.saves) if row.rads <= hundreds), None)
        chance: Chance = certain("none")
        saves, details, course = list[str](), [], ""
        # Built from the mildest out, so that death is checked first.
        for stage in STAGES:
            course = f"{course} {getattr(self.table.stages, stage)}".strip()
            modifier = getattr(row, stage) if row and rads else None
            if modifier is None:
                continue
            details.append(Fact(stage.capitalize(), unrolled(course)))
            if modifier == "AUTO":
                chance, saves = _suffer(stage, course), [f"{stage} with no roll"]
            else:
                needed = max(1, patient.body_type + modifier)
                chance = _save(stage, needed, chance, _suffer(stage, course))
                saves.insert(0, f"against {stage} on {needed} or less")
        verdict = f"Saves on a d10: {', then '.join(saves)}." if saves else "No save is due."
        working = f"{show_number(patient.lifetime_rads)} from before + {show_number(rads)}"
        return Effect(
            *("radiation", "sickness", "Sickness"),
            summary=f"{show_number(total, 6)} rads in a lifetime. {verdict}",
            working=f"{working} = {show_number(total, 6)}, read as {hundreds:,}",
            chance=chance,
            rads=rads,
            details=tuple(details),
            outcomes=("none", *STAGES),
        )


def _radiation(effect: str, radius_m: float, rads: float) -> Zone:
    amount = f"{show_number(rads)} rads" + " a turn" * (effect == "residual")
    summary = (
        f"{'At the blast' if effect == 'initial' else 'Now'}, unsealed people take {amount}, "
        "added to their lifetime total. Sealed suits, vehicles and buildings keep it out; "
        "communications are unaffected."
    )
    label = f"{effect.capitalize()} {amount}"
    return Zone("radiation", effect, label, radius_m, summary, rads=rads, hazard=effect)


def _suffer(stage: str, course: str) -> Outcome:
    return Outcome((stage,), story=lambda roller: roller.tell(course))


def _save(stage: str, needed: int, saved: Chance, failed: Chance) -> Throw:
    return Throw(SAVE_DIE, lambda face: saved if face <= needed else failed, f"{stage} save")
