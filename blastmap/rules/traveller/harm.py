"""Blast and firestorm: what each ring says aloud, and what it does to a token."""

from dataclasses import replace

from blastmap.chance import Chance, Outcome, Roller, Throw, certain, singular, suffers
from blastmap.errors import either
from blastmap.rules.conditions import DESTROYED
from blastmap.rules.effects import Effect, Zone
from blastmap.rules.plain_effects import inside, passed_over, plain_damage
from blastmap.rules.traveller.table import BlastRing, FireRing, Shelter, TravellerTable
from blastmap.rules.traveller.traits import Traits
from blastmap.rules.weapon import Target
from blastmap.times import HOUR_S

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


def behind_a_wall(zone: Zone, table: TravellerTable) -> Zone | None:
    """A wall is any shelter."""
    if zone.family == "firestorm":
        fire = next(ring for ring in table.firestorm if ring.dice == zone.dice)
        shaded = fire.model_copy(update={"blinds": False})
        return zone._replace(summary=fire_summary(shaded), brief=fire_brief(shaded))
    stopped = [ring.dice for ring in table.blast if "any shelter" in ring.safe_in]
    return None if zone.family == "blast" and zone.dice in stopped else zone


def blast_brief(ring: BlastRing) -> str:
    if "any shelter" in ring.safe_in:
        return f"People in the open take {ring.dice}."
    return f"People take {ring.dice}{', unless in a robust building' * bool(ring.safe_in)}."


def fire_brief(ring: FireRing) -> str:
    return f"People take {ring.dice}{', and may be blinded' * ring.blinds}."


def fire_summary(ring: FireRing) -> str:
    blinding = ", and any who face it in the open are blinded" if ring.blinds else ""
    return (
        f"People take {ring.dice}{blinding}. {ring.scene} An enclosed vehicle or building keeps it "
        "out, unless the blast gets through."
    )


def _blackout(hours: object) -> str:
    return f"Communications, except meson, are out for {hours} hours."


def blast(ring: BlastRing, zone: Zone, target: Target[Traits]) -> Effect:
    def blackout(roller: Roller) -> str:
        hours = roller.roll(ring.blackout, "blackout")
        roller.lasts("radio blackout", hours * HOUR_S, "has communications again.")
        return singular(_blackout(hours))

    hurt = {"person": _on_person, "vehicle": _on_vehicle, "building": _on_building}
    summary, chance = hurt[target.category](ring, target)
    effect = Effect.of(
        zone, f"{summary} {_blackout(ring.blackout)}", _working(zone, target), chance
    )
    return replace(
        effect, shared=blackout, unshared=summary, is_the_crews=target.category == "vehicle"
    )


def _on_person(ring: BlastRing, target: Target[Traits]) -> tuple[str, Chance]:
    box = target.container
    if box and box.category == "vehicle" and not _is_penetrated(box, ring):
        return f"Safe behind armour {box.traits.armour}.", certain("sheltered")
    if shelter := next((name for name in _shelters(target) if name in ring.safe_in), None):
        return f"Safe in {_SHELTERS[shelter]}.", certain("sheltered")
    summary = f"Takes {ring.dice}."
    if box and box.category == "vehicle":
        summary = f"Takes {ring.dice}, as Pen {ring.pen} gets through armour {box.traits.armour}."
    elif ring.safe_in:
        summary += f" {_SHELTERS[ring.safe_in[0]].capitalize()} would stop it."
    elif _shelters(target) != ["open"]:
        summary += " No shelter stops it."
    return summary, plain_damage(ring.dice)


def _on_vehicle(ring: BlastRing, target: Target[Traits]) -> tuple[str, Chance]:
    armour = target.traits.armour
    if target.traits.airborne and ring.downs_aircraft:
        return "Destroyed in flight.", suffers(DESTROYED)
    if not _is_penetrated(target, ring):
        return f"Armour {armour} stops Pen {ring.pen}.", certain("armour holds")
    summary = f"Pen {ring.pen} gets through armour {armour}: all inside take {ring.dice}."
    return summary, Throw(ring.dice, lambda total: Outcome((), total).also("penetrated"))


def _on_building(ring: BlastRing, target: Target[Traits]) -> tuple[str, Chance]:
    if target.traits.robust:
        summary = f"A normal building would be {ring.buildings}; the rules omit robust ones."
        return summary, suffers("referee's call")
    return f"It is {ring.buildings}.", suffers(ring.buildings)


def fire(ring: FireRing, zone: Zone, target: Target[Traits], blast: BlastRing | None) -> Effect:
    """`blast` is the ring that the token is in too, if any, since it may open a vehicle."""
    shell = target.container or target
    if shell.traits.enclosed and not _is_penetrated(shell, blast):
        if target.container:
            return Effect.of(zone, "Safe, being enclosed.", inside(zone), certain("sheltered"))
        return passed_over(zone, "It keeps the firestorm out.")
    if target.category != "person":
        why = "has been penetrated" if shell.traits.enclosed else "is not enclosed"
        summary = f"Anyone inside takes {ring.dice}, as it {why}. {ring.scene}"
        return Effect.of(zone, summary, inside(zone), certain("unharmed"))
    blinded = ring.blinds and target.traits.facing and _shelters(target) == ["open"]
    summary = f"Takes {ring.dice}{' and is blinded' * blinded}. {ring.scene}"
    return Effect.of(
        zone, summary, _working(zone, target), plain_damage(ring.dice, *["blinded"] * blinded)
    )


def _is_penetrated(target: Target[Traits], ring: BlastRing | None) -> bool:
    return target.category == "vehicle" and ring is not None and ring.pen >= target.traits.armour


def _shelters(person: Target[Traits]) -> list[Shelter]:
    """That of the building that they are in, of a wall, and their own."""
    box, own = person.container, "open" if person.cover.is_ruled else person.traits.shelter
    shelters: list[Shelter] = []
    if box and box.category == "building":
        shelters.append("robust building" if box.traits.robust else "any shelter")
    if person.cover.barrier == "wall":
        shelters.append("any shelter")
    return [*shelters, own]


def _working(zone: Zone, target: Target[Traits]) -> str:
    worth = "any shelter" if target.cover.barrier == "wall" else "no shelter"
    return inside(zone) + target.cover.told(worth) * (target.category == "person")
