"""The union of many polygons, whether they are heaped on one spot or far apart."""

from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray

from blastmap.geometry.discs import Shapes

# Shapes that have about this many neighbours each cover their ground, and more would add little.
NEIGHBOURS = 40
SAMPLES = 50
# The share of the shapes near a union that it must cover, for another test of them to pay.
WORTH_TESTING = 0.25
# The least that a batch holds doubles each time, but only while all its pairs would fit in memory.
FIRST_BATCH, LARGEST_BATCH = 16, 2048


def union_of(shapes: Shapes) -> shapely.Geometry:
    """All the ground that valid polygons or multipolygons cover, wound as RFC 7946 asks.

    A union is costly, so shapes join it in batches, and those that it covers are dropped.
    """
    waiting, islands, least = _largest_first(shapes), shapes[:0], FIRST_BATCH
    while len(waiting):
        size = max(least, int(len(waiting) * NEIGHBOURS / _crowding(waiting)))
        islands = _joined(np.concatenate([islands, waiting[:size]]))
        waiting = _still_wanted(waiting[size:], islands)
        least = min(2 * least, LARGEST_BATCH)
    whole = islands[0] if len(islands) == 1 else shapely.multipolygons(islands)
    return shapely.orient_polygons(cast(shapely.Geometry, whole))


def _largest_first(shapes: Shapes) -> Shapes:
    """Those of much the same size are shuffled, always alike, so that a batch is spread out."""
    shapes = shapes[~shapely.is_empty(shapes)]
    _, sizes = np.frexp(shapely.area(shapes))
    return shapes[np.lexsort((np.random.default_rng(0).random(len(shapes)), -sizes))]


def _crowding(shapes: Shapes) -> float:
    """About how many boxes each one's box meets, counting itself."""
    sample = shapes[:: len(shapes) // SAMPLES + 1]
    return len(shapely.STRtree(shapes).query(sample)[0]) / len(sample)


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


def _still_wanted(shapes: Shapes, islands: Shapes) -> Shapes:
    """Those that the islands do not cover."""
    tree = shapely.STRtree(shapes)
    near, covered = np.unique(tree.query(islands)[1]), tree.query(islands, predicate="covers")[1]
    if len(covered) >= WORTH_TESTING * len(near):
        return np.delete(shapes, covered)
    # In a straight row each one sticks out, so they are made one, and not tested over again.
    outliers = shapely.union_all(shapes[np.setdiff1d(near, covered)])
    return np.concatenate([shapely.get_parts(outliers), np.delete(shapes, near)])
