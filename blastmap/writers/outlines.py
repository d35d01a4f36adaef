"""Discs as GeoJSON text. Their numbers are most of a file, and are looked up rather than printed.

A number is three words from tables: all up to its point, then four decimals, then four more. Words
are padded with zero bytes, which are dropped at the end.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from blastmap.geometry.discs import Discs, Floats

WHOLES, FOUR_DIGITS = 1000, 10_000
SCALE = 1e8
# This many outlines stay in the processor's cache.
BATCH = 200
_POLYGON = b'{"type":"Polygon","coordinates":[[%b]]]}'
_NUMBER = np.dtype([("whole", "u8"), ("first", "u4"), ("last", "u4")])


def json_text(value: dict[str, Any]) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def disc_texts(discs: Discs) -> Iterator[bytes]:
    """The text of each of `discs.geojson()`."""
    irregular = discs.irregular_geojson()
    for start in range(0, len(discs.outlines), BATCH):
        outlines = discs.outlines[start : start + BATCH]
        numbers, fit = _padded(outlines.reshape(len(outlines), -1))
        for index, (row, fits) in enumerate(zip(numbers, fit, strict=True), start):
            if index in irregular:
                yield json_text(irregular[index])
            elif fits:
                yield _POLYGON % row.tobytes().translate(None, b"\0").removeprefix(b"],")
            else:
                yield json_text({"type": "Polygon", "coordinates": discs.outlines[index, None]})


# A number that is too large for the tables makes nonsense, which is never used.
@np.errstate(invalid="ignore")
def _padded(rows: Floats) -> tuple[NDArray[np.void], list[bool]]:
    """Rows of x, y, x, y as `],[x,y],[x,y`, and whether the tables hold all of each row exactly."""
    sizes = np.abs(rows)
    digits = np.rint(sizes * SCALE)
    fits = ((digits / SCALE == sizes) & (sizes < WHOLES)).all(axis=1)
    whole = sizes.astype(np.int32)
    first, last = _halves((digits - whole * SCALE).astype(np.int32))
    whole += np.arange(rows.shape[1], dtype=np.int32) % 2 * 2 * WHOLES
    whole += np.signbit(rows) * np.int32(WHOLES)
    first += (last == 0) * np.int32(FOUR_DIGITS)
    numbers = np.empty(rows.shape, _NUMBER)
    starts, firsts, lasts = _words()
    numbers["whole"] = starts.take(whole, mode="clip")
    numbers["first"] = firsts.take(first, mode="clip")
    numbers["last"] = lasts.take(last, mode="clip")
    return numbers, fits.tolist()


def _halves(decimals: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """`np.divmod` is several times slower."""
    first = decimals // FOUR_DIGITS
    return first, decimals - first * FOUR_DIGITS


@cache
def _words() -> tuple[NDArray[np.uint64], NDArray[np.uint32], NDArray[np.uint32]]:
    """Starts of x, -x, y and -y; first decimals, in full and as an ending; and last decimals."""
    starts = [
        b"%b%d." % (lead, n) for lead in (b"],[", b"],[-", b",", b",-") for n in range(WHOLES)
    ]
    full = [b"%04d" % n for n in range(FOUR_DIGITS)]
    endings = [word.rstrip(b"0") for word in full]
    return (
        np.array(starts, "S8").view(np.uint64),
        np.array([*full, b"0", *endings[1:]], "S4").view(np.uint32),
        np.array(endings, "S4").view(np.uint32),
    )
