"""What every reader gives."""

from collections.abc import Sequence
from typing import NamedTuple

from blastmap.readers.battle.foundry import Scene
from blastmap.readers.battle.tracing import BattleMap
from blastmap.readers.sectors import ListedWorld
from blastmap.scenario import Picture, Place, Scenario, Strike, Token


class Opened(NamedTuple):
    """A whole scenario, or things to put in one."""

    scenario: Scenario | None = None
    strikes: tuple[Strike, ...] = ()
    tokens: tuple[Token, ...] = ()
    places: tuple[Place, ...] = ()
    picture: Picture | None = None
    battle_map: BattleMap | None = None
    scene: Scene | None = None
    """Foundry's, which needs its picture."""
    house_rules: dict[str, str] | None = None
    worlds: Sequence[ListedWorld] = ()
    """A sector's, to pick from."""
    notes: Sequence[str] = ()
    """What was passed over, converted or assumed."""
    is_assumed: bool = False
    """Its encoding was assumed."""
    is_character: bool = False
    """Its token has yet to be given a spot."""

    def noting(self, *notes: str) -> "Opened":
        return self._replace(notes=[*notes, *self.notes])


def points_of(opened: Opened) -> tuple[Place, ...]:
    """A table's rows as places, if they say no more than where they are."""
    tokens = opened.tokens
    is_a_party = any(t.traits or t.follows or t.inside or t.kind != "person" for t in tokens)
    if opened.is_character or opened.strikes or is_a_party:
        return ()
    return tuple(Place(name=t.name, form="point", path=(t.at,), secret=t.secret) for t in tokens)
