"""An .xlsx file's cells. It is measured first, since a small one can ask for all of memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from functools import lru_cache
from xml.parsers import expat

from blastmap import limits
from blastmap.errors import BlastmapError, quoted

Grid = Sequence[Sequence[object]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = "This workbook cannot be read. Save it again as .xlsx or CSV, with no password."
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError)
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(content: bytes) -> tuple[dict[str, Grid], list[str]]:
    """The cells of each sheet that is not hidden, and notes on them."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        survey = _Survey(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        grids: dict[str, Grid] = {s.name: s.to_python(skip_empty_area=False) for s in sheets}
    except BlastmapError:
        raise
    except (CalamineError, *_DAMAGE, RuntimeError, ValueError, LookupError, EOFError, OSError):
        raise BlastmapError(_UNREADABLE) from None
    if survey.failed is None:
        return grids, []
    return grids, [f"Cells that show an error, such as {quoted(survey.failed)}, count as empty."]


class _Survey:
    """Walks each sheet's XML, and stops at the first limit that reading it would pass.

    A sheet is read as a full rectangle, however few of its cells are filled, and each cell gets
    its own copy of a shared text.
    """

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.unpacked = sum(entry.file_size for entry in archive.infolist())
        limits.UNPACKED_MB.check(self.unpacked / limits.MB)
        if "xl/workbook.xml" not in archive.namelist():
            raise BlastmapError(_UNREADABLE)
        self.cells = 0
        self.failed: str | None = None
        """The first cell whose formula gave an error."""
        parts = {entry.filename.lower(): archive.read(entry) for entry in archive.infolist()}
        texts = _SHARED_TEXT.split(parts.get("xl/sharedstrings.xml", b""), limits.CELLS.most)
        self.text_sizes = [len(text) for text in texts[1:]]
        for xml in parts.values():
            if b"sheetData" in xml:
                self._walk(xml)

    def _walk(self, xml: bytes) -> None:
        self.row = self.column = self.height = self.width = 0
        self.is_shared = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._element, self._text
        parser.Parse(xml, True)
        self.cells += self.height * self.width

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c":
            self.column += 1
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self.row, self.column = int(reference[len(letters) :]), _column_number(letters)
            self.is_shared = attributes.get("t") == "s"
            if attributes.get("t") == "e":
                self.failed = self.failed or reference
        elif tag in ("v", "is") and (self.row > self.height or self.column > self.width):
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            limits.CELLS.check(self.cells + self.height * self.width)

    def _text(self, text: str) -> None:
        if self.is_shared and text.isdigit():
            self.unpacked += self.text_sizes[int(text)]
            limits.UNPACKED_MB.check(self.unpacked / limits.MB)


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters[:10]:
        number = number * 26 + int(letter, 36) - 9
    return number
