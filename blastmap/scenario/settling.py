"""A generated world's cities and starport, as a scenario's places."""

from collections.abc import Iterator

from blastmap.geometry.terrain import GENERATOR, Planet
from blastmap.geometry.terrain.settlements import settlements
from blastmap.geometry.worlds import FLAT, parse_globe
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.places import Place, Places
from blastmap.scenario.set_aside import WorldParts

CAPITAL = (0.0, 0.0)
"""Dry on every generated world, and near a shore if it has any."""
# An id outlasts renaming, moving and saving, so it can tell these from the GM's own places.
_MARK = "(settlement) "


def planet_of(world: str, roll: int = 0) -> Planet | None:
    ground = None if world == FLAT else parse_globe(world, roll).ground
    return ground if isinstance(ground, Planet) else None


def settled(scenario: Scenario, roll: int = 0) -> Scenario:
    """On a generated world: that roll of it, with its settlements in place of any earlier ones."""
    if not (planet := planet_of(scenario.world, roll)):
        return scenario
    made = (
        Place(id=f"{_MARK}{number}", name=name, form="point", path=(at,))
        for number, (name, at) in enumerate(settlements(planet), 1)
    )
    # The starport comes last of all, but is listed beside its capital.
    places = sorted(made, key=lambda place: (place.path != (CAPITAL,), "(class " not in place.name))
    terrain = {"generator": GENERATOR, "roll": roll}
    return scenario.but(terrain=terrain, places=(*own_places(scenario.places), *places))


def has_own_ground(world: Scenario | WorldParts) -> bool:
    """Whether the GM has put anything on it that stays there."""
    places = (place for place in own_places(world.places) if not place.is_hot_zone)
    return bool(world.picture or world.pinned or world.walls) or any(places)


def own_places(places: Places) -> Iterator[Place]:
    return (place for place in places if not _is_generated(place))


def _is_generated(place: Place) -> bool:
    return str(place.id).startswith(_MARK)
