"""Flat scenarios of one metre to a pixel, with walls."""

from blastmap.scenario import Scenario

ROOM = [(-4, -4), (4, -4), (4, 4), (-4, 4), (-4, -4)]


def wall(*path, **more):
    return {"path": path, **more}


def battle(
    walls, spots=(), *, rules="gurps-conventional", size="100 lb", at=(0, 0), options=(), **more
):
    tokens = [spot if isinstance(spot, dict) else {"at": spot} for spot in spots]
    return Scenario.read({
        "world": "flat",
        "strikes": [{"at": at, "rules": rules, "yield": size, "options": dict(options)}],
        "tokens": [{"name": f"T{number}", **token} for number, token in enumerate(tokens)],
        "walls": walls,
        **more,
    })  # fmt: skip
