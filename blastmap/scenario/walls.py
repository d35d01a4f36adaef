"""What stands between a charge and a token on a flat map."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.model import Model

WallKind = Literal["wall", "low", "door"]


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
        if (self.open or self.secret) and self.kind != "door":
            raise BlastmapError("Only a door can be open or secret.")
        return self


def count_sides(walls: Sequence[Wall]) -> int:
    return sum(len(wall.path) - 1 for wall in walls)
