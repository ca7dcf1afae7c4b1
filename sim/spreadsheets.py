"""Reads a table of cards from a `.csv` or `.xlsx` file, however it was laid out and saved."""

import csv
import difflib
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.errors import InputError, normal, quoted
from sim.files import MEGABYTE, Document, read_bytes, read_text

WORKBOOK, TEXT_SUFFIXES = ".xlsx", (".csv", ".tsv")
SEPARATORS = ",;\t|"
MOST_ROWS, MOST_COLUMNS, LARGEST_UNPACKED = 2000, 200, 20 * MEGABYTE
OTHER_SPELLINGS = {"color": "colour"}

Cells = dict[str, str]  # a row's filled cells, by column
Rows = list[tuple[str, Cells]]  # each with where it stands
Grid = Iterable[tuple[int, Sequence[str]]]  # each row's number and cells


@dataclass(frozen=True)
class CardSheet:
    """How a game's cards stand in a table. Each function takes a whole rules document."""

    columns: Sequence[str]
    headers: Sequence[set[str]]  # a row that has all of one of these is the header
    write: Callable[[Document], list[Document]]
    read: Callable[[Document, Rows], Document]  # gives the rules to lay over it
    summary: Callable[[Document], str]


def is_spreadsheet(file: object) -> bool:
    name = str(file).lower().removesuffix(".txt")
    return isinstance(file, str | Path) and name.endswith((WORKBOOK, *TEXT_SUFFIXES))


def as_csv(sheet: CardSheet, document: Document) -> str:
    writer = csv.DictWriter(text := io.StringIO(), sheet.columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(sheet.write(document))
    return text.getvalue()


def read_rows(sheet: CardSheet, path: Path) -> Rows:
    if path.suffix.lower() == WORKBOOK:
        tables = {name: _table(sheet, grid, name) for name, grid in _worksheets(path).items()}
    else:
        text = read_text(path)
        tables = {one: _table(sheet, _lines(text, one, path), str(path)) for one in SEPARATORS}
    found = [rows for rows in tables.values() if rows is not None]
    if not found:
        wanted = ", or ".join(" and ".join(sorted(header)) for header in sheet.headers)
        raise InputError(f"{path} has no header row with the columns {wanted}")
    filled = [set().union(*(cells for _, cells in rows)) for rows in found]
    if any(sum(header <= columns for columns in filled) > 1 for header in sheet.headers):
        raise InputError(f"{path} has the same cards' columns on two sheets. Keep only one.")
    if not any(found):
        raise InputError(f"{path} has no cards below its header")
    return [row for rows in found for row in rows]


def _lines(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from enumerate(reader, 1)
    except csv.Error as error:
        raise InputError(f"{path}, row {reader.line_num}: {error}") from None


def _worksheets(path: Path) -> dict[str, Grid]:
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
                f"{path}, sheet {quoted(page.title)}": _filled(page, formulas[page.title])
                for page in values.worksheets
                if page.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl each have their own
        raise InputError(f"{path} is damaged, or is no {WORKBOOK} workbook") from None


def _filled(values: Any, formulas: Any) -> Grid:
    """A formula without a saved value stays as its text, so that it is never taken for empty."""
    for page in (values, formulas):
        page.reset_dimensions()  # some programs write them wrongly
    rows = zip(values.values, formulas.values, strict=True)
    return [
        (number, [_text(*cell) for cell in zip(shown[:MOST_COLUMNS], typed, strict=False)])
        for number, (shown, typed) in enumerate(rows, 1)
        if typed
    ]


def _text(shown: object, typed: object) -> str:
    return str(next((one for one in (shown, typed) if one is not None), ""))


def _table(sheet: CardSheet, grid: Grid, source: str) -> Rows | None:
    """None without a header. Whatever stands above one is a title."""
    header: list[str] = []
    rows: Rows = []
    for number, cells in grid:
        where, texts = f"{source}, row {number}", [cell.strip() for cell in cells]
        names = [OTHER_SPELLINGS.get(normal(text), normal(text)) for text in texts]
        if any(needed <= set(names) for needed in sheet.headers):
            header = _checked_header(sheet, names, where)
        elif header:
            if any(texts[len(header) :]):
                raise InputError(f"{where} has more cells than the header")
            named = zip(header, texts, strict=False)
            if filled := {name: text for name, text in named if text and name in sheet.columns}:
                rows.append((where, filled))
        if len(rows) > MOST_ROWS:
            raise InputError(f"{source} has over {MOST_ROWS:,} rows of cards")
    return rows if header else None


def _checked_header(sheet: CardSheet, names: list[str], where: str) -> list[str]:
    """Other columns are the user's notes, unless one looks like a slip for one that is missing."""
    missing = [column for column in sheet.columns if column not in names]
    for name in names:
        if name in sheet.columns and names.count(name) > 1:
            raise InputError(f"{where}: the column {name} is there twice")
        for meant in difflib.get_close_matches(name[:100], missing, 1, cutoff=0.7):
            raise InputError(f"{where}: unknown column {quoted(name)}. The nearest is '{meant}'.")
    return names


def cell(cells: Cells, column: str) -> str:
    if column not in cells:
        raise InputError(f"its {column} is empty")
    return cells[column]


def whole_number(cells: Cells, column: str, lowest: int, highest: int) -> int:
    """`20.0` and `20,0` are 20, and `1.000` is ambiguous."""
    text = cell(cells, column)
    number = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]00?)?", normal(text).replace("–", "-"))
    if number is None or not lowest <= int(number[1]) <= highest:
        raise InputError(
            f"its {column} must be a whole number from {lowest} to {highest}, not {quoted(text)}"
        )
    return int(number[1])
