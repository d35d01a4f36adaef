"""What stands between a charge and a token on a flat map."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import (
    BeforeValidator,
    FailFast,
    Field,
    GetCoreSchemaHandler,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.geometry.discs import Floats
from blastmap.geometry.sight import Sight, sealed, sight_from
from blastmap.geometry.worlds import Position
from blastmap.model import Model
from blastmap.rules.cover import Barrier

WallKind = Literal["wall", "low", "door"]
FARTHEST = 1e9


class Wall(Model):
    path: Annotated[
        tuple[Position, ...], Field(fail_fast=True), BeforeValidator(limits.WALLS.counting)
    ]
    kind: WallKind = "wall"
    open: bool | None = None
    secret: bool | None = None
    """A secret door is a wall to the players, until it is open."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(set(self.path)) < 2:
            raise BlastmapError("This wall has no length. Give it two different points.")
        if max(abs(pixels) for at in self.path for pixels in at) > FARTHEST:
            raise BlastmapError("This wall is too far off the map.")
        if (self.open or self.secret) and self.kind != "door":
            raise BlastmapError("Only a door can be open or secret.")
        return self


class Walls(tuple[Wall, ...]):
    """They pass unchanged from each scenario to the next, with what has been worked out of them."""

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, schema_of: GetCoreSchemaHandler) -> Any:
        def read(walls: object, checked: ValidatorFunctionWrapHandler) -> Walls:
            if not isinstance(walls, cls):
                walls = cls(checked(limits.WALLS.counting(walls)))
                limits.WALLS.check(sum(len(wall.path) - 1 for wall in walls))
            return walls

        return schema_of(Annotated[tuple[Wall, ...], FailFast(), WrapValidator(read)])

    @cached_property
    def sights_from(self) -> Callable[[Position], dict[Barrier, Sight]]:
        """What is seen before meeting a wall, and before meeting even something low."""
        high = _sides(wall for wall in self if wall.kind != "low" and not wall.open)
        low = _sides(wall for wall in self if wall.kind == "low")

        @lru_cache(limits.WALLED_STRIKES.most)
        def sights_from(eye: Position) -> dict[Barrier, Sight]:
            over = sight_from(eye, high)
            return {"wall": over, "low": over.among(low) if len(low) else over}

        return sights_from


def _sides(walls: Iterable[Wall]) -> Floats:
    ends = [side for wall in walls for side in pairwise(wall.path)]
    return sealed(np.array(ends, float).reshape(-1, 2, 2))
