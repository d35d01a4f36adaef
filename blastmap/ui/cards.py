"""What happens to a token, as HTML. Every text passes through `escape`."""

import re
from collections.abc import Mapping
from html import escape
from itertools import groupby

from blastmap.chance import Roll
from blastmap.rules import Effect
from blastmap.simulate import Fate, Simulation
from blastmap.units import show_chance
from blastmap.writers.results import list_odds, show_damage, show_origin, untouched

MOST_HITS_SHOWN = 24


def body(fate: Fate, simulation: Simulation) -> str:
    hits, parts = [hit for hit in fate.hits if hit.effect.matters], []
    scenario, glossary = simulation.scenario, simulation.selected[0].weapon.book.table.glossary
    for origin, group in groupby(
        hits[:MOST_HITS_SHOWN], key=lambda hit: show_origin(hit, scenario)
    ):
        parts.append(_line("quiet", origin))
        parts += (effect(hit.effect, hit.roll, glossary) for hit in group)
    if len(hits) > MOST_HITS_SHOWN:
        parts.append(_line("quiet", f"… and {len(hits) - MOST_HITS_SHOWN:,} more, under Export."))
    distance = f"{scenario.show_distance(fate.distance_m)} from {scenario.strike.name}. "
    return "".join(parts) or _line("quiet", distance + untouched(simulation.scenario))


def effect(effect: Effect, roll: Roll | None, glossary: Mapping[str, str]) -> str:
    """Once dice are thrown, their result takes the place of the odds, which are folded away."""
    shown = f"<p><b>{escape(effect.label)}</b> {_explained(effect.summary, glossary)}</p>"
    chips = filter(None, [show_damage(effect), *list_odds(effect)])
    odds = f'<p class="odds">{"".join(f"<span>{escape(chip)}</span>" for chip in chips)}</p>'
    result, folded, facts = odds, "", list[tuple[str, str]](effect.details)
    if roll and (roll.story or roll.throws):
        result, folded = _line("rolled", str(roll)), odds
        facts = [("Dice thrown", "; ".join(roll.throws))] * bool(roll.throws) + facts
    terms = "".join(f"<dt>{escape(term)}</dt><dd>{escape(text)}</dd>" for term, text in facts)
    working = _line("working", effect.working)
    if listed := _spread(effect) + terms:
        summary = escape(effect.working) + " <u>Details</u>" * bool(effect.details)
        working = f"<details><summary>{summary}</summary>{folded}<dl>{listed}</dl></details>"
    style = f"--family: var(--{effect.family})"
    return f'<div class="effect" style="{style}">{shown}{result}{working}</div>'


def _explained(text: str, glossary: Mapping[str, str]) -> str:
    """The text, with the meaning of each game term on hover."""
    if not glossary:
        return escape(text)
    # Split by a group, the terms are the odd pieces. A digit may touch one, as in 9D.
    pieces = re.split(f"(?<![a-zA-Z])({'|'.join(map(re.escape, glossary))})(?![a-zA-Z])", text)
    return "".join(
        f'<abbr title="{escape(glossary[piece])}">{escape(piece)}</abbr>'
        if place % 2
        else escape(piece)
        for place, piece in enumerate(pieces)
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
