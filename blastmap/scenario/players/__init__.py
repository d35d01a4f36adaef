"""The one filter between the GM and the players. The screen and every export go through it.

A new field of a scenario, token or log entry stays out until it is named here. A shown strike or
place is copied whole.
"""

from collections.abc import Sequence

from blastmap.scenario.campaign import Scenario
from blastmap.scenario.naming import identified
from blastmap.scenario.pieces import STAND_IN, Piece, Strike, Token
from blastmap.scenario.places import Place, Places
from blastmap.scenario.players.log import Known, log_for_players
from blastmap.scenario.walls import Wall, Walls

_SETTINGS = ("name", "world", "terrain", "scale", "merge", "hidden", "units", "layout", "picture")
_TOKEN_KEYS = ("name", "at", "kind", "traits", "colour", "picture")


def for_players(scenario: Scenario) -> Scenario:
    strikes = [strike for strike in scenario.strikes if not strike.is_secret(scenario.now_s)]
    tokens = [token for token in scenario.tokens if not token.is_secret]
    zones = [zone for zone in scenario.places.hot_zones if not zone.secret]
    # An id holds a piece's first name, and counts its namesakes, secret ones too.
    shown_strikes = identified(tuple(_strike(strike, scenario.places) for strike in strikes))
    shown_places = scenario.places.shown
    known_strikes = _cast(strikes, shown_strikes)
    shown_tokens = _tokens(tokens, known_strikes)
    sources = _cast(zones, shown_places.hot_zones) | known_strikes
    for id in _secret_sources(scenario):
        sources.pop(id, None)
    log = log_for_players(scenario, _cast(tokens, shown_tokens), sources)
    rules = {s.rules for s in strikes} | {s.versus.rules for s in strikes if s.versus}
    return Scenario.read({
        **{key: getattr(scenario, key) for key in _SETTINGS},
        "strikes": shown_strikes or [_stand_in(shown_tokens)],
        "selected": next((n for n, s in enumerate(strikes) if s is scenario.strike), 0),
        "tokens": shown_tokens,
        "places": shown_places,
        "pinned": scenario.pinned,
        "walls": _walls(scenario.walls),
        "house_rules": {name: t for name, t in scenario.house_rules.items() if name in rules},
        "clock": scenario.now_s if scenario.now_s or log else None,
        "log": log,
    })  # fmt: skip


def _cast(
    pieces: Sequence[Piece], shown: Sequence[Strike | Token | Place]
) -> dict[str | None, Known]:
    return {old.id: Known(new.id, new.name) for old, new in zip(pieces, shown, strict=True)}


def _secret_sources(scenario: Scenario) -> set[str | None]:
    """A strike and a hot zone may have one id, and then either's secret counts for both."""
    strikes = {s.id for s in scenario.strikes if s.is_secret(scenario.now_s)}
    return strikes | {zone.id for zone in scenario.places.hot_zones if zone.secret}


def _strike(strike: Strike, places: Places) -> Strike:
    secret = False if strike.time and strike.went_off is None else None
    town = None if strike.town and places.hides(strike.town) else strike.town
    return strike.model_copy(update={"id": None, "secret": secret, "town": town})


def _walls(walls: Walls) -> Sequence[Wall]:
    """A secret door is one more wall until it is open. None are in the order of their making."""
    if not any(wall.secret for wall in walls):
        return walls
    seen = (
        wall.but(secret=None, kind="door" if wall.open else "wall") if wall.secret else wall
        for wall in walls
    )
    return sorted(seen, key=lambda wall: wall.path)


def _token(token: Token, strikes: dict[str | None, Known]) -> Token:
    rulings = (token.cover_from or {}).items()
    cover_from = {strikes[id].id: ruled for id, ruled in rulings if id in strikes}
    shown = {key: getattr(token, key) for key in _TOKEN_KEYS}
    return Token.read(shown | {"cover_from": cover_from or None, "secret": False})


def _tokens(tokens: Sequence[Token], strikes: dict[str | None, Known]) -> list[Token]:
    """Where they are, and not where they are going. One inside a secret seems to stand there."""
    plain = identified(tuple(_token(token, strikes) for token in tokens))
    ids = {old.id: new.id for old, new in zip(tokens, plain, strict=True)}
    return [
        new.but(inside=ids[old.inside]) if old.inside in ids else new
        for old, new in zip(tokens, plain, strict=True)
    ]


def _stand_in(tokens: Sequence[Token]) -> Strike:
    """A scenario needs a strike. This one has no rings and does nothing."""
    at = tokens[0].at if tokens else (0, 0)
    fields = {"id": STAND_IN, "name": "No strike", "at": at, "yield": "1 kt"}
    return Strike.read(fields | {"went_off": 0, "stopped": True})
