"""The shipped map of Earth: square cells at three levels of detail, in one zip file.

A cell maps each layer to its shapes, a shape is a list of paths, and a path is x, y pairs in whole
units, each counted from the one before. Its towns are name, longitude, latitude and population.
"""

import math
import zipfile
from functools import cache
from typing import NamedTuple

from blastmap.files import shipped

CREDIT = "Natural Earth · GeoNames (CC BY 4.0)"


class Level(NamedTuple):
    cell_degrees: int
    units_a_degree: int
    widest_view: float
    """In degrees. The finest level that allows a view is the one drawn."""


LEVELS = (Level(360, 20, 1e9), Level(30, 100, 100), Level(5, 1000, 12))
MOST_CROWDING = 6
"""How many times the usual number of columns of cells a view may take."""


def cells_in_view(
    west: float, south: float, east: float, north: float, across: float | None = None
) -> tuple[Level, list[str]]:
    """The level that suits a view, and the names of its cells there.

    By a pole a view spans much longitude, and `across` is its width in degrees of arc.
    """
    width = max(across, (east - west) / MOST_CROWDING) if across else east - west
    level = max(index for index, each in enumerate(LEVELS) if width <= each.widest_view)
    size = LEVELS[level].cell_degrees
    rows = range(int(max(south + 90, 0) // size), math.ceil(min(north + 90, 180) / size))
    columns = range(int((west + 180) // size), math.ceil((east + 180) / size))
    names = {f"{level}-{column % (360 // size)}-{row}" for column in columns for row in rows}
    return LEVELS[level], sorted(names)


@cache
def _archive() -> zipfile.Path:
    return zipfile.Path(shipped("data/basemap.zip"))


def read_cell(name: str) -> bytes:
    """A cell's JSON. Open sea has no cell."""
    cell = _archive() / name
    return cell.read_bytes() if cell.is_file() else b"{}"
