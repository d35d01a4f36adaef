"""A whole scenario: everything that a saved file holds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Final, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import FLAT, Flat, World, parse_globe
from blastmap.model import Model
from blastmap.rules import Family, Rulebooks, open_rulebooks
from blastmap.rules.conditions import DEAD, DESTROYED, OUT_OF_HIT_POINTS
from blastmap.scenario.crews import housed, let_out
from blastmap.scenario.naming import find, identified
from blastmap.scenario.pieces import Piece, Strike, Token
from blastmap.scenario.pinned import Pinned
from blastmap.scenario.places import Places
from blastmap.scenario.record import Entry, Log, Seconds, Standing, Stay
from blastmap.scenario.scenery import Picture, Scale
from blastmap.scenario.set_aside import KnownWorld
from blastmap.scenario.terrain import Terrain
from blastmap.scenario.text import Name, Rules
from blastmap.scenario.walls import Walls
from blastmap.units import (
    LENGTH_UNITS,
    LengthUnit,
    System,
    Units,
    say_length,
    square_unit,
)

FORMAT: Final = "blastmap-scenario"
VERSION: Final = 2
UNTITLED = "Untitled"


class Scenario(Model):
    name: Name = UNTITLED
    world: str = "earth"
    terrain: Terrain | None = None
    scale: Scale = Field(default_factory=Scale)
    strikes: Annotated[tuple[Strike, ...], BeforeValidator(limits.STRIKES.counting)]
    selected: int = Field(default=0, ge=0)
    tokens: Annotated[tuple[Token, ...], BeforeValidator(limits.TOKENS.counting)] = ()
    seed: int | None = Field(default=None, ge=0, lt=2**53)
    merge: bool = False
    hidden: tuple[Family, ...] = Field(default=(), fail_fast=True)
    units: Units = "metric"
    layout: Literal["overlay", "side by side"] = "overlay"
    house_rules: dict[Rules, str] = Field(default_factory=dict)
    """The text of each table file that replaces a shipped one."""
    picture: Picture | None = None
    pinned: Pinned | None = None
    places: Places = Field(default_factory=Places, repr=False)
    walls: Walls = Field(default_factory=Walls, repr=False)
    clock: Seconds | None = None
    log: Annotated[Log, BeforeValidator(limits.LOG_ENTRIES.counting)] = Field(
        default_factory=Log, repr=False
    )
    agenda: tuple[Entry, ...] = Field(default=(), fail_fast=True, repr=False)
    """What has been rolled already, and goes in the log when its time comes."""
    stays: tuple[Stay, ...] = Field(default=(), fail_fast=True, repr=False)
    # These two make a round trip on the page change nothing. They go in no file.
    left_rules: dict[str, dict[str, Strike]] = Field(default_factory=dict, exclude=True, repr=False)
    """Each strike, by its id, as each rulebook last had it."""
    known_worlds: dict[str, KnownWorld] = Field(default_factory=dict, exclude=True, repr=False)

    @field_validator("strikes", "tokens")
    @classmethod
    def _have_ids(cls, pieces: Any) -> Any:
        return identified(pieces)

    @field_validator("tokens")
    @classmethod
    def _are_housed(cls, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return housed(tokens)

    @model_validator(mode="before")
    @classmethod
    def _inherits_no_past(cls, data: Any) -> Any:
        """A new piece never gets the id of a deleted one that the log speaks of."""
        log = data.get("log") if isinstance(data, dict) else None
        if not (isinstance(log, Log) and log):
            return data
        for key in ("strikes", "tokens", "places"):
            if isinstance(data.get(key), Places):
                continue
            pieces: Any = tuple(data.get(key, ()))
            if all(isinstance(piece, Piece) for piece in pieces):
                data = data | {key: identified(pieces, log.ids)}
        return data

    @field_validator("tokens")
    @classmethod
    def _keep_no_stale_ruling(cls, tokens: tuple[Token, ...], info: ValidationInfo) -> Any:
        """A new strike may get the id of a deleted one."""
        if not any(token.cover_from for token in tokens):
            return tokens
        ids = {strike.id for strike in info.data.get("strikes", ())}
        return tuple(
            t.but(cover_from={id: t.cover_from[id] for id in t.cover_from if id in ids} or None)
            if t.cover_from and not ids.issuperset(t.cover_from)
            else t
            for t in tokens
        )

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
        ground = self.surface
        if self.pinned:
            self.pinned.check_on(ground)
        if self.walls and not ground.has_squares:
            raise BlastmapError(f'walls: Only a flat map has walls. Make the world "{FLAT}".')
        spots = [(piece.name, piece.at) for piece in self.strikes]
        spots += ((token.name, token.at) for token in self.tokens)
        spots += ((t.name, at) for t in self.tokens if t.route for at in t.route.path)
        self.places.on(ground)
        for name, at in spots:
            try:
                ground.check(at)
            except BlastmapError as error:
                raise BlastmapError(f"{quoted(name)}: {error}") from None
        return self

    @property
    def title(self) -> str:
        """Its name, if it has been given one."""
        return "" if self.name == UNTITLED else self.name

    @property
    def surface(self) -> World:
        if self.world == FLAT:
            return Flat(self.scale.metres_per_pixel)
        return parse_globe(self.world, self.roll)

    @property
    def roll(self) -> int:
        return self.terrain.roll if self.terrain else 0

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

    @property
    def now_s(self) -> float:
        return self.clock or 0.0

    @property
    def has_clock(self) -> bool:
        """Whether time matters yet."""
        is_timed = any(strike.time is not None for strike in self.strikes)
        moves = any(token.route for token in self.tokens)
        is_hot = any(zone.rads_per_hour for zone in self.places.hot_zones)
        return self.clock is not None or is_timed or moves or is_hot

    @cached_property
    def _so_far(self) -> dict[str | None, list[Entry]]:
        entries = defaultdict[str | None, list[Entry]](list)
        for stay in self.stays:
            if stay.token_id in self.names and stay.began_s < self.now_s:
                name = self.names[stay.token_id]
                entries[stay.token_id].append(stay.entry(name, self.now_s, " so far"))
        return dict(entries)

    @property
    def entries(self) -> list[Entry]:
        """The log, and then an entry for each stay in radiation as far as it has gone."""
        return [*self.log.root, *chain.from_iterable(self._so_far.values())]

    def standing(self, token: Token) -> Standing:
        standing = self.log.standings.get(token.id) or Standing()
        rads = sum(entry.rads for entry in self._so_far.get(token.id, ()))
        return replace(standing, rads=standing.rads + rads) if rads else standing

    def hit_points_left(self, token: Token) -> int | None:
        book = self.rulebooks[self.strike.rules]
        hit_points = book.hit_points(book.target(token.kind, token.traits))
        return None if hit_points is None else hit_points - self.standing(token).damage

    def conditions(self, token: Token) -> list[str]:
        standing = self.standing(token)
        if standing.is_gone:
            return [name for name in (DESTROYED, DEAD) if name in standing.conditions]
        left = self.hit_points_left(token) if standing.damage else None
        return [OUT_OF_HIT_POINTS] * (left is not None and left <= 0) + standing.conditions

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

    def show_distance(self, metres: float, *, exactly: bool = False) -> str:
        return say_length(metres, self.length_units, exactly=exactly)

    @property
    def length_units(self) -> Sequence[LengthUnit]:
        """Table inches; else the grid's; else yards if they are asked for; else the rulebook's."""
        return self._units_in(self.units)

    def _units_in(self, chosen: Units) -> Sequence[LengthUnit]:
        own, usual = self.rulebook_units if self._has_one_rulebook else (), LENGTH_UNITS[chosen]
        if "″" in dict(own):
            return own
        if self.surface.has_squares and self.scale.grid != "none":
            unit = square_unit(self.scale.square_m)
            return (unit, LENGTH_UNITS["imperial"][1]) if unit else usual
        return usual if chosen == "imperial" else own or usual

    @property
    def own_system(self) -> System | None:
        """The yards or feet that its rulebook or its grid is in, whatever `units` says."""
        ruled = self._units_in("metric")[0][0]
        return "feet" if ruled == "ft" else "imperial" if ruled == "yd" else None

    @property
    def map_units(self) -> System:
        """Those of the legend, the ruler and the scale bar."""
        return self.own_system or self.units

    @cached_property
    def _has_one_rulebook(self) -> bool:
        return len({strike.rules for strike in self.strikes}) == 1

    @property
    def rulebook_units(self) -> Sequence[LengthUnit]:
        """Those that the selected strike's game is played in, if it has any of its own."""
        weapon = self.strike.weapon(self.rulebooks)
        return weapon.book.length_units(weapon)

    def token_at(self, distance_m: float, bearing: float = 90, **fields: Any) -> Token:
        """A token so far from the selected strike."""
        return Token.read(
            {"at": self.surface.travel(self.strike.at, bearing, distance_m), **fields}
        )
