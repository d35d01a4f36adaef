"""Adding, moving and arming strikes."""

from abc import abstractmethod
from contextlib import suppress
from typing import Any, ClassVar, Literal

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.rules.fields import Value
from blastmap.rules.timing import CLEANED
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.naming import name_after
from blastmap.scenario.pieces import BOTH, Strike, Versus
from blastmap.scenario.rearming import change_rules
from blastmap.scenario.typed import read_spot
from blastmap.times import parse_span, show_span

Point = tuple[float, float]
"""A spot as the map gives it, in GeoJSON's x and y."""
Aspect = Literal["burst", "yield_", "rules"]


class StrikeEdit(Edit):
    strike: str | None = None
    """Its id. The selected one, if there is none."""
    is_for_plans: ClassVar[bool] = True
    """A strike that has gone off is locked against it."""

    def apply(self, scenario: Scenario) -> Scenario:
        strike = scenario.strike if self.strike is None else scenario.find_strike(self.strike)
        if self.is_for_plans:
            strike.check_is_a_plan()
        changed = self.change(strike, scenario)
        return scenario.with_strike(changed) if isinstance(changed, Strike) else changed

    @abstractmethod
    def change(self, strike: Strike, scenario: Scenario) -> Strike | Scenario: ...


class AddStrike(StrikeEdit):
    """Add and select a copy."""

    is_for_plans: ClassVar[bool] = False
    at: Point

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        return _with_copy(scenario, strike, scenario.surface.from_plane(self.at))


class DuplicateStrike(StrikeEdit):
    """Copy it to one side, where both pins can be told apart."""

    is_for_plans: ClassVar[bool] = False

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        rings, world = strike.weapon(scenario.rulebooks).rings, scenario.surface
        aside_m = min(rings[0].radius_m if rings else 100, world.widest_m / 4)
        return _with_copy(scenario, strike, world.travel(strike.at, 90, aside_m))


class ReadyAnother(StrikeEdit):
    is_for_plans: ClassVar[bool] = False

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        ready = _with_copy(scenario, strike, strike.at)
        return ready.with_strike(ready.strike.but(town=strike.town))


class DeleteStrike(StrikeEdit):
    is_for_plans: ClassVar[bool] = False

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        place = scenario.strikes.index(strike)
        return scenario.but(
            strikes=[other for other in scenario.strikes if other is not strike],
            selected=max(0, scenario.selected - (place <= scenario.selected)),
            tokens=[t.but(follows=None) if t.follows == strike.id else t for t in scenario.tokens],
            left_rules={key: had for key, had in scenario.left_rules.items() if key != strike.id},
        )


class MoveStrike(StrikeEdit):
    """Move it alone, and select it."""

    at: Point

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        moved = strike.but(at=scenario.surface.from_plane(self.at), town=None)
        return scenario.with_strike(moved).selecting(moved.id)


class SetPlace(StrikeEdit):
    """If it is the only strike, the tokens that were put at a distance from it go along."""

    value: str = ""

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        if not self.value:
            raise BlastmapError("Type a place, or click the map.")
        world = scenario.surface
        spot = read_spot(scenario, self.value)
        tokens = [
            token.but(at=world.travel(spot.at, *world.between(strike.at, token.at)))
            if token.follows == strike.id and len(scenario.strikes) == 1
            else token
            for token in scenario.tokens
        ]
        moved = strike.but(at=spot.at, town=spot.town or None)
        return scenario.with_strike(moved).but(tokens=tokens)


class RenameStrike(StrikeEdit):
    is_for_plans: ClassVar[bool] = False
    value: str = ""

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        return strike.but(name=self.value)


class SetTime(Edit):
    """Emptied, the strike waits for Detonate."""

    timed: str
    """The strike's id. A field in the list is for its own row, whichever strike is selected."""
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        strike = scenario.find_strike(self.timed)
        strike.check_is_a_plan()
        if not self.value:
            secret = strike.secret_without_a_time(scenario.now_s)
            return scenario.with_strike(strike.but(time=None, secret=secret))
        time_s = parse_span(self.value, scenario.rulebooks[strike.rules].timing.turn_s)
        time_s += scenario.now_s if self.value.startswith("+") else 0
        if time_s < scenario.now_s:
            raise BlastmapError(
                f"Time does not run backward: the clock is at {show_span(scenario.now_s)}. For so "
                f"long from now, write +{self.value}."
            )
        return scenario.with_strike(strike.but(time=time_s))


