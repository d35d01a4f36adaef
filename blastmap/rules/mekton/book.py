"""The Mekton rulebook: its rings, and the dose that each one gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from blastmap.chance import certain
from blastmap.files import shipped
from blastmap.rules.book import Rulebook, Target, Weapon, inside
from blastmap.rules.effects import Effect, Zone
from blastmap.rules.mekton.sickness import sickness
from blastmap.rules.mekton.table import MektonTable, Ratio
from blastmap.rules.mekton.traits import Dose, Options, Traits
from blastmap.units import counted

_PULSE = "can ruin unshielded electronics and communications (Mekton Z+, pages 117 and 118)"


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
        since = f", {counted(months, 'month')} on" if months else ""
        return counted(weapon.options.kills, "Kill") + since

    def zones(self, weapon: Weapon[Options]) -> Iterator[Zone]:
        options = weapon.options
        if options.crater_radius:
            summary = (
                "The heart of the blast. People, vehicles and buildings take the blast's Kills."
            )
            yield Zone("crater", "crater", "Crater", options.crater_radius, summary)
        kills = counted(options.kills, "Kill")
        summary = (
            f"When it goes off, people, vehicles and buildings take {kills}. Its pulse {_PULSE}."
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
        traits, months = target.traits, weapon.options.months
        zones = weapon.zones_at(distance_m)
        in_blast = any(zone.family == "blast" for zone in zones)
        for zone in zones:
            working = inside(zone)
            if months and not traits.witness and zone.effect != "residual":
                missed = Effect.of(
                    zone, "Over before this token came.", working, certain("not there")
                )
                yield replace(missed, rads=None, matters=False)
            elif zone.rads is None:
                kills = counted(weapon.options.kills, "Kill")
                summary = f"Takes {kills}. The pulse {_PULSE}."
                effect = Effect.of(zone, summary, working, certain(f"takes {kills}"))
                yield replace(effect, matters=zone.family == "blast" or not in_blast)
            elif traits.sealed:
                sealed = Effect.of(zone, "Sealed, so it takes nothing.", working, certain("sealed"))
                yield replace(sealed, rads=0)
            else:
                turns = traits.turns if zone.effect == "residual" else 1
                rads = counted(zone.rads * turns, "rad")
                if zone.effect == "residual":
                    working = (
                        f"{counted(zone.rads, 'rad')} a turn × {counted(turns, 'turn')}, {working}"
                    )
                who = "Takes" if target.category == "person" else "Anyone inside takes"
                taken = Effect.of(zone, f"{who} {rads}.", working, certain(f"takes {rads}"))
                yield replace(taken, rads=zone.rads * turns)

    def aftermath(self, effects: Sequence[Effect], target: Target[Traits]) -> Iterator[Effect]:
        rads = sum(effect.rads or 0 for effect in effects)
        if rads and target.category == "person":
            yield replace(sickness(self.table, rads, target.traits), rads=None)

    def dose(self, dose: Dose) -> Effect:
        return sickness(self.table, 0 if dose.sealed else dose.rads, dose)


def _radiation(effect: str, radius_m: float, rads: float) -> Zone:
    amount = counted(rads, "rad") + " a turn" * (effect == "residual")
    summary = (
        f"{'When it goes off' if effect == 'initial' else 'Now'}, unsealed people take {amount}, "
        "added to their lifetime total. A suit, vehicle or building keeps it out if sealed; "
        "communications are unaffected."
    )
    label = f"{effect.capitalize()} {amount}"
    return Zone("radiation", effect, label, radius_m, summary, rads=rads, hazard=effect)
