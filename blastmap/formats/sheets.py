"""A CSV, TSV or workbook as rows of text, before any meaning is read into them."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.files import decode

_SEPARATORS = ",;\t|"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_NOT_A_WORKBOOK = "This workbook cannot be read. Save it again as .xlsx or CSV."


class Sheet(NamedTuple):
    rows: Iterator[list[str]]
    separator: str = ""
    name: str = ""


def read_sheets(content: bytes) -> list[Sheet]:
    """The tables that a file might hold: a workbook's sheets, or a text split each usual way."""
    if content.startswith(b"PK"):
        return _workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BlastmapError(_NOT_A_WORKBOOK)
    text = decode(content)
    limits.CELLS.check(max(map(text.count, _SEPARATORS)) + text.count("\n"))
    return [Sheet(_split(text, separator), separator) for separator in _SEPARATORS]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from _tidy(reader)
    except csv.Error as error:
        raise BlastmapError(f"Row {reader.line_num}: {error}. Check its quotation marks.") from None


def _tidy(rows: Iterable[Iterable[object]]) -> Iterator[list[str]]:
    for row in rows:
        yield [(f"{cell:.15g}" if type(cell) is float else str(cell)).strip() for cell in row]


def _workbook(content: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return [
            Sheet(_tidy(book.get_sheet_by_name(name).to_python(skip_empty_area=False)), name=name)
            for name in book.sheet_names
        ]
    except BlastmapError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
        raise BlastmapError(_NOT_A_WORKBOOK) from None


def _check_size(archive: zipfile.ZipFile) -> None:
    """A sheet is read as a full rectangle, so one far-off cell can ask for all of memory."""
    limits.UNPACKED_MB.check(sum(entry.file_size for entry in archive.infolist()) / limits.MB)
    if "xl/workbook.xml" not in archive.namelist():
        raise BlastmapError(_NOT_A_WORKBOOK)
    total = 0
    for entry in archive.infolist():
        if cells := _FILLED_CELL.findall(archive.read(entry)):
            letters = max({column for column, _ in cells}, key=lambda name: (len(name), name))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            total += width * max(int(row) for _, row in cells)
            limits.CELLS.check(total)
