"""The verbs and their flags."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click
import orjson

from blastmap import api, playing, surveying
from blastmap.cli import printing
from blastmap.cli.flags import given, rulebook_flags
from blastmap.errors import BlastmapError, quoted
from blastmap.keywords import read_view
from blastmap.rules import FAMILIES, RULEBOOKS, open_rulebooks, parse_rules
from blastmap.rules.kinds import KINDS
from blastmap.writers.exports import WRITERS, Choices, export
from blastmap.writers.picture_words import SIZES
from blastmap.writers.results import write_json

_READABLE = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE


def build_command() -> click.Group:
    """Built when it is run, so that it has the flags of every rulebook registered by then."""
    rules = _option("--rules", "R", f"{', '.join(RULEBOOKS)}. The first is the default.")
    table = _option("--table", "FILE", "House rules: an edited copy of a `blastmap table`.")
    encoding = _option("--encoding", "NAME", "Of text that is not Unicode, such as cp1251.")
    seed = click.Option(["--seed"], type=int, help="Roll the dice. The same seed rolls the same.")
    as_json = click.Option(["--json", "as_json"], is_flag=True, help="Print JSON.")
    sizes = f"Of a picture: {', '.join(SIZES)}, or such as 1920x1080."
    size = _option("--size", "S", sizes)
    picture = [
        _option("--view", "W,S,E,N", "What a picture shows. Default: every strike."),
        click.Option(["--rules-text"], is_flag=True, help="Put the rules text beside a picture."),
    ]
    strike: list[click.Parameter] = [
        click.Argument(["file"], required=False),
        _option("--at", "PLACE", "Latitude and longitude, a map link or a town. Default: 0, 0."),
        click.Option(["--yield", "yield_"], metavar="Y", help="Such as 100kt, 1.5Mt or 500lb."),
        rules,
        _option("--burst", "B", "ground (the default), air or both. GURPS: near-ground, space."),
        _option("--versus-yield", "Y", "Compare with another yield."),
        _option("--versus-burst", "B", "Compare with another burst."),
        _option("--versus-rules", "R", "Compare with another rulebook."),
        _option("--world", "W", "earth, moon, mars, flat, a UWP (A788899-C) or a diameter."),
        _option("--map", "FILE", "A picture, .dd2vtt or Foundry scene. --at is then in pixels."),
        _option("--map-square", "D", "What a square of that map stands for. Default: 5ft."),
        _option("--places", "FILE", "Your own places: GeoJSON, KML or a table of points."),
        table,
        encoding,
        click.Option(["--units"], type=click.Choice(["metric", "imperial"]), help="To show."),
        click.Option(
            ["-o", "--output"], metavar="OUT", help=f"{' '.join(WRITERS)}, or - for GeoJSON."
        ),
        click.Option(
            ["--hide"], type=click.Choice(FAMILIES), multiple=True, help="Leave out a family."
        ),
        click.Option(["--merge/--no-merge"], default=None, help="Merge rings of one kind."),
        click.Option(["--players"], is_flag=True, help="Leave all that is secret out of OUT."),
        _option("--tabletop", "T", "Make the PNG a template: roll20, foundry, owlbear or pixels."),
        _option("--square", "D", "What a template's square or an SVG's inch stands for."),
        click.Option(["--every-strike"], is_flag=True, help="Put them all in a template."),
        *picture,
    ]
    options = rulebook_flags(lambda book: book.option_fields)
    party = _option("--tokens", "FILE", "A table of tokens, or GeoJSON points.")
    tokens: list[click.Parameter] = [
        click.Option(["--distance"], metavar="D", multiple=True, help="Put a token this far out."),
        party,
        click.Option(
            ["--character"], metavar="FILE", multiple=True, help="A GCS sheet, as a token."
        ),
        _option("--kind", "K", f"{', '.join(KINDS)}."),
        seed,
        click.Option(["--totals"], is_flag=True, help="Give only each token's total."),
        as_json,
    ]
    serving: list[click.Parameter] = [
        click.Argument(["scenario"], required=False),
        encoding,
        click.Option(
            ["--port"], type=click.IntRange(1, 65535), help="Default: 8501 or the next free."
        ),
        click.Option(["--no-browser"], is_flag=True, help="Do not open a browser."),
        click.Option(["--players"], is_flag=True, help="Serve the players' screen too."),
        click.Option(["--share"], is_flag=True, help="And open it to the local network."),
    ]
    running: list[click.Parameter] = [
        click.Argument(["file"]),
        click.Option(
            ["--until"], metavar="TIME", required=True, help="Such as 90s, 3h or 8months."
        ),
        click.Option(
            ["-o", "--output"],
            metavar="OUT",
            help=".json for the campaign; .md or .csv for its log; .html to replay it.",
        ),
        click.Option(["--players"], is_flag=True, help="Leave all that is secret out of OUT."),
    ]
    traits = rulebook_flags(lambda book: book.trait_fields)
    # Tokens have a size too, so under `effects` one flag is both.
    for flag in traits:
        if isinstance(flag, click.Option) and flag.name == "size":
            flag.metavar, flag.help = "N|S", f"{flag.help} {sizes}"
    doses = rulebook_flags(lambda book: book.dose_fields)
    group = click.Group(
        help="Blast rings for tabletop games. An unofficial game aid.",
        commands=[
            _command(app, serving),
            _command(rings, [*strike, size, *options]),
            _command(effects, [*strike, *tokens, *options, *traits]),
            _command(places, [*strike, size, as_json, *options]),
            _command(play, [*running, *picture, size, party, table, encoding, seed, as_json]),
            _command(dose, [rules, table, seed, as_json, *doses]),
            _command(print_table, [click.Argument(["rules"])], "table"),
        ],
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    return click.version_option(package_name="blastmap")(group)


def app(scenario: str | None, encoding: str | None, no_browser: bool, **serving: Any) -> None:
    """Open the map in a browser."""
    opening = api.rings(scenario, encoding=encoding) if scenario else None
    from blastmap.ui.launch import serve

    serve(opening, open_browser=not no_browser, **serving)


def rings(**flags: Any) -> None:
    """Print or export the rings of a strike, a saved scenario or a table of strikes."""
    _answer(api.rings, printing.print_rings, flags)


def effects(as_json: bool, totals: bool, **flags: Any) -> None:
    """Say what happens to people, vehicles and buildings."""
    _check_one_answer(as_json, flags)

    def show(result: api.Result) -> None:
        if as_json:
            _emit(write_json(result, totals=totals))
        else:
            printing.print_fates(result, with_effects=not totals)

    _answer(api.effects, show, flags | {"totals": totals})


def places(as_json: bool, **flags: Any) -> None:
    """Say which rings reach your own places, and how much of each road."""
    _check_one_answer(as_json, flags)

    def show(result: api.Result) -> None:
        if as_json:
            _emit([orjson.dumps(result.places(), option=_READABLE)])
        else:
            printing.print_places(result)

    _answer(surveying.places, show, flags)


def play(as_json: bool, **flags: Any) -> None:
    """Run a campaign's clock, and print its log."""
    _check_is_a_file(flags["file"])
    with printing.progress():
        played = playing.play(**given(flags))
    for note in played.notes:
        click.echo(note, err=True)
    if played.output:
        printing.print_saved(played, played.output)
    if as_json:
        _emit([orjson.dumps(played.record(), option=_READABLE)])
    elif not played.output:
        printing.print_log(played.scenario)


