"""What happens to the tokens, as JSON records, CSV and Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import orjson

from blastmap.chance import Roll
from blastmap.rules import Effect
from blastmap.scenario import Scenario
from blastmap.simulate import Fate, Hit, Simulation, resolve
from blastmap.simulate.hits import Case
from blastmap.units import show_chance
from blastmap.writers.verdicts import show_range, show_verdicts, total_record

# Tokens that are alike share their effects, so each is put into words once.
EFFECTS_KEPT = 8192
_ROLL_KEYS = ("labels", "damage", "story", "throws", "total", "conditions")
_CSV_COLUMNS = (
    *("token", "kind", "strike", "distance_m", "family", "effect", "level", "dice", "mean"),
    *("rads", "summary", "working", "odds", "damage", "outcome", "if", "total"),
)


def effect_record(effect: Effect, roll: Roll | None) -> dict[str, Any]:
    """An effect with only the keys that apply to it."""
    record = _unrolled_record(effect).copy()
    for key in record.keys() & ("odds", "damage", "details"):
        record[key] = record[key].copy()
    if roll:
        record["outcome"] = str(roll)
        record["roll"] = {key: getattr(roll, key) for key in _ROLL_KEYS}
    return record


@lru_cache(maxsize=EFFECTS_KEPT)
def _unrolled_record(effect: Effect) -> dict[str, Any]:
    record = {
        "family": effect.family,
        "effect": effect.effect,
        "summary": effect.summary,
        "level": effect.level,
        "dice": effect.dice and str(effect.dice),
        "mean": effect.mean,
        "rads": effect.rads,
        "working": effect.working,
        "odds": effect.odds,
        "damage": effect.damage,
        "details": dict(effect.details) or None,
        "outcome": _foregone(effect),
    }
    return {key: value for key, value in record.items() if value is not None}


def hit_record(fate: Fate, hit: Hit) -> dict[str, Any]:
    place = {"token": fate.token.name, "strike": hit.strike, "distance_m": round(hit.distance_m, 4)}
    case = {"if": show_case(hit.case), "chance": hit.case.chance} if hit.case else {}
    return place | case | effect_record(hit.effect, hit.roll)


def show_case(case: Case) -> str:
    return f"{case.container} {'is destroyed' if case.is_lost else 'holds together'}"


def show_origin(hit: Hit, scenario: Scenario) -> str:
    """Where a hit comes from, and what must have become of the token's container."""
    origin = f"{scenario.show_distance(hit.distance_m)} from {hit.strike}"
    if hit.case is None:
        return origin
    if hit.roll or hit.case.chance == 1:
        return f"{origin}; {show_case(hit.case)}"
    return f"{origin}, if {show_case(hit.case)} ({show_chance(hit.case.chance)})"


def show_token(fate: Fate, scenario: Scenario) -> str:
    token = fate.token
    inside = f", in {scenario.names[token.inside]}" if token.inside else ""
    return f"{token.name} ({token.kind}{inside})"


def list_odds(effect: Effect) -> list[str]:
    """Each outcome that can happen with its chance, or none where the outcome is foregone."""
    if _foregone(effect):
        return []
    return [f"{label} {show_chance(chance)}" for label, chance in effect.odds.items() if chance]


@lru_cache(maxsize=EFFECTS_KEPT)
def show_odds(effect: Effect) -> str:
    return ", ".join(list_odds(effect))


@lru_cache(maxsize=EFFECTS_KEPT)
def show_damage(effect: Effect) -> str:
    return show_range(**effect.damage) if effect.damage else ""


def show_prospects(effect: Effect) -> str:
    return "; ".join(filter(None, [show_damage(effect), show_odds(effect)]))


def records(simulation: Simulation, *, totals: bool) -> Iterator[dict[str, Any]]:
    """One for each token, strike and effect; or one for each token."""
    for fate in resolve(simulation, to_list=not totals):
        if totals:
            yield from (total_record(fate, total) for total in fate.totals)
        else:
            yield from (hit_record(fate, hit) for hit in fate.hits)


def write_json(simulation: Simulation, *, totals: bool = False) -> Iterator[bytes]:
    lines = (orjson.dumps(record) for record in records(simulation, totals=totals))
    # Nothing is written before the first record, which may be refused.
    yield b"[\n" + next(lines, b"")
    yield from (b",\n" + line for line in lines)
    yield b"\n]\n"


def write_csv(simulation: Simulation) -> Iterator[bytes]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    buffer.write("\ufeff")
    writer.writerow(_CSV_COLUMNS)
    for fate in resolve(simulation, to_list=True):
        rows = [
            hit_record(fate, hit)
            | {"odds": show_odds(hit.effect), "damage": show_damage(hit.effect)}
            for hit in fate.hits
        ]
        spared = {
            "strike": simulation.scenario.strike.name,
            "distance_m": round(fate.distance_m, 4),
        }
        rows = rows or [
            {"token": fate.token.name, **spared, "summary": untouched(simulation.scenario)}
        ]
        rows[0]["total"] = " / ".join(show_verdicts(simulation.scenario, fate))
        for row in rows:
            row["kind"] = fate.token.kind
            writer.writerow(map(inert, map(row.get, _CSV_COLUMNS)))
        if buffer.tell() > 1 << 16:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def write_markdown(simulation: Simulation) -> Iterator[bytes]:
    scenario = simulation.scenario
    yield f"# {literal(scenario.name)}\n\n".encode()
    for blast in simulation.blasts:
        about = f"{blast.weapon.title}, {blast.weapon.book.title}"
        where = blast.strike.place_on(simulation.world)
        yield f"- **{literal(blast.name)}**: {literal(about)}, at {literal(where)}\n".encode()
    if scenario.seed is not None:
        yield f"\nRolled with seed {scenario.seed}.\n".encode()
    for fate in resolve(simulation, to_list=True):
        lines = [f"\n## {literal(show_token(fate, scenario))}\n"]
        lines += (f"**{literal(each)}**\n" for each in show_verdicts(scenario, fate))
        hits = [hit for hit in fate.hits if hit.effect.matters]
        for hit in hits:
            effect = hit.effect
            heading = f"**{literal(effect.label)}** ({literal(show_origin(hit, scenario))})"
            lines.append(f"- {heading}: {literal(effect.summary)}")
            notes = [effect.working, show_prospects(effect), hit.roll and f"Rolled: {hit.roll}"]
            notes += (f"{heading}: {text}" for heading, text in effect.details)
            lines += (f"  - {literal(note)}" for note in notes if note)
        if not hits:
            lines.append(f"{scenario.show_distance(fate.distance_m)} out. {untouched(scenario)}")
        yield "\n".join([*lines, ""]).encode()


def untouched(scenario: Scenario) -> str:
    return "Nothing reaches it." if scenario.clock is None else "No strike to come reaches it."


@lru_cache(maxsize=EFFECTS_KEPT)
def literal(text: str) -> str:
    """Text that Markdown shows as it is."""
    # An equals sign between words, as in a throw of dice, is no markup.
    return re.sub(r"[\\`*_{}\[\]<>#|~$&!%^]|(?<!\S )=|=(?! )", r"\\\g<0>", text)


def _foregone(effect: Effect) -> str | None:
    """The outcome, if the dice cannot change it."""
    possible = {label: chance for label, chance in effect.odds.items() if chance}
    return ", ".join(possible) if all(chance == 1 for chance in possible.values()) else None


def inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
