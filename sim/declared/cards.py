"""A declared game's cards as data: a table of the rules, and a spreadsheet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_type_hints

from sim.declared.fields import Holds, Shape, shape_of
from sim.declared.piles import MAX_BACKS, MAX_KINDS
from sim.errors import InputError, known, located, normal, quoted
from sim.files import Document
from sim.spreadsheets import CardSheet, Cells, Rows, cell, whole_number

MOST_IN_A_CELL = 999_999_999
TOTALS = ("total", "totals", "subtotal", "grand_total", "sum")
YES, NO = ("yes", "true", "1", "x"), ("no", "false", "0")


@dataclass(frozen=True)
class CardSource:
    file: str = ""
    table: Mapping[str, Mapping[str, Any]] | None = None


def cards(source: str | Iterable[str] | Mapping[str, Mapping[str, Any]]) -> Any:
    """The standard cards: a spreadsheet beside the game, their names, or their columns by name."""
    if isinstance(source, str | Path):
        return CardSource(file=str(source))
    table = source if isinstance(source, Mapping) else {name: {} for name in source}
    return CardSource(table=table)


def card_word(name: str) -> str:
    """A card's name as files and moves spell it, without the signs that those use themselves."""
    word = re.sub(r"""[.,:="'\[\]{}]""", "", normal(name))
    if not word:
        raise InputError(f"{quoted(name)} cannot be a card's name")
    return word


def card_title(word: str) -> str:
    return word.replace("_", " ").title()


class Cards:
    """The columns of a game's cards, which are the fields of the author's class."""

    def __init__(self, face: Any, source: CardSource, most: int) -> None:
        hints = get_type_hints(face, include_extras=True) if face not in (Any, int) else {}
        self.face, self.source, self.most = face if hints else None, source, most
        self.texts = [name for name, hint in hints.items() if hint is str and name != "name"]
        self.columns = {name: shape_of(hint) for name, hint in hints.items() if hint is not str}
        self.columns["copies"] = Shape(Holds.NUMBER, low=0, high=most)
        if back := self.columns.get("back"):
            self.columns["back"] = (
                back if back.words else Shape(back.holds, low=0, high=MAX_BACKS - 1)
            )
        for name in hints:
            if name != normal(name):
                raise InputError(f"write the column {name} in lower case, as files spell it")
        for name, shape in self.columns.items():
            if shape.holds not in (Holds.NUMBER, Holds.FLAG, Holds.WORD):
                raise InputError(f"a card's {name} must be an int, a bool, a Code or a str")
        self.defaults: Document = dict.fromkeys(self.texts, "") | {"copies": 1}
        self.defaults |= self._spelled({n: getattr(face, n) for n in hints if hasattr(face, n)})

    def _spelled(self, columns: Mapping[str, Any]) -> Document:
        words = {name: shape.words for name, shape in self.columns.items() if shape.words}
        return {
            name: words[name][value] if name in words and isinstance(value, int) else value
            for name, value in columns.items()
        }

    def standard(self) -> Document:
        """Those that the game's own file lists."""
        given = self.source.table or {}
        table = {card_word(name): self._spelled(columns) for name, columns in given.items()}
        if len(table) < len(given):
            raise InputError("two of the cards have the same name")
        return table

    def check(self, table: Document) -> Document:
        count = sum(card.copies for card in table.values())
        if len(table) > MAX_KINDS:
            raise InputError(f"a game has {MAX_KINDS} kinds of card at most, not {len(table)}")
        if not 0 < count <= self.most:
            raise InputError(f"there are {count} cards, and most_cards allows 1 to {self.most}")
        for name in table:
            if name != card_word(name):
                raise InputError(f"spell the card {quoted(name)} as '{card_word(name)}'")
        return table

    def sheet(self) -> CardSheet:
        needed = {"name", *self.columns} - set(self.defaults)
        columns = ["name", *self.columns, *self.texts]
        return CardSheet(columns, [needed], self._write, self._read, self._summary)

    def _write(self, rules: Document) -> list[Document]:
        return [{"name": card_title(name), **card} for name, card in rules["cards"].items()]

    def _read(self, rules: Document, rows: Rows) -> Document:
        """The spreadsheet is the whole deck, so a card that it leaves out has no copies."""
        found: Document = {}
        for where, cells in rows:
            with located(where):
                name = card_word(cell(cells, "name"))
                if name in TOTALS:
                    raise InputError(f"{quoted(cells['name'])} looks like a sum. Delete that row")
                if name in found:
                    raise InputError(f"the card {quoted(cells['name'])} has a row already")
                given = [one for one in self.columns if one in cells or one not in self.defaults]
                found[name] = self.defaults | {one: self._value(cells, one) for one in given}
                found[name] |= {one: cells[one] for one in self.texts if one in cells}
        return {"cards": {name: {"copies": 0} for name in rules["cards"]} | found}

    def _value(self, cells: Cells, column: str) -> Any:
        shape = self.columns[column]
        if shape.words:
            return known(cell(cells, column), shape.words, column)
        if shape.holds == Holds.FLAG:
            return known(cell(cells, column), YES + NO, column) in YES
        low, high = max(shape.low, -MOST_IN_A_CELL), min(shape.high, MOST_IN_A_CELL)
        return whole_number(cells, column, low, high)

    def _summary(self, rules: Document) -> str:
        copies = [card.get("copies", 1) for card in rules["cards"].values()]
        return f"{sum(copies)} cards of {sum(map(bool, copies))} kinds"
