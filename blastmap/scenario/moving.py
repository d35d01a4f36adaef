"""Carrying a scenario's pieces to another world or map."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from blastmap.geometry.worlds import FLAT, Position
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.pieces import Route, Strike, Token
from blastmap.scenario.record import Log
from blastmap.scenario.scenery import BATTLE_SQUARE_M, Picture, Scale
from blastmap.scenario.set_aside import KnownWorld, WorldParts, parts_of
from blastmap.scenario.settling import CAPITAL, planet_of, settled
from blastmap.scenario.walls import Wall

# Pieces this near each other are one scene, whose distances matter more than its degrees.
ONE_SCENE_M = 200_000


def change_world(scenario: Scenario, world: str) -> Scenario:
    """Between globes, pieces keep their latitude and longitude. Its map and places are dropped."""
    stage = _bare(scenario, world)
    if _name(stage) == _name(scenario):
        return scenario
    if FLAT in (stage.world, scenario.world):
        return settled(_carry_over(scenario, stage, scenario.strike.at, (0, 0)))
    strikes = [s if stage.surface.has_towns else s.but(town=None) for s in scenario.strikes]
    pieces = {"strikes": strikes, "tokens": scenario.tokens, "places": scenario.places.hot_zones}
    return settled(stage.but(selected=scenario.selected, **pieces))


def visit_world(scenario: Scenario, world: str) -> Scenario:
    """Change the world, and find one that was left before as it was left."""
    stage = _bare(scenario, world)
    if _name(stage) == _name(scenario):
        return scenario.but(world=world) if planet_of(stage.world) else scenario
    known = _known_worlds(scenario) | {_name(scenario): _as_it_is(scenario)}
    there = known.get(_name(stage))
    if there:
        stage = stage.but(scale=there.scale)
    anchor = next((p for key, p in _pieces(scenario).items() if there and key in there.spots), None)
    if FLAT not in (stage.world, scenario.world) and not _is_one_scene(scenario, stage):
        arrived = _beside_their_strikes(scenario, change_world(scenario, world))
    elif there and anchor:
        arrived = _carry_over(scenario, stage, anchor.at, there.spots[_key(anchor)][0])
    elif FLAT not in (stage.world, scenario.world):
        arrived = _carry_over(scenario, stage, scenario.strike.at, _start(scenario, stage, known))
    else:
        arrived = _carry_over(
            scenario, stage, scenario.strike.at, there.centre if there else (0, 0)
        )
    return _arriving(_put_back(arrived, there) if there else settled(arrived), known)


def use_world_picture(scenario: Scenario, picture: Picture) -> Scenario:
    globe = visit_world(scenario, "earth") if scenario.world == FLAT else scenario
    return globe.but(picture=picture)


def use_flat_picture(
    scenario: Scenario, picture: Picture, scale: Scale | None = None, walls: Sequence[Wall] = ()
) -> Scenario:
    """Lay out a flat map. Unless the pieces have their places on it, the strike is its middle."""
    flat = visit_world(scenario, FLAT)
    width, height = picture.size
    if flat.picture:
        is_laid_out = flat.picture.size == picture.size
        usual = flat.scale.but(measured=None)
    else:
        is_laid_out = all(0 < x < width and 0 < y < height for x, y in (s.at for s in flat.strikes))
        usual = Scale(metres_per_pixel=BATTLE_SQUARE_M / flat.scale.pixels_per_square)
    if is_laid_out:
        return flat.but(picture=picture, scale=scale or flat.scale, walls=walls)
    stage = flat.but(picture=picture, scale=scale or usual, walls=walls)
    laid_out = _carry_over(flat, stage, flat.strike.at, (width / 2, height / 2))
    laid_out = laid_out.but(places=flat.places.with_hot_zones(laid_out.places))
    return _arriving(laid_out, _known_worlds(flat))


def _name(scenario: Scenario) -> str:
    """A generated world is the same one however it is spelt, and whichever roll it is on."""
    planet = planet_of(scenario.world)
    return planet.key if planet else scenario.surface.name


def _start(scenario: Scenario, stage: Scenario, known: dict[str, KnownWorld]) -> Position:
    """A strike that was last put on a town of Earth's goes to a generated world's capital."""
    spots = (world.spots.get(_key(scenario.strike)) for world in known.values())
    is_on_a_town = any(spot and spot[1] for spot in spots)
    return CAPITAL if is_on_a_town and planet_of(stage.world) else scenario.strike.at


def _key(piece: Strike | Token) -> str:
    return f"{type(piece).__name__} {piece.id}"


def _pieces(scenario: Scenario) -> dict[str, Strike | Token]:
    pieces: tuple[Strike | Token, ...] = (scenario.strike, *scenario.strikes, *scenario.tokens)
    return {_key(piece): piece for piece in pieces}


def _bare(scenario: Scenario, world: str) -> Scenario:
    nothing = parts_of(WorldParts())
    return scenario.but(world=world, strikes=[Strike()], selected=0, tokens=(), **nothing)


def _beside_their_strikes(old: Scenario, new: Scenario) -> Scenario:
    """Degrees are longer on a larger world, so a token near a strike keeps its distance instead."""
    before, after = old.surface, new.surface
    centres = np.array([strike.at for strike in old.strikes])

    def kept(token: Token) -> Token:
        bearings, distances_m = before.course(centres, np.broadcast_to(token.at, centres.shape))
        nearest = int(distances_m.argmin())
        if token.route or distances_m[nearest] > min(ONE_SCENE_M, after.widest_m / 2):
            return token
        course = float(bearings[nearest]), float(distances_m[nearest])
        return token.but(at=after.travel(old.strikes[nearest].at, *course))

    return new.but(tokens=list(map(kept, old.tokens)))


def _is_one_scene(scenario: Scenario, stage: Scenario) -> bool:
    world, most_m = scenario.surface, min(ONE_SCENE_M, stage.surface.widest_m / 2)
    spots = (piece.at for piece in _pieces(scenario).values())
    return all(world.between(scenario.strike.at, at)[1] < most_m for at in spots)


def _carry_over(old: Scenario, stage: Scenario, anchor: Position, centre: Position) -> Scenario:
    """Put the anchor at the centre, and every piece at its bearing and distance from it."""
    before, after = old.surface, stage.surface

    @cache
    def moved(at: Position) -> Position:
        return centre if at == anchor else after.travel(centre, *before.between(anchor, at))

    def rerouted(route: Route | None) -> Route | None:
        return route and Route(path=tuple(map(moved, route.path)), speed=route.speed)

    log = (e.model_copy(update={"at": moved(e.at)}) if e.at else e for e in old.log.root)
    return stage.but(
        log=Log(tuple(log)),
        strikes=[strike.but(at=moved(strike.at), town=None) for strike in old.strikes],
        selected=old.selected,
        tokens=[t.but(at=moved(t.at), route=rerouted(t.route)) for t in old.tokens],
        places=[zone.but(path=list(map(moved, zone.path))) for zone in old.places.hot_zones],
    )


def _as_it_is(scenario: Scenario) -> KnownWorld:
    return KnownWorld(
        **parts_of(scenario),
        centre=scenario.strike.at,
        spots={key: (p.at, getattr(p, "town", None)) for key, p in _pieces(scenario).items()},
    )


def _arriving(scenario: Scenario, known: dict[str, KnownWorld]) -> Scenario:
    """Note where the pieces stand, so that it can later be told which have been moved."""
    unfurnished = WorldParts(scale=scenario.scale, terrain=scenario.terrain)
    here = _as_it_is(scenario).but(**parts_of(unfurnished))
    return scenario.but(known_worlds=known | {_name(scenario): here})


def _known_worlds(scenario: Scenario) -> dict[str, KnownWorld]:
    """Without the spots of the pieces that have been moved since they came to this one."""
    here, pieces = scenario.known_worlds.get(_name(scenario)), _pieces(scenario)
    spots = here.spots if here else {}
    still = {key for key, (at, _) in spots.items() if key in pieces and pieces[key].at == at}
    return {
        name: world.but(spots={key: spot for key, spot in world.spots.items() if key in still})
        for name, world in scenario.known_worlds.items()
    }


def _put_back(scenario: Scenario, there: KnownWorld) -> Scenario:
    strikes = [
        s.but(at=spot[0], town=spot[1]) if (spot := there.spots.get(_key(s))) else s
        for s in scenario.strikes
    ]
    tokens = [
        t.but(at=spot[0]) if (spot := there.spots.get(_key(t))) else t for t in scenario.tokens
    ]
    places = there.places.with_hot_zones(scenario.places.hot_zones)
    return scenario.but(strikes=strikes, tokens=tokens, **parts_of(there) | {"places": places})
