"""Ground that the GM has marked: named points, roads and areas, and hot zones."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Annotated, Any, Self

import numpy as np
import shapely
from pydantic import (
    AfterValidator,
    BeforeValidator,
    FailFast,
    Field,
    GetCoreSchemaHandler,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.discs import Floats
from blastmap.geometry.figures import Form, Shapes, Traced, round_the_pole, shapes_of, trace
from blastmap.geometry.worlds import Position, World
from blastmap.scenario.naming import identified
from blastmap.scenario.pieces import Piece
from blastmap.scenario.text import Rules, parse_name

CORNERS: dict[Form, int] = {"point": 1, "line": 2, "area": 3}
"""The fewest that each form can have."""
NOUNS: dict[Form, str] = {"point": "place", "line": "road", "area": "area"}

Corners = Annotated[
    tuple[Position, ...],
    Field(min_length=1, fail_fast=True),
    BeforeValidator(limits.PLACE_POINTS.counting),
]


class Place(Piece):
    name: Annotated[str, AfterValidator(lambda text: text and parse_name(text))] = ""
    form: Form = "area"
    path: Corners
    more_paths: Annotated[tuple[Corners, ...], Field(fail_fast=True)] | None = None
    """Its other parts. An area's outline inside another is a hole."""
    rads_per_hour: float | None = Field(default=None, ge=0, le=1e12)
    rules: Rules | None = None
    """For those rads. The first strike's, unless given."""
    secret: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_hot_zone_has_a_name(cls, data: Any) -> Any:
        is_hot = isinstance(data, dict) and data.get("rads_per_hour") is not None
        return data | {"name": data.get("name") or "Hot zone 1"} if is_hot else data

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for path in self.paths:
            if self.form == "point" and len(path) > 1:
                raise BlastmapError("A point's path has one position.")
            if len(set(path)) < CORNERS[self.form]:
                needs = "An area needs at least three corners."
                raise BlastmapError(needs if self.form == "area" else "A line needs two points.")
        if self.is_hot_zone and (self.form != "area" or self.more_paths):
            raise BlastmapError("Only an area can have rads an hour, and only one of one outline.")
        return self

    @property
    def paths(self) -> tuple[tuple[Position, ...], ...]:
        return self.path, *(self.more_paths or ())

    @property
    def is_hot_zone(self) -> bool:
        return self.rads_per_hour is not None

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {NOUNS[self.form]}"

    def along(self, paths: Sequence[Sequence[Position]]) -> Self:
        return self.but(path=paths[0], more_paths=paths[1:] or None)

    def spot_on(self, world: World) -> Position:
        """The position that its name stands for."""
        if self.form == "point":
            return self.path[0]
        x, y = Places([self]).on(world).anchors[0].tolist()
        return world.from_layer((x, y))


class Layout:
    """Places in one world's plane."""

    def __init__(self, places: Sequence[Place], world: World) -> None:
        self._places, self._world = places, world
        self._outlines, owners = list[Sequence[Position]](), list[int]()
        for number, place in enumerate(places):
            try:
                for path in place.paths:
                    for at in path:
                        world.check(at)
                    self._outlines.append((*path, path[0]) if place.form == "area" else path)
                    owners.append(number)
            except BlastmapError as error:
                raise BlastmapError(f"{quoted(place.title)}: {error}") from None
        self.owners = np.array(owners, np.intp)
        """The place of each traced path."""

    @cached_property
    def traced(self) -> Traced:
        return trace(self._world, self._outlines)

    @cached_property
    def paths(self) -> list[list[Floats]]:
        """Each place's. An area's are closed."""
        places, world, flat = self._places, self._world, iter(self.traced.paths())
        figures = [list(islice(flat, count)) for count in np.bincount(self.owners).tolist()]
        return [
            list(map(round_the_pole, paths)) if place.form == "area" and world.wraps else paths
            for place, paths in zip(places, figures, strict=True)
        ]

    @cached_property
    def shapes(self) -> Shapes:
        shapes = np.empty(len(self._places), object)
        for form in CORNERS:
            if numbers := [n for n, place in enumerate(self._places) if place.form == form]:
                shapes[numbers] = shapes_of(self._world, form, [self.paths[n] for n in numbers])
        return shapes

    @cached_property
    def anchors(self) -> Floats:
        """Where each one's name goes: the point, halfway along the road, or inside the area."""
        if not self._places:
            return np.empty((0, 2))
        anchors = self.traced.middles()[np.flatnonzero(np.diff(self.owners, prepend=-1))]
        if areas := [n for n, place in enumerate(self._places) if place.form == "area"]:
            anchors[areas] = shapely.get_coordinates(shapely.point_on_surface(self.shapes[areas]))
        return anchors

    @cached_property
    def tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.shapes)


class Places(tuple[Place, ...]):
    """They pass unchanged from each scenario to the next, with what has been worked out of them."""

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, schema_of: GetCoreSchemaHandler) -> Any:
        def read(places: object, checked: ValidatorFunctionWrapHandler) -> Places:
            if not isinstance(places, cls):
                places = cls(identified(checked(limits.PLACE_POINTS.counting(places))))
                limits.PLACE_POINTS.check(sum(len(p) for place in places for p in place.paths))
                limits.HOT_ZONES.check(len(places.hot_zones))
                for zone in places.hot_zones:
                    limits.PATH_POINTS.check(len(zone.path))
            return places

        return schema_of(Annotated[tuple[Place, ...], FailFast(), WrapValidator(read)])

    @cached_property
    def on(self) -> Callable[[World], Layout]:
        """It refuses a world that they are not on."""
        return cache(lambda world: Layout(self, world))

    def __reduce__(self) -> tuple[Any, ...]:
        return Places, (tuple(self),)

    @cached_property
    def hot_zones(self) -> tuple[Place, ...]:
        return tuple(place for place in self if place.is_hot_zone)

    @cached_property
    def secret_ids(self) -> frozenset[str | None]:
        return frozenset(place.id for place in self if place.secret)

    @cached_property
    def shown(self) -> "Places":
        """Those that are no secret, with fresh ids."""
        bare = {"id": None, "secret": None}
        return Places(identified(tuple(p.model_copy(update=bare) for p in self if not p.secret)))

    def named(self, text: str) -> Place | None:
        """The first of that name, whatever its capitals."""
        return self._by_name.get(_folded(text)) if self else None

    def hides(self, name: str) -> bool:
        """Whether only secret places have a name."""
        return bool(self.secret_ids and self.named(name) and not self.shown.named(name))

    def with_hot_zones(self, zones: Iterable[Place]) -> list[Place]:
        """These in place of its own, each where the one of its id stood."""
        left = {zone.id: zone for zone in zones}
        kept = [left.pop(p.id, None) if p.is_hot_zone else p for p in self]
        return [*filter(None, kept), *left.values()]

    @cached_property
    def _by_name(self) -> dict[str, Place]:
        """A name answers without its brackets too, as “Starport (class A)” does."""
        named = [place for place in reversed(self) if place.name]
        bare = {_folded(p.name.partition(" (")[0]): p for p in named if p.name.endswith(")")}
        return bare | {_folded(place.name): place for place in named}


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
