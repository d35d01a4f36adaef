"""Changing the world, its picture and its scale."""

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


class RemoveMapPicture(Edit):
    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(picture=None)


class SetGrid(Edit):
    value: Grid = "none"

    def apply(self, scenario: Scenario) -> Scenario:
        return _rescaled(scenario, grid=self.value)


class ScaleByLine(Edit):
    """Give the true length of a line on a flat map."""

    line: tuple[Position, Position]
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        stretch = parse_extent(self.value) / scenario.surface.between(*self.line)[1]
        before = scenario.scale
        # A square keeps its size on the ground, unless it has been fitted to the picture or the
        # map turns out to be of a whole region.
        pixels = before.pixels_per_square / stretch
        is_free = before.grid == "none" and 5 <= pixels <= 1000
        return _rescaled(
            scenario,
            metres_per_pixel=before.metres_per_pixel * stretch,
            pixels_per_square=pixels if is_free else before.pixels_per_square,
            measured=True,
        )


class ScaleBySquares(Edit):
    """Let the squares set the scale again, in place of the ruler."""

    def apply(self, scenario: Scenario) -> Scenario:
        return _rescaled(scenario, measured=None)


class SetSquare(Edit):
    """Give the ground that a square stands for."""

    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(scale=scenario.scale.with_square(parse_extent(self.value)))


class SetSquarePixels(Edit):
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        return scenario.but(scale=scenario.scale.with_pixels(parse_number(self.value)))


class SetSquaresAcross(Edit):
    """The grid is then drawn, so that the GM sees whether it fits."""

    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        if not scenario.picture:
            raise BlastmapError("There is no picture to count squares across.")
        count, width = parse_number(self.value), scenario.picture.size[0]
        if not 1 <= count <= width:
            raise BlastmapError(f"Give a number of squares from 1 to {width:,}, such as 30.")
        scale = scenario.scale.with_pixels(width / count)
        return scenario.but(scale=scale.but(grid="square") if scale.grid == "none" else scale)


def _rescaled(scenario: Scenario, **changes: object) -> Scenario:
    return scenario.but(scale=scenario.scale.but(**changes))


def parse_extent(typed: str) -> float:
    if metres := parse_length(typed):
        return metres
    raise BlastmapError("Give a length above zero, such as 5 ft.")
