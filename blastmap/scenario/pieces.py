"""What stands on the map: strikes and tokens."""

import re
from functools import lru_cache
from numbers import Real
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import Position, World
from blastmap.model import Model
from blastmap.rules import DEFAULT_RULES, RULEBOOKS, AnyRulebook, Rulebooks, Weapon, parse_rules
from blastmap.rules.fields import Value
from blastmap.rules.kinds import parse_kind
from blastmap.units import LARGEST

LONGEST_NAME = 200
MOST_DOSES = 100
BOTH = "both"
# No file format that blastmap writes can hold these.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    return _UNWRITABLE.sub(" ", text).strip()


def parse_name(text: str) -> str:
    name = one_line(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise BlastmapError(f"A name has 1 to {LONGEST_NAME} letters, unlike {quoted(text)}.")
    return name


@lru_cache(maxsize=64)
def parse_burst(text: str) -> str:
    """A burst's own word. Whether a rulebook has it is the rulebook's to say.

    >>> parse_burst("Air Burst"), parse_burst("near ground")
    ('air', 'near-ground')
    """
    word = "-".join(text.lower().replace("_", " ").split()).removesuffix("burst").strip("-")
    return "ground" if word == "surface" else word or text


def check_one_comparison(burst: str | None, versus: object) -> None:
    if versus and burst and parse_burst(burst) == BOTH:
        raise BlastmapError("A burst of both is a comparison already. Leave out it or the versus.")


def _in_kilotons(value: object) -> object:
    return f"{value} kt" if isinstance(value, Real) and not isinstance(value, bool) else value


Name = Annotated[str, AfterValidator(parse_name)]
Id = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME + 20), AfterValidator(one_line)]
Rules = Annotated[str, AfterValidator(parse_rules)]
Burst = Annotated[str, AfterValidator(parse_burst)]
# Kept as typed, since only its rulebook can read it.
Yield = Annotated[str, BeforeValidator(_in_kilotons), AfterValidator(str.strip)]


class Versus(Model):
    """What a strike is compared with: itself, but for these."""

    yield_: Yield | None = Field(default=None, alias="yield")
    burst: Burst | None = None
    rules: Rules | None = None


class Piece(Model):
    id: Id | None = None
    """Given by its scenario. Edits name it and its dice are seeded by it, so it never changes."""


class Strike(Piece):
    name: Name = "Strike 1"
    at: Position = (0.0, 0.0)
    town: Name | None = None
    rules: Rules = DEFAULT_RULES
    yield_: Yield | None = Field(default=None, alias="yield")
    burst: Burst | None = None
    options: dict[str, Value] = Field(default_factory=dict)
    versus: Versus | None = None

    @model_validator(mode="before")
    @classmethod
    def _both_bursts(cls, data: Any) -> Any:
        burst = data.get("burst") if isinstance(data, dict) else None
        if isinstance(burst, str) and parse_burst(burst) == BOTH:
            return data | {"burst": "ground", "versus": Versus(burst="air")}
        return data

    @property
    def compares_bursts(self) -> bool:
        return self.burst in (None, "ground") and self.versus == Versus(burst="air")

    def place_on(self, world: World) -> str:
        """Its town, or else its coordinates."""
        return self.town or world.show(self.at)

    def weapon(self, rulebooks: Rulebooks) -> Weapon[Any]:
        return rulebooks[self.rules].arm(self.yield_, self.burst, self.options)

    def under(self, book: AnyRulebook) -> Self:
        """This strike in another rulebook, keeping the choices that both books have."""
        if book.name == self.rules:
            return self
        keeps_versus = self.versus is not None and self.versus.burst in book.bursts
        return self.but(
            rules=book.name,
            yield_=book.first_yield and (self.yield_ or book.first_yield),
            burst=self.burst if self.burst in book.bursts else None,
            options={**book.first_options, **book.option_fields.own(self.options)},
            versus=self.versus if keeps_versus else None,
        )

    def rival(self, rulebooks: Rulebooks) -> Self | None:
        """The strike that this one is compared with."""
        if self.versus is None:
            return None
        rival = self.under(rulebooks[self.versus.rules or self.rules])
        changes = {"yield_": self.versus.yield_, "burst": self.versus.burst}
        return rival.but(versus=None, **{key: value for key, value in changes.items() if value})

    def is_its_own_rival(self, rulebooks: Rulebooks) -> bool:
        """Whether its comparison shows nothing. It raises if the rules refuse either side."""
        own, rival = self.weapon(rulebooks), self.rival(rulebooks)
        if rival is None:
            return False
        other = rival.weapon(rulebooks)
        return other.book is own.book and (other.title, other.zones) == (own.title, own.zones)


class GivenDose(Model):
    """Radiation from something that is not on the map."""

    rules: Rules = DEFAULT_RULES
    rads: float = Field(ge=0, le=LARGEST)
    """What got through the token's suit and shielding when it was given."""


class Token(Piece):
    name: Name = "Token 1"
    at: Position
    kind: Annotated[str, AfterValidator(parse_kind)] = "person"
    traits: dict[str, Value] = Field(default_factory=dict)
    """For every rulebook at once. Each reads its own, so a change of rules loses none."""
    follows: Id | None = None
    """The strike that it was put at a distance from, and goes along with to a typed place."""
    inside: Id | None = None
    """The id or name of the vehicle or building that it is in, and so has the position of."""
    doses: tuple[GivenDose, ...] | None = Field(default=None, max_length=MOST_DOSES)

    @model_validator(mode="before")
    @classmethod
    def _needs_no_place_inside(cls, data: Any) -> Any:
        is_inside = isinstance(data, dict) and "at" not in data and data.get("inside")
        return data | {"at": (0, 0)} if is_inside else data

    @field_validator("traits")
    @classmethod
    def _known(cls, traits: dict[str, Value]) -> dict[str, Value]:
        for name in traits:
            if not any(name in book.trait_fields.specs() for book in RULEBOOKS.values()):
                raise BlastmapError(
                    f"No rulebook has the trait {quoted(name)}. Check its spelling."
                )
        return traits
