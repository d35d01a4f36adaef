"""The record of play, as JSON, CSV and Markdown."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from blastmap.scenario import Scenario, Token
from blastmap.scenario.record import Entry
from blastmap.times import show_span
from blastmap.writers.results import inert, literal
from blastmap.writers.verdicts import show_standing

_COLUMNS = ("time_s", "time", "token", "strike", "effect", "damage", "rads", "text", "dice")


def entry_record(entry: Entry) -> dict[str, Any]:
    keys = ("time_s", "token", "strike", "effect", "damage", "rads", "text")
    return {key: getattr(entry, key) for key in keys} | {"dice": list(entry.dice)}


def play_record(scenario: Scenario) -> dict[str, Any]:
    def standing_of(token: Token) -> dict[str, Any]:
        standing = scenario.standing(token)
        record = {"token": token.name, "damage": standing.damage, "rads": round(standing.rads, 6)}
        record |= {"conditions": scenario.conditions(token), "at": list(token.at)}
        record |= {"kills": standing.kills} if standing.kills else {}
        left = scenario.hit_points_left(token)
        return record if left is None else record | {"hit_points_left": left}

    return {
        "clock_s": scenario.now_s,
        "seed": scenario.seed,
        "tokens": list(map(standing_of, scenario.tokens)),
        "log": list(map(entry_record, scenario.entries)),
    }


def write_log_csv(scenario: Scenario) -> Iterator[bytes]:
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.DictWriter(buffer, _COLUMNS)
    writer.writeheader()
    for entry in scenario.entries:
        row = entry_record(entry) | {"time": show_span(entry.time_s), "dice": "; ".join(entry.dice)}
        writer.writerow({key: inert(cell) for key, cell in row.items()})
    yield buffer.getvalue().encode()


def write_log_markdown(scenario: Scenario) -> Iterator[bytes]:
    yield f"# {literal(scenario.name)}\n".encode()
    for moment, entries in groupby(scenario.entries, key=lambda entry: show_span(entry.time_s)):
        lines = [f"\n## At {moment}\n"]
        for entry in entries:
            lines.append(f"- {literal(entry.text)}")
            lines += [f"  - Dice: {literal('; '.join(entry.dice))}"] * bool(entry.dice)
        yield "\n".join([*lines, ""]).encode()
    lines = [f"\n## How things stand at {show_span(scenario.now_s)}\n"]
    for token in scenario.tokens:
        lines.append(f"- **{literal(token.name)}**: {literal(show_standing(scenario, token))}")
    yield "\n".join([*lines, ""]).encode()
