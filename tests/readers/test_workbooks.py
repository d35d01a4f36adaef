"""The same sheets as each kind of workbook. XlsxWriter shares its texts, as Excel does."""

import io
from html import escape
from typing import NamedTuple

import openpyxl
import pytest
import xlsxwriter
import xlwt
from geographiclib.geodesic import Geodesic
from hypothesis import given
from hypothesis import strategies as st

import blastmap
from blastmap import BlastmapError
from blastmap.readers.opening import open_content
from tests.outcomes import assert_plain, assert_usable
from tests.samples import damaged, saved, stage, workbook, zipped


class Cell(NamedTuple):
    value: object
    code: str = "General"
    shown: str = ""
    down: int = 0
    across: int = 0


def cells_of(rows):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell is not None:
                yield row, column, cell if isinstance(cell, Cell) else Cell(cell)


def by_openpyxl(rows):
    book = openpyxl.Workbook()
    for row, column, cell in cells_of(rows):
        book.active.cell(row + 1, column + 1, cell.value).number_format = cell.code
        if cell.down or cell.across:
            corners = row + 1, column + 1, row + 1 + cell.down, column + 1 + cell.across
            book.active.merge_cells(None, *corners)
    return saved(book)


def by_xlsxwriter(rows, finish=lambda book, sheet: None):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for row, column, cell in cells_of(rows):
            style = book.add_format({"num_format": cell.code})
            if cell.down or cell.across:
                sheet.merge_range(row, column, row + cell.down, column + cell.across, "", style)
            sheet.write(row, column, cell.value, style)
        finish(book, sheet)
    return buffer.getvalue()


def as_xls(rows):
    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet")
    for row, column, cell in cells_of(rows):
        style = xlwt.easyxf(num_format_str=cell.code)
        sheet.write_merge(row, row + cell.down, column, column + cell.across, cell.value, style)
    book.save(buffer)
    return buffer.getvalue()


def as_ods(rows, repeats=1):
    """With the empty cells out to the sheet's edge that LibreOffice writes."""

    def element(cell):
        if cell is None:
            return "<table:covered-table-cell/>"
        cell = cell if isinstance(cell, Cell) else Cell(cell)
        kind = "percentage" if "%" in cell.code else "float"
        value = '"string"' if isinstance(cell.value, str) else f'"{kind}" office:value="{cell[0]}"'
        return (
            f"<table:table-cell office:value-type={value}"
            f' table:number-rows-spanned="{cell.down + 1}"'
            f' table:number-columns-spanned="{cell.across + 1}">'
            f"<text:p>{escape(cell.shown or str(cell.value))}</text:p></table:table-cell>"
        )

    def line(cells, count):
        rest = '<table:table-cell table:number-columns-repeated="16000"/>'
        start = f'<table:table-row table:number-rows-repeated="{count}">'
        return f"{start}{''.join(map(element, cells))}{rest}</table:table-row>"

    lines = "".join(line(row, repeats) for row in rows) + line([], 1_000_000)
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet">{lines}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content.encode()})


HEADER = ["name", "lat", "lon", "yield", "burst"]
every_kind = pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter, as_xls, as_ods])


def strikes(content):
    opened, rulebooks = open_content(content, stage()), stage().rulebooks
    return [(s.name, s.at, s.weapon(rulebooks).kt, s.burst) for s in opened.strikes]


@every_kind
def test_a_merged_cell_counts_for_each_of_its_rows(write):
    rows = [
        [Cell("Week three", across=4)],
        HEADER,
        [Cell("First wave", across=4)],
        ["A", 1, 2, Cell(2, '0" Mt"', "2 Mt", down=1), Cell("air", down=9)],
        ["B", 3, 4.5, None, None],
    ]
    assert strikes(write(rows)) == [("A", (1, 2), 2000, "air"), ("B", (3, 4.5), 2000, "air")]


@every_kind
def test_a_merged_heading_takes_the_cells_under_it_together(write):
    rows = [[Cell("name", across=1), None, "lat", "lon", Cell("yield", across=1)]]
    rows.append([Cell("A", across=1), None, 1, 2, 2, "Mt"])
    assert strikes(write(rows)) == [("A", (1, 2), 2000, None)]


@every_kind
def test_a_strike_that_is_two_rows_high_is_one_strike(write):
    tall = [Cell(value, down=1) for value in ("A", 1, 2, 10, "air")]
    rows = [[*HEADER, "notes"], [*tall, "at dawn"], [*[None] * 5, "from the sea"]]
    assert strikes(write(rows)) == [("A", (1, 2), 10, "air")]


