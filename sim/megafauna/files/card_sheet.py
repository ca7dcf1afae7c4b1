"""Megafauna's mutation and event cards as one table. A row's filled cells say which it is."""

import re

from sim.errors import InputError, located, normal
from sim.files import Document
from sim.megafauna.files.rules_file import CardEntry, EventEntry
from sim.megafauna.names import SEATS
from sim.megafauna.rules import MAX_DECK
from sim.schema import validate
from sim.spreadsheets import CardSheet, Cells, Rows, cell, whole_number

SIDE = ["cubes", "shape", "emotion"]
OF_MUTATIONS = ["colour", *SIDE, *(f"second_{column}" for column in SIDE)]
OF_EVENTS = ["first", "climate", "icons"]
CALL = "second event"  # written as the last icon


def _write(rules: Document) -> list[Document]:
    rows = []
    for card in rules["mutations"]["cards"]:
        second = {f"second_{key}": value for key, value in card.get("second", {}).items()}
        row = {key: value for key, value in card.items() if key != "second"} | second
        rows.append(row | {key: " ".join(row[key]) or "none" for key in row if "cubes" in key})
    for card in rules["events"]["cards"]:
        icons = " + ".join([*card["icons"], CALL] if card["calls_second"] else card["icons"])
        rows.append({key: card[key] for key in OF_EVENTS if key in card} | {"icons": icons})
    return rows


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
    card = {"name": cells.get("name"), "colour": cell(cells, "colour"), **_promotion(cells, "")}
    has_second = any(column.startswith("second_") for column in cells)
    return card | {"second": _promotion(cells, "second_") if has_second else None}


def _promotion(cells: Cells, prefix: str) -> Document:
    cubes, shape, emotion = (cells.get(prefix + column) for column in SIDE)
    listed = [word for word in re.findall(r"[^\s+,;]+", cubes or "") if normal(word) != "none"]
    return {"cubes": listed, "shape": shape, "emotion": emotion}


def _event(cells: Cells) -> Document:
    for column in OF_MUTATIONS:
        if column in cells:
            raise InputError(f"it has an event's first or icons, and also a mutation's {column}")
    written = [icon for icon in re.split(r"[+,;\n]", cells.get("icons", "")) if icon.strip()]
    icons = [icon for icon in written if normal(icon) != normal(CALL)]
    card: Document = {"climate": cells.get("climate"), "icons": icons}
    if "first" in cells or "climate" not in cells:
        card["first"] = whole_number(cells, "first", 0, SEATS - 1)
    return card | {"calls_second": icons != written}


def _summary(rules: Document) -> str:
    mutations = sum(card["copies"] for card in rules["mutations"]["cards"])
    return f"{mutations} mutation cards and {len(rules['events']['cards'])} event cards"


CARD_SHEET = CardSheet(
    ["name", *OF_MUTATIONS, "copies", *OF_EVENTS],
    [{"colour", "cubes"}, {"first", "icons"}, {"climate", "icons"}],
    _write,
    _read,
    _summary,
)
