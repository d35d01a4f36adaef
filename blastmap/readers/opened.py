"""What every reader gives."""

from collections.abc import Sequence
from typing import NamedTuple

from blastmap.readers.battle.foundry import Scene
from blastmap.readers.battle.tracing import BattleMap
from blastmap.readers.sectors import ListedWorld
from blastmap.scenario import Picture, Scenario, Shape, Strike, Token


class Opened(NamedTuple):
    """A whole scenario, or things to put in one."""

    scenario: Scenario | None = None
    strikes: tuple[Strike, ...] = ()
    tokens: tuple[Token, ...] = ()
    shapes: tuple[Shape, ...] = ()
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
