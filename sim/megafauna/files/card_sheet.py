"""Megafauna's mutation and event cards as one table. A row's filled cells say which it is."""

import re

from sim.errors import InputError, located
from sim.files import Document
from sim.megafauna.files.rules_file import CardEntry, EventEntry
from sim.megafauna.names import SEATS
from sim.megafauna.rules import MAX_DECK
from sim.schema import validate
from sim.spreadsheets import CardSheet, Cells, Rows, cell, whole_number

OF_MUTATIONS, OF_EVENTS = ["colour", "cubes", "shape", "emotion"], ["first", "icons"]


def _write(rules: Document) -> list[Document]:
    mutations = [card | {"cubes": " ".join(card["cubes"])} for card in rules["mutations"]["cards"]]
    events = [card | {"icons": " + ".join(card["icons"])} for card in rules["events"]["cards"]]
    return [*mutations, *events]


def _read(rules: Document, rows: Rows) -> Document:
    """Cards of a kind that has no rows stay as they are."""
    found: dict[str, list[Document]] = {"mutations": [], "events": []}
    for where, cells in rows:
        with located(where):
            copies = whole_number({"copies": "1"} | cells, "copies", 0, MAX_DECK)
            is_event = any(column in cells for column in OF_EVENTS)
            card = _event(cells) if is_event else _mutation(cells) | {"copies": copies}
        checked = validate(EventEntry if is_event else CardEntry, card, where)
        cards = [checked.model_dump(exclude_none=True)] * (copies if is_event else 1)
        found["events" if is_event else "mutations"] += cards
    return {kind: {"cards": cards} for kind, cards in found.items() if cards}


def _mutation(cells: Cells) -> Document:
    shown: Document = {column: cells[column] for column in ("shape", "emotion") if column in cells}
    cubes = re.findall(r"[^\s+,;]+", cells.get("cubes", ""))
    return {"colour": cell(cells, "colour"), "cubes": cubes, **shown}


def _event(cells: Cells) -> Document:
    for column in OF_MUTATIONS:
        if column in cells:
            raise InputError(f"it has an event's first or icons, and also a mutation's {column}")
    icons = [icon for icon in re.split(r"[+,;\n]", cells.get("icons", "")) if icon.strip()]
    return {"first": whole_number(cells, "first", 0, SEATS - 1), "icons": icons}


def _summary(rules: Document) -> str:
    mutations = sum(card["copies"] for card in rules["mutations"]["cards"])
    return f"{mutations} mutation cards and {len(rules['events']['cards'])} event cards"


CARD_SHEET = CardSheet(
    [*OF_MUTATIONS, "copies", *OF_EVENTS],
    [{"colour", "cubes"}, set(OF_EVENTS)],
    _write,
    _read,
    _summary,
)
