"""What stands between a charge and a token. What that is worth is each rulebook's to say."""

from typing import Literal, NamedTuple

Barrier = Literal["none", "low", "wall"]
BARRIERS: dict[Barrier, str] = {
    "none": "in the open",
    "low": "behind something low",
    "wall": "behind a wall",
}
"""The weakest first."""
OBSTACLES: tuple[Barrier, ...] = ("wall", "low")
"""Those that are anything at all, the strongest first."""


class Cover(NamedTuple):
    barrier: Barrier = "none"
    is_ruled: bool = False
    """The GM has said so, and the token's own cover does not count."""

    def told(self, worth: str) -> str:
        """What to add to a working.

        >>> Cover("wall").told("near total"), Cover("none", is_ruled=True).told("")
        (' (behind a wall: near total)', " (in the open, by the GM's ruling)")
        """
        if self == NO_COVER:
            return ""
        where = BARRIERS[self.barrier] + ", by the GM's ruling" * self.is_ruled
        return f" ({where}: {worth})" if self.barrier != "none" else f" ({where})"


NO_COVER = Cover()
