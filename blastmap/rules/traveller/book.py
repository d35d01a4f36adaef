"""The Traveller rulebook: its rings, and which procedure each one calls for."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, cast

from blastmap.chance import certain
from blastmap.files import shipped
from blastmap.rules.amounts import whole
from blastmap.rules.book import Rulebook
from blastmap.rules.borrowing import borrow_field, why_absent
from blastmap.rules.cover import Barrier
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import Fields, as_printed_field
from blastmap.rules.gurps import nuclear
from blastmap.rules.plain_effects import destroyed_in
from blastmap.rules.tables import YieldScale
from blastmap.rules.traveller import harm, radiation, shielding
from blastmap.rules.traveller.table import TABLE_FILE, RadiusRow, TravellerTable
from blastmap.rules.traveller.timing import TravellerTiming
from blastmap.rules.traveller.traits import Dose, Patient, Traits
from blastmap.rules.traveller.warheads import warhead_facts
from blastmap.rules.weapon import Target, Weapon
from blastmap.units import counted, show_length, show_yield


class Options(Fields):
    borrow: bool = borrow_field()
    as_printed: bool = as_printed_field()


class Traveller(Rulebook[TravellerTable, Options, Traits]):
    name = "traveller"
    title = "Traveller"
    bursts: ClassVar = {"ground": "groundburst", "air": "airburst"}
    table_file = shipped(TABLE_FILE)
    table_model = TravellerTable
    option_fields = Options
    trait_fields = Traits
    dose_fields = Dose
    timing_class = TravellerTiming
    first_yield = "1 Mt"
    yield_help = "Or name a starship missile: standard, upgraded or double-size missile."

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._radiation_zones = lru_cache(maxsize=64)(self._borrow_radiation)
        self._radii = lru_cache(maxsize=256)(self._row_radii)

    @cached_property
    def scale(self) -> YieldScale:
        return YieldScale(self.table.ground)

    @property
    def yields(self) -> Sequence[str]:
        return [*self.scale.names, *(missile.name for missile in self.table.missiles)]

    def read_yield(self, text: str) -> float | None:
        word = _missile_word(text)
        for missile in self.table.missiles if word[:1].isalpha() else ():
            if word == _missile_word(missile.name):
                text = f"{missile.kt} kt"
        return super().read_yield(text)

    def zones(self, weapon: Weapon[Options]) -> Iterator[Zone]:
        assert weapon.kt
        between, rows = self.scale.find(weapon.kt), self._rows(weapon.burst)
        low, high = rows[between.low].crater, rows[between.high].crater
        if low and high:
            width, depth = map(between.logarithmic, low, high)
            summary = (
                f"A hole {show_length(width)} wide and {show_length(depth)} deep. People, "
                "vehicles, buildings and communications gear are destroyed, whatever protects them."
            )
            yield Zone("crater", "crater", "Crater", width / 2, summary)
        for ring, (low_m, low_note), (high_m, high_note) in zip(
            self._rings,
            self._radii(weapon.burst, between.low, weapon.options.as_printed),
            self._radii(weapon.burst, between.high, weapon.options.as_printed),
            strict=True,
        ):
            radius_m, note = between.logarithmic(low_m, high_m), low_note or high_note
            yield Zone(
                *ring[:3], radius_m, ring.summary, dice=ring.dice, note=note, brief=ring.brief
            )
        if not self._why_no_radiation(weapon):
            yield from self._radiation_zones(self._lender.rating("radiation", weapon.kt))

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        assert weapon.kt
        if not any(zone.family == "crater" for zone in weapon.zones):
            yield "No crater: only a groundburst digs one."
        yield from filter(None, [self.scale.find(weapon.kt).note, self._why_no_radiation(weapon)])

    def facts(self, weapon: Weapon[Options]) -> Iterator[Fact]:
        assert weapon.kt
        return warhead_facts(self.table, weapon.kt)

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Target[Traits]
    ) -> Iterator[Effect]:
        zones, blast = weapon.zones_at(distance_m), None
        for zone in zones:
            if zone.family == "crater":
                yield destroyed_in(zone)
            elif zone.family == "blast":
                blast = next(ring for ring in self.table.blast if ring.dice == zone.dice)
                yield harm.blast(blast, zone, target)
            elif zone.family == "firestorm":
                fire = next(ring for ring in self.table.firestorm if ring.dice == zone.dice)
                yield harm.fire(fire, zone, target, blast)
            else:
                effect = self._expose(target, zone.rads or 0)
                ring = f"inside the {zone.label} ring, borrowed from {self._lender.full_title}"
                yield replace(effect, level=zone.level, working=f"{ring}: {effect.working}")
        if zones and weapon.options.borrow and (why := self._why_no_radiation(weapon)):
            summary, unknown = "No dose is known for so large a yield.", certain("unknown")
            effect = Effect("radiation", "radiation", "Radiation", summary, why, unknown)
            yield replace(effect, is_unknown_dose=True)

    def likeness(self, weapon: Weapon[Options]) -> Hashable:
        return self._why_no_radiation(weapon)

    def behind(self, weapon: Weapon[Options], zone: Zone, barrier: Barrier) -> Zone | None:
        return harm.behind_a_wall(zone, self.table) if barrier == "wall" else zone

    def dose(self, dose: Dose) -> Effect:
        patient = {name: getattr(dose, name) for name in Patient.specs()}
        return self._irradiate(dose, self.target("person", patient))

    def rads_through(self, source: Dose, target: Target[Traits]) -> float:
        return self._irradiate(source, target).rads or 0

    def absorb(self, rads: float, target: Target[Traits]) -> Effect:
        units = whole(rads)
        working = f"{counted(units, 'unit')} got through, under the {self.title} rules"
        return radiation.poisoning(self.table.radiation, units, working, target.traits)

    def _irradiate(self, source: Dose, target: Target[Traits]) -> Effect:
        factor = self.table.radiation.units_per_ucp_factor
        rads = source.rads + source.particle_beam * factor
        return self._expose(target, rads, source.meson_gun * factor)

    def suggestions(self, name: str) -> Sequence[str]:
        suits = self.table.radiation.suits
        listed = (f"{suit} {level}" for suit, levels in suits.items() for level in levels)
        return ["none", *listed] if name == "suit" else ()

    def _expose(self, target: Target[Traits], rads: float, unstoppable: float = 0) -> Effect:
        table, traits = self.table.radiation, target.traits
        tenfolds = self.tenfolds(target)
        units, working = radiation.screen(table, rads, traits.suit, tenfolds, unstoppable)
        if target.category == "person":
            return radiation.poisoning(table, units, working, traits)
        dose = counted(units, "unit")
        summary, inside = f"Anyone inside takes {dose}, before their suit.", f"{dose} inside"
        effect = Effect("radiation", "radiation", "Radiation", summary, working, certain(inside))
        return replace(effect, rads=units)

    def tenfolds(self, target: Target[Traits]) -> float:
        """How many times its shielding and its container's divide a dose by ten."""
        around = self.tenfolds(target.container) if target.container else 0
        if target.category == "vehicle" and not target.traits.behind:
            return shielding.armour_tenfolds(target.traits.armour, self.table.radiation)
        return around + shielding.tenfolds(target.traits.behind, self.table.radiation)

    @cached_property
    def _rings(self) -> list[Zone]:
        """The blast and firestorm rings, still without their radii."""
        table = self.table
        rings: list[Any] = [
            *(("blast", r.dice, harm.blast_summary(r), harm.blast_brief(r)) for r in table.blast),
            *(
                ("firestorm", r.dice, harm.fire_summary(r), harm.fire_brief(r))
                for r in table.firestorm
            ),
        ]
        return [
            Zone(
                family, str(dice), f"{family.capitalize()} {dice}", 0, told, dice=dice, brief=brief
            )
            for family, dice, told, brief in rings
        ]

    def _rows(self, burst: str | None) -> list[RadiusRow]:
        return self.table.air if burst == "air" else self.table.ground

    def _row_radii(
        self, burst: str | None, index: int, as_printed: bool
    ) -> list[tuple[float, str]]:
        """Each ring's radius in one row, and a note if that cell is a misprint."""
        row = self._rows(burst)[index]
        radii = {ring: (km, "") for ring, km in row.km.items()}
        for erratum in self.table.errata_of(burst, row):
            printed = f"the {show_yield(row.kt)} row prints {erratum.printed:g} km"
            radii[erratum.ring] = (
                (erratum.printed, f"As printed: {printed}, though {erratum.why}.")
                if as_printed
                else (erratum.read_as, f"Corrected: {printed}, but {erratum.why}.")
            )
        return [(round(radii[r.effect][0] * 1000, 6), radii[r.effect][1]) for r in self._rings]

    @cached_property
    def _lender(self) -> nuclear.Gurps:
        return cast(nuclear.Gurps, self.rulebooks[nuclear.Gurps.name])

    def _why_no_radiation(self, weapon: Weapon[Options]) -> str:
        assert weapon.kt
        return why_absent("radiation", self._lender, weapon.kt, borrow=weapon.options.borrow)

    def _borrow_radiation(self, rating: int) -> list[Zone]:
        zones = []
        for zone in self._lender.hazard_zones("radiation", rating, nuclear.Options()):
            band = radiation.band_for(self.table.radiation, zone.rads or 0)
            people = "too little to harm them"
            if band:
                people = f"an Endurance task ({band.task}), with {radiation.show_stakes(band)}"
            summary = (
                f"Unshielded people take {zone.label}: {people}. Vehicles and buildings are "
                "unharmed, and may shield them."
            )
            note = f"Borrowed from {self._lender.full_title}."
            brief = (
                f"Unshielded: {band.failure}D on a failed task." if band else "Too little to harm."
            )
            source = self._lender.name
            zones.append(zone._replace(summary=summary, source=source, note=note, brief=brief))
        return zones


def _missile_word(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").split()).removesuffix(" missile")
