"""Carrying a scenario's pieces to another world or map."""

import zlib

from blastmap.geometry.worlds import FLAT, Position
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.pieces import Strike, Token
from blastmap.scenario.scenery import Picture, Scale
from blastmap.scenario.set_aside import LeftWorld

BATTLE_SQUARE_M = 1.524
# A piece that comes back this near to where it stood has only been moved by rounding.
SAME_SPOT_M = 0.001


def change_world(scenario: Scenario, world: str) -> Scenario:
    """Between globes, pieces keep their latitude and longitude. The old world's map is dropped."""
    stage = _bare(scenario, world)
    if _key(stage) == _key(scenario):
        return scenario
    if FLAT in (stage.world, scenario.world):
        return _carry_over(scenario, stage, scenario.strike, (0, 0))
    strikes = [s if stage.surface.has_towns else s.but(town=None) for s in scenario.strikes]
    return stage.but(strikes=strikes, selected=scenario.selected, tokens=scenario.tokens)


def visit_world(scenario: Scenario, world: str) -> Scenario:
    """Change the world, and find one that was left before as it was left."""
    stage = _bare(scenario, world)
    if _key(stage) == _key(scenario):
        return scenario
    others = dict(scenario.left_worlds)
    left = others.pop(_key(stage), None)
    anchor = _anchor(scenario, left)
    if left and FLAT in (stage.world, scenario.world):
        centre = left.strikes.get(str(anchor.id), left.strikes[left.anchor])
        arrived = _carry_over(scenario, stage.but(scale=left.scale), anchor, centre)
    else:
        arrived = change_world(scenario, world)
    layout = _layout(scenario)
    if left:
        arrived = _restored(arrived, left, is_unmoved=left.layout == layout)
    others[_key(scenario)] = _leave(scenario, anchor)
    next_layout = _layout(arrived)
    return arrived.but(
        left_worlds={
            key: each.but(layout=next_layout if each.layout == layout else None)
            for key, each in others.items()
        }
    )


def use_world_picture(scenario: Scenario, picture: Picture) -> Scenario:
    globe = visit_world(scenario, "earth") if scenario.world == FLAT else scenario
    return globe.but(picture=picture)


def use_flat_picture(scenario: Scenario, picture: Picture) -> Scenario:
    """Lay out a flat map. Unless the pieces have their places on it, the strike is its middle."""
    flat = visit_world(scenario, FLAT)
    width, height = picture.size
    if flat.picture:
        scale, is_laid_out = flat.scale, flat.picture.size == picture.size
    else:
        scale = Scale(metres_per_pixel=BATTLE_SQUARE_M / flat.scale.pixels_per_square)
        is_laid_out = all(0 < x < width and 0 < y < height for x, y in (s.at for s in flat.strikes))
    if is_laid_out:
        return flat.but(picture=picture)
    stage = flat.but(picture=picture, scale=scale)
    return _carry_over(flat, stage, flat.strike, (width / 2, height / 2))


def _key(scenario: Scenario) -> str:
    return FLAT if scenario.world == FLAT else scenario.surface.name


def _layout(scenario: Scenario) -> int:
    """Changes whenever a piece is added, moved or removed."""
    pieces: tuple[Strike | Token, ...] = (*scenario.strikes, *scenario.tokens)
    spots = [(piece.id, piece.at) for piece in pieces]
    return zlib.crc32(repr((scenario.surface, spots)).encode())


def _bare(scenario: Scenario, world: str) -> Scenario:
    nothing = {"tokens": (), "picture": None, "backdrop": (), "scale": Scale()}
    return scenario.but(world=world, strikes=[Strike()], selected=0, **nothing)


def _anchor(scenario: Scenario, left: LeftWorld | None) -> Strike:
    """Distances on a globe are true from one point, so pieces come back around the same strike."""
    if left is None:
        return scenario.strike
    known = [strike for strike in scenario.strikes if strike.id in left.strikes]
    return next((s for s in known if s.id == left.anchor), known[0] if known else scenario.strike)


def _carry_over(old: Scenario, stage: Scenario, anchor: Strike, centre: Position) -> Scenario:
    """Put the anchor at the centre, and every other piece at its bearing and distance from it."""
    before, after = old.surface, stage.surface

    def moved(at: Position) -> Position:
        return after.travel(centre, *before.between(anchor.at, at))

    return stage.but(
        strikes=[strike.but(at=moved(strike.at), town=None) for strike in old.strikes],
        selected=old.selected,
        tokens=[token.but(at=moved(token.at)) for token in old.tokens],
    )


def _leave(scenario: Scenario, anchor: Strike) -> LeftWorld:
    return LeftWorld(
        scale=scenario.scale,
        picture=scenario.picture,
        backdrop=scenario.backdrop,
        anchor=str(anchor.id),
        layout=_layout(scenario),
        strikes={str(strike.id): strike.at for strike in scenario.strikes},
        towns={str(strike.id): strike.town for strike in scenario.strikes if strike.town},
        tokens={str(token.id): token.at for token in scenario.tokens},
    )


def _restored(scenario: Scenario, left: LeftWorld, *, is_unmoved: bool) -> Scenario:
    world = scenario.surface

    def is_back(at: Position, stood: Position | None) -> bool:
        return stood is not None and (is_unmoved or world.between(at, stood)[1] < SAME_SPOT_M)

    strikes = [
        s.but(at=left.strikes[str(s.id)], town=left.towns.get(str(s.id)))
        if is_back(s.at, left.strikes.get(str(s.id)))
        else s
        for s in scenario.strikes
    ]
    tokens = [
        t.but(at=left.tokens[str(t.id)]) if is_back(t.at, left.tokens.get(str(t.id))) else t
        for t in scenario.tokens
    ]
    scenery = {"scale": left.scale, "picture": left.picture, "backdrop": left.backdrop}
    return scenario.but(strikes=strikes, tokens=tokens, **scenery)
