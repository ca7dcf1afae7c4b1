"""The list of legal moves. Each game packs a move into one integer."""

from typing import Annotated

from sim.jit import Array, Int32, Record, kernel, record

# More than any game can offer within the limits on its rules.
MAX_MOVES = 32_768


@record
class Moves(Record):
    count: Int32
    items: Annotated[Array[Int32], MAX_MOVES]


@kernel
def offer(moves: Moves, move: int) -> None:
    count = moves.count
    moves.items[count] = move
    moves.count = count + 1


@kernel
def copy_moves(target: Moves, source: Moves) -> None:
    count = target.count = source.count
    for index in range(count):
        target.items[index] = source.items[index]