@every_kind
@pytest.mark.parametrize(
    ("cell", "kt"),
    [
        (Cell(2, '0" Mt"', "2 Mt"), 2000),
        (Cell(2.25, r"0.0\ \M\t", "2,3 Mt"), 2250),
        (Cell(1500, '#,##0.00_ "t";[Red]-0', "1,500.00 t"), 1.5),
        (Cell(20, '[>=1000]0.0," Mt";0" kt"', "20 kt"), 20),
        (Cell(1500, "#,##0.00_);(#,##0.00)", "1,500.00"), 1500),
        (Cell(1500, "0.00E+00", "1.50E+03"), 1500),
        (Cell(20, '_(* #,##0_);_(* (#,##0);_(* "-"??_);_(@_)', " 20 "), 20),
    ],
)
def test_a_unit_in_a_number_format_is_read(write, cell, kt):
    assert strikes(write([HEADER, ["A", 1, 2, cell, "air"]]))[0][2] == kt


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter, as_xls])
@pytest.mark.parametrize(
    "cell", [Cell(2500, '[>=1000]0.0," Mt";0" kt"'), Cell("2.5", '0" Mt"'), Cell("2.5", '@" Mt"')]
)
def test_a_format_may_count_in_thousands_or_dress_text(write, cell):
    assert strikes(write([HEADER, ["A", 1, 2, cell, "air"]]))[0][2] == 2500


@every_kind
def test_degrees_and_labels_in_formats(write):
    lat = Cell(-31.756, '0.0"°N";0.0"°S"', "31.8°S")
    rows = [["lat", "lon", "DR"], [lat, Cell(-7.5, '0.0"°"', "-7.5°"), Cell(4, '"DR "0', "DR 4")]]
    (token,) = open_content(write(rows), stage()).tokens
    assert (token.at, token.traits) == ((-31.756, -7.5), {"dr": 4})


@every_kind
def test_a_per_cent_is_not_taken_for_a_plain_number(write):
    with pytest.raises(BlastmapError, match="column “yield”: “200 %”"):
        strikes(write([HEADER, ["A", 1, 2, Cell(2, "0%", "200%"), "air"]]))


@pytest.mark.parametrize(
    "rule",
    [
        {"type": "cell", "criteria": ">", "value": 100},
        {"type": "formula", "criteria": "=$D2>99999"},
        {"type": "data_bar", "data_bar_2010": True},
        {"type": "3_color_scale"},
    ],
)
def test_conditional_formats_and_validation_change_nothing(rule):
    def finish(book, sheet):
        sheet.conditional_format("D2:D1048576", rule | {"format": book.add_format({"bold": 1})})
        sheet.data_validation("D2:D9", {"validate": "integer", "criteria": ">", "value": 500})

    content = by_xlsxwriter([HEADER, ["A", 1, 2, 200, "air"]], finish)
    assert strikes(content) == [("A", (1, 2), 200, "air")]


def test_a_unit_in_a_conditional_format_is_noted():
    def finish(book, sheet):
        style = book.add_format({"num_format": '0" Mt"'})
        sheet.conditional_format("D2", {"type": "no_blanks", "format": style})

    (note,) = open_content(by_xlsxwriter([HEADER, ["A", 1, 2, 2, "air"]], finish), stage()).notes
    assert "conditional format" in note


def test_strikes_and_tokens_on_two_sheets_give_both(tmp_path):
    path = tmp_path / "raid.xlsx"
    party = [["name", "distance"], ["Ann", "9 km"]]
    path.write_bytes(workbook(Party=party, Strikes=[HEADER, ["A", 40, 2, 10, "air"]]))
    for result in (blastmap.effects(path), blastmap.effects(path, tokens=path)):
        (strike,), (token,) = result.scenario.strikes, result.scenario.tokens
        assert Geodesic.WGS84.Inverse(40, 2, *token.at)["s12"] == pytest.approx(9000)
        assert (token.follows, result.notes) == (strike.id, [])


def test_a_second_sheet_that_makes_no_tokens_is_noted():
    content = workbook(Strikes=[HEADER, ["A", 1, 2, 10]], Lore=[["lat", "lon"], ["north", 2]])
    opened = open_content(content, stage())
    assert (len(opened.strikes), opened.tokens) == (1, ())
    assert opened.notes[0].startswith("Sheet “Lore” was left out. Row 2")


def test_repeated_rows_are_counted_before_they_are_made():
    with pytest.raises(BlastmapError, match="cells in a table"):
        strikes(as_ods([HEADER], repeats=10**9))


@pytest.mark.parametrize(
    "content", [write([HEADER, ["A", 1, 2, 10]]) for write in (as_xls, as_ods)], ids=["xls", "ods"]
)
@given(data=st.data())
def test_a_damaged_workbook_gives_rows_or_our_error(content, data):
    try:
        opened = open_content(data.draw(damaged(content)), stage())
    except BlastmapError as error:
        assert_plain(error)
    else:
        assert_usable(opened)
