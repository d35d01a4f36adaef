"""What a rulebook says about time: its turn, what lingers, and how sickness is treated."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from blastmap.chance import Chance
from blastmap.rules.effects import Effect
from blastmap.rules.fields import Values

if TYPE_CHECKING:
    from blastmap.rules.book import AnyRulebook
    from blastmap.rules.weapon import Target, Weapon

SUCCESS = "success"
CLEANED = "cleaned"
"""The option that a rulebook with `dampers` has, for ground that one has made safe."""


class Task(NamedTuple):
    name: str
    chance: Chance
    """Its outcome has the label `success` or not."""
    seconds: float


class Care(NamedTuple):
    """One treatment for one sickness."""

    name: str
    price: str
    tasks: Sequence[Task]
    """Any preparation, and then the treatment itself."""
    within_s: float
    """How long after the exposure the treatment itself may still start."""
    heals: bool
    """It undoes the radiation's damage, besides stopping it."""


class Timing:
    """As it stands, that of a rulebook in which nothing lingers."""

    usual_turn_s: ClassVar[float] = 6
    rads_trait: ClassVar[str | None] = None
    """The trait that holds a token's rads from before."""

    def __init__(self, book: "AnyRulebook") -> None:
        self.book = book
        self.turn_s: float = book.table.turn_seconds or self.usual_turn_s

    def is_over(self, weapon: "Weapon[Any]") -> bool:
        """Whether its options put its blast in the past."""
        return False

    def phase(self, weapon: "Weapon[Any]", age_s: float) -> tuple[Values, float]:
        """The options that a strike has so long after going off, and the age at which they end."""
        return {}, math.inf

    def share(self, target: "Target[Any]") -> float:
        """The part of the radiation around a token that reaches it."""
        return 1

    @property
    def first_check_s(self) -> float | None:
        """When a stay is first checked, if that is before it ends or a day has passed."""
        return None

    def after_stay(self, rads: float, target: "Target[Any]", *, is_full: bool) -> Iterable[Effect]:
        """`is_full` is false for the stretch that ends a stay before its next check was due."""
        return self.after_dose(rads, target) if rads else ()

    def after_dose(self, rads: float, target: "Target[Any]") -> Iterable[Effect]:
        """What follows from rads that have reached a token."""
        effect = self.book.absorb(rads, target)
        return [effect, *self.book.aftermath([effect], target)]

    def drugs(self) -> Mapping[str, float]:
        """The traits that wear off, and after how long."""
        return {}

    def cares(self, sickness: str, target: "Target[Any]") -> Sequence[Care]:
        return ()

    def dampers(self, weapon: "Weapon[Any]") -> Mapping[str, Chance]:
        """The roll for each damper that could stop a round or clean its ground."""
        return {}

    def guard(self, weapon: "Weapon[Any]") -> str | None:
        """The one of `dampers` that is rolled when this round arrives."""
        return None