class SetYield(StrikeEdit):
    value: str = ""

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        scenario.rulebooks[strike.rules].kilotons(self.value)
        changed = strike.but(yield_=self.value)
        return changed.but(versus=None) if changed.is_its_own_rival(scenario.rulebooks) else changed


class SetBurst(StrikeEdit):
    value: str = ""

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        if self.value == strike.weapon(scenario.rulebooks).burst and not strike.compares_bursts:
            return strike
        keeps_versus = self.value != BOTH and strike.versus and not strike.versus.burst
        return strike.but(burst=self.value, versus=strike.versus if keeps_versus else None)


class SetRules(StrikeEdit):
    value: str = ""
    wanted_yield: str | None = None
    """One that the last rulebook refused, which may be why the GM is changing it."""

    def change(self, strike: Strike, scenario: Scenario) -> Scenario:
        changed = change_rules(scenario, strike, self.value)
        if self.wanted_yield and changed.find_strike(strike.id).yield_:
            with suppress(BlastmapError):
                return SetYield(strike=strike.id, value=self.wanted_yield).apply(changed)
        return changed


class SetOption(StrikeEdit):
    """An emptied option is the rulebook's usual one again."""

    name: str
    value: Value = ""

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        book = scenario.rulebooks[strike.rules]
        value = book.first_options.get(self.name, "") if self.value == "" else self.value
        options = strike.options | {self.name: value}
        return strike.but(options={name: kept for name, kept in options.items() if kept != ""})


class CompareWith(StrikeEdit):
    """Compare with another burst, yield or rulebook. Given none, stop comparing."""

    aspect: Aspect
    value: str = ""

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        changed = strike.but(versus=Versus.read({self.aspect: self.value}) if self.value else None)
        if changed.is_its_own_rival(scenario.rulebooks):
            raise BlastmapError("That is what the strike already is. Compare it with another.")
        return changed


class StartComparing(StrikeEdit):
    """Compare with the likeliest other that the rules accept."""

    value: Aspect | None = None

    def change(self, strike: Strike, scenario: Scenario) -> Strike:
        if self.value is None:
            return strike.but(versus=None)
        if getattr(strike.versus, self.value, None):
            return strike
        fault = BlastmapError("These rules have no other to compare with.")
        for other in rivals(strike, scenario, self.value):
            try:
                return CompareWith(aspect=self.value, value=other).change(strike, scenario)
            except BlastmapError as error:
                fault = error
        raise fault


def rivals(strike: Strike, scenario: Scenario, aspect: Aspect) -> dict[str, str]:
    """What a strike could be compared with, and their titles, the likeliest first."""
    weapon = strike.weapon(scenario.rulebooks)
    book = weapon.book
    if aspect == "burst":
        return {key: name.capitalize() for key, name in book.bursts.items() if key != weapon.burst}
    if aspect == "rules":
        return {key: other.title for key, other in scenario.rulebooks.items() if other is not book}
    sizes = {text: book.kilotons(text) or 0 for text in book.yields}
    larger = [text for text, kt in sizes.items() if kt > (weapon.kt or 0)]
    return {text: text for text in larger or sizes if sizes[text] != weapon.kt}


def _with_copy(scenario: Scenario, strike: Strike, at: Position) -> Scenario:
    fresh: dict[str, Any] = dict.fromkeys(("id", "town", "versus", "time", "went_off", "stopped"))
    fresh["secret"] = strike.secret_without_a_time(scenario.now_s) or None
    fresh["options"] = {name: value for name, value in strike.options.items() if name != CLEANED}
    copy = strike.but(name=name_after(strike.name, scenario.strikes), at=at, **fresh)
    return scenario.but(strikes=(*scenario.strikes, copy), selected=len(scenario.strikes))
