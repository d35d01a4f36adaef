"""What happens to the tokens, as JSON records, CSV and Markdown."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

import orjson

from blastmap.chance import Roll
from blastmap.rules import Effect
from blastmap.simulate import Fate, Hit, Simulation, resolve
from blastmap.units import show_chance, show_number

UNTOUCHED = "Nothing reaches it."
_CSV_COLUMNS = (
    *("token", "kind", "strike", "distance_m", "family", "effect", "level", "dice", "mean"),
    *("rads", "summary", "working", "odds", "damage", "outcome"),
)


def effect_record(effect: Effect, roll: Roll | None) -> dict[str, Any]:
    """An effect with only the keys that apply to it."""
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
        "outcome": str(roll) if roll else _foregone(effect),
        "roll": roll and roll._asdict(),
    }
    return {key: value for key, value in record.items() if value is not None}


def hit_record(fate: Fate, hit: Hit) -> dict[str, Any]:
    place = {"token": fate.token.name, "strike": hit.strike, "distance_m": round(hit.distance_m, 4)}
    return place | effect_record(hit.effect, hit.roll)


def list_odds(effect: Effect) -> list[str]:
    """Each outcome with its chance, or none where the outcome is foregone."""
    if _foregone(effect) and not effect.outcomes:
        return []
    return [f"{label} {show_chance(chance)}" for label, chance in effect.odds.items()]


def show_odds(effect: Effect) -> str:
    return ", ".join(list_odds(effect))


def show_damage(effect: Effect) -> str:
    if not (damage := effect.damage):
        return ""
    least, mean, most = (show_number(damage[key], 3) for key in ("least", "mean", "most"))
    return f"{least} damage" if least == most else f"{least} to {most} damage, {mean} on average"


def show_prospects(effect: Effect) -> str:
    return "; ".join(filter(None, [show_damage(effect), show_odds(effect)]))


def write_json(simulation: Simulation) -> Iterator[bytes]:
    lines = (orjson.dumps(hit_record(f, hit)) for f in resolve(simulation) for hit in f.hits)
    # Nothing is written before the first record, which may be refused.
    yield b"[\n" + next(lines, b"")
    yield from (b",\n" + line for line in lines)
    yield b"\n]\n"


def write_csv(simulation: Simulation) -> Iterator[bytes]:
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, _CSV_COLUMNS, extrasaction="ignore")
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    buffer.write("\ufeff")
    writer.writeheader()
    for fate in resolve(simulation):
        rows = [
            hit_record(fate, hit)
            | {"odds": show_odds(hit.effect), "damage": show_damage(hit.effect)}
            for hit in fate.hits
        ]
        spared = {
            "strike": simulation.scenario.strike.name,
            "distance_m": round(fate.distance_m, 4),
        }
        for row in rows or [{"token": fate.token.name, **spared, "summary": UNTOUCHED}]:
            writer.writerow({k: _inert(v) for k, v in row.items()} | {"kind": fate.token.kind})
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
    for fate in resolve(simulation):
        lines = [f"\n## {literal(fate.token.name)} ({fate.token.kind})\n"]
        for hit in fate.hits:
            effect, distance = hit.effect, scenario.show_distance(hit.distance_m)
            heading = f"**{literal(effect.label)}** ({literal(hit.strike)}, {distance})"
            lines.append(f"- {heading}: {literal(effect.summary)}")
            notes = [effect.working, show_prospects(effect), hit.roll and f"Rolled: {hit.roll}"]
            notes += (f"{heading}: {text}" for heading, text in effect.details)
            lines += (f"  - {literal(note)}" for note in notes if note)
        if not fate.hits:
            lines.append(f"{scenario.show_distance(fate.distance_m)} out. {UNTOUCHED}")
        yield "\n".join([*lines, ""]).encode()


def literal(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[\\`*_{}\[\]<>#|~$&!=%^]", r"\\\g<0>", text)


def _foregone(effect: Effect) -> str | None:
    """The outcome, if the dice cannot change it."""
    possible = {label: chance for label, chance in effect.odds.items() if chance}
    return ", ".join(possible) if all(chance == 1 for chance in possible.values()) else None


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