def dose(as_json: bool, **flags: Any) -> None:
    """Say what a dose of radiation does to one person."""
    effect = api.dose(**given(flags))
    if as_json:
        _emit([orjson.dumps(effect.record(), option=_READABLE)])
    else:
        printing.print_dose(effect, effect.roll)


def print_table(rules: str) -> None:
    """Print a rulebook's table file, to copy and edit as house rules."""
    _emit([open_rulebooks()[parse_rules(rules)].table_text.encode()])


def _answer(
    ask: Callable[..., api.Result], show: Callable[[api.Result], None], flags: dict[str, Any]
) -> None:
    _check_is_a_file(flags["file"])
    piped = None
    if flags["output"] == "-":
        del flags["output"]
        flags["view"] = read_view(flags["view"])
        piped = Choices(**{f.name: flags.pop(f.name) for f in fields(Choices) if f.name in flags})
    with printing.progress():
        result = ask(**given(flags))
    for note in result.notes:
        click.echo(note, err=True)
    if result.output:
        printing.print_saved(result, result.output)
    elif piped is not None:
        _emit(export(result, ".geojson", piped))
    else:
        show(result)


def _check_one_answer(as_json: bool, flags: dict[str, Any]) -> None:
    if as_json and flags["output"]:
        raise BlastmapError("Give --json or -o, not both. To keep the JSON, end with > FILE.")


def _check_is_a_file(file: str | None) -> None:
    if file and not os.path.lexists(file) and not Path(file).suffix[1:].isalpha():
        raise BlastmapError(
            f"{quoted(file)} is not a file. Put quotation marks round a value that has a space in "
            'it, as in --yield "1 Mt".'
        )


def _emit(chunks: Iterable[bytes]) -> None:
    sys.stdout.buffer.writelines(chunks)


def _option(flag: str, metavar: str, text: str) -> click.Option:
    return click.Option([flag], metavar=metavar, help=text)


def _command(
    callback: Callable[..., None], parameters: list[click.Parameter], name: str | None = None
) -> click.Command:
    name = name or callback.__name__
    return click.Command(name, callback=callback, params=parameters, help=callback.__doc__)
