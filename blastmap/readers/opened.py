"""What every reader gives."""

from collections.abc import Sequence
from typing import NamedTuple

from blastmap.scenario import Picture, Scenario, Shape, Strike, Token


class Opened(NamedTuple):
    """A whole scenario, or things to put in one."""

    scenario: Scenario | None = None
    strikes: tuple[Strike, ...] = ()
    tokens: tuple[Token, ...] = ()
    shapes: tuple[Shape, ...] = ()
    picture: Picture | None = None
    house_rules: dict[str, str] | None = None
    notes: Sequence[str] = ()
    """What was passed over, converted or assumed."""
    is_assumed: bool = False
    """Its encoding was assumed."""

    def noting(self, *notes: str) -> "Opened":
        return self._replace(notes=[*notes, *self.notes])
