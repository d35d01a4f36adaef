"""The protocol between a rulebook and everything else. It knows distances, and no geography."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, cast

from blastmap import limits
from blastmap.chance import certain
from blastmap.errors import BlastmapError, either, located, quoted
from blastmap.rules.cover import NO_COVER, Barrier, Cover
from blastmap.rules.effects import Effect, Fact, Zone
from blastmap.rules.fields import Fields, Value, Values
from blastmap.rules.kinds import ENCLOSED, KINDS, LATER_KINDS
from blastmap.rules.plain_effects import inside, plain_damage
from blastmap.rules.tables import Table, YieldScale, parse_toml, within
from blastmap.rules.timing import Timing
from blastmap.rules.weapon import OptionsT, Situation, Target, TraitsT, Weapon
from blastmap.units import KILOTONS, LengthUnit, counted, parse_number, parse_yield, show_yield

TableT = TypeVar("TableT", bound=Table)


class Rulebook(ABC, Generic[TableT, OptionsT, TraitsT]):
    """One game's rules. Only `name`, `title` and `zones` are required."""

    name: ClassVar[str]
    title: ClassVar[str]
    bursts: ClassVar[Mapping[str, str]] = {}
    """Each burst's word and its name in a sentence. The first is the default."""
    table_file: ClassVar[Path | None] = None
    table_model: ClassVar[type[Table]] = Table
    option_fields: ClassVar[type[Fields]] = Fields
    trait_fields: ClassVar[type[Fields]] = Fields
    dose_fields: ClassVar[type[Fields] | None] = None
    """What `dose` takes, if the rulebook has a radiation procedure."""
    first_yield: ClassVar[str | None] = "1 kt"
    """Where the page starts. None if the rulebook takes no yield."""
    first_options: ClassVar[Values] = {}
    yield_units: ClassVar[Mapping[str, float]] = KILOTONS
    yield_help: ClassVar[str] = ""
    timing_class: ClassVar[type[Timing]] = Timing
    has_cover: ClassVar[bool] = False
    """Whether walls count for anything. They do in any rulebook that has its own `behind`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.has_cover = cls.has_cover or "behind" in vars(cls)

    def __init__(
        self, rulebooks: Mapping[str, "AnyRulebook"], house_table: str | None = None
    ) -> None:
        self.rulebooks = rulebooks
        self.is_house_ruled = house_table is not None
        shipped_table = self.table_file.read_text("utf-8") if self.table_file else ""
        self.table_text = shipped_table if house_table is None else house_table
        self.table = cast(TableT, self.table_model.read(parse_toml(self.table_text)))
        self.timing = self.timing_class(self)
        # Room for a whole scenario, which is armed once as it is read and again as it is run.
        self._armed = lru_cache(limits.STRIKES.most)(self._arm)
        self.kilotons = lru_cache(limits.STRIKES.most)(self.read_yield)
        self._options = lru_cache(maxsize=256)(self._read_options)
        self.situations = dict[Hashable, dict[Hashable, Situation]]()
        self._targets = lru_cache(maxsize=4096)(self._target)
        for kind, traits in self.table.presets.items():
            with located(f"presets, {kind}"):
                self.trait_fields.of(traits, self)

    # What a rulebook says.

    @abstractmethod
    def zones(self, weapon: Weapon[OptionsT]) -> Iterable[Zone]:
        """Every zone, the strongest of each hazard first."""

    def effects(
        self, weapon: Weapon[OptionsT], distance_m: float, target: Target[TraitsT]
    ) -> Iterable[Effect]:
        """What happens to a token. Unless overridden, it takes each zone's dice."""
        for zone in weapon.zones_at(distance_m):
            yield Effect.of(zone, zone.summary, inside(zone), plain_damage(zone.dice))

    def likeness(self, weapon: Weapon[OptionsT]) -> Hashable | None:
        """All that `effects` takes from a weapon beside its zones' names, if that can be said.

        Weapons that have it in common then share the work, wherever their rings are the same.
        """
        return None

    def exactly_at(
        self, effects: list[Effect], distance_m: float, target: Target[TraitsT]
    ) -> list[Effect]:
        """`effects` is asked once for each band. This adds what hangs on the very distance."""
        return effects

    def behind(self, weapon: Weapon[OptionsT], zone: Zone, barrier: Barrier) -> Zone | None:
        """A zone as it is for a person behind a barrier, if any of it is left."""
        return zone

    def aftermath(self, effects: Sequence[Effect], target: Target[TraitsT]) -> Iterable[Effect]:
        """What follows from the effects of all strikes on a token together."""
        return ()

    def dose(self, dose: Any) -> Effect:
        """The radiation procedure alone, given an instance of `dose_fields`."""
        raise NotImplementedError

    def notes(self, weapon: Weapon[OptionsT]) -> Iterable[str]:
        """What was interpolated, and why a family is absent."""
        return ()

    def facts(self, weapon: Weapon[OptionsT]) -> Iterable[Fact]:
        """What else the rulebook knows of the weapon."""
        return ()

    def rads_through(self, source: Any, target: Target[TraitsT]) -> float:
        """How much of a dose reaches a token. `source` is an instance of `dose_fields`."""
        raise NotImplementedError

    def absorb(self, rads: float, target: Target[TraitsT]) -> Effect:
        """What follows from rads that have reached a token."""
        dose, working = counted(rads, "rad"), f"under the {self.title} rules"
        summary, chance = f"Takes {dose}.", certain(f"takes {dose}")
        return Effect("radiation", "radiation", "Radiation", summary, working, chance, rads=rads)

    def hit_points(self, target: Target[TraitsT]) -> int | None:
        """The total damage that puts a token out, if these rules have such a thing."""
        return None

    def implied(self, weapon: Weapon[OptionsT], target: Target[TraitsT]) -> Values:
        """What the traits that may be left unset come to."""
        return {}

    def suggestions(self, name: str) -> Sequence[str]:
        """Texts to offer for a field, where they come from the table."""
        return ()

    def more_edges(self, weapon: Weapon[OptionsT]) -> Iterable[float]:
        """Distances that matter to some tokens, though no zone ends there."""
        return ()

    def most_exposed(self, targets: Iterable[Target[TraitsT]]) -> Target[TraitsT] | None:
        """The one that can be affected from farthest away, if that is beyond the zones."""
        return None

    def reach_m(self, weapon: Weapon[OptionsT], most_exposed: Target[TraitsT] | None) -> float:
        """The distance past which nothing happens to any token."""
        return max(weapon.bands if most_exposed else weapon.edges, default=0.0)

    def length_units(self, weapon: Weapon[OptionsT]) -> Sequence[LengthUnit]:
        """Those that the game is played in, the smallest first. None for metres and kilometres."""
        inch_m = self.inch_m(weapon)
        return [("″", inch_m)] if inch_m else ()

    def inch_m(self, weapon: Weapon[OptionsT]) -> float | None:
        """The ground that an inch of table stands for, if the rules are played in inches."""
        return None

    def describe(self, weapon: Weapon[OptionsT]) -> str:
        size = show_yield(weapon.kt) if weapon.kt else self.title
        return f"{size} {self.bursts[weapon.burst]}" if weapon.burst else size

    @cached_property
    def scale(self) -> YieldScale | None:
        """The yields of the table's rows, if it has a row for each."""
        return None

    @property
    def span(self) -> tuple[float, float] | None:
        """The least and greatest yield, in kilotons, if there are such."""
        return self.scale.span if self.scale else None

    @property
    def yields(self) -> Sequence[str]:
        """The yields to offer."""
        if self.scale:
            return self.scale.names
        return [self.first_yield] if self.first_yield else []

    def read_yield(self, text: str) -> float | None:
        kt = parse_yield(text, self.yield_units)
        if self.span and not self.covers(kt):
            others = [
                name for name, book in self.rulebooks.items() if book.span and book.covers(kt)
            ]
            low, high = map(show_yield, self.span)
            raise BlastmapError(
                f"The {self.name} table covers {low} to {high}, not {show_yield(kt)}. "
                + (f"The {either(others)} rules cover it." if others else "No rulebook covers it.")
            )
        return kt

    # What the rest of blastmap asks.

    @property
    def full_title(self) -> str:
        return self.title + ", house rules" * self.is_house_ruled

    def understood(self, text: str) -> str:
        """A yield as it was typed, but with the unit that a bare number was taken to have."""
        with suppress(BlastmapError):
            if parse_number(text) == self.kilotons(text):
                return f"{text} kt"
        return text

    def covers(self, kt: float) -> bool:
        return not self.span or within(self.span, kt)

    def arm(self, yield_text: str | None, burst: str | None, options: Values) -> Weapon[OptionsT]:
        """Check a user's choices against this rulebook, and work out their zones."""
        return self._armed(yield_text, burst, tuple(options.items()))

    def target(
        self,
        kind: str,
        traits: Values,
        container: Target[TraitsT] | None = None,
        cover: Cover = NO_COVER,
    ) -> Target[TraitsT]:
        """A token's own traits over those of its kind. Other rulebooks' traits are left aside."""
        return self._targets(kind, tuple(traits.items()), container, cover)

    def preset(self, kind: str) -> dict[str, Value]:
        presets, is_enclosed = self.table.presets, kind in ENCLOSED
        own = presets.get(kind, {})
        if self.is_house_ruled and kind in LATER_KINDS and kind not in presets:
            own = self.shipped_table.presets.get(kind, {})
        usual = self.trait_fields.own({"enclosed": True} if is_enclosed else {})
        return usual | presets.get(KINDS[kind], {}) | own

    def read_burst(self, text: str | None) -> str | None:
        if text is None:
            return next(iter(self.bursts), None)
        if not self.bursts:
            raise BlastmapError(f"The {self.name} rules have no bursts. Leave out {quoted(text)}.")
        if text not in self.bursts:
            raise BlastmapError(
                f"{quoted(text)} is not a burst in the {self.name} rules. "
                f"Use {either(self.bursts)}."
            )
        return text

    @cached_property
    def shipped_table(self) -> TableT:
        return type(self)(self.rulebooks).table

    def _arm(
        self, text: str | None, burst: str | None, options: tuple[tuple[str, Value], ...]
    ) -> Weapon[OptionsT]:
        if text is None and self.first_yield:
            raise BlastmapError(f"The {self.name} rules need a yield, such as {self.first_yield}.")
        if text is not None and not self.first_yield:
            raise BlastmapError(f"The {self.name} rules take no yield. Leave out {quoted(text)}.")
        kt = None if text is None else self.kilotons(text)
        return Weapon(self, text or "", kt, self.read_burst(burst), self._options(options))

    def _read_options(self, options: tuple[tuple[str, Value], ...]) -> OptionsT:
        return cast(OptionsT, self.option_fields.of(dict(options), self))

    def _target(
        self,
        kind: str,
        traits: tuple[tuple[str, Value], ...],
        container: Target[TraitsT] | None,
        cover: Cover,
    ) -> Target[TraitsT]:
        category, specs = KINDS[kind], self.trait_fields.specs()
        own = {n: v for n, v in traits if n in specs and category in specs[n].categories}
        checked = self.trait_fields.of(self.preset(kind) | own, self)
        return Target(category, cast(TraitsT, checked), container, cover)


AnyRulebook = Rulebook[Any, Any, Any]
