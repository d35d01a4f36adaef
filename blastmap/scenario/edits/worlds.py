"""Changing the world, its picture and its scale."""

from typing import Literal

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import Position
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.action import Edit
from blastmap.scenario.moving import visit_world
from blastmap.scenario.scenery import Grid
from blastmap.units import parse_length, parse_number


class SetWorld(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return visit_world(scenario, self.value) if self.value else scenario


class RemoveScenery(Edit):
    part: Literal["picture", "backdrop"]

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(picture=None) if self.part == "picture" else scenario.but(backdrop=())


class SetGrid(Edit):
    value: Grid = "none"

    def apply(self, scenario: Scenario) -> Scenario:
        return _rescaled(scenario, grid=self.value)


class ScaleByLine(Edit):
    """Give the true length of a line on a flat map."""

    line: tuple[Position, Position]
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        stretch = _length(self.value) / scenario.surface.between(*self.line)[1]
        before = scenario.scale
        # A square keeps its size on the ground, unless the map turns out to be of a whole region.
        pixels = before.pixels_per_square / stretch
        return _rescaled(
            scenario,
            metres_per_pixel=before.metres_per_pixel * stretch,
            pixels_per_square=pixels if 5 <= pixels <= 1000 else before.pixels_per_square,
        )


class SetSquare(Edit):
    """Give the ground that a square stands for."""

    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        size = _length(self.value) / scenario.scale.pixels_per_square
        return _rescaled(scenario, metres_per_pixel=size)


class SetSquarePixels(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        pixels = scenario.scale.but(pixels_per_square=parse_number(self.value)).pixels_per_square
        size = scenario.scale.square_m / pixels
        return _rescaled(scenario, pixels_per_square=pixels, metres_per_pixel=size)


def _rescaled(scenario: Scenario, **changes: object) -> Scenario:
    return scenario.but(scale=scenario.scale.but(**changes))


def _length(typed: str) -> float:
    if metres := parse_length(typed):
        return metres
    raise BlastmapError("Give a length above zero, such as 5 ft.")
