"""Which of many points lie within reach of which of many centres."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blastmap import limits
from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import World


class Pairs(NamedTuple):
    """Indices and distances, ordered by point and then by centre."""

    points: NDArray[np.intp]
    centres: NDArray[np.intp]
    distances_m: Floats


def within_reach(world: World, centres: Floats, reaches_m: Floats, points: Floats) -> Pairs:
    """Only pairs that are near in a straight line are measured over the ground."""
    spots = world.space(points)
    axis = int(np.ptp(spots, axis=0).argmax()) if len(spots) else 0
    order = np.argsort(spots[:, axis])
    spots = spots[order]
    hubs, slack = world.space(centres), reaches_m * (1 + 1e-9) + 0.001
    lows, highs = np.searchsorted(spots[:, axis], [hubs[:, axis] - slack, hubs[:, axis] + slack])

    near, total = [np.empty(0, np.intp)], 0
    for hub, reach, low, high in zip(hubs, slack, lows, highs, strict=True):
        offsets = spots[low:high] - hub
        near.append(order[low:high][np.einsum("ij,ij->i", offsets, offsets) <= reach**2])
        total += len(near[-1])
        limits.EXPOSURES.check(total)

    point_of = np.concatenate(near)
    centre_of = np.repeat(np.arange(len(centres)), [len(found) for found in near[1:]])
    _, distances = world.course(centres[centre_of], points[point_of])
    kept = np.flatnonzero(distances <= reaches_m[centre_of])
    kept = kept[np.argsort(point_of[kept], kind="stable")]
    return Pairs(point_of[kept], centre_of[kept], distances[kept])
