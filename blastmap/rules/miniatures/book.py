"""“'Til they glow in the dark”: small nukes on a skirmish table, in inches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from blastmap.chance import Outcome, Roller, certain, suffers, weigh
from blastmap.dice import Dice
from blastmap.files import shipped
from blastmap.rules import lingering
from blastmap.rules.book import Rulebook
from blastmap.rules.effects import Effect, Fact, Family, Zone
from blastmap.rules.fields import Values
from blastmap.rules.miniatures.table import MiniaturesTable
from blastmap.rules.miniatures.timing import SICKENS, WOUND_ROLL, MiniaturesTiming
from blastmap.rules.miniatures.traits import Options, Traits
from blastmap.rules.plain_effects import destroyed_in, inside
from blastmap.rules.tables import (
    YieldScale,
)
from blastmap.rules.timing import SUCCESS
from blastmap.rules.weapon import Target, Weapon
from blastmap.units import round_half_up, show_chance, show_length

_BUILDINGS = "Buildings are the referee's call."
_ZONE_RULES = {
    "secondary": "Vehicles use their deck armour, and cover does not count.",
    "tertiary": "Cover counts.",
}


class Miniatures(Rulebook[MiniaturesTable, Options, Traits]):
    name = "miniatures"
    title = "Miniatures"
    table_file = shipped("data/rules/miniatures.toml")
    table_model = MiniaturesTable
    option_fields = Options
    trait_fields = Traits
    timing_class = MiniaturesTiming
    first_yield = "0.1 kt"
    # Cover changes the roll against an attack, and not its reach.
    has_cover = True

    @cached_property
    def scale(self) -> YieldScale:
        return YieldScale(self.table.weapons)

    def inch_m(self, weapon: Weapon[Options]) -> float:
        return weapon.options.inch

    def zones(self, weapon: Weapon[Options]) -> Iterator[Zone]:
        assert weapon.kt
        table, options, between = self.table, weapon.options, self.scale.find(weapon.kt)
        low, high = table.weapons[between.low], table.weapons[between.high]

        def inches(column: str) -> int:
            return round_half_up(between.logarithmic(getattr(low, column), getattr(high, column)))

        def zone(family: Family, effect: str, radius: float, summary: str, brief: str = "") -> Zone:
            label = f"{effect.capitalize()} {radius:g}″"
            return Zone(family, effect, label, radius * options.inch, summary, brief=brief)

        summary = (
            f"A hole {inches('crater')}″ across. No figure, vehicle or building is left in it."
        )
        yield zone("crater", "crater", inches("crater") / 2, summary)
        summary = "Every figure, vehicle and building that touches it is removed from play."
        yield zone("blast", "primary", inches("primary"), summary, "All is removed from play.")
        for effect, rule in _ZONE_RULES.items():
            pool = replace(getattr(table.firepower, effect), is_pool=True)
            summary = f"Troops and vehicles take a firepower attack of {pool}. {rule} {_BUILDINGS}"
            yield zone(
                "blast", effect, inches(effect), summary, f"A firepower attack of {pool}."
            )._replace(dice=pool)
        if not options.cleaned:
            is_fresh = options.turn <= table.contaminated_turns
            lasts = (
                f"Through turn {table.contaminated_turns}" if is_fresh else "Until it is cleaned"
            )
            summary = (
                f"{lasts}, unprotected people who stay {table.turns_to_sicken} turns roll on the "
                f"wound table. Sealed suits, vehicles and buildings are safe."
            )
            radius = inches("tertiary" if is_fresh else "induced")
            yield zone(
                "radiation", "induced", radius, summary, "A wound roll for those who stay."
            )._replace(lingers=True)

    def notes(self, weapon: Weapon[Options]) -> Iterator[str]:
        assert weapon.kt
        if note := self.scale.find(weapon.kt).note:
            yield note
        yield f"One inch is {show_length(weapon.options.inch)}. These rules have no firestorm."
        if weapon.options.turn > 1:
            yield "The blast is over. Only the contamination still does harm."
        if weapon.options.cleaned:
            yield "No radiation: a damper has cleaned the area."

    def facts(self, weapon: Weapon[Options]) -> Iterator[Fact]:
        die, target = Dice.parse(weapon.options.troop_quality), self.table.damper_target
        yield Fact(
            "Dampers",
            f"Roll a d{die.sides}, plus the tech modifier, for {target} or more. A success stops "
            "one round, cleans an area for good, or ruins all of one unit's nuclear rounds.",
        )
        modifiers = self.table.damper_modifiers.values()
        for (name, damper), modifier in zip(
            self.timing.dampers(weapon).items(), modifiers, strict=True
        ):
            chance = float(weigh(damper).by_label.get(SUCCESS, 0))
            yield Fact(f"{name} damper ({modifier:+})", show_chance(chance))

    def suggestions(self, name: str) -> list[str]:
        levels = (f"TL {level}" for level in self.table.damper_modifiers)
        return ["none", *levels] if name == "damper" else []

    def effects(
        self, weapon: Weapon[Options], distance_m: float, target: Target[Traits]
    ) -> Iterator[Effect]:
        is_witness = lingering.is_witness(target, is_fresh=not self.timing.is_over(weapon))
        for zone in weapon.zones_at(distance_m):
            if zone.family == "radiation":
                yield self._contaminate(zone, target)
            elif not is_witness:
                continue
            elif zone.family == "crater":
                yield destroyed_in(zone)
            elif not zone.dice:
                yield destroyed_in(zone, "Destroyed when the round lands.", "removed from play")
            elif target.category == "building":
                summary, call = "The rules list no effect on buildings.", suffers("referee's call")
                yield replace(Effect.of(zone, summary, inside(zone), call), dice=None)
            else:
                yield _attack(zone, zone.dice, target)

    def implied(self, weapon: Weapon[Options], target: Target[Traits]) -> Values:
        return lingering.implied(target, is_fresh=not self.timing.is_over(weapon))

    def _contaminate(self, zone: Zone, target: Target[Traits]) -> Effect:
        needed = self.table.turns_to_sicken
        if lingering.is_sealed(target):
            summary, chance = "Protected from the contamination.", certain("protected")
        elif target.traits.turns < needed:
            summary = f"Gone in under {needed} turns, so no roll is due."
            chance = certain("unharmed")
        elif target.category == "person":
            summary, chance = SICKENS, suffers(WOUND_ROLL)
        else:
            summary = "Anyone unprotected inside rolls on the wound table for radiation sickness."
            chance = certain("unharmed")
        return Effect.of(zone, summary, inside(zone), chance)


def _attack(zone: Zone, pool: Dice, target: Target[Traits]) -> Effect:
    """A firepower pool is read die by die, never summed."""

    def story(roller: Roller) -> str:
        faces = sorted(pool.throw(roller.random), reverse=True)
        return f"The dice show {', '.join(map(str, faces))}. Casualties roll on the wound table."

    counts = zone.effect == "tertiary"
    has_cover = counts and target.cover.barrier != "none"
    rule = "It is in cover." if has_cover else _ZONE_RULES[zone.effect]
    summary = f"Takes a firepower attack of {pool} when the round lands. {rule}"
    summary += lingering.ONLY_RADIATION * bool(target.container)
    attacked = Outcome(
        ("attacked",), None, story, (f"attacked with {pool}" + " in cover" * has_cover,)
    )
    working = inside(zone) + target.cover.told("cover" if counts else "no cover so near")
    return Effect.of(zone, summary, working, attacked)
