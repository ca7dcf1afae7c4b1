"""The list of legal moves. Each game packs a move into one integer."""

from typing import Annotated

from sim.jit import Array, Int32, Record, kernel, record

# More than any game can offer within the limits on its rules.
MAX_MOVES = 32_768
STRIDE = 8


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
def offer_if(moves: Moves, is_legal: bool, move: int) -> None:
    """Without a branch: in random play the processor would guess it wrong half the time."""
    count = moves.count
    moves.items[count] = move
    moves.count = count + is_legal


@kernel
def offer_each(moves: Moves, items: Array[int], count: int, shared_bits: int) -> None:
    """It writes whole strides, past the end, since a loop of uneven length costs more."""
    start = moves.count
    for stride in range(0, count, STRIDE):
        for index in range(STRIDE):
            moves.items[start + stride + index] = items[stride + index] | shared_bits
    moves.count = start + count


@kernel
def copy_moves(target: Moves, source: Moves) -> None:
    count = target.count = source.count
    for index in range(count):
        target.items[index] = source.items[index]
