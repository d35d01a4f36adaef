"""An .ods file. It is read here, since calamine gives neither its merges nor its formats."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from blastmap.files import decode
from blastmap.readers.archives import Archive
from blastmap.readers.tables.workbooks.book import Book, Merge
from blastmap.readers.tables.workbooks.formats import dressed, plain
from blastmap.readers.xmltext import parse_xml

_SHOWN = re.compile(r"(\D*+)(?:.*\d)?(.*)", re.DOTALL)


def read_ods(archive: Archive) -> Book:
    text, _ = decode(archive.read("content.xml"))
    root, book = parse_xml(text), Book()
    # Where a format counts in thousands, only the shown digits go with the shown unit.
    is_scaled = any(b"display-factor" in archive.read(f"{n}.xml") for n in ("content", "styles"))
    hidden = {
        style.get("style:name")
        for style in root.iter("style")
        if any(part.get("table:display") == "false" for part in style)
    }
    for table in root.iterfind("body/spreadsheet/table"):
        if table.get("table:style-name", "") not in hidden:
            _add_sheet(book, table, is_scaled=is_scaled)
    return book


def _add_sheet(book: Book, table: Element, *, is_scaled: bool) -> None:
    """Empty rows and cells are repeated to the sheet's edge, so they are made only if need be."""
    rows, merges = list[list[str]](), list[Merge]()
    for top, height, row in _runs(table.iter("table-row"), "rows"):
        cells = list[str]()
        for left, width, cell in _runs(iter(row), "columns"):
            if cell.get("calcext:value-type") == "error":
                book.fail(top, left)
            elif text := _text(cell, is_scaled=is_scaled):
                book.count((left + width - len(cells)) * height)
                cells += [""] * (left - len(cells)) + [text] * width
                down, across = (_count(cell, f"{axis}-spanned") for axis in ("rows", "columns"))
                if down * across > 1:
                    merges.append(((top, left), (top + down - 1, left + across - 1)))
        if cells:
            book.count(top - len(rows))
            rows += [[] for _ in range(top - len(rows))] + [list(cells) for _ in range(height)]
    book.add(table.get("table:name") or "Sheet", rows, merges)


def _runs(elements: Iterator[Element], axis: str) -> Iterator[tuple[int, int, Element]]:
    """Each row or cell, with its place and how many it stands for."""
    place = 0
    for element in elements:
        count = _count(element, f"{axis}-repeated")
        yield place, count, element
        place += count


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"table:number-{what}", 1)), 1)


def _text(cell: Element, *, is_scaled: bool) -> str:
    shown = "\n".join(map(_words, cell.iterfind("p"))).strip()
    match cell.get("office:value-type"):
        case "float" | "currency" | "percentage" as kind:
            number = float(cell.attrib["office:value"]) * (100 if kind == "percentage" else 1)
            before, after = _SHOWN.findall(shown)[0]
            text = dressed(number, before.rstrip(".,").strip("#"), after.lstrip(".,"))
            has_number = any(map(str.isdigit, shown))
            return shown if text != plain(number) and (is_scaled or not has_number) else text
        case "boolean":
            return cell.get("office:boolean-value", shown)
        case "date":
            return cell.get("office:date-value", shown)
    return shown or cell.get("office:string-value", "")


def _words(element: Element) -> str:
    """A paragraph's text, in which white space may be tags."""
    inner = "".join(_words(child) + (child.tail or "") for child in element)
    return " " if element.tag in ("s", "tab", "line-break") else (element.text or "") + inner
