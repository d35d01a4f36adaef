"""A picture, such as a city map, that lies on a globe's own ground."""

import math

from pydantic import Field

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Globe, Position, World
from blastmap.model import Model
from blastmap.scenario.scenery import Picture
from blastmap.units import show_length

NARROWEST_M = 1


class Pinned(Model):
    """North is at its top, and it is true to scale from its centre."""

    picture: Picture
    at: Position
    width_m: float = Field(allow_inf_nan=False)

    @property
    def height_m(self) -> float:
        width, height = self.picture.size
        return self.width_m * height / width

    def check_on(self, world: World) -> None:
        if not isinstance(world, Globe):
            raise BlastmapError("A picture can be pinned only on a globe.")
        world.check(self.at)
        most_m = widest_m(self.picture, world)
        if not NARROWEST_M <= self.width_m <= most_m:
            raise BlastmapError(
                f"On this world the pinned picture can be from {show_length(NARROWEST_M)} to "
                f"{show_length(most_m)} wide."
            )


def widest_m(picture: Picture, world: World) -> float:
    """Its longer side may go a quarter of the way round."""
    return math.floor(world.widest_m / 2 * picture.size[0] / max(picture.size))
