"""What a change of world leaves behind, kept so that changing back brings it back."""

from blastmap.geometry.worlds import Position
from blastmap.model import Model
from blastmap.scenario.scenery import Picture, Scale, Shape


class LeftWorld(Model):
    scale: Scale
    picture: Picture | None
    backdrop: tuple[Shape, ...]
    anchor: str
    """The strike around which the other pieces were carried away."""
    layout: int | None
    """A checksum of where the pieces now are, while only changes of world have moved them."""
    strikes: dict[str, Position]
    towns: dict[str, str]
    tokens: dict[str, Position]
