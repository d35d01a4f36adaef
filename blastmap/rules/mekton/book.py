"""The Mekton rulebook: its rings, and the dose that each one gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from blastmap.chance import certain
from blastmap.files import shipped
from blastmap.rules import lingering
from blastmap.rules.book import Rulebook
from blastmap.rules.effects import Effect, Zone
from blastmap.rules.fields import Values
from blastmap.rules.mekton.sickness import sickness
from blastmap.rules.mekton.table import MektonTable, Ratio
from blastmap.rules.mekton.timing import MektonTiming
from blastmap.rules.mekton.traits import HEX_M, Dose, Options, Traits
from blastmap.rules.plain_effects import destroyed_in, inside
from blastmap.rules.weapon import Target, Weapon
from blastmap.units import LengthUnit, counted

_PULSE = "can ruin unshielded electronics and communications (Mekton Z+, pages 117 and 118)"


class Mekton(Rulebook[MektonTable, Options, Traits]):
    name = "mekton"
    title = "Mekton Z"
    table_file = shipped("data/rules/mekton.toml")
    table_model = MektonTable
    option_fields = Options
    trait_fields = Traits
    dose_fields = Dose
    timing_class = MektonTiming
    first_yield = None
    first_options: ClassVar = {
        "kills": "20",
        "blast_radius": "10 hexes",
        "crater_radius": "4 hexes",
    }

    def describe(self, weapon: Weapon[Options]) -> str:
        months = weapon.options.months
        since = f", {counted(months, 'month')} on" if months else ""
        return counted(weapon.options.kills, "Kill") + since

    def zones(self, weapon: Weapon[Options]) -> Iterator[Zone]:
        options = weapon.options
        if options.crater_radius:
            summary = "People, vehicles and buildings that are there at the blast are destroyed."
            brief = "All that is there is destroyed."
            yield Zone("crater", "crater", "Crater", options.crater_radius, summary, brief=brief)
        kills = counted(options.kills, "Kill")
        summary = (
            f"When it goes off, people, vehicles and buildings take {kills}. Its pulse {_PULSE}."
        )
        brief = "For all that is there at the blast."
        yield Zone("blast", "blast", f"Blast {kills}", options.blast_radius, summary, brief=brief)
        for initial in self.table.initial:
            radius_m = initial.radii * options.blast_radius
            yield _radiation("initial", radius_m, initial.rads_per_kill * options.kills)
        if options.crater_radius:
            rads, note = self._rads_a_turn(options)
            for residual in self.table.residual:
                radius_m = residual.radii * options.crater_radius
                yield _radiation("residual", radius_m, residual.share * rads)._replace(
                    note=note, lingers=True
                )

    def _rads_a_turn(self, options: Options) -> tuple[float, str]:
        """The residual rads in the crater, and a note if the formula is a misprint."""

        def rads(ratio: Ratio) -> float:
            if ratio == "months / kills":
                return options.months / options.kills * self.table.residual_factor
            return options.kills / max(1, options.months) * self.table.residual_factor

        printed = self.table.residual_ratio
        for erratum in self.table.errata:
            if erratum.printed == printed and options.as_printed:
                return rads(printed), f"As printed, with {printed}, so {erratum.why}."
            if erratum.printed == printed:
                return rads(erratum.read_as), (
                    f"Corrected to {erratum.read_as}. The printed {printed} would give "
                    f"{counted(rads(printed), 'rad')} a turn in the crater."
                )
        return rads(printed), ""

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        if weapon.options.months:
            yield "The blast and its initial dose are over. Only the residual rings still do harm."
        yield "These rules have no firestorm."
        if not weapon.options.crater_radius:
            yield "No crater or residual radiation: give a crater radius to see them."

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Target[Traits]
    ) -> Iterator[Effect]:
        is_witness = lingering.is_witness(target, is_fresh=not self.timing.is_over(weapon))
        for zone in weapon.zones_at(distance_m):
            if zone.effect == "residual":
                turns, rate = target.traits.turns, zone.rads or 0
                working = (
                    f"{counted(rate, 'rad')} a turn × {counted(turns, 'turn')}, {inside(zone)}"
                )
                yield _take(zone.effect, zone.label, rate * turns, working, target)
            elif not is_witness:
                continue
            elif zone.family == "crater":
                yield destroyed_in(zone)
            elif zone.rads is None:
                kills = counted(weapon.options.kills, "Kill")
                summary, chance = f"Takes {kills}. The pulse {_PULSE}.", certain(f"takes {kills}")
                summary += lingering.ONLY_RADIATION * bool(target.container)
                effect = Effect.of(zone, summary, inside(zone), chance)
                yield replace(effect, kills=weapon.options.kills)
            else:
                yield _take(zone.effect, zone.label, zone.rads, inside(zone), target)

    def rads_through(self, source: Dose, target: Target[Traits]) -> float:
        return 0 if lingering.is_sealed(target) else source.rads

    def implied(self, weapon: Weapon[Options], target: Target[Traits]) -> Values:
        return lingering.implied(target, is_fresh=not self.timing.is_over(weapon))

    def length_units(self, weapon: Weapon[Options]) -> Sequence[LengthUnit]:
        return [("hexes", HEX_M)]

    def aftermath(self, effects: Sequence[Effect], target: Target[Traits]) -> Iterator[Effect]:
        rads = sum(effect.rads or 0 for effect in effects)
        if rads and target.category == "person":
            yield replace(sickness(self.table, rads, target.traits), rads=None)

    def dose(self, dose: Dose) -> Effect:
        return sickness(self.table, 0 if dose.sealed else dose.rads, dose)


def _take(effect: str, label: str, rads: float, working: str, target: Target[Traits]) -> Effect:
    who = "Takes" if target.category == "person" else "Anyone inside takes"
    summary, outcome = f"{who} {counted(rads, 'rad')}.", f"takes {counted(rads, 'rad')}"
    if lingering.is_sealed(target):
        summary, outcome, rads = "Sealed, so it takes nothing.", "sealed", 0
    return Effect("radiation", effect, label, summary, working, certain(outcome), rads=rads)


def _radiation(effect: str, radius_m: float, rads: float) -> Zone:
    amount = counted(rads, "rad") + " a turn" * (effect == "residual")
    summary = (
        f"{'When it goes off' if effect == 'initial' else 'Now'}, unsealed people take {amount}, "
        "added to their lifetime total. A suit, vehicle or building keeps it out if sealed."
    )
    label = f"{effect.capitalize()} {amount}"
    brief = f"For unsealed people, {'at the blast' if effect == 'initial' else 'while they stay'}."
    return Zone(
        "radiation", effect, label, radius_m, summary, rads=rads, hazard=effect, brief=brief
    )
