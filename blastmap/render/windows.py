"""Views of an azimuthal map: when a strike needs one, and where each lies."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from blastmap.geometry.azimuthal import RIM, Azimuthal, Patch, Window
from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import Box, Globe, Position
from blastmap.scenario import Scenario
from blastmap.simulate.rings import Blast, Simulation


def is_azimuthal(simulation: Simulation, blast: Blast) -> bool:
    """Whether it takes a map centred on a blast to show its rings round."""
    radius_m = 0 if blast.strike.is_stand_in else simulation.outermost_m(blast)
    has_picture = simulation.scenario.picture is not None
    return simulation.world.bends(blast.strike.at, radius_m, under_picture=has_picture)


def chart_for(simulation: Simulation, blasts: Sequence[Blast] = ()) -> Azimuthal | None:
    """The azimuthal map that a strike needs, if any. The strike is the selected one by default."""
    blasts = blasts or simulation.selected
    lat, lon = blasts[0].strike.at
    return Azimuthal(lon, lat) if any(is_azimuthal(simulation, b) for b in blasts) else None


def pinned_window(scenario: Scenario) -> Window | None:
    """Where the pinned picture lies."""
    pinned, world = scenario.pinned, scenario.surface
    if not (pinned and isinstance(world, Globe)):
        return None
    chart, (across, down) = Azimuthal(*pinned.at[::-1]), world.metres_a_degree(pinned.at[0])
    east, north = pinned.width_m / across / 2, pinned.height_m / down / 2
    part = Box(-east, -north, east, north)
    return Window.of(chart.degrees_in(part), Patch(chart, part))


def about(view: Box, at: Position) -> Box:
    """A window holds only for a map with the same centre. For any other it is a bare box."""
    is_centred = isinstance(view, Window) and view.patch.chart[:2] == at[::-1]
    return view if is_centred else Box(*view)


def plain(view: Box) -> tuple[Any, ...]:
    """A view as the map's scripts take it."""
    return (*view, view.patch.plain()) if isinstance(view, Window) else tuple(view)


def window_on(box: Box, chart: Azimuthal, points: Floats, reach: float) -> Window:
    """A ring that covers the whole world has no outline, so its reach is given too."""
    reach = min(reach, RIM)
    flat = np.vstack([chart.project(points), (-reach, -reach), (reach, reach)])
    return Window.of(box, Patch(chart, Box(*flat.min(axis=0).tolist(), *flat.max(axis=0).tolist())))
