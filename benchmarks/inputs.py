"""Campaigns and files of any size: clustered, mixed and lopsided, as real ones are."""

import base64
import io
import math

import orjson
import xlwt

from benchmarks import samples
from benchmarks.samples import chance
from tests.samples import zipped

SQUARE = 70
CHARGES = ("100 g", "1 lb", "3 lb", "20 lb")


def in_towns(count, degrees):
    """Most spots are in the first few towns, as most people are."""
    towns = [samples.around_paris(degrees)() for _ in range(count)]

    def spot():
        town = towns[int(count * chance.random() ** 2)]
        return tuple(round(chance.gauss(middle, 0.05), 5) for middle in town)

    return spot


def on_a_map(pixels):
    return lambda: (round(chance.uniform(0, pixels), 1), round(chance.uniform(0, pixels), 1))


def scenario(**parts):
    plain = {"format": "blastmap-scenario", "version": 2, "strikes": [{"yield": "1 Mt"}]}
    return orjson.dumps(plain | parts)


def strikes(count, where, size=samples.from_the_arsenal, *, within_s=0, **more):
    def when():
        return {"time": chance.randrange(within_s)} if within_s else {}

    return [{"at": where(), "yield": size(), **when(), **more} for _ in range(count)]


def charges(count, where, **more):
    return strikes(count, where, lambda: chance.choice(CHARGES), rules="gurps-conventional", **more)


def tokens(count, where, *, speed=None):
    def route():
        return {"route": {"path": [where(), where()], "speed": speed}} if speed else {}

    return [
        {"at": where(), "kind": chance.choice(samples.KINDS), "secret": n % 5 == 4, **route()}
        for n in range(count)
    ]


def roads(points, where):
    """Of 2 to 500 points each."""
    made = []
    while points > 1:
        (lat, lon), path = where(), []
        for _ in range(min(points, round(2 * 250 ** chance.random()))):
            lat, lon = lat + chance.gauss(0, 0.002), lon + chance.gauss(0.001, 0.002)
            path.append((round(lat, 5), round(lon, 5)))
        made.append({"name": f"Road {len(made)}", "form": "line", "path": path})
        points -= len(path)
    return made


def rooms(count, pixels):
    """Sides along the lines of a grid."""
    step = pixels / math.isqrt(count)
    corners = (on_a_map(pixels)() for _ in range(count))
    corners = ((x // step * step, y // step * step) for x, y in corners)
    return [[(x, y), chance.choice([(x + step, y), (x, y + step)])] for x, y in corners]


def starburst(count, pixels):
    """Long spokes, of which every one shows from the middle."""
    angles, middle = (chance.uniform(0, math.tau) for _ in range(count)), pixels / 2
    return [
        [(middle + out * math.cos(a), middle + out * math.sin(a)) for out in (middle / 8, middle)]
        for a in angles
    ]


def straws(count, pixels):
    """From anywhere to anywhere, so that each crosses thousands."""
    return [[on_a_map(pixels)(), on_a_map(pixels)()] for _ in range(count)]


def battle(sides, **parts):
    kinds = chance.choices(("wall", "low", "door"), (8, 1, 1), k=len(sides))
    walls = [{"path": side, "kind": kind} for side, kind in zip(sides, kinds, strict=True)]
    return scenario(world="flat", scale={"metres_per_pixel": 1.524 / SQUARE}, walls=walls, **parts)


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        return f"<table:table-cell><text:p>{value}</text:p></table:table-cell>"

    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet">{lines}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content.encode()})


def geojson(lines):
    features = [
        {
            "type": "Feature",
            "properties": {"name": line["name"]},
            "geometry": {"type": "LineString", "coordinates": [at[::-1] for at in line["path"]]},
        }
        for line in lines
    ]
    return orjson.dumps({"type": "FeatureCollection", "features": features})


def kml(lines):
    marks = "".join(
        f"<Placemark><name>{line['name']}</name><LineString><coordinates>"
        + " ".join(f"{lon},{lat},0" for lat, lon in line["path"])
        + "</coordinates></LineString></Placemark>"
        for line in lines
    )
    return f'<kml xmlns="http://www.opengis.net/kml/2.2"><Folder>{marks}</Folder></kml>'.encode()


def kmz(lines):
    return zipped({"doc.kml": kml(lines)})


def uvtt(sides, picture, pixels):
    return orjson.dumps({
        "resolution": {"map_size": {"x": pixels / SQUARE, "y": pixels * 0.75 / SQUARE}},
        "line_of_sight": [[{"x": x / SQUARE, "y": y / SQUARE} for x, y in side] for side in sides],
        "image": base64.b64encode(picture).decode(),
    })  # fmt: skip


def foundry(sides, picture_name):
    walls = [{"c": [*start, *end], "door": int(chance.random() < 0.1)} for start, end in sides]
    return orjson.dumps({"img": picture_name, "grid": SQUARE, "padding": 0, "walls": walls})


def sector(count):
    rows = (f"{n:04}\tWorld {n}\tA{chance.randrange(1, 10)}88899-C\n" for n in range(count))
    return ("Hex\tName\tUWP\n" + "".join(rows)).encode()
