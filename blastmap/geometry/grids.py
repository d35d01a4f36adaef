"""The lines that give a bare world or a battle map its bearings."""

import math

Path = list[tuple[float, float]]

GRATICULE_STEPS = (*(s * 10.0**p for p in range(-6, 1) for s in (1, 2, 5)), 10, 15, 30)


def graticule_step(span_degrees: float) -> float:
    """The spacing that puts about six lines across a view."""
    return next((step for step in GRATICULE_STEPS if step >= span_degrees / 8), GRATICULE_STEPS[-1])


def graticule(west: float, south: float, east: float, north: float) -> list[Path]:
    """The meridians and parallels in a view."""
    south, north = max(south, -90), min(north, 90)
    step = graticule_step(north - south)
    # By a pole, a view spans far more longitude than latitude.
    apart = max(step, graticule_step((east - west) / 2))
    lons = (n * apart for n in range(math.ceil(west / apart), math.ceil(east / apart)))
    lats = (n * step for n in range(math.ceil(south / step), math.ceil(north / step)))
    return [[(x, south), (x, north)] for x in lons] + [[(west, y), (east, y)] for y in lats]


def cell_pattern(grid: str, size: float) -> tuple[tuple[float, float], list[Path]]:
    """The period of a grid and the paths that repeat with it. `size` is from centre to centre."""
    if grid == "square":
        return (size, size), [[(0, size), (0, 0), (size, 0)]]
    side = size / math.sqrt(3)
    paths: list[Path] = [
        [(0, 1.5 * side), (0, side / 2), (size / 2, 0), (size, side / 2)],
        [(0, 1.5 * side), (size / 2, 2 * side), (size, 1.5 * side)],
        [(size / 2, 2 * side), (size / 2, 3 * side)],
    ]
    if grid == "hex rows":
        return (size, 3 * side), paths
    return (3 * side, size), [[(y, x) for x, y in path] for path in paths]


def cell_centres(grid: str, size: float) -> Path:
    """The middles of the cells within one period of `cell_pattern`."""
    if grid not in ("hex rows", "hex columns"):
        return [(size / 2, size / 2)]
    side = size / math.sqrt(3)
    centres = [(size / 2, side), (0, 2.5 * side)]
    return centres if grid == "hex rows" else [(y, x) for x, y in centres]
