"""Reads the cells of a `.csv` or `.xlsx` file as a spreadsheet shows them."""

import csv
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sim.errors import InputError
from sim.files import MEGABYTE, read_bytes

MOST_COLUMNS, LARGEST_UNPACKED = 200, 20 * MEGABYTE
MERGED_CELLS = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z0-9:$]+)""")
HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row(?=[^>]*\shidden=["'](?:1|true))[^>]*?\sr=["'](\d+)""")


class Merged(str):
    """The text of a cell that is merged with one above it."""


class Line(NamedTuple):
    number: int
    cells: Sequence[str]
    doubt: str = ""  # why it may not mean what it seems to


def csv_lines(text: str, separator: str, path: Path) -> Iterator[Line]:
    lines, read = io.StringIO(text).readlines(), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            raw, read = lines[read : reader.line_num], reader.line_num
            has_swallowed = len(raw) > 1 and _has_open_quote(raw, cells, separator)
            doubt = "has a quote that takes in the rows below it. Close it, or remove it."
            yield Line(number, cells, doubt if has_swallowed else "")
    except csv.Error as error:
        raise InputError(f"{path}, row {reader.line_num}: {error}") from None


def _has_open_quote(raw: list[str], cells: list[str], separator: str) -> bool:
    """A cell may have several lines, unless its quotes are broken or its lines look like rows."""
    try:
        list(csv.reader(raw, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    later = [line for cell in cells for line in cell.split("\n")[1:]]
    return any(
        line.count(separator) >= max(len(cells) - 1, 1) and ", " not in line for line in later
    )


def worksheets(path: Path) -> dict[str, list[Line] | None]:
    """By title. A hidden one is None."""
    import openpyxl

    file = io.BytesIO(read_bytes(path))
    try:
        if sum(one.file_size for one in zipfile.ZipFile(file).infolist()) > LARGEST_UNPACKED:
            raise InputError(f"{path} unpacks to over {LARGEST_UNPACKED // MEGABYTE} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles and such that it drops
            values, formulas = (
                openpyxl.load_workbook(file, read_only=True, data_only=is_saved_value)
                for is_saved_value in (True, False)
            )
            return {
                page.title: _lines(page, formulas[page.title])
                if page.sheet_state == "visible"
                else None
                for page in values.worksheets
            }
    except InputError:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl each have their own
        raise InputError(f"{path} is damaged, or is no .xlsx workbook") from None


def _lines(values: Any, formulas: Any) -> list[Line]:
    """A formula without a saved value stays as its text, so that it is never taken for empty."""
    for page in (values, formulas):
        page.reset_dimensions()  # some programs write them wrongly
    rows = zip(
        *(page.iter_rows(max_col=MOST_COLUMNS, values_only=True) for page in (values, formulas)),
        strict=True,
    )
    grid = {
        number: [_text(*cell) for cell in zip(shown, typed, strict=True)]
        for number, (shown, typed) in enumerate(rows, 1)
        if typed.count(None) < len(typed)
    }
    # In read-only mode, openpyxl tells of neither merged cells nor hidden rows.
    with values._get_source() as source:
        xml = source.read()
    _fill_merged(grid, map(bytes.decode, MERGED_CELLS.findall(xml)))
    hidden, doubt = set(map(int, HIDDEN_ROW.findall(xml))), "is hidden. Show it, or delete it."
    return [
        Line(number, cells, doubt if number in hidden else "") for number, cells in grid.items()
    ]


def _text(shown: object, typed: object) -> str:
    return str(next((one for one in (shown, typed) if one is not None), ""))


def _fill_merged(grid: dict[int, list[str]], ranges: Iterable[str]) -> None:
    from openpyxl.utils import range_boundaries

    numbers = list(grid)
    for cells in ranges:
        left, top, right, bottom = (int(one or 1) for one in range_boundaries(cells))
        if top in grid and left <= MOST_COLUMNS:
            text, width = grid[top][left - 1], min(right, MOST_COLUMNS) - left + 1
            for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
                grid[number][left - 1 : left - 1 + width] = [
                    text if number == top else Merged(text)
                ] * width
