"""What a change of world leaves behind, kept so that changing back brings it back."""

from typing import Any

from pydantic import Field

from blastmap.geometry.worlds import Position
from blastmap.model import Model
from blastmap.scenario.pinned import Pinned
from blastmap.scenario.places import Places
from blastmap.scenario.scenery import Picture, Scale
from blastmap.scenario.terrain import Terrain
from blastmap.scenario.walls import Wall


class WorldParts(Model):
    """The fields of a scenario that belong to its world, and stay there."""

    scale: Scale = Field(default_factory=Scale)
    picture: Picture | None = None
    pinned: Pinned | None = None
    walls: tuple[Wall, ...] = ()
    terrain: Terrain | None = None
    places: Places = Field(default_factory=Places)


def parts_of(holder: Model) -> dict[str, Any]:
    return {name: getattr(holder, name) for name in WorldParts.model_fields}


class KnownWorld(WorldParts):
    centre: Position
    """Where the selected strike stood."""
    spots: dict[str, tuple[Position, str | None]]
    """The position and town of each piece that the GM has not moved since."""
