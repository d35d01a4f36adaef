"""The changes that a GM makes, each from one scenario to the next."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from blastmap.errors import BlastmapError
from blastmap.geometry.places import Place
from blastmap.geometry.worlds import EARTH, FLAT, Position
from blastmap.rules import rulebook_of
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.naming import next_name
from blastmap.scenario.pieces import LONGEST_NAME, Strike, Token
from blastmap.scenario.scenery import Picture, Scale

# Successive tokens at one distance fan out by this angle instead of piling up.
FIRST_BEARING, FAN_DEGREES = 290, 25
BATTLE_SQUARE_M = 1.524


def change_strike(scenario: Scenario, index: int, **changes: Any) -> Scenario:
    """By index, since a click on the map may select another while a field is still being typed."""
    strikes = list(scenario.strikes)
    strikes[index] = strikes[index].but(**changes)
    return scenario.but(strikes=strikes)


def change_rules(scenario: Scenario, rules: str, yield_: str | None = None) -> Scenario:
    """Switch the selected strike's rulebook, with the first yield that it accepts."""
    book = scenario.rulebooks[rules]
    strike = scenario.strike.under(book)
    for text in (yield_ or strike.yield_, strike.yield_):
        with suppress(BlastmapError):
            book.arm(text, strike.burst, strike.options)
            break
    else:
        text = book.first_yield
    return change_strike(scenario, scenario.selected, **dict(strike) | {"yield_": text})


def relocate(scenario: Scenario, index: int, place: Place, followers: Container[str]) -> Scenario:
    """Move a strike. If it is the only one, the tokens with these names keep their distance."""
    ground, start = scenario.surface, scenario.strikes[index].at
    tokens = [
        token.but(at=ground.travel(place.at, *ground.between(start, token.at)))
        if token.name in followers and len(scenario.strikes) == 1
        else token
        for token in scenario.tokens
    ]
    return change_strike(scenario, index, at=place.at, town=place.town or None).but(tokens=tokens)


def add_strike(scenario: Scenario, at: Position) -> Scenario:
    """Add and select a copy of the selected strike."""
    name = _name_after(scenario.strike.name, scenario.strikes)
    strike = scenario.strike.but(name=name, at=at, town=None, versus=None)
    return scenario.but(strikes=(*scenario.strikes, strike), selected=len(scenario.strikes))


def duplicate_strike(scenario: Scenario) -> Scenario:
    """Copy the selected strike to one side, where both pins can be told apart."""
    rings = scenario.strike.weapon(scenario.rulebooks).rings
    aside_m = min(rings[0].radius_m if rings else 100, scenario.surface.widest_m / 4)
    return add_strike(scenario, scenario.surface.travel(scenario.strike.at, 90, aside_m))


def delete_strike(scenario: Scenario) -> Scenario:
    strikes = list(scenario.strikes)
    del strikes[scenario.selected]
    return scenario.but(strikes=strikes, selected=max(0, scenario.selected - 1))


def add_token(scenario: Scenario, kind: str, at: Position) -> Scenario:
    name = next_name(kind[0].upper() + kind[1:], scenario.tokens)
    return scenario.but(
        tokens=(*scenario.tokens, Token.read({"name": name, "at": at, "kind": kind}))
    )


def add_token_at(scenario: Scenario, kind: str, distance: str) -> Scenario:
    bearing = FIRST_BEARING - FAN_DEGREES * len(scenario.tokens)
    return add_token(
        scenario, kind, scenario.token_at(scenario.read_distance(distance), bearing).at
    )


def change_token(scenario: Scenario, index: int, **changes: Any) -> Scenario:
    tokens = list(scenario.tokens)
    tokens[index] = tokens[index].but(**changes)
    return scenario.but(tokens=tokens)


def move_token_to(scenario: Scenario, index: int, distance: str) -> Scenario:
    """Slide a token towards or away from the selected strike."""
    bearing, _ = scenario.surface.between(scenario.strike.at, scenario.tokens[index].at)
    return change_token(
        scenario, index, at=scenario.token_at(scenario.read_distance(distance), bearing).at
    )


def duplicate_token(scenario: Scenario, index: int) -> Scenario:
    """Copy a token to the same distance, a little way round."""
    token = scenario.tokens[index]
    bearing, distance_m = scenario.surface.between(scenario.strike.at, token.at)
    at = scenario.token_at(distance_m, bearing + FAN_DEGREES / 2).at
    copy = token.but(name=_name_after(token.name, scenario.tokens), at=at)
    return scenario.but(tokens=(*scenario.tokens, copy))


def delete_token(scenario: Scenario, index: int) -> Scenario:
    return scenario.but(tokens=scenario.tokens[:index] + scenario.tokens[index + 1 :])


def use_house_rules(scenario: Scenario, table: str) -> Scenario:
    return scenario.but(house_rules=scenario.house_rules | {rulebook_of(table): table})


def change_world(scenario: Scenario, world: str) -> Scenario:
    """Between globes, pieces keep their latitude and longitude. The old world's map is dropped."""
    stage = scenario.but(world=world, strikes=[Strike()], selected=0, tokens=())
    if stage.surface == scenario.surface:
        return scenario
    stage = stage.but(picture=None, backdrop=(), scale=Scale())
    if FLAT in (stage.world, scenario.world):
        return _carry_over(scenario, stage, (0, 0))
    strikes = [s if stage.surface == EARTH else s.but(town=None) for s in scenario.strikes]
    return stage.but(strikes=strikes, selected=scenario.selected, tokens=scenario.tokens)


def use_world_picture(scenario: Scenario, picture: Picture) -> Scenario:
    globe = change_world(scenario, "earth") if scenario.world == FLAT else scenario
    return globe.but(picture=picture)


def use_flat_picture(scenario: Scenario, picture: Picture) -> Scenario:
    """Lay out a flat map, with the selected strike in its middle."""
    scale = scenario.scale
    if scenario.picture is None or scenario.world != FLAT:
        scale = Scale(metres_per_pixel=BATTLE_SQUARE_M / scale.pixels_per_square)
    stage = change_world(scenario, FLAT).but(picture=picture, scale=scale)
    return _carry_over(scenario, stage, (picture.size[0] / 2, picture.size[1] / 2))


def _name_after(name: str, pieces: Sequence[Strike | Token]) -> str:
    return next_name(re.sub(r" \d+$", "", name)[: LONGEST_NAME - 10], pieces)


def _carry_over(old: Scenario, stage: Scenario, centre: Position) -> Scenario:
    """Move every piece to another ground, at its bearing and distance from the selected strike."""

    def moved(at: Position) -> Position:
        return stage.surface.travel(centre, *old.surface.between(old.strike.at, at))

    return stage.but(
        strikes=[strike.but(at=moved(strike.at), town=None) for strike in old.strikes],
        selected=old.selected,
        tokens=[token.but(at=moved(token.at)) for token in old.tokens],
    )
