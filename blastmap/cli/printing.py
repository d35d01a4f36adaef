"""Answers as text for a terminal. It is plain columns, so that long ones print as fast as files."""

import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from threading import Timer

import click

from blastmap.api import Result
from blastmap.chance import Roll
from blastmap.render.style import LOOKS, by_family, description, rgb
from blastmap.rules import Effect, Family
from blastmap.scenario import Scenario
from blastmap.simulate import Blast, differences, resolve
from blastmap.simulate.places import reach_places
from blastmap.times import show_span
from blastmap.units import show_area, show_length
from blastmap.writers.places import show_place, show_reach
from blastmap.writers.results import show_origin, show_prospects, show_token, untouched
from blastmap.writers.verdicts import show_standing, show_verdicts

SECONDS_BEFORE_PROGRESS = 0.5


@contextmanager
def progress() -> Iterator[None]:
    """A spinner on the terminal, once the work has taken long enough to need one."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    status = Console(stderr=True).status("Working…")
    timer = Timer(SECONDS_BEFORE_PROGRESS, status.start)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        status.stop()


def print_saved(result: Result, path: Path) -> None:
    count = len(result.scenario.strikes)
    what = _heading(result, result.blasts[0]) if count == 1 else f"{count:,} strikes"
    click.echo(f"Wrote {path}: {what}", err=True)


def print_rings(result: Result) -> None:
    units = result.scenario.units
    for _, blasts in groupby(result.blasts, key=lambda blast: blast.number):
        pair, lines = list(blasts), []
        for blast in pair:
            weapon, rings = blast.weapon, result.shown(blast)
            width = max((len(zone.label) for zone in rings), default=4)
            lines += [
                _bold(_heading(result, blast)),
                f"{'Ring':{width}} {'Radius':>10} {'Area':>15}  Effect",
            ]
            for family, zones in by_family(rings):
                for zone in zones:
                    radius = show_length(zone.radius_m, units)
                    area = show_area(result.area_m2(blast, zone), units)
                    figures = f"{_tint(f'{zone.label:{width}}', family)} {radius:>10} {area:>15}  "
                    lines.append(figures + _wrap(description(zone), width + 29))
            lines += (_wrap(f"{heading}: {text}", 2) for heading, text in weapon.book.facts(weapon))
            lines += [*(_wrap(note, 2) for note in weapon.book.notes(weapon)), ""]
        if len(pair) == 2:
            lines += _comparison(result, *pair)
        click.echo("\n".join(lines))


def print_fates(result: Result, *, with_effects: bool) -> None:
    scenario = result.scenario
    for blast in result.blasts:
        click.echo(_heading(result, blast))
    for fate in resolve(result, to_list=with_effects):
        lines = ["", _bold(show_token(fate, scenario))]
        lines += (_wrap(each, 2) for each in show_verdicts(scenario, fate))
        hits = [hit for hit in fate.hits if hit.effect.matters] if with_effects else []
        for origin, group in groupby(hits, key=lambda hit: show_origin(hit, scenario)):
            lines += [origin, *(line for hit in group for line in _lines(hit.effect, hit.roll))]
        if with_effects and not hits:
            distance = scenario.show_distance(fate.distance_m)
            lines.append(f"{distance} from {scenario.strike.name}. {untouched(scenario)}")
        click.echo("\n".join(lines))


def print_places(result: Result) -> None:
    units = result.scenario.units
    if not result.scenario.places:
        click.echo("There are no places. Add some under World on the page, or give --places FILE.")
    for reached in reach_places(result):
        lines = (f"  {_wrap(line, 4)}" for line in show_reach(reached, units))
        click.echo("\n".join([_bold(show_place(reached, units)), *lines]))


def print_log(scenario: Scenario) -> None:
    for moment, entries in groupby(scenario.entries, key=lambda entry: show_span(entry.time_s)):
        lines = [_bold(f"At {moment}")]
        for entry in entries:
            lines.append(f"  {_wrap(entry.text, 4)}")
            lines += [f"    {_wrap('; '.join(entry.dice), 4)}"] * bool(entry.dice)
        click.echo("\n".join(lines))
    lines = [
        "",
        _bold(f"How things stand at {show_span(scenario.now_s)}, with seed {scenario.seed}"),
    ]
    lines += (f"  {token.name}: {show_standing(scenario, token)}" for token in scenario.tokens)
    click.echo("\n".join(lines))


def print_dose(effect: Effect, roll: Roll | None) -> None:
    click.echo("\n".join(_lines(effect, roll)))


def _lines(effect: Effect, roll: Roll | None) -> Iterator[str]:
    yield f"  {_tint(effect.label, effect.family)}"
    rows = [
        ("Effect", effect.summary),
        ("Working", effect.working),
        ("Odds", show_prospects(effect)),
    ]
    if roll:
        rows += [("Rolled", str(roll)), ("Dice", "; ".join(roll.throws))]
    rows += (("", f"{heading}. {text}") for heading, text in effect.details)
    yield from (f"    {heading:8} {_wrap(text, 13)}" for heading, text in rows if text)


def _comparison(result: Result, first: Blast, second: Blast) -> Iterator[str]:
    rows = [("Ring", first.heading, second.heading, "Change")]
    for row in differences(first.weapon, second.weapon, result.scenario.hidden):
        ours, theirs = (
            show_length(metres, result.scenario.units) if metres else "none"
            for metres in (row.first_m, row.second_m)
        )
        rows.append((row.label, ours, theirs, row.change))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *figures in rows:
        yield "  ".join([label.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
    yield ""


def _heading(result: Result, blast: Blast) -> str:
    place = result.world.show(blast.strike.at)
    if blast.strike.town:
        place = f"{blast.strike.town} ({place})"
    weapon = blast.weapon
    rules = weapon.book.title + " with house rules" * weapon.book.is_house_ruled
    return f"{blast.strike.name}: {weapon.title} at {place}; {result.world.name}; {rules}"


@lru_cache(maxsize=1024)
def _wrap(text: str, indent: int) -> str:
    width = max(30, shutil.get_terminal_size((120, 24)).columns - indent)
    return f"\n{' ' * indent}".join(textwrap.wrap(text, width))


def _bold(text: str) -> str:
    return click.style(text, bold=True)


def _tint(text: str, family: Family) -> str:
    """The crater's grey would vanish on a dark terminal, so it keeps the terminal's own colour."""
    return click.style(
        text, fg=None if family == "crater" else rgb(LOOKS[family].colour), bold=True
    )
