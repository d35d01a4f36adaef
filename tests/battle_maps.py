"""Battle maps in the shapes that Dungeondraft and Foundry write."""

import base64
import json

from tests.samples import image


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(**changes):
    """Ten squares by eight, cropped at 2, 3, on a picture that was halved to 50 px a square."""
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2, "y": 3},
            "map_size": {"x": 10, "y": 8},
            "pixels_per_grid": 100,
        },
        "line_of_sight": [points((3, 4), (6, 4), (6, 5))],
        "objects_line_of_sight": [points((4, 9), (5, 9))],
        "portals": [
            {"bounds": points((6, 5), (6, 6)), "closed": True, "rotation": 1.57},
            {"bounds": points((8, 4), (9, 4)), "closed": False},
        ],
        "lights": [],
        "image": base64.b64encode(image(500, 400)).decode(),
    }
    return json.dumps(document | changes).encode()


def scene(*walls, **changes):
    """Version 12. A quarter of 1,000 × 600, in whole squares, is padding of 300 and 200."""
    document = {
        "name": "Keep",
        "background": {"src": "worlds/w/Old%20keep.png", "offsetX": 0, "offsetY": 0},
        "width": 1000,
        "height": 600,
        "padding": 0.25,
        "grid": {"type": 1, "size": 100, "distance": 2, "units": "m"},
        "walls": list(walls) or [wall()],
        "tokens": [],
    }
    return json.dumps(document | changes).encode()


def wall(**changes):
    return {"c": [400, 300, 600, 300], "move": 20, "sight": 20, "door": 0, "ds": 0} | changes
