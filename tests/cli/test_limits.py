"""Each limit, passed by a real file and refused within a cap on memory."""

import base64
import io
import json
import struct
import zipfile
import zlib

import pytest

from blastmap import limits
from tests.battle_maps import uvtt
from tests.cli.running import refusal, run
from tests.samples import image, workbook

MEMORY = {"RLIMIT_AS": 1500 * limits.MB}
STRIKE = {"yield": "1 kt"}
RINGS, TOKENS = "rings in", "effects --yield 1kt --tokens in --json"


def hot_zone(laps):
    return {"path": [[1, 2], [2, 2], [2, 3]] * laps, "rads_per_hour": 1}


def scenario(**fields):
    document = {"format": "blastmap-scenario", "version": 1, "strikes": [STRIKE]}
    return json.dumps(document | fields).encode()


def bombardment():
    """Each token survives every strike, and has an effect or more from each."""
    return scenario(strikes=[STRIKE] * 1001, tokens=[{"at": [0, 0.005]}] * 1000)


def with_picture(content):
    return scenario(picture={"content": base64.b64encode(content).decode()})


def png_that_claims(side):
    content = image()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def workbook_of(rows, texts=b""):
    source, buffer = zipfile.ZipFile(io.BytesIO(workbook(Sheet=[]))), io.BytesIO()
    parts = {name: source.read(name) for name in source.namelist()} | {
        "xl/worksheets/sheet1.xml": b"<worksheet><sheetData>%s</sheetData></worksheet>" % rows,
        "xl/sharedStrings.xml": b"<sst><si><t>%s</t></si></sst>" % texts,
    }
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return buffer.getvalue()


FIRST_ROW = b'<row r="1"><c r="A1"><v>1</v></c></row>'
CASES = {
    "strikes in a table": (limits.STRIKES, RINGS, lambda: b"lat,lon,yield\n" + b"1,2,1\n" * 20_001),
    "strikes in a scenario": (limits.STRIKES, RINGS, lambda: scenario(strikes=[STRIKE] * 20_001)),
    "tokens": (limits.TOKENS, TOKENS, lambda: b"lat,lon\n" + b"1,2\n" * 100_001),
    "exposures": (
        limits.EXPOSURES,
        "effects in --json",
        lambda: scenario(strikes=[STRIKE] * 1001, tokens=[{"at": [0, 0]}] * 2000),
    ),
    "effects listed": (limits.LISTED, "effects in --json", bombardment),
    "effects rolled": (limits.ROLLED, "effects in --json --seed 1", bombardment),
    "strikes among walls": (
        limits.WALLED_STRIKES,
        RINGS,
        lambda: scenario(world="flat", walls=[{"path": [[1, 2], [3, 4]]}], strikes=[STRIKE] * 2001),
    ),
    "file": (limits.FILE_MB, RINGS, lambda: b" " * (50 * limits.MB + 1)),
    "file with a map": (limits.MAP_FILE_MB, RINGS, lambda: image() + bytes(150 * limits.MB)),
    "walls": (limits.WALLS, "rings --map in", lambda: uvtt(portals=[{}] * 20_001)),
    "workbook that unpacks huge": (
        limits.UNPACKED_MB,
        RINGS,
        lambda: workbook_of(b" " * 201 * limits.MB),
    ),
    "one long text in many cells": (
        limits.UNPACKED_MB,
        RINGS,
        lambda: workbook_of(b'<row><c t="s"><v>0</v></c></row>' * 9999, b"x" * limits.MB),
    ),
    "far-off cell": (
        limits.CELLS,
        RINGS,
        lambda: workbook_of(FIRST_ROW + b"<row><c r='XFD1048576'><v>1</v></c></row>"),
    ),
    "far-off cell with no reference": (
        limits.CELLS,
        RINGS,
        lambda: workbook_of(
            FIRST_ROW + b'<row r="1000000">%s<c><v>1</v></c></row>' % (b"<c/>" * 999)
        ),
    ),
    "cells in text": (limits.CELLS, RINGS, lambda: b"lat,lon" + b"\r" * 5_000_001),
    "JSON parts": (limits.JSON_PARTS, RINGS, lambda: b"[" * 4_000_001),
    "XML tags": (limits.XML_TAGS, RINGS, lambda: b"<kml>" + b"<a/>" * 6_000_000),
    "rule table": (limits.RULE_TABLE_KB, "rings --table in", lambda: b"#" * 200_001),
    "large image": (limits.MEGAPIXELS, RINGS, lambda: with_picture(png_that_claims(10_001))),
    "vast image": (limits.MEGAPIXELS, RINGS, lambda: with_picture(png_that_claims(1_000_000))),
    "heavy image": (limits.IMAGE_MB, RINGS, lambda: with_picture(image() + bytes(75 * limits.MB))),
    "layer": (
        limits.LAYER_POINTS,
        TOKENS,
        lambda: json.dumps({"type": "LineString", "coordinates": [[1, 2]] * 250_001}).encode(),
    ),
    "log": (limits.LOG_ENTRIES, RINGS, lambda: scenario(log=[{}] * 200_001)),
    "places": (limits.PLACE_POINTS, RINGS, lambda: scenario(places=[{}] * 500_001)),
    "hot zones": (limits.HOT_ZONES, RINGS, lambda: scenario(places=[hot_zone(1)] * 2001)),
    "path": (limits.PATH_POINTS, RINGS, lambda: scenario(places=[hot_zone(667)])),
    "strikes on a map": (
        limits.PAGE_STRIKES,
        "rings in -o out.html",
        lambda: scenario(strikes=[STRIKE] * 2001),
    ),
    "strikes in a template": (
        limits.TEMPLATE_STRIKES,
        "rings in --every-strike -o out.svg",
        lambda: scenario(strikes=[STRIKE] * 201),
    ),
    "tokens on a map": (
        limits.PAGE_TOKENS,
        "rings in -o out.html",
        lambda: scenario(tokens=[{"at": [0, 0]}] * 2001),
    ),
}


@pytest.fixture
def refused(tmp_path, monkeypatch):
    # Each thread of NumPy's reserves address space, and their number depends on the machine.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

    def attempt(line, content):
        (tmp_path / "in").write_bytes(content)
        process = run(*line.split(), folder=tmp_path, caps=MEMORY)
        (tmp_path / "in").unlink()
        return refusal(process)

    return attempt


def test_every_limit_has_a_case():
    stated = {value for value in vars(limits).values() if isinstance(value, limits.Limit)}
    assert stated == {limit for limit, _, _ in CASES.values()}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(refused, case):
    limit, line, content = CASES[case]
    assert f"The limit is {limit.most:,} {limit.what}." in refused(line, content())


def test_deep_json(refused):
    assert "not valid JSON" in refused(RINGS, b'{"a":' * 99_999 + b"1" + b"}" * 99_999)


def test_deep_toml(refused):
    assert "not valid TOML" in refused("rings --table in", b"a = " + b"[" * 99_999)


def test_millions_of_faults_are_not_all_gathered(refused):
    content = scenario(backdrop=[{"form": "line", "paths": [[0] * 3_000_000]}])
    assert "backdrop row 1" in refused(RINGS, content)
