"""From the words of the command, or of a Python call, to a scenario."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from blastmap import limits
from blastmap.compose.maps import charge_for, choose_map
from blastmap.errors import BlastmapError
from blastmap.files import File, decode, reading
from blastmap.geometry.spots import Spot, on
from blastmap.geometry.worlds import Position
from blastmap.readers.opened import points_of
from blastmap.readers.opening import open_content
from blastmap.rules import DEFAULT_RULES, parse_rules, read_house_table
from blastmap.rules.fields import Values
from blastmap.scenario import Place, Scenario, Strike, Versus
from blastmap.scenario.edits.strikes import SetPlace
from blastmap.scenario.moving import change_world
from blastmap.scenario.pieces import check_one_comparison
from blastmap.scenario.text import LONGEST_NAME, one_line
from blastmap.scenario.typed import read_spot

_NOT_BOTH = "Give a file or a place, not both: the file says where its strikes are."


class Composed(NamedTuple):
    scenario: Scenario
    notes: list[str]
    """What was passed over in a file, or assumed of it."""
    maps: Sequence[Path] = ()
    """The files that the map was read from."""


def read_house_rules(
    table: File | None, encoding: str | None = None
) -> tuple[dict[str, str], list[str]]:
    """The table's text under its rulebook's name, and notes on the file."""
    if table is None:
        return {}, []
    with reading(Path(table)) as file:
        text, notes = decode(file.read(limits.FILE_MB.most * limits.MB), encoding)
        return read_house_table(text), notes


def compose(
    file: File | None = None,
    *,
    at: str | Position | None = None,
    yield_: str | float | None = None,
    rules: str | None = None,
    burst: str | None = None,
    versus: Versus | None = None,
    world: str | None = None,
    map: File | None = None,
    map_square: str | float | None = None,
    table: File | None = None,
    encoding: str | None = None,
    places: File | None = None,
    options: Values,
) -> Composed:
    """One strike, or those of a file. Whatever is given beside a file applies to all of them."""
    check_one_comparison(burst, versus)
    house_rules, notes = read_house_rules(table, encoding)
    given = {"yield_": yield_, "burst": burst, "versus": versus, "options": dict(options) or None}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if rules is not None:
        changes["rules"] = parse_rules(rules)
    first = Strike(rules=changes.get("rules", next(iter(house_rules), DEFAULT_RULES)))
    stage = Scenario(strikes=(first,), house_rules=house_rules)
    stage = stage if world is None else change_world(stage, world)
    stage.rulebooks  # noqa: B018 - a faulty table is reported even if no strike uses it
    chosen = choose_map(map, map_square, world, stage)
    stage, maps = (chosen.under(stage), chosen.files) if chosen else (stage, [])
    marked, remarks = _read_places(places, stage, encoding) if file is None else ((), [])
    stage, notes = stage.but(places=(*stage.places, *marked)), [*notes, *remarks]

    if file is None:
        if chosen:
            charge, remarks = charge_for(stage, changes)
            changes, notes = changes | charge, [*notes, *chosen.notes(stage), *remarks]
        spot = _spot(stage.strike.at if at is None else at, stage)
        strike = first.but(at=spot.at, town=spot.town or None, **changes)
        return Composed(stage.but(strikes=[strike]), notes, maps)

    if at is not None and not (isinstance(at, str) and Path(file).exists()):
        raise BlastmapError(_NOT_BOTH)
    if places is not None:
        # A table's rows may name them. A scenario has a world of its own, so they are read again.
        with suppress(BlastmapError):
            stage = stage.but(places=(*stage.places, *_read_places(places, stage, encoding)[0]))
    with reading(Path(file)) as content:
        opened = open_content(content, stage, "strikes", changes, encoding)
        if not (opened.scenario or opened.strikes):
            remedy = " Its points can be tokens." * bool(opened.tokens)
            if opened.battle_map or opened.scene or opened.picture:
                remedy = " Give a map with --map, or drop it on the page."
            if opened.places:
                remedy += " Give a layer of places with --places."
            if opened.is_character:
                remedy = " Give a character with --character."
            raise BlastmapError(f"This file holds no blastmap strikes.{remedy}")
    notes += opened.notes
    if opened.scenario is None:
        strikes = [s.but(versus=versus) for s in opened.strikes] if versus else opened.strikes
        name = one_line(Path(file).stem)[:LONGEST_NAME] or stage.name
        scenario = stage.but(strikes=strikes, tokens=opened.tokens, name=name)
    else:
        scenario = opened.scenario.but(house_rules=opened.scenario.house_rules | house_rules)
        scenario = scenario if world is None else change_world(scenario, world)
        scenario = chosen.under(scenario) if chosen else scenario
        if changes:
            changed = [_changed(strike, scenario, changes) for strike in scenario.strikes]
            scenario = scenario.but(strikes=changed)
    marked, remarks = _read_places(places, scenario, encoding)
    scenario = scenario.but(places=(*scenario.places, *marked)) if opened.scenario else scenario
    scenario, notes = scenario if at is None else _aimed(scenario, at), [*notes, *remarks]
    return Composed(scenario, notes + (chosen.notes(scenario) if chosen else []), maps)


def _read_places(
    file: File | None, stage: Scenario, encoding: str | None
) -> tuple[Sequence[Place], Sequence[str]]:
    if file is None:
        return (), ()
    with reading(Path(file)) as content:
        opened = open_content(content, stage, "tokens", None, encoding)
        if opened.scenario and opened.scenario.surface.axes != stage.surface.axes:
            raise BlastmapError("This file's places are on another kind of world. Give --world.")
        found = opened.scenario.places if opened.scenario else opened.places or points_of(opened)
        if not found:
            raise BlastmapError("This file holds no places. Give a layer, or a table of points.")
    return found, opened.notes


def _aimed(scenario: Scenario, at: str | Position) -> Scenario:
    """Beside a file, only one of its own places can be ground zero, for its selected strike."""
    if not (isinstance(at, str) and scenario.places.named(at)):
        remedy = " Only the name of one of its own places can be given." * bool(scenario.places)
        raise BlastmapError(_NOT_BOTH + remedy)
    return SetPlace(strike=str(scenario.strike.id), value=at).apply(scenario)


def _spot(at: str | Position, stage: Scenario) -> Spot:
    if isinstance(at, str):
        return read_spot(stage, at)
    return Spot(on(stage.surface, Strike.read({"at": at}).at))


def _changed(strike: Strike, scenario: Scenario, changes: dict[str, Any]) -> Strike:
    strike = strike.under(scenario.rulebooks[changes.get("rules", strike.rules)])
    if "burst" in changes and strike.compares_bursts:
        strike = strike.but(versus=None)
    return strike.but(**changes | {"options": strike.options | changes.get("options", {})})
