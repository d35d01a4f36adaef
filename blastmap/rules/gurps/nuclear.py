"""“Rules for Nukes”: ratings, the rings that they make, and which hazards reach a token."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Literal

from blastmap.dice import Dice
from blastmap.files import shipped
from blastmap.rules.book import Rulebook
from blastmap.rules.borrowing import borrow_field, why_absent
from blastmap.rules.cover import Barrier
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import field
from blastmap.rules.gurps import nuclear_harm as harm
from blastmap.rules.gurps.basics import (
    GurpsTiming,
    RangeOptions,
    edge_m,
    levels,
    out_to,
    show_level,
    show_working,
    step_at,
)
from blastmap.rules.gurps.nuclear_table import NuclearTable
from blastmap.rules.gurps.traits import NuclearTraits, cover_of, cover_told
from blastmap.rules.plain_effects import destroyed_in
from blastmap.rules.tables import YieldScale
from blastmap.rules.weapon import Target, Weapon
from blastmap.units import LENGTH_UNITS, LengthUnit, counted, round_half_up

Hazard = Literal["flash", "space", "concussion", "radiation"]


class Options(RangeOptions):
    borrow: bool = borrow_field()
    specialised: Literal["no", "enhanced", "reduced"] = field(
        "no",
        "Specialised radiation",
        "A weapon built for radiation gives a hundred times the dose, or a hundredth of it.",
        rare=True,
    )


class Gurps(Rulebook[NuclearTable, Options, NuclearTraits]):
    name = "gurps"
    title = "GURPS nukes"
    bursts: ClassVar = {
        "ground": "groundburst",
        "air": "airburst",
        "near-ground": "near-ground burst",
        "space": "space burst",
    }
    table_file = shipped("data/rules/gurps.toml")
    table_model = NuclearTable
    option_fields = Options
    trait_fields = NuclearTraits
    timing_class = GurpsTiming
    first_yield = "100 kt"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # Ratings are whole numbers, so thousands of yields share a few dozen sets of zones.
        self.hazard_zones = lru_cache(maxsize=1024)(self._hazard_zones)

    @cached_property
    def scale(self) -> YieldScale:
        return YieldScale(self.table.weapons)

    def rating(self, hazard: Hazard, kt: float) -> int:
        between, rows = self.scale.find(kt), self.table.weapons
        low, high = getattr(rows[between.low], hazard), getattr(rows[between.high], hazard)
        return round_half_up(between.linear(low, high))

    def ratings(self, weapon: Weapon[Options]) -> dict[Hazard, int]:
        assert weapon.kt
        if weapon.burst == "space":
            return {"space": self.rating("space", weapon.kt)}
        return {
            "concussion": self.rating("concussion", weapon.kt) - self._penalty(weapon),
            "flash": self.rating("flash", weapon.kt),
            "radiation": self.rating("radiation", weapon.kt),
        }

    def zones(self, weapon: Weapon[Options]) -> Iterator[Zone]:
        if not self._why_no_crater(weapon):
            lender = self.rulebooks["traveller"]
            for zone in lender.arm(weapon.yield_text, "ground", {"borrow": False}).zones:
                if zone.family == "crater":
                    note = f"Borrowed from {lender.full_title}."
                    yield zone._replace(source=lender.name, note=note)
        for hazard, rating in self.ratings(weapon).items():
            yield from self.hazard_zones(hazard, rating, weapon.options)

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        assert weapon.kt
        yield from filter(None, [self.scale.find(weapon.kt).note, self._why_no_crater(weapon)])

    def facts(self, weapon: Weapon[Options]) -> Iterator[Fact]:
        text = ", ".join(f"{hazard} {rating}" for hazard, rating in self.ratings(weapon).items())
        if penalty := self._penalty(weapon):
            text += f"; the {self.bursts[str(weapon.burst)]} has taken {penalty} off concussion"
        yield Fact("Ratings", f"{text[0].upper()}{text[1:]}.")

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Target[NuclearTraits]
    ) -> Iterator[Effect]:
        step, ratings = step_at(distance_m, weapon.options.range_rounding), self.ratings(weapon)
        zones = {zone.effect: zone for zone in weapon.zones_at(distance_m)}
        if crater := zones.get("crater"):
            yield destroyed_in(crater)
        shock = ratings["concussion"] - step if "concussion" in zones else None
        if shock is not None:
            penalty = self._penalty(weapon)
            rating = ratings["concussion"] + penalty
            working = show_working("concussion", rating, step, ("burst", -penalty))
            working += target.cover.told("no shrapnel") * (target.cover.barrier == "wall")
            yield from harm.shock_wave(self.table, shock, working, target)
        hazard = _heat_of(weapon)
        haze = target.traits.haze if hazard == "flash" else 0
        cover = self.table.moderate_cover_levels if cover_of(target) == "moderate" else 0
        working = show_working(hazard, ratings[hazard], step, ("haze", -haze), ("cover", -cover))
        working += cover_told(target)
        doused = shock is not None and shock >= self.table.dousing_level
        level = ratings[hazard] - step - haze - cover
        yield from harm.heat(self.table, hazard, level, working, target, doused=doused)
        if zone := zones.get("radiation"):
            yield harm.dose(zone, show_working("radiation", ratings["radiation"], step), target)

    def likeness(self, weapon: Weapon[Options]) -> Hashable:
        return weapon.burst, weapon.options, *self.ratings(weapon).values()

    def behind(self, weapon: Weapon[Options], zone: Zone, barrier: Barrier) -> Zone | None:
        if zone.family == "firestorm" and barrier == "low":
            step = self.ratings(weapon)[_heat_of(weapon)] - (zone.level or 0)
            step -= self.table.moderate_cover_levels
            return out_to(zone, step, weapon.options.range_rounding)
        if barrier != "wall":
            return zone
        if zone.family == "blast":
            return zone._replace(summary=self._shock_summary(zone.dice, shrapnel=None))
        return None if zone.family == "firestorm" else zone

    def hit_points(self, target: Target[NuclearTraits]) -> int:
        return target.traits.hp

    def more_edges(self, weapon: Weapon[Options]) -> Iterator[float]:
        rating = self.ratings(weapon)[_heat_of(weapon)]
        for level in levels(rating, self.table.blind_spot_level):
            yield edge_m(rating - level, weapon.options.range_rounding)

    def most_exposed(
        self, targets: Iterable[Target[NuclearTraits]]
    ) -> Target[NuclearTraits] | None:
        return next((target for target in targets if target.traits.looking), None)

    def length_units(self, weapon: Weapon[Options]) -> Sequence[LengthUnit]:
        return LENGTH_UNITS["imperial"]

    def _penalty(self, weapon: Weapon[Options]) -> int:
        penalties: dict[Any, int] = self.table.concussion_penalty
        return penalties.get(weapon.burst, 0)

    def _why_no_crater(self, weapon: Weapon[Options]) -> str:
        assert weapon.kt
        if weapon.burst == "space":
            return "In space there is no crater, blast or radiation: only the space rating counts."
        if weapon.burst != "ground":
            return "No crater: only a groundburst digs one."
        lender = self.rulebooks["traveller"]
        return why_absent("crater", lender, weapon.kt, borrow=weapon.options.borrow)

    def _hazard_zones(self, hazard: Hazard, rating: int, options: Options) -> list[Zone]:
        if hazard == "radiation":
            return self._radiation_zones(rating, options)
        zones = []
        for level in levels(rating, self.table.damage[0].level):
            radius_m = edge_m(rating - level, options.range_rounding)
            if zone := self._zone(hazard, level, radius_m):
                printed = level <= self.table.damage[-1].level
                telling = level in self.table.drawn.get(hazard, ())
                zones.append(zone._replace(drawn=printed if options.all_levels else telling))
        return zones

    def _radiation_zones(self, rating: int, options: Options) -> list[Zone]:
        """A specialised weapon's rings are drawn at the doses that an ordinary one's are."""
        table, special = self.table, self.table.specialised_factor
        factor = {"no": 1, "enhanced": special, "reduced": 1 / special}[options.specialised]
        ordinary = {level: table.rads(level) for level in levels(rating, table.damage[0].level)}
        doses = {level: round(rads * factor, 9) for level, rads in ordinary.items() if rads}
        doses |= table.specialised_rads(factor)
        shown = [row.level for row in table.damage] if options.all_levels else None
        marks = filter(None, map(table.rads, shown or table.drawn.get("radiation", [])))
        drawn = {min((n for n in doses if doses[n] >= mark), default=None) for mark in marks}
        return [
            Zone(
                "radiation",
                "radiation",
                counted(rads, "rad"),
                edge_m(rating - level, options.range_rounding),
                f"People take {counted(rads, 'rad')}, in the open or inside. Vehicles and "
                "buildings are unharmed.",
                level,
                rads=rads,
                drawn=level in drawn,
                brief="In the open or inside.",
            )
            for level, rads in doses.items()
        ]

    def _zone(self, hazard: Hazard, level: int, radius_m: float) -> Zone | None:
        label = f"{hazard.capitalize()} {show_level(level)}"
        dice = self.table.dice("concussion" if hazard == "concussion" else "flash", level)
        if dice is None:
            return None
        if hazard == "concussion":
            summary = self._shock_summary(dice, self.table.dice("shrapnel", level))
        else:
            summary = (
                f"People take {dice} impaling and are blinded for a time; clothes divide the "
                f"damage by five{', but may catch fire' * (hazard == 'flash')}. People, vehicles "
                "and buildings count their DR five times."
            )
            summary += harm.kindling(hazard, level)
            if hazard == "space":
                summary += " A tenth of the damage spalls through armour, and may unseal vehicles."
        brief = f"People take {dice} and are {'thrown' if hazard == 'concussion' else 'blinded'}."
        family: Any = "blast" if hazard == "concussion" else "firestorm"
        return Zone(
            family, hazard, f"{label} ({dice})", radius_m, summary, level, dice, brief=brief
        )

    def _shock_summary(self, dice: Dice | None, shrapnel: Dice | None) -> str:
        return (
            f"People take {dice} and are thrown"
            + (f"; among buildings, shrapnel adds {shrapnel}. " if shrapnel else ". ")
            + "Vehicles multiply the concussion for their size, and buildings by "
            f"{self.table.building_multiplier:g} on each hex; either may come apart."
        )


def _heat_of(weapon: Weapon[Options]) -> Hazard:
    return "space" if weapon.burst == "space" else "flash"
