"""The effects that any rulebook may have, which take no more than standing in a ring."""

from dataclasses import replace
from functools import lru_cache

from blastmap.chance import Chance, Outcome, Throw, certain, suffers
from blastmap.dice import Dice
from blastmap.rules.conditions import DESTROYED
from blastmap.rules.effects import Effect, Zone


def inside(zone: Zone) -> str:
    """The working of an effect that only takes standing in a ring."""
    return f"inside the {zone.label} ring. {zone.note}".strip(" .")


@lru_cache(maxsize=256)
def plain_damage(dice: Dice | None, *conditions: str) -> Chance:
    """The dice as damage, with nothing to lessen it."""
    if dice is None:
        return suffers("affected")

    def hit(total: int) -> Outcome:
        return Outcome(("hit" if total else "unharmed", *conditions), total, None, conditions)

    return Throw(dice, hit)


def destroyed_in(zone: Zone, summary: str = "Destroyed outright.", label: str = "") -> Effect:
    return replace(Effect.of(zone, summary, inside(zone), suffers(DESTROYED, label)), is_final=True)


def passed_over(zone: Zone, summary: str, label: str = "unharmed") -> Effect:
    """The effect of a zone that has nothing to say to this token."""
    return replace(Effect.of(zone, summary, inside(zone), certain(label)), matters=False)
