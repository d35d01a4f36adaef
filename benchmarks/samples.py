"""Inputs for the benchmarks. The seed is new each run, so nothing can be tuned to them."""

import io
import math
import random

import numpy as np
import orjson
from openpyxl import Workbook
from PIL import Image

SEED = random.randrange(10**6)
chance = random.Random(SEED)
ARSENAL = ("1 kt", "20 kt", "100 kt", "350 kt", "1 Mt", "5 Mt", "10 Mt", "50 Mt", "100 Mt")
KINDS = ("person", "soldier", "vacc suit", "jeep", "APC", "frame house")


def anywhere():
    """Evenly over the globe, poles and 180th meridian included."""
    return round(math.degrees(math.asin(chance.uniform(-1, 1))), 5), round(
        chance.uniform(-180, 180), 5
    )


def around_paris(degrees):
    def spot():
        return tuple(
            round(middle + chance.uniform(-degrees, degrees), 5) for middle in (48.858, 2.294)
        )

    return spot


def from_the_arsenal():
    return chance.choice(ARSENAL)


def any_yield():
    return f"{10 ** chance.uniform(0, 5):.3f} kt"


def strike_rows(count, where=anywhere, size=from_the_arsenal):
    rows = [(f"S{n}", *where(), size(), chance.choice(("ground", "air"))) for n in range(count)]
    return [("name", "lat", "lon", "yield", "burst"), *rows]


def token_rows(count, where=anywhere):
    rows = [(f"T{n}", *where(), chance.choice(KINDS)) for n in range(count)]
    return [("name", "lat", "lon", "kind"), *rows]


def csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def points(rows):
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "Point", "coordinates": [lon, lat]},
        }
        for name, lat, lon, _ in rows[1:]
    ]
    return orjson.dumps({"type": "FeatureCollection", "features": features})


def map_picture(width):
    """Smooth noise, which compresses about as well as a painted map."""
    noise = np.random.default_rng(SEED).integers(
        0, 255, (width * 3 // 64, width // 16, 3), np.uint8
    )
    file = io.BytesIO()
    Image.fromarray(noise).resize((width, width * 3 // 4), Image.Resampling.BICUBIC).save(
        file, "JPEG", quality=60
    )
    return file.getvalue()
