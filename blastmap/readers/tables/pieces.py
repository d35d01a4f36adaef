"""Strikes and tokens from the rows of a table."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any, Literal

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.readers.opened import Opened
from blastmap.readers.tables.cells import Row, Rows
from blastmap.readers.tables.columns import Header, find_headers, option_specs, trait_specs
from blastmap.readers.tables.locating import find_locator
from blastmap.readers.tables.sheets import Sheet
from blastmap.readers.values import read_option, read_secret, read_trait
from blastmap.rules import AnyRulebook, parse_rules
from blastmap.rules.kinds import parse_kind
from blastmap.scenario import Scenario, Strike, Token
from blastmap.scenario.pieces import BOTH, parse_burst
from blastmap.scenario.portraits import parse_colour
from blastmap.scenario.text import parse_name
from blastmap.times import parse_span

Holds = Literal["strikes", "tokens"]


def read_table(
    sheets: list[Sheet],
    scenario: Scenario,
    holds: Holds | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Opened:
    """Read a table for a scenario's world and house rules.

    A table holds strikes if it has a yield, unless `holds` says. Rows without a rulebook take the
    selected strike's, and `overrides` replace every row's rules, yield, burst or options. Strikes
    bring with them the tokens of another sheet.
    """
    headers = sorted(find_headers(sheets), key=lambda header: -len(header.columns))
    of_strikes = [header for header in headers if header.is_of_strikes]
    of_tokens = [header for header in headers if not header.is_of_strikes]
    if not headers[0].sheet.name:
        # These are one text, split in several ways.
        holds = holds or ("strikes" if headers[0].is_of_strikes else "tokens")
    if holds == "tokens" or not (holds or of_strikes):
        read = (of_tokens or headers)[:1]
        opened = _tokens(read[0], scenario)
    else:
        read = (of_strikes or headers)[:1]
        opened = _strikes(read[0], scenario, overrides or {})
        if read[0].sheet.name and of_strikes and of_tokens:
            read.append(of_tokens[0])
            opened = _with_tokens(opened, of_tokens[0], scenario)
    if read[0].sheet.name and len(headers) > len(read):
        names = " and ".join(quoted(header.sheet.name) for header in read)
        which = f"sheets {names} were" if len(read) > 1 else f"sheet {names} was"
        return opened.noting(f"Only the {which} read.")
    return opened


def _with_tokens(opened: Opened, header: Header, scenario: Scenario) -> Opened:
    """Distances are from the first strike. A sheet that makes no tokens may be something else."""
    stage = scenario.but(strikes=opened.strikes[:1], selected=0, tokens=())
    sheet = f"Sheet {quoted(header.sheet.name)}"
    try:
        party = _tokens(header, stage)
    except BlastmapError as error:
        return opened.noting(f"{sheet} was left out. {str(error).splitlines()[0]}")
    notes = [*opened.notes, *(f"{sheet}: {note}" for note in party.notes)]
    return opened._replace(tokens=party.tokens, notes=notes)


def _strikes(header: Header, scenario: Scenario, overrides: Mapping[str, Any]) -> Opened:
    header, position, locate, notes = find_locator(header, scenario, by_distance=False)
    options = [key for key in header.columns if key in option_specs()]
    keys = {"name", "rules", "yield", "burst", "time", "secret", *position, *options}
    table = Rows(header.keeping(keys), limits.STRIKES)
    rulebooks, usual_rules = scenario.rulebooks, scenario.strike.rules
    option = cache(read_option)
    reported = set[str]()
    table.drop_unless("time", partial(parse_span, turn_s=1), "it holds no time such as 90 s or 3 h")

    def strike(row: Row, count: int) -> Strike:
        name, place = row.optional("name", parse_name, f"Strike {count}"), locate(row)
        book = rulebooks[overrides.get("rules") or row.optional("rules", parse_rules, usual_rules)]
        yield_ = overrides.get("yield_")
        if yield_ is None and "yield" in row.texts and (book.first_yield or row.texts["yield"]):
            yield_ = row.read("yield", partial(_checked_yield, book))
        own = {key: row.read(key, partial(option, book, key)) for key in options if row.texts[key]}
        built = Strike.read({
            "name": name,
            "at": place.at,
            "town": place.town or None,
            "rules": book.name,
            "yield": yield_,
            "burst": overrides.get("burst") or row.optional("burst", partial(_burst, book), None),
            "time": row.optional("time", partial(parse_span, turn_s=book.timing.turn_s), None),
            "secret": row.optional("secret", read_secret, None),
            "options": own | overrides.get("options", {}),
        })  # fmt: skip
        try:
            built.weapon(rulebooks)
        except BlastmapError as error:
            # What is wrong beyond one cell, such as an override, is wrong alike in many rows.
            if str(error) not in reported:
                reported.add(str(error))
                with located(quoted(name)):
                    raise
        return built

    return Opened(strikes=table.convert(strike), notes=[*notes, *table.notes])


def _tokens(header: Header, scenario: Scenario) -> Opened:
    header, position, locate, notes = find_locator(header, scenario, by_distance=True)
    trait = partial(read_trait, scenario.rulebooks)
    traits = {key: cache(partial(trait, key)) for key in header.columns if key in trait_specs()}
    keys = {"name", "kind", "inside", "secret", "colour", *position, *traits}
    table = Rows(header.keeping(keys), limits.TOKENS)
    table.drop_unless("colour", parse_colour, "it holds no colour such as red or #1e90ff")

    def token(row: Row, count: int) -> Token:
        inside = row.optional("inside", parse_name, "") or None
        return Token.read({
            "name": row.optional("name", parse_name, f"Token {count}"),
            "inside": inside,
            "at": scenario.strike.at if inside else locate(row).at,
            "follows": scenario.strike.id if "distance" in position else None,
            "kind": row.optional("kind", parse_kind, "person"),
            "secret": row.optional("secret", read_secret, None),
            "colour": row.optional("colour", parse_colour, None),
            "traits": {key: row.read(key, read) for key, read in traits.items() if row.texts[key]},
        })  # fmt: skip

    return Opened(tokens=table.convert(token), notes=[*notes, *table.notes])


def _checked_yield(book: AnyRulebook, text: str) -> str:
    if book.first_yield:
        book.kilotons(text)
    return text


def _burst(book: AnyRulebook, text: str) -> str | None:
    word = parse_burst(text)
    return word if word == BOTH else book.read_burst(word)
