"""Adding, moving and describing tokens."""

from abc import abstractmethod

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import Position
from blastmap.rules.fields import Value
from blastmap.rules.kinds import KINDS, parse_kind
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.crews import can_hold
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.edits.strikes import Point
from blastmap.scenario.naming import name_after, next_name
from blastmap.scenario.pieces import Route, Token
from blastmap.scenario.typed import read_distance, read_speed

# Successive tokens at one distance fan out by this angle instead of piling up.
FIRST_BEARING, FAN_DEGREES = 290, 25


class NewToken(Edit):
    kind: str = "person"
    onto: str | None = None
    """The token that it is dropped on."""

    def apply(self, scenario: Scenario) -> Scenario:
        kind = parse_kind(self.kind)
        name = next_name(kind[0].upper() + kind[1:], scenario.tokens)
        at, follows = self.place(scenario)
        token = Token.read({"name": name, "kind": kind, "at": at, "follows": follows})
        token = _dropped(token, scenario, self.onto)
        return scenario.but(tokens=(*scenario.tokens, token))

    @abstractmethod
    def place(self, scenario: Scenario) -> tuple[Position, str | None]:
        """Where it stands, and the strike that it follows."""


class AddToken(NewToken):
    at: Point

    def place(self, scenario: Scenario) -> tuple[Position, None]:
        return scenario.surface.from_plane(self.at), None


class AddTokenAt(NewToken):
    """At a distance from the selected strike."""

    value: str = ""

    def place(self, scenario: Scenario) -> tuple[Position, str | None]:
        bearing = FIRST_BEARING - FAN_DEGREES * len(scenario.tokens)
        distance_m = read_distance(scenario, self.value)
        return scenario.token_at(distance_m, bearing).at, scenario.strike.id


class TokenEdit(Edit):
    token: str
    """Its id."""

    def apply(self, scenario: Scenario) -> Scenario:
        token = scenario.find_token(self.token)
        changed = self.change(token, scenario)
        return scenario.with_token(changed) if isinstance(changed, Token) else changed

    @abstractmethod
    def change(self, token: Token, scenario: Scenario) -> Token | Scenario: ...


class MoveToken(TokenEdit):
    at: Point
    onto: str | None = None

    def change(self, token: Token, scenario: Scenario) -> Token:
        moved = token.but(
            at=scenario.surface.from_plane(self.at), follows=None, inside=None, route=None
        )
        return _dropped(moved, scenario, self.onto)


class SetToken(TokenEdit):
    """Its name, kind, colour, distance or container, or a trait. Emptied, that is its kind's."""

    name: str
    value: Value = ""

    def change(self, token: Token, scenario: Scenario) -> Token:
        if self.name in ("name", "kind"):
            return token.but(**{self.name: self.value})
        if self.name == "colour":
            return token.but(colour=self.value or None)
        if self.name == "distance":
            bearing, _ = scenario.surface.between(scenario.strike.at, token.at)
            at = scenario.token_at(read_distance(scenario, str(self.value)), bearing).at
            return token.but(at=at, inside=None, route=None)
        if self.name == "inside":
            return _boarding(token, scenario, str(self.value))
        if self.value == "":
            return token.but(traits={k: kept for k, kept in token.traits.items() if k != self.name})
        book, category = scenario.rulebooks[scenario.strike.rules], KINDS[token.kind]
        changed = token.but(traits=token.traits | {self.name: self.value})
        spec = book.trait_fields.specs().get(self.name)
        if spec and category not in spec.categories:
            raise BlastmapError(f"A {category} has no {quoted(spec.label)}.")
        book.target(changed.kind, changed.traits)
        return changed


class DuplicateToken(TokenEdit):
    """Copy it to the same distance, a little way round."""

    def change(self, token: Token, scenario: Scenario) -> Scenario:
        bearing, distance_m = scenario.surface.between(scenario.strike.at, token.at)
        at = scenario.token_at(distance_m, bearing + FAN_DEGREES / 2).at
        name = name_after(token.name, scenario.tokens)
        copy = token.but(id=None, name=name, at=at, route=None, secret=None)
        return scenario.but(tokens=(*scenario.tokens, copy))


class DeleteToken(TokenEdit):
    def change(self, token: Token, scenario: Scenario) -> Scenario:
        return scenario.with_tokens([other for other in scenario.tokens if other is not token])


class MoveTogether(Edit):
    """Move one token, and some others by as much."""

    token: str
    others: tuple[str, ...]
    at: Point

    def apply(self, scenario: Scenario) -> Scenario:
        leader, world = scenario.find_token(self.token), scenario.surface
        group = {self.token, *self.others}
        to = world.from_plane(self.at)

        def moved(token: Token) -> Token:
            if token.id not in group or token.inside in group:
                return token
            at = world.travel(to, *world.between(leader.at, token.at))
            return token.but(at=at, follows=None, inside=None, route=None)

        return scenario.but(tokens=list(map(moved, scenario.tokens)))


class SetRoute(Edit):
    """The first token follows the path. The others keep their places beside it."""

    tokens: tuple[str, ...]
    path: tuple[Position, ...]
    speed: str

    def apply(self, scenario: Scenario) -> Scenario:
        speed, world = read_speed(scenario, self.speed), scenario.surface
        chosen = map(scenario.find_token, self.tokens)
        movers = dict.fromkeys(token.inside or token.id for token in chosen)
        if not (movers and self.path):
            raise BlastmapError("A route needs someone to follow it, and a waypoint.")
        leader = scenario.find_token(next(iter(movers)))

        def routed(token: Token) -> Token:
            path = [world.travel(at, *world.between(leader.at, token.at)) for at in self.path]
            return token.but(route=Route.read({"path": path, "speed": speed}), follows=None)

        return scenario.but(tokens=[routed(t) if t.id in movers else t for t in scenario.tokens])


class Halt(TokenEdit):
    def change(self, token: Token, scenario: Scenario) -> Token:
        return token.but(route=None)


def _dropped(token: Token, scenario: Scenario, onto: str | None) -> Token:
    """A person who is dropped on a vehicle or building gets in."""
    under = next((other for other in scenario.tokens if other.id == onto), None)
    return _inside(token, under) if under and can_hold(under, token) else token


def _boarding(token: Token, scenario: Scenario, container: str) -> Token:
    if not container:
        return token.but(inside=None)
    able = [t for t in scenario.tokens if container in (t.id, t.name) and can_hold(t, token)]
    if not able:
        raise BlastmapError(f"{quoted(container)} is no vehicle or building that it can get into.")
    return _inside(token, able[0])


def _inside(token: Token, container: Token) -> Token:
    return token.but(inside=container.id, at=container.at, follows=container.follows, route=None)
