"""What `--map` and `--map-square` do to a scenario."""

from pathlib import Path
from typing import Any, NamedTuple

from blastmap.errors import BlastmapError, located
from blastmap.files import File
from blastmap.geometry.worlds import FLAT
from blastmap.readers.battle.tracing import BattleMap
from blastmap.readers.maps import read_map
from blastmap.rules import BATTLE_CHARGE, BATTLE_RULES, DEFAULT_RULES
from blastmap.scenario import Scenario
from blastmap.scenario.edits.worlds import parse_extent
from blastmap.scenario.moving import use_flat_picture
from blastmap.scenario.scenery import BATTLE_SQUARE_M, Scale
from blastmap.units import show_number, show_square


class ChosenMap(NamedTuple):
    battle_map: BattleMap
    files: list[Path]
    square_m: float | None

    def under(self, scenario: Scenario) -> Scenario:
        """A plain picture keeps only walls that were drawn on no other."""
        picture, scale, walls, _ = self.battle_map
        if not scale and scenario.world == FLAT and scenario.scale != Scale():
            scale = scenario.scale
        scale = scale or Scale().with_square(BATTLE_SQUARE_M)
        if self.square_m:
            scale = scale.but(measured=None).with_square(self.square_m)
        if walls is None:
            walls = scenario.walls if scenario.picture in (None, picture) else ()
        return use_flat_picture(scenario, picture, scale, walls).but(known_worlds={})

    def notes(self, scenario: Scenario) -> list[str]:
        if self.battle_map.scale:
            return list(self.battle_map.notes)
        pixels = show_number(scenario.scale.pixels_per_square)
        square = show_square(scenario.scale.square_m, scenario.units)
        return [
            f"On this map, {pixels} pixels are taken as {square}. If that is wrong, put its "
            "squares in its name, as in Warehouse_30x20.jpg."
        ]


def as_length(value: str | float) -> str:
    """A bare number is metres."""
    return value if isinstance(value, str) else f"{value} m"


def choose_map(
    file: File | None, square: str | float | None, world: str | None, stage: Scenario
) -> ChosenMap | None:
    if file is None:
        if square is not None:
            raise BlastmapError("The size of a map's square needs a map. Give one with --map.")
        return None
    if world is not None and stage.world != FLAT:
        raise BlastmapError("A map makes the world flat. Leave out the world or the map.")
    with located("map-square"):
        square_m = None if square is None else parse_extent(as_length(square))
    return ChosenMap(*read_map(Path(file), stage), square_m)


def charge_for(stage: Scenario, given: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """What fills in a strike on a map, where the words leave it open; and a note of that."""
    rules = given.get("rules", next(iter(stage.house_rules), None))
    if "yield_" not in given and rules in (None, BATTLE_RULES):
        note = f"No yield was given, so the strike is a {BATTLE_CHARGE}."
        return {"rules": BATTLE_RULES, "yield_": BATTLE_CHARGE}, [note]
    if rules is None:
        able = [name for name in (DEFAULT_RULES, BATTLE_RULES) if _takes(stage, name, given)]
        if able == [BATTLE_RULES]:
            return {"rules": BATTLE_RULES}, []
    return {}, []


def _takes(stage: Scenario, rules: str, given: dict[str, Any]) -> bool:
    try:
        stage.strike.but(rules=rules, yield_=given["yield_"]).weapon(stage.rulebooks)
    except BlastmapError:
        return False
    return True
