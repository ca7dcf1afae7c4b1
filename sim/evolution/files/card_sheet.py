"""Evolution's deck as a table, with a row for each kind of card."""

from collections import Counter

from sim.errors import known, located
from sim.evolution.cards import MAX_CARDS
from sim.evolution.rules import MAX_FOOD_NUMBER
from sim.evolution.traits import Trait
from sim.files import Document
from sim.spreadsheets import CardSheet, Rows, cell, whole_number


def _write(rules: Document) -> list[Document]:
    return [
        {"trait": trait, "food": food, "copies": copies}
        for trait, foods in rules["deck"].items()
        for food, copies in Counter(sorted(foods)).items()
    ]


def _read(rules: Document, rows: Rows) -> Document:
    """The table is the whole deck."""
    deck: Document = {trait: [] for trait in rules["deck"]}
    for where, cells in rows:
        with located(where):
            trait = known(cell(cells, "trait"), [*Trait.words(), *rules["traits"]], "trait")
            food = whole_number(cells, "food", -MAX_FOOD_NUMBER, MAX_FOOD_NUMBER)
            copies = whole_number({"copies": "1"} | cells, "copies", 0, MAX_CARDS)
        deck.setdefault(trait, []).extend([food] * copies)
    return {"deck": {trait: sorted(foods) for trait, foods in deck.items()}}


def _summary(rules: Document) -> str:
    piles = [foods for foods in rules["deck"].values() if foods]
    return f"{sum(map(len, piles))} cards of {len(piles)} traits"


CARD_SHEET = CardSheet(["trait", "food", "copies"], [{"trait", "food"}], _write, _read, _summary)
