"""A CSV, TSV or workbook as rows of text, before any meaning is read into them."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.files import decode
from blastmap.readers.tables.workbooks import is_workbook, read_workbook

_SEPARATORS = ",;\t|"
# No decoded text holds a lone surrogate.
_END = "\ud800"


class Sheet(NamedTuple):
    rows: Iterator[list[str]]
    separator: str = ""
    name: str = ""


def read_sheets(content: bytes, encoding: str | None = None) -> tuple[list[Sheet], list[str]]:
    """The tables that a file might hold, and notes on it.

    They are a workbook's sheets, or a text split each usual way.
    """
    if is_workbook(content):
        grids, notes = read_workbook(content)
        return [Sheet(_as_text(grid), name=name) for name, grid in grids.items()], notes
    text = decode(content, encoding)
    limits.CELLS.check(max(map(text.count, _SEPARATORS)) + max(map(text.count, "\r\n")))
    return [Sheet(_split(text, separator), separator) for separator in _SEPARATORS], []


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 1
    # An open quotation swallows the rest, the end mark too, or outgrows csv's limit for a cell.
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            yield [cell.strip() for cell in row]
            number += 1
    raise BlastmapError(f"Row {number}: A cell never ends. Check its quotation marks.")


def _as_text(grid: Iterable[Iterable[object]]) -> Iterator[list[str]]:
    for row in grid:
        yield [(f"{cell:.15g}" if type(cell) is float else str(cell)).strip() for cell in row]
