"""What stands on the map: strikes and tokens."""

from functools import lru_cache
from numbers import Real
from typing import Annotated, Any, Final, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.geometry.worlds import Position, World
from blastmap.model import Model
from blastmap.rules import (
    DEFAULT_RULES,
    RULEBOOKS,
    AnyRulebook,
    Rulebooks,
    Weapon,
    open_rulebooks,
    parse_rules,
)
from blastmap.rules.cover import Barrier
from blastmap.rules.fields import Value, Values
from blastmap.rules.kinds import parse_kind
from blastmap.scenario.portraits import Colour, Portrait
from blastmap.scenario.record import Seconds
from blastmap.scenario.text import Id, Name, Rules
from blastmap.times import parse_span, parse_speed

BOTH = "both"
UNTIL_FIRED: Final = "until fired"
STAND_IN = "(none)"
"""The id of a strike that is drawn nowhere. It fills a players' view that has no other."""
# Lets a time that was reached by adding fall in the phase that it begins.
INSTANT_S = 1e-4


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
    time: Seconds | None = None
    went_off: Seconds | None = None
    """Until then it is a plan."""
    stopped: bool | None = None
    """By a damper, so that it did nothing."""
    secret: bool | Literal["until fired"] | None = None
    """Unless given, it is secret until its time comes."""

    @model_validator(mode="before")
    @classmethod
    def _both_bursts(cls, data: Any) -> Any:
        burst = data.get("burst") if isinstance(data, dict) else None
        if isinstance(burst, str) and parse_burst(burst) == BOTH:
            return data | {"burst": "ground", "versus": Versus(burst="air")}
        return data

    @model_validator(mode="before")
    @classmethod
    def _in_its_own_turns(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(data.get("time"), str):
            book = open_rulebooks()[parse_rules(str(data.get("rules", DEFAULT_RULES)))]
            with located("time"):
                return data | {"time": parse_span(data["time"], book.timing.turn_s)}
        return data

    @property
    def compares_bursts(self) -> bool:
        return self.burst in (None, "ground") and self.versus == Versus(burst="air")

    @property
    def is_stand_in(self) -> bool:
        return self.id == STAND_IN

    def is_secret(self, now_s: float) -> bool:
        if isinstance(self.secret, bool):
            return self.secret
        return self.went_off is None and (self.secret == UNTIL_FIRED or (self.time or 0) > now_s)

    def secret_without_a_time(self, now_s: float) -> bool | str | None:
        """What keeps it, or a copy, as secret as it is once its time is taken away."""
        return UNTIL_FIRED if self.secret is None and self.is_secret(now_s) else self.secret

    def place_on(self, world: World) -> str:
        """Its town, or else its coordinates."""
        return self.town or world.show(self.at)

    def weapon(self, rulebooks: Rulebooks, changes: Values | None = None) -> Weapon[Any]:
        options = {**self.options, **changes} if changes else self.options
        return rulebooks[self.rules].arm(self.yield_, self.burst, options)

    def phase_at(self, weapon: Weapon[Any], time_s: float) -> tuple[Values, float]:
        """The options that it has aged into since it went off, and until when."""
        went_off = self.went_off or 0
        changes, age_s = weapon.book.timing.phase(weapon, time_s - went_off + INSTANT_S)
        return changes, went_off + age_s

    def check_is_a_plan(self) -> None:
        if self.went_off is not None:
            raise BlastmapError(
                f"{quoted(self.name)} has gone off. Press Another for the next like it, or Undo."
            )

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


Path = Annotated[
    tuple[Position, ...],
    Field(min_length=1, fail_fast=True),
    BeforeValidator(limits.PATH_POINTS.counting),
]


class Route(Model):
    path: Path
    """Onward from where the token stands."""
    speed: float = Field(ge=1e-6, le=1e9)
    """In metres a second."""
    start: Position | None = None
    since_s: Seconds = 0
    """Where and when it set out for the first point of the path, once the clock has moved it."""

    @model_validator(mode="before")
    @classmethod
    def _has_a_speed(cls, data: Any) -> Any:
        if isinstance(data, dict) and (isinstance(data.get("speed"), str) or not data.get("speed")):
            return data | {"speed": parse_speed(str(data.get("speed") or ""))}
        return data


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
    route: Route | None = None
    secret: bool | None = None
    """True unless given."""
    cover_from: dict[Id, Barrier] | None = None
    """The GM's own ruling of its cover, by the id of the strike."""
    colour: Colour | None = None
    picture: Portrait | None = Field(default=None, repr=False)

    @property
    def is_secret(self) -> bool:
        return self.secret is not False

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
