"""A whole scenario: everything that a saved file holds."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import FLAT, Flat, World, parse_globe
from blastmap.model import Model
from blastmap.rules import Family, Rulebooks, open_rulebooks
from blastmap.scenario.crews import housed, let_out
from blastmap.scenario.naming import find, identified
from blastmap.scenario.pieces import Name, Rules, Strike, Token
from blastmap.scenario.scenery import Picture, Scale, Shape
from blastmap.scenario.set_aside import KnownWorld
from blastmap.units import (
    LENGTH_UNITS,
    METRES,
    SPELLINGS,
    LengthUnit,
    Units,
    parse_length,
    say_length,
    square_unit,
)

FORMAT: Final = "blastmap-scenario"
VERSION: Final = 2


class Scenario(Model):
    name: Name = "Untitled"
    world: str = "earth"
    scale: Scale = Field(default_factory=Scale)
    strikes: tuple[Strike, ...]
    selected: int = Field(default=0, ge=0)
    tokens: tuple[Token, ...] = ()
    seed: int | None = Field(default=None, ge=0, lt=2**53)
    merge: bool = False
    hidden: tuple[Family, ...] = Field(default=(), fail_fast=True)
    units: Units = "metric"
    layout: Literal["overlay", "side by side"] = "overlay"
    house_rules: dict[Rules, str] = Field(default_factory=dict)
    """The text of each table file that replaces a shipped one."""
    backdrop: tuple[Shape, ...] = Field(default=(), fail_fast=True)
    picture: Picture | None = None
    # These two make a round trip on the page change nothing. They go in no file.
    left_rules: dict[str, dict[str, Strike]] = Field(default_factory=dict, exclude=True, repr=False)
    """Each strike, by its id, as each rulebook last had it."""
    known_worlds: dict[str, KnownWorld] = Field(default_factory=dict, exclude=True, repr=False)

    @field_validator("strikes", "tokens", mode="before")
    @classmethod
    def _within_limits(cls, pieces: Any, info: ValidationInfo) -> Any:
        if isinstance(pieces, list | tuple):
            (limits.STRIKES if info.field_name == "strikes" else limits.TOKENS).check(len(pieces))
        return pieces

    @field_validator("strikes", "tokens")
    @classmethod
    def _have_ids(cls, pieces: Any) -> Any:
        return identified(pieces)

    @field_validator("tokens")
    @classmethod
    def _are_housed(cls, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return housed(tokens)

    @field_validator("world")
    @classmethod
    def _is_a_world(cls, text: str) -> str:
        if text.strip().lower() == FLAT:
            return FLAT
        parse_globe(text)
        return text.strip()

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not self.strikes:
            raise BlastmapError("A scenario needs at least one strike.")
        if self.selected >= len(self.strikes):
            raise BlastmapError(f"selected: There are only {len(self.strikes)} strikes.")
        limits.BACKDROP_POINTS.check(sum(len(p) for shape in self.backdrop for p in shape.paths))
        ground = self.surface
        pieces: tuple[Strike | Token, ...] = (*self.strikes, *self.tokens)
        for piece in pieces:
            try:
                ground.check(piece.at)
            except BlastmapError as error:
                raise BlastmapError(f"{quoted(piece.name)}: {error}") from None
        return self

    @property
    def surface(self) -> World:
        return Flat(self.scale.metres_per_pixel) if self.world == FLAT else parse_globe(self.world)

    @property
    def rulebooks(self) -> Rulebooks:
        return open_rulebooks(tuple(sorted(self.house_rules.items())))

    @property
    def strike(self) -> Strike:
        """The selected strike."""
        return self.strikes[self.selected]

    @cached_property
    def names(self) -> dict[str | None, str]:
        """Each token's, by its id."""
        return {token.id: token.name for token in self.tokens}

    def find_strike(self, id: str | None) -> Strike:
        return find(self.strikes, id, "strike")

    def find_token(self, id: str | None) -> Token:
        return find(self.tokens, id, "token")

    def with_strike(self, strike: Strike) -> Self:
        """With this in place of the strike that has its id."""
        return self.but(strikes=[strike if s.id == strike.id else s for s in self.strikes])

    def with_token(self, token: Token) -> Self:
        return self.with_tokens([token if t.id == token.id else t for t in self.tokens])

    def with_tokens(self, tokens: Sequence[Token]) -> Self:
        """Anyone whose vehicle or building is not among them gets out."""
        return self.but(tokens=let_out(tokens))

    def selecting(self, id: str | None) -> Self:
        """With that strike selected, if it is still there."""
        place = next((n for n, s in enumerate(self.strikes) if s.id == id), self.selected)
        return self if place == self.selected else self.model_copy(update={"selected": place})

    def read_distance(self, text: str) -> float:
        """From the selected strike, whose rulebook may have hexes, or inches of its own."""
        own = {word: size for name, size in self._own_units() for word in SPELLINGS.get(name, ())}
        return parse_length(text, METRES | own)

    def show_distance(self, metres: float, *, exactly: bool = False) -> str:
        return say_length(metres, self.length_units, exactly=exactly)

    @property
    def length_units(self) -> Sequence[LengthUnit]:
        """Table inches; else the grid's; else yards if they are asked for; else the rulebook's."""
        own = self._own_units() if self._has_one_rulebook else ()
        usual = LENGTH_UNITS[self.units]
        if "″" in dict(own):
            return own
        if self.surface.has_squares and self.scale.grid != "none":
            unit = square_unit(self.scale.square_m)
            return (unit, LENGTH_UNITS["imperial"][1]) if unit else usual
        return usual if self.units == "imperial" else own or usual

    @cached_property
    def _has_one_rulebook(self) -> bool:
        return len({strike.rules for strike in self.strikes}) == 1

    def _own_units(self) -> Sequence[LengthUnit]:
        weapon = self.strike.weapon(self.rulebooks)
        return weapon.book.length_units(weapon)

    def token_at(self, distance_m: float, bearing: float = 90, **fields: Any) -> Token:
        """A token so far from the selected strike."""
        return Token.read(
            {"at": self.surface.travel(self.strike.at, bearing, distance_m), **fields}
        )
