"""An .xls file. xlrd reads it, since calamine gives no number formats."""

import io
from typing import Any

from blastmap.errors import BlastmapError
from blastmap.readers.tables.workbooks.book import UNREADABLE, Book
from blastmap.readers.tables.workbooks.formats import formatted, plain


def read_xls(content: bytes) -> Book:
    book = Book()
    try:
        _fill(book, content)
    except BlastmapError:
        raise
    # xlrd meets a damaged file with any error at all.
    except Exception:
        raise BlastmapError(UNREADABLE) from None
    return book


def _fill(book: Book, content: bytes) -> None:
    import xlrd

    source = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
        logfile=io.StringIO(),
    )
    codes = [source.format_map[style.format_key].format_str or "" for style in source.xf_list]

    def text(cell: Any, row: int, column: int) -> str:
        match cell.ctype:
            case xlrd.XL_CELL_DATE:
                return plain(xlrd.xldate_as_datetime(cell.value, source.datemode))
            case xlrd.XL_CELL_BOOLEAN:
                return plain(bool(cell.value))
            case xlrd.XL_CELL_ERROR:
                book.fail(row, column)
                return ""
        return formatted(cell.value, codes[cell.xf_index])

    for sheet in source:
        book.count(sum(sheet.row_len(row) + 1 for row in range(sheet.nrows)))
        if not sheet.visibility:
            rows = [
                [text(cell, row, column) for column, cell in enumerate(cells)]
                for row, cells in enumerate(sheet.get_rows())
            ]
            merges = [((t, left), (b - 1, r - 1)) for t, b, left, r in sheet.merged_cells]
            book.add(sheet.name, rows, merges)
