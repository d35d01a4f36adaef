"""What a dropped picture, battle map or Foundry scene could do to a campaign."""

from collections import Counter
from functools import partial

from blastmap.errors import quoted
from blastmap.geometry.worlds import FLAT
from blastmap.readers.battle.foundry import Scene
from blastmap.readers.battle.plain import read_plain
from blastmap.readers.battle.tracing import BattleMap
from blastmap.rules import BATTLE_CHARGE
from blastmap.scenario import Picture, Scenario, Strike
from blastmap.scenario.battles import for_the_next_battle, is_a_battle, swamps, with_battle_charge
from blastmap.scenario.edits.pinning import pin_picture
from blastmap.scenario.moving import use_flat_picture, use_world_picture, visit_world
from blastmap.scenario.walls import WallKind
from blastmap.units import counted
from blastmap.workspace.examples import first_scenario
from blastmap.workspace.offers import Offer, Preview, listed

_DONE = "Your picture is now the map."
_PINNED = "Your picture is pinned on the globe. Give its centre and width in World."
_WALLS: dict[WallKind, str] = {"wall": "wall", "low": "low wall", "door": "door"}


def of_a_picture(scenario: Scenario, name: str, picture: Picture) -> Preview:
    plain, flat = read_plain(name, picture), visit_world(scenario, FLAT)
    could_be_the_same = not flat.picture or flat.picture.size == picture.size
    if flat.walls and could_be_the_same:
        again = partial(flat.but, picture=picture)
        offers = {
            "flat": _offer("A new map, without the walls", scenario, plain),
            "repaint": Offer("The same place: keep the walls", again, _DONE),
        }
        return Preview(offers, notes=["The map has walls. What does this picture show?"])
    offers = {"flat": _offer("A battle or region", scenario, plain)}
    is_a_world = abs(picture.size[0] / picture.size[1] - 2) < 0.1
    # One who has gone to another world is as likely to have brought a map of one of its towns.
    if plain.scale or not (is_a_world or scenario.surface.ground):
        return Preview(offers)
    if scenario.world != FLAT:
        offers["pin"] = Offer(
            "Part of this globe", partial(pin_picture, scenario, picture), _PINNED
        )
    if not is_a_world:
        return Preview(offers, notes=["What does this picture show?"])
    wrap = partial(use_world_picture, scenario, picture)
    question = "This picture is twice as wide as it is high. What does it show?"
    return Preview({"world": Offer("The whole world", wrap, _DONE)} | offers, notes=[question])


def of_a_battle_map(scenario: Scenario, battle_map: BattleMap) -> Preview:
    return Preview({"battle": _offer("Use this map", scenario, battle_map)})


def of_a_lone_scene(scenario: Scenario, scene: Scene) -> Preview:
    """Its picture is yet to come, or is the map already."""
    name = f", {quoted(scene.picture_name)}" * bool(scene.picture_name)
    wanted = f"A Foundry scene has no picture in it. Drop its picture here too{name}."
    picture = scenario.picture if scenario.world == FLAT else None
    if not (picture and scene.fits(picture)):
        return Preview({}, notes=[wanted])
    offer = _offer("Use the picture that is on the map", scenario, scene.on(picture))
    return Preview({"battle": offer}, notes=[wanted])


def _offer(title: str, scenario: Scenario, battle_map: BattleMap) -> Offer:
    picture, scale, walls, notes = battle_map
    before = scenario.picture if scenario.world == FLAT else None
    is_repainted = before is not None and before.size == picture.size
    if is_repainted and walls is None and scenario.scale.measured:
        scale, notes = None, ()
    laid_out = use_flat_picture(scenario, picture, scale, walls or ())
    is_elsewhere = before != picture and (walls is not None or not is_repainted)
    if before and is_elsewhere and is_a_battle(scenario):
        laid_out = for_the_next_battle(laid_out)
    asks_scale = not (scale or is_repainted)
    misfits = _misfits(laid_out, is_to_scale=bool(scale)) if scale or asks_scale else []

    def outcome() -> Scenario:
        armed = laid_out
        for strike in misfits:
            armed = with_battle_charge(armed, strike)
        return armed

    kinds = Counter(wall.kind for wall in walls or ())
    counts = [counted(kinds[kind], word) for kind, word in _WALLS.items() if kinds[kind]]
    remarks = [f"The map has {listed(counts)}." if counts else _DONE]
    if misfits:
        who = f"{misfits[0].name} is now a {BATTLE_CHARGE}"
        who = f"{len(misfits):,} strikes are now {BATTLE_CHARGE}s" if misfits[1:] else who
        remarks.append(f"{who}.")
    if scenario.world != FLAT:
        remarks.append("Undo goes back to the globe.")
    if scale and walls is None:
        notes = [*notes, "If that is wrong, correct it in World."]
    return Offer(title, outcome, " ".join(remarks), notes, asks_scale)


def _misfits(scenario: Scenario, *, is_to_scale: bool) -> list[Strike]:
    """Until its scale is known, a picture may yet be of a region that the GM's strikes suit."""
    if not is_a_battle(scenario):
        return []
    if len(scenario.strikes) == 1 and _is_untouched(scenario.strike):
        return [scenario.strike]
    plans = (strike for strike in scenario.strikes if strike.went_off is None)
    return [strike for strike in plans if is_to_scale and swamps(strike, scenario)]


def _is_untouched(strike: Strike) -> bool:
    first = first_scenario().strike
    keys = ("rules", "yield_", "options", "versus", "time", "went_off")
    is_grounded = strike.burst in (None, "ground")
    return is_grounded and all(getattr(strike, key) == getattr(first, key) for key in keys)
