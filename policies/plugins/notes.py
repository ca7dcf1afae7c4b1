"""What a plug-in notes of its own games."""

from typing import Annotated, Any

import numpy as np

from sim.batch import BATCH_GAMES
from sim.errors import InputError, quoted
from sim.jit import Array, Float, Int64, Record, kernel, record, record_at

MOST_NOTES, NAME_WORDS = 16, 4


@record
class Notebook(Record):
    count: Int64  # of names; one too many, if there was no room
    first_game: Int64
    names: Annotated[Array[Int64], MOST_NOTES * NAME_WORDS]
    sums: Annotated[Array[Float], BATCH_GAMES * MOST_NOTES]


def name_words(name: str) -> tuple[int, ...]:
    if not (isinstance(name, str) and name.isidentifier() and len(name.encode()) <= 8 * NAME_WORDS):
        raise InputError(
            f"a note's name is a word of at most {8 * NAME_WORDS} bytes, not {quoted(name)}"
        )
    return tuple(np.frombuffer(name.encode().ljust(8 * NAME_WORDS, b"\0"), np.int64).tolist())


def note(context: Any, name: str, value: float = 1.0) -> None:
    """Add to this seat's column `name` in the game's row. It starts at 0 in each game."""
    add_note(context, name_words(name), float(value))


@kernel
def add_note(context: Any, words: tuple[int, ...], value: float) -> None:
    if context.notebook == 0:
        return
    book, column = record_at(Notebook, context.notebook), 0
    while column < min(book.count, MOST_NOTES) and not is_named(book, column, words):
        column += 1
    book.count = max(book.count, column + 1)
    if column < MOST_NOTES:
        for word in range(NAME_WORDS):
            book.names[column * NAME_WORDS + word] = words[word]
        book.sums[(context.game - book.first_game) % BATCH_GAMES * MOST_NOTES + column] += value


@kernel
def is_named(book: Notebook, column: int, words: tuple[int, ...]) -> bool:
    for word in range(NAME_WORDS):
        if book.names[column * NAME_WORDS + word] != words[word]:
            return False
    return True


def take_notes(book: Notebook, games: int) -> dict[str, Any]:
    """By name, a sum for each game. The notebook is left blank."""
    if book.count == 0:
        return {}
    if book.count > MOST_NOTES:
        raise InputError(f"a bot may note at most {MOST_NOTES} names")
    sums = np.ctypeslib.as_array(book.sums).reshape(BATCH_GAMES, MOST_NOTES)[:games]
    names = np.ctypeslib.as_array(book.names).view(f"S{8 * NAME_WORDS}")[: book.count]
    taken = {name.decode(): sums[:, column].copy() for column, name in enumerate(names)}
    sums[:] = 0
    return taken
