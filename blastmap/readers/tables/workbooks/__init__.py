"""A workbook's sheets, with each cell as the spreadsheet shows it."""

from blastmap.errors import BlastmapError, quoted
from blastmap.readers.archives import Archive
from blastmap.readers.tables.sheets import Sheet
from blastmap.readers.tables.workbooks.book import UNREADABLE
from blastmap.readers.tables.workbooks.ods import read_ods
from blastmap.readers.tables.workbooks.xls import read_xls
from blastmap.readers.tables.workbooks.xlsx import read_xlsx

OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_workbook(content: bytes) -> tuple[list[Sheet], list[str]]:
    """The sheets that are not hidden, and notes on them."""
    try:
        if content.startswith(OLD_EXCEL):
            book = read_xls(content)
        elif "xl/workbook.xml" in (archive := Archive(content)).parts:
            book = read_xlsx(content, archive)
        elif b"opendocument.spreadsheet" in archive.read("mimetype"):
            book = read_ods(archive)
        else:
            raise BlastmapError("This is neither a workbook nor a KMZ. If it is a zip, unpack it.")
    except BlastmapError:
        raise
    except (ValueError, LookupError, OverflowError):
        raise BlastmapError(UNREADABLE) from None
    failed = f"Cells that show an error, such as {quoted(book.failed)}, count as empty."
    return book.sheets, book.notes + [failed] * bool(book.failed)
