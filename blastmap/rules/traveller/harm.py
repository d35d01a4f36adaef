"""Blast and firestorm: what each ring says aloud, and what it does to a token."""

from blastmap.chance import Chance, Outcome, Roller, Throw, certain, singular
from blastmap.errors import either
from blastmap.rules.book import Target, inside, plain_damage
from blastmap.rules.effects import Effect, Zone
from blastmap.rules.traveller.table import BlastRing, FireRing
from blastmap.rules.traveller.traits import Traits

_SHELTERS = {
    "open": "the open",
    "any shelter": "any shelter",
    "robust building": "a robust building",
}


def blast_summary(ring: BlastRing) -> str:
    unless = ""
    if "any shelter" in ring.safe_in:
        unless = " if they are in the open"
    elif ring.safe_in:
        unless = f" unless they are in {either(_SHELTERS[name] for name in ring.safe_in)}"
    aircraft = " Vehicles in flight are destroyed." if ring.downs_aircraft else ""
    return (
        f"People take {ring.dice}{unless}. Vehicles and starships are hit at Pen {ring.pen}; if "
        f"it gets through, all inside take {ring.dice}.{aircraft} Normal buildings are "
        f"{ring.buildings}. {_blackout(ring.blackout)} {ring.scene}"
    ).strip()


def fire_summary(ring: FireRing) -> str:
    blinding = ", and any who face it in the open are blinded" if ring.blinds else ""
    return (
        f"People take {ring.dice}{blinding}. {ring.scene} "
        "No effect on vehicles, buildings or communications is listed."
    )


def _blackout(hours: object) -> str:
    return f"Communications, except meson, are out for {hours} hours."


def blast(ring: BlastRing, zone: Zone, target: Target[Traits]) -> Effect:
    def story(roller: Roller) -> str:
        return singular(_blackout(roller.roll(ring.blackout, "blackout")))

    def ends(label: str) -> Outcome:
        return Outcome((label,), story=story)

    def hurts(label: str) -> Throw:
        return Throw(ring.dice, lambda total: Outcome((label,), total, story))

    traits = target.traits
    chance: Chance
    if target.category == "person" and traits.shelter in ring.safe_in:
        summary, chance = f"Safe in {_SHELTERS[traits.shelter]}.", ends("sheltered")
    elif target.category == "person":
        summary, chance = f"Takes {ring.dice}.", hurts("hit")
        if ring.safe_in:
            summary += f" {_SHELTERS[ring.safe_in[0]].capitalize()} would stop it."
    elif target.category == "building" and traits.robust:
        summary = f"A normal building would be {ring.buildings}; the rules omit robust ones."
        chance = ends("referee's call")
    elif target.category == "building":
        summary, chance = f"It is {ring.buildings}.", ends(ring.buildings)
    elif traits.airborne and ring.downs_aircraft:
        summary, chance = "Destroyed in flight.", ends("destroyed")
    elif ring.pen >= traits.armour:
        summary = (
            f"Pen {ring.pen} gets through armour {traits.armour}: all inside take {ring.dice}."
        )
        chance = hurts("penetrated")
    else:
        summary, chance = f"Armour {traits.armour} stops Pen {ring.pen}.", ends("armour holds")
    return Effect.of(zone, f"{summary} {_blackout(ring.blackout)}", inside(zone), chance)


def fire(ring: FireRing, zone: Zone, target: Target[Traits]) -> Effect:
    if target.category != "person":
        summary = f"The rules list no damage to a {target.category}. {ring.scene}"
        return Effect.of(zone, summary, inside(zone), certain("unharmed"))
    blinded = ring.blinds and target.traits.facing and target.traits.shelter == "open"
    summary = f"Takes {ring.dice}{' and is blinded' * blinded}. {ring.scene}"
    return Effect.of(zone, summary, inside(zone), plain_damage(ring.dice, *["blinded"] * blinded))
