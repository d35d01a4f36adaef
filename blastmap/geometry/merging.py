"""The union of many polygons, whether they are heaped on one spot or far apart."""

import numpy as np
import shapely
from numpy.typing import NDArray

from blastmap.geometry.discs import Shapes

FIRST_BATCH, GROWTH = 16, 2
# Every pair in a batch may meet, and the pairs must fit in memory.
LARGEST_BATCH = 2048


def union_of(shapes: Shapes) -> shapely.Geometry:
    """All the ground that valid polygons or multipolygons cover, wound as RFC 7946 asks.

    A union is costly, so shapes join it in growing batches, and those that it covers are dropped.
    """
    waiting, islands, size = _largest_first(shapes), shapes[:0], FIRST_BATCH
    while len(waiting):
        islands = _joined(np.concatenate([islands, waiting[:size]]))
        waiting = _uncovered(waiting[size:], islands)
        size = min(size * GROWTH, LARGEST_BATCH)
    whole = islands[0] if len(islands) == 1 else shapely.multipolygons(islands)
    return shapely.orient_polygons(whole)


def _largest_first(shapes: Shapes) -> Shapes:
    """Those of much the same size are shuffled, always alike, so that a batch is spread out."""
    shapes = shapes[~shapely.is_empty(shapes)]
    _, sizes = np.frexp(shapely.area(shapes))
    return shapes[np.lexsort((np.random.default_rng(0).random(len(shapes)), -sizes))]


def _joined(shapes: Shapes) -> Shapes:
    """Their union, as separate polygons."""
    groups = _groups(len(shapes), *shapely.STRtree(shapes).query(shapes))
    counts = np.bincount(groups)
    unions = [shapely.union_all(shapes[groups == group]) for group in np.flatnonzero(counts > 1)]
    return shapely.get_parts([*shapes[counts[groups] == 1], *unions])


def _groups(count: int, ones: NDArray[np.intp], others: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each of some things, the first that a chain of pairs links it to."""
    groups = np.arange(count)
    while len(ones):
        np.minimum.at(groups, groups[ones], groups[others])
        while (groups != groups[groups]).any():
            groups = groups[groups]
        apart = groups[ones] != groups[others]
        ones, others = ones[apart], others[apart]
    return groups


def _uncovered(shapes: Shapes, islands: Shapes) -> Shapes:
    _, covered = shapely.STRtree(shapes).query(islands, predicate="covers")
    return np.delete(shapes, covered)
