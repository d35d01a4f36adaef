"""The GM's places for the map, and the handles by which one is moved."""

from typing import Any

import numpy as np

from blastmap.scenario import Scenario
from blastmap.scenario.places import Places

# Those of the open place are sent with every change.
MOST_CORNERS = 5000


def places(scenario: Scenario) -> list[dict[str, Any]]:
    """Hot zones are drawn apart, over the rings."""
    layout = scenario.places.on(scenario.surface)
    return [
        {
            "id": place.id,
            "name": place.name + " (secret)" * bool(place.name and place.secret),
            "form": place.form,
            "secret": place.secret,
            "paths": [path.ravel() for path in paths],
            "at": anchor,
        }
        for place, paths, anchor in zip(scenario.places, layout.paths, layout.anchors, strict=True)
        if not place.is_hot_zone
    ]


def handles(scenario: Scenario, id: str | None) -> dict[str, Any] | None:
    place = next((place for place in scenario.places if place.id == id), None) if id else None
    if place is None:
        return None
    world = scenario.surface
    corners = world.plane(np.concatenate(place.paths))
    middle = None if place.form == "point" else Places([place]).on(world).anchors[0].tolist()
    return {"place": id, "corners": corners[:MOST_CORNERS].tolist(), "middle": middle}
