"""A token's total, as a record and in words. The words are made from the figures, never read."""

from typing import Any

from blastmap.rules.conditions import DEAD, DESTROYED, OUT_OF_HIT_POINTS, SICK, UNHARMED
from blastmap.simulate import Fate, Total
from blastmap.units import counted, show_chance, show_number

TOO_MANY_THROWS = "too many throws for exact odds"
_GRAVEST_FIRST = (DESTROYED, DEAD, OUT_OF_HIT_POINTS)


def total_record(fate: Fate, total: Total) -> dict[str, Any]:
    record: dict[str, Any] = {"token": fate.token.name}
    record |= {"side": total.side} if total.side else {}
    record |= {
        "damage": {"least": total.least, "mean": total.mean, "most": total.most},
        "odds": total.odds,
        "rads": total.rads,
    }
    record |= {"kills": total.kills} if total.kills else {}
    record |= {} if total.is_exact else {"exact": False}
    if total.rolled:
        record |= {"total": total.rolled.damage, "conditions": list(total.rolled.conditions)}
    return record


def show_range(least: float, mean: float, most: float) -> str:
    low, usual, high = (show_number(figure, 3) for figure in (least, mean, most))
    return f"{low} damage" if least == most else f"{low} to {high} damage, {usual} on average"


def verdict(total: Total) -> tuple[str, list[str]]:
    """A headline, and the rest: conditions with their odds, and the dose."""
    odds = dict.fromkeys(total.rolled.conditions, 1.0) if total.rolled else total.odds
    names = sorted(
        (name for name, chance in odds.items() if chance and name != UNHARMED),
        key=lambda name: (*_GRAVEST_FIRST, name).index(name),
    )
    if odds.get(SICK) == odds.get(DEAD):
        names = [name for name in names if name != SICK]
    rest = [name if odds[name] == 1 else f"{name} {show_chance(odds[name])}" for name in names]
    if 0 < odds.get(UNHARMED, 0) < 1:
        rest.append(f"{UNHARMED} {show_chance(odds[UNHARMED])}")
    rest += [] if total.is_exact or total.rolled else [TOO_MANY_THROWS]
    rest += (
        ["dose unknown"] if total.rads is None else [counted(total.rads, "rad")] * bool(total.rads)
    )
    if odds.get(DESTROYED) == 1:
        return "Destroyed", []
    amounts = [counted(total.kills, "Kill")] * bool(total.kills)
    if total.rolled:
        amounts += [f"{total.rolled.damage:,} damage"] * bool(total.rolled.damage)
    elif total.most:
        amounts.append(show_range(total.least, total.mean, total.most))
    if amounts:
        return ", ".join(amounts), rest
    if names:
        return rest[0][0].upper() + rest[0][1:], rest[1:]
    return "No damage" if rest else "Unharmed", rest


def show_verdict(total: Total) -> str:
    headline, rest = verdict(total)
    return f"{total.side}: " * bool(total.side) + "; ".join([headline, *rest])
