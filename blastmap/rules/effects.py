"""What a rulebook answers with: zones around a strike, and effects on a token."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from blastmap.chance import Chance, Odds, Roller, weigh
from blastmap.dice import Dice
from blastmap.prospects import Prospect, prospect_of

Family = Literal["crater", "blast", "firestorm", "radiation"]
FAMILIES: tuple[Family, ...] = ("crater", "blast", "firestorm", "radiation")


class Zone(NamedTuple):
    """A disc around ground zero in which one effect applies."""

    family: Family
    effect: str
    """The rulebook's own word."""
    label: str
    radius_m: float
    summary: str
    level: int | None = None
    dice: Dice | None = None
    rads: float | None = None
    hazard: str = ""
    """Tells apart the hazards of a family that has several, such as concussion and fragments."""
    source: str = ""
    """The rulebook that it is borrowed from, if any."""
    note: str = ""
    """Said beside the ring, if it is borrowed or corrected."""
    drawn: bool = True
    """Zones that are not drawn still apply to what stands in them."""
    lingers: bool = False
    """It acts on whoever stays in it afterwards, and its `rads` are for a turn."""
    brief: str = ""
    """One line for the legend, if the summary's first sentence is too long for that."""

    @property
    def gist(self) -> str:
        return self.brief or self.summary.partition(". ")[0].removesuffix(".") + "."


class Fact(NamedTuple):
    heading: str
    text: str


@dataclass(frozen=True, eq=False)
class Effect:
    """What one hazard does to one token."""

    family: Family
    effect: str
    label: str
    summary: str
    working: str
    chance: Chance
    level: int | None = None
    dice: Dice | None = None
    rads: float | None = None
    details: tuple[Fact, ...] = ()
    outcomes: tuple[str, ...] = ()
    """Outcomes to list in this order, even those that cannot happen."""
    matters: bool = True
    """False if it reaches the spot but adds nothing, so that a view may pass over it."""
    is_final: bool = False
    """It destroys the token outright, so that nothing else is listed."""
    kills: float = 0
    """Mekton's measure of damage, which does not add up with hit points."""
    is_unknown_dose: bool = False
    is_the_crews: bool = False
    """Its damage is for anyone inside who has no token, not for the vehicle itself."""
    shared: Callable[[Roller], str] | None = None
    """A story that is rolled once for its strike and ring, whoever stands there."""
    unshared: str = ""
    """The summary without what that story tells."""

    @classmethod
    def of(cls, zone: Zone, summary: str, working: str, chance: Chance) -> "Effect":
        """The effect of a zone, under the zone's own name and figures."""
        return cls(
            zone.family,
            zone.effect,
            zone.label,
            summary,
            working,
            chance,
            zone.level,
            zone.dice,
            zone.rads,
        )

    def retold(self, summary: str, chance: Chance) -> "Effect":
        """In other words, and with the same odds, which are not weighed again."""
        copy = object.__new__(Effect)
        weighed = {"exact": self.exact, "prospect": self.prospect, "odds": self.odds}
        vars(copy).update(vars(self), summary=summary, chance=chance, **weighed)
        return copy

    @cached_property
    def exact(self) -> Odds:
        """The odds of each outcome and of each amount of damage, as fractions."""
        return weigh(self.chance)

    @cached_property
    def prospect(self) -> Prospect:
        return prospect_of(self.exact)

    @cached_property
    def odds(self) -> dict[str, float]:
        chances = {label: float(chance) for label, chance in self.exact.by_label.items()}
        return dict.fromkeys(self.outcomes, 0.0) | chances

    @cached_property
    def mean(self) -> float | None:
        """The mean of the table's dice, before armour."""
        return self.dice.mean if self.dice and not self.dice.is_pool else None

    @cached_property
    def damage(self) -> dict[str, float] | None:
        """The least, mean and most damage that gets through."""
        least, mean, most = self.prospect[:3]
        return {"least": least, "mean": round(mean, 6), "most": most} if most else None
