"""Shadows against a plain union in Shapely, and a click among walls against one with none."""

import numpy as np
import orjson
import shapely

from benchmarks import page, samples
from benchmarks.timing import interleaved, race, row, seconds, show
from blastmap.geometry.sight import sealed, sight_from
from tests.browser.driver import Server

SQUARE = 70
random = np.random.default_rng(samples.SEED)


def dungeon(count):
    """Rooms of four squares a side, with a quarter of their walls missing."""
    rooms = round((count / 6) ** 0.5) + 1
    ticks = np.arange(-2 * rooms, 2 * rooms)
    lines = [
        [(a, b), (a + 1, b)] if across else [(b, a), (b, a + 1)]
        for across in (True, False)
        for a in ticks
        for b in ticks[::4]
    ]
    return random.permutation(np.array(lines, float))[:count] * SQUARE


def woods(count):
    """Short walls at any angle, which cross and leave long views."""
    starts = random.uniform(-1, 1, (count, 1, 2)) * count**0.5 * SQUARE
    return starts + np.array([[0], [1]]) * random.normal(0, SQUARE / 2, (count, 1, 2))


def plain_union(sides, eye, reach):
    """Each wall's shadow as a polygon, and all of them taken from the square."""
    rays = sides - eye
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    middle = rays.sum(axis=1, keepdims=True)
    middle /= np.linalg.norm(middle, axis=2, keepdims=True)
    far = eye + 10 * reach * np.concatenate([rays[:, 1:], middle, rays[:, :1]], axis=1)
    shadows = shapely.polygons(np.concatenate([sides, far], axis=1))
    frame = shapely.box(*(eye - 1.01 * reach), *(eye + 1.01 * reach))
    return frame - shapely.union_all(shadows[shapely.is_valid(shadows)])


def shadows(name, sides):
    eye, reach = random.uniform(-3, 3, 2) * SQUARE, np.abs(sides).max()

    def ours():
        return sight_from(tuple(eye), sealed(sides)).region(reach)

    def theirs():
        return plain_union(sides, eye, reach)

    assert abs(ours().area / theirs().area - 1) < 0.001
    times = interleaved(lambda: seconds(ours), lambda: seconds(theirs), rounds=5)
    race(f"What a charge sees among {len(sides):,} walls, {name}", *times, "4x")


def battle(sides):
    walls = [{"path": side, "kind": "wall" if n % 8 else "low"} for n, side in enumerate(sides)]
    return orjson.dumps({
        "format": "blastmap-scenario",
        "version": 2,
        "world": "flat",
        "scale": {"metres_per_pixel": 1.524 / SQUARE, "grid": "square"},
        "strikes": [{"at": (35, 35), "rules": "gurps-conventional", "yield": "satchel charge"}],
        "tokens": [{"at": at} for at in random.uniform(300, 500, (6, 2)).tolist()],
        "walls": walls,
    })  # fmt: skip


def run(folder, browser):
    shadows("in rooms", dungeon(5000))
    shadows("scattered", woods(5000))
    with Server(folder / "walls") as server:
        tabs = [page.open_tab(browser, server, page.LINK).ready() for _ in range(2)]
        for tab, sides in zip(tabs, ([], dungeon(500).tolist()), strict=True):
            tab.upload("battle.json", battle(sides))
            tab.show("Party")
        bare, walled = interleaved(*map(page.clicker, tabs), rounds=page.ROUNDS)
    for context in browser.contexts:
        context.close()
    work = "A click among 500 walls; baseline: with none"
    row(work, show(walled), show(bare), f"{walled / bare:.1f}x slower", "at most 2x slower")
