"""Reads a table of cards from a `.csv` or `.xlsx` file, however it was laid out and saved."""

import csv
import difflib
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.errors import InputError, normal, quoted
from sim.files import Document, read_text
from sim.grids import Line, Merged, csv_lines, worksheets

WORKBOOK, TEXT_SUFFIXES = ".xlsx", (".csv", ".tsv")
SEPARATORS = ",;\t|"
MOST_ROWS = 2000
COUNTS = (
    "qty qty. quantity count counts amount nb nombre quantité anzahl "
    "#_of_copies no._of_copies number_of_copies number_of_cards card_count"
)
OTHER_SPELLINGS = {"color": "colour"} | dict.fromkeys(COUNTS.split(), "copies")
FORMULA = re.compile(r"'*[=+\-@\t\r]")  # at the start of a cell

Cells = dict[str, str]  # a row's filled cells, by column
Rows = list[tuple[str, Cells]]  # each with where it stands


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


def defused(cell: Any) -> Any:
    """A spreadsheet would run a text that starts like a formula, so it gets a leading quote."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def as_csv(sheet: CardSheet, document: Document) -> str:
    writer = csv.DictWriter(text := io.StringIO(), sheet.columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(
        {key: defused(one) for key, one in row.items()} for row in sheet.write(document)
    )
    return text.getvalue()


def read_rows(sheet: CardSheet, path: Path) -> tuple[Rows, list[str]]:
    """The cards, and a sentence on whatever else the file holds."""
    ignored: dict[str, None] = {}
    tables = []
    if path.suffix.lower() == WORKBOOK:
        for title, lines in worksheets(path).items():
            tables.append(_table(sheet, lines or [], f"{path}, sheet {quoted(title)}", ignored))
            if tables[-1] is None and lines != []:
                ignored[f"the {'sheet' if lines else 'hidden sheet'} {quoted(title)}"] = None
    else:
        text = read_text(path).lstrip("\ufeff")  # PowerShell adds its mark to ours
        tables = [
            _table(sheet, csv_lines(text, one, path), str(path), ignored) for one in SEPARATORS
        ]
    found = [rows for rows in tables if rows is not None]
    if not found:
        wanted = ", or ".join(" and ".join(sorted(header)) for header in sheet.headers)
        raise InputError(f"{path} has no header row with the columns {wanted}")
    filled = [set().union(*(cells for _, cells in rows)) for rows in found]
    if any(sum(header <= columns for columns in filled) > 1 for header in sheet.headers):
        raise InputError(f"{path} has the same cards' columns on two sheets. Keep only one.")
    if not any(found):
        raise InputError(f"{path} has no cards below its header")
    notes = [f"In {path}, this was ignored: {', '.join(ignored)}."] if ignored else []
    return [row for rows in found for row in rows], notes


def _table(
    sheet: CardSheet, lines: Iterable[Line], source: str, ignored: dict[str, None]
) -> Rows | None:
    """None without a header. Whatever stands above one is a title."""
    header: list[str] = []
    headings: list[str] = []
    rows: Rows = []
    for number, cells, doubt in lines:
        where, texts = f"{source}, row {number}", [_meant(cell) for cell in cells]
        names = _column_names(sheet, texts)
        if any(needed <= set(names) for needed in sheet.headers):
            header, headings = _checked_header(sheet, names, where), texts
        elif header and any(texts):
            if any(texts[len(header) :]):
                raise InputError(f"{where} has more cells than the header")
            filled, has_its_own = {}, False
            for place, (name, text) in enumerate(zip(header, texts, strict=False)):
                if text and name in sheet.columns:
                    filled[name], has_its_own = (
                        text,
                        has_its_own or not isinstance(cells[place], Merged),
                    )
                elif text:
                    ignored[f"the column {quoted(headings[place] or place + 1)}"] = None
            if has_its_own:  # or else it is the second row of the card above
                rows.append((where, filled))
        if header and doubt:
            raise InputError(f"{where} {doubt}")
        if len(rows) > MOST_ROWS:
            raise InputError(f"{source} has over {MOST_ROWS:,} rows of cards")
    return rows if header else None


def _meant(cell: str) -> str:
    """Without the quote that `defused` adds."""
    text = cell.strip()
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _column_names(sheet: CardSheet, texts: list[str]) -> list[str]:
    """Another word for a column stands for it, unless the column itself is there."""
    names = [normal(text) if text else "" for text in texts]
    return [
        name
        if name in sheet.columns or OTHER_SPELLINGS.get(name) in (None, *names)
        else OTHER_SPELLINGS[name]
        for name in names
    ]


def _checked_header(sheet: CardSheet, names: list[str], where: str) -> list[str]:
    """Other columns are the user's notes, unless one looks like a slip for one that is missing."""
    missing = [column for column in sheet.columns if column not in names]
    for name in names:
        if name in sheet.columns and names.count(name) > 1:
            raise InputError(f"{where}: the column {name} is there twice")
        for meant in difflib.get_close_matches(name[:100], missing, 1, cutoff=0.7):
            if name not in sheet.columns:
                raise InputError(
                    f"{where}: unknown column {quoted(name)}. The nearest is '{meant}'."
                )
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
