"""What happens to a token, as HTML. Every text passes through `escape`."""

from html import escape
from itertools import groupby

from blastmap.chance import Roll
from blastmap.formats.results import UNTOUCHED, list_odds, show_damage
from blastmap.rules import Effect
from blastmap.simulate import Fate, Simulation
from blastmap.units import show_chance

MOST_HITS_SHOWN = 24


def heading(fate: Fate, simulation: Simulation) -> str:
    distance = simulation.scenario.show_distance(fate.distance_m)
    is_named_for_it = fate.token.name.lower().startswith(fate.token.kind.lower())
    about = f"{fate.token.kind}, " * (not is_named_for_it) + f"{distance} out"
    return f'<p class="who"><b>{escape(fate.token.name)}</b> <span>{escape(about)}</span></p>'


def body(fate: Fate, simulation: Simulation) -> str:
    hits, parts = [hit for hit in fate.hits if hit.effect.matters], []
    for (strike, distance_m), group in groupby(hits[:MOST_HITS_SHOWN], key=lambda hit: hit[:2]):
        if len(simulation.blasts) > 1:
            distance = simulation.scenario.show_distance(distance_m)
            parts.append(_line("quiet", f"{distance} from {strike}"))
        parts += (effect(hit.effect, hit.roll) for hit in group)
    if len(hits) > MOST_HITS_SHOWN:
        parts.append(_line("quiet", f"… and {len(hits) - MOST_HITS_SHOWN:,} more, under Export."))
    return "".join(parts) or _line("quiet", UNTOUCHED)


def effect(effect: Effect, roll: Roll | None) -> str:
    chips = list_odds(effect)
    odds = "".join(f"<span>{escape(chip)}</span>" for chip in (show_damage(effect), *chips) if chip)
    facts = [("Dice thrown", "; ".join(roll.throws))] if roll and roll.throws else []
    more = _spread(effect) + "".join(
        f"<dt>{escape(term)}</dt><dd>{escape(text)}</dd>"
        for term, text in (*facts, *effect.details)
    )
    working = escape(effect.working) + " <u>Details</u>" * bool(effect.details)
    return (
        f'<div class="effect" style="--family: var(--{effect.family})">'
        f"<p><b>{escape(effect.label)}</b> {escape(effect.summary)}</p>"
        + (_line("rolled", str(roll)) if roll else "")
        + f'<p class="odds">{odds}</p>'
        + (f"<details><summary>{working}</summary><dl>{more}</dl></details>" if more else "")
        + ("" if more else _line("working", effect.working))
        + "</div>"
    )


def _spread(effect: Effect) -> str:
    """A bar for each amount of damage, with its exact chance on hover."""
    spread = effect.exact.by_damage
    if len(spread) < 2:
        return ""
    top = float(max(spread.values()))
    bars = "".join(
        f'<i style="height:{float(chance) / top:.0%}" '
        f'title="{damage:,}: {escape(show_chance(float(chance)))}"></i>'
        for damage, chance in spread.items()
    )
    term = f"Odds of each total, {min(spread):,} to {max(spread):,}"
    return f'<dt>{term}</dt><dd class="spread">{bars}</dd>'


def _line(kind: str, text: str) -> str:
    return f'<p class="{kind}">{escape(text)}</p>'
