"""A token's total, as a record and in words. The words are made from the figures, never read."""

from collections.abc import Mapping
from typing import Any

from blastmap.rules.conditions import DEAD, DESTROYED, OUT_OF_HIT_POINTS, SICK, UNHARMED
from blastmap.scenario import Scenario, Token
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
    """A headline, which is the gravest thing, and the rest."""
    odds = dict.fromkeys(total.rolled.conditions, 1.0) if total.rolled else total.odds
    if odds.get(DESTROYED) == 1:
        return "Destroyed", []
    conditions, amounts = _conditions(odds), _amounts(total)
    if total.is_the_crews:
        amounts = [f"any crew takes {amount}" for amount in amounts]
    leads = odds.get(DEAD) == 1 or total.is_the_crews
    parts = [*conditions, *amounts] if leads else [*amounts, *conditions]
    if 0 < odds.get(UNHARMED, 0) < 1:
        parts.append(f"{UNHARMED} {show_chance(odds[UNHARMED])}")
    if total.rads != 0:
        parts.append("dose unknown" if total.rads is None else counted(total.rads, "rad"))
    if not (total.is_exact or total.rolled):
        parts.append(TOO_MANY_THROWS)
    headline, *rest = parts or [UNHARMED]
    return headline[0].upper() + headline[1:], rest


def _amounts(total: Total) -> list[str]:
    amounts = [counted(total.kills, "Kill")] if total.kills else []
    if total.rolled:
        return amounts + [f"{total.rolled.damage:,} damage"] * bool(total.rolled.damage)
    return amounts + [show_range(total.least, total.mean, total.most)] * bool(total.most)


def _conditions(odds: Mapping[str, float]) -> list[str]:
    """The gravest first, and without one that a graver is at least as likely to outdo."""
    outdone = {SICK: DEAD, OUT_OF_HIT_POINTS: DESTROYED}
    names = [
        name
        for name, chance in odds.items()
        if name != UNHARMED and chance > odds.get(outdone.get(name, ""), 0)
    ]
    names.sort(key=lambda name: (*_GRAVEST_FIRST, name).index(name))
    return [name if odds[name] == 1 else f"{name} {show_chance(odds[name])}" for name in names]


def show_verdict(total: Total) -> str:
    headline, rest = verdict(total)
    return f"{total.side}: " * bool(total.side) + "; ".join([headline, *rest])


def standing(scenario: Scenario, token: Token) -> tuple[str, list[str]]:
    """What a token is left with: a headline, and the rest."""
    figures, conditions = scenario.standing(token), scenario.conditions(token)
    parts = [counted(figures.kills, "Kill")] if figures.kills else []
    if figures.damage:
        left = scenario.hit_points_left(token)
        parts.append(f"{figures.damage:,} damage" + ("" if left is None else f", {left:,} HP left"))
    # A person who is destroyed is dead too, and one word is enough.
    parts = [conditions[-1], *parts] if figures.is_gone else [*parts, *conditions]
    parts += [counted(figures.rads, "rad")] if figures.rads >= 0.05 else []
    headline, *rest = parts or ["unharmed"]
    return headline[0].upper() + headline[1:], rest


def show_standing(scenario: Scenario, token: Token) -> str:
    headline, rest = standing(scenario, token)
    return "; ".join([headline, *rest])


def show_verdicts(scenario: Scenario, fate: Fate) -> list[str]:
    """Once the clock runs, how the token stands comes before the odds of what is still to come."""
    odds = list(map(show_verdict, fate.totals))
    if scenario.clock is None:
        return odds
    coming = (f"Still to come: {each}" for each in odds if fate.nearest_hits)
    return [show_standing(scenario, fate.token), *coming]
