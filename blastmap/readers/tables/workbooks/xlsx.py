"""An .xlsx file. calamine reads its values and merges, but gives no number formats."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.files import decode
from blastmap.readers.archives import Archive
from blastmap.readers.tables.workbooks.book import UNREADABLE, Book
from blastmap.readers.tables.workbooks.formats import formatted, has_words, plain
from blastmap.readers.xmltext import parse_xml

_BUILT_IN = {"9": "0%", "10": "0.00%"}
# A cell that holds something: its column, row, style and type, and any number in it.
_CELL = re.compile(
    rb"""<(?:\w+:)?c\b
    (?=[^<>]*?\br=["']([A-Za-z]+)(\d+)|) (?=[^<>]*?\bs=["'](\d+)|) (?=[^<>]*?\bt=["'](\w+)|)
    [^<>]*+(?<!/)>(?!\s*</)\s*(?:<(?:\w+:)?v>(\d+))?""",
    re.VERBOSE,
)
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\br=["'](\d+))?""")
_ANY_CELL = re.compile(rb"<(?:\w+:)?c\b")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")


def read_xlsx(content: bytes, archive: Archive) -> Book:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, styles = Book(), _part(archive, "xl/styles.xml")
    codes, paths = _codes(styles), _paths(archive)
    if any(has_words(each.get("formatCode", "")) for each in styles.iterfind("dxfs/dxf/numFmt")):
        book.notes.append("Units that only a conditional format shows were not read.")
    bound = _Bound(book, archive)
    try:
        source = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in source.sheets_metadata:
            if (about.visible, about.typ) != (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet):
                continue
            cells = bound.cells(archive.read(paths[about.name]))
            worded = {at: codes[style] for at, style in cells if style in codes}
            sheet = source.get_sheet_by_name(about.name, load_merged_cells=True)
            rows = [list(map(plain, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (row, column), code in worded.items():
                if row < len(rows) and column < len(rows[row]):
                    rows[row][column] = formatted(rows[row][column], code)
            book.add(about.name, rows, sheet.merged_cell_ranges)
    except CalamineError:
        raise BlastmapError(UNREADABLE) from None
    return book


class _Bound:
    """calamine makes a sheet's whole rectangle, and a copy of a shared text for each cell."""

    def __init__(self, book: Book, archive: Archive) -> None:
        texts = _SHARED_TEXT.split(archive.read("xl/sharedStrings.xml"), limits.CELLS.most)
        self._text_sizes = [len(text) for text in texts[1:]]
        self._book, self._unpacked = book, archive.size

    def cells(self, xml: bytes) -> Iterator[tuple[tuple[int, int], int]]:
        """The place and style of each filled cell that names its place."""
        height = width = unplaced = 0
        for cell in _CELL.finditer(xml):
            letters, digits, style, kind, number = cell.groups()
            if kind == b"s" and number:
                self._unpacked += self._text_sizes[int(number)]
            unplaced += not letters
            if letters:
                row, column = int(digits) - 1, _column(letters)
                height, width = max(height, row + 1), max(width, column + 1)
                if kind == b"e":
                    self._book.fail(row, column)
                yield (row, column), int(style or 0)
        limits.UNPACKED_MB.check(self._unpacked / limits.MB)
        if unplaced:
            # Such a cell follows the one before it.
            rows = _ROW.split(xml, limits.CELLS.most)
            height = max(height, len(rows) // 2, *map(int, filter(None, rows[1::2])))
            width += max(len(_ANY_CELL.findall(row)) for row in rows[::2])
        self._book.count(height * width)


def _part(archive: Archive, name: str) -> Element:
    return parse_xml(decode(archive.read(name))[0] or "<none/>")


def _paths(archive: Archive) -> dict[str, str]:
    """Where each sheet is in the archive."""
    links = _part(archive, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.attrib["name"]: str(targets[value])[1:]
        for sheet in _part(archive, "xl/workbook.xml").iter("sheet")
        for key, value in sheet.items()
        if key.endswith(":id") and value in targets
    }


def _codes(styles: Element) -> dict[int, str]:
    """The number format of each style that has words in it."""
    own = {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind("numFmts/numFmt")}
    ids = (style.get("numFmtId", "") for style in styles.iterfind("cellXfs/xf"))
    codes = (own.get(id) or _BUILT_IN.get(id, "") for id in ids)
    return {style: code for style, code in enumerate(codes) if has_words(code)}


@lru_cache(maxsize=1024)
def _column(letters: bytes) -> int:
    """A is 0, Z is 25 and AA is 26."""
    number = 0
    for letter in letters[:10].decode():
        number = number * 26 + int(letter, 36) - 9
    return number - 1
