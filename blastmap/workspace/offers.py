"""What the GM is shown of a dropped file, and can do with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from blastmap.readers.sectors import ListedWorld
from blastmap.scenario import Place, Scenario, Strike, Token


class Offer(NamedTuple):
    title: str
    outcome: Callable[[], Scenario]
    remark: str = ""
    """What to say once it is done."""
    notes: Sequence[str] = ()
    """What to leave under the drop box then."""
    asks_scale: bool = False


class Preview(NamedTuple):
    offers: dict[str, Offer]
    pieces: Sequence[Strike | Token | Place] = ()
    notes: Sequence[str] = ()
    fault: str = ""
    asks_encoding: bool = False
    worlds: Sequence[ListedWorld] = ()

    @property
    def sure_offer(self) -> str | None:
        """The one thing that the file can mean, if there is nothing to look over first."""
        is_sure = len(self.offers) == 1 and not (self.pieces or self.notes)
        return next(iter(self.offers)) if is_sure and "places" not in self.offers else None


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
