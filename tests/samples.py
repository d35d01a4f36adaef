"""Inputs that several test modules share."""

import io
import json
import zipfile
from collections.abc import Iterable, Sequence

import openpyxl
from hypothesis import strategies as st
from PIL import Image

from blastmap import Scenario, Strike

HOSTILE = "<b>x</b> {{ 7*7 }} {% if </script> *a* =1+1"
STRIKES_CSV = """\
name,lat,lon,yield,burst
Château Gris,46.5,7.125,100 kt,air
Mast Nine,-31.75,148.25,1 Mt,ground
"""


def stage(world: str = "earth", **fields) -> Scenario:
    return Scenario(world=world, strikes=(Strike(yield_="1 kt"),), **fields)


def as_version_1(document: dict) -> dict:
    """A scenario's document without what version 2 added."""
    pieces = {
        key: [{k: v for k, v in piece.items() if k != "id"} for piece in document[key]]
        for key in ("strikes", "tokens")
    }
    is_flat, backdrop = document["world"] == "flat", []
    for place in document.get("places", ()):
        paths = [place["path"], *place.get("more_paths", ())]
        paths = [[[a, -b] if is_flat else [b, a] for a, b in path] for path in paths]
        closed = [path + path[:1] * (place["form"] == "area") for path in paths]
        backdrop.append({"form": place["form"], "name": place["name"], "paths": closed})
    rest = {key: value for key, value in document.items() if key != "places"}
    return rest | pieces | {"version": 1, "backdrop": backdrop}


def workbook(**sheets: Iterable[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def saved(book: openpyxl.Workbook) -> bytes:
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def zipped(parts: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def image(width: int = 8, height: int = 4, kind: str = "PNG", **options) -> bytes:
    buffer = io.BytesIO()
    Image.new("RGB", (width, height), "olive").save(buffer, kind, **options)
    return buffer.getvalue()


@st.composite
def damaged(draw, content: bytes) -> bytes:
    """The content with a few stretches cut out or overwritten."""
    scraps = [b"", b'"', b",", b";", b"\n", b"-", b"0", b"1e999", b"null", b"[", b"{", b"\xff"]
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.sampled_from([0, 1, 2, 8]))
        content = content[:start] + draw(st.sampled_from(scraps) | st.binary()) + content[end:]
    return content


@st.composite
def damaged_json(draw, content: bytes) -> bytes:
    """Still JSON, but with one value of another kind, or gone."""
    document = parent = json.loads(content)
    while True:
        key = draw(
            st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
        )
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 5))):
            break
        parent = parent[key]
    parent[key] = draw(st.sampled_from([..., None, True, -1, 0.0, 1e308, "", "x", [], [[]], {}]))
    if parent[key] is ...:
        del parent[key]
    return json.dumps(document).encode()
