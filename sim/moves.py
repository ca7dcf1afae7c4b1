"""The list of legal moves. Each game packs a move into one integer."""

from typing import Annotated

from sim.jit import Array, Int32, Record, kernel, record
from sim.jit.lanes import Flags, Lanes, load_or_fill, store_lanes, store_where, strides

# More than any game can offer within the limits on its rules.
MAX_MOVES = 65_536


@record
class Moves(Record):
    count: Int32
    items: Annotated[Array[Int32], MAX_MOVES]


@kernel
def offer(moves: Moves, move: int) -> None:
    """Add a move to the legal ones."""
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
def offer_where(moves: Moves, are_legal: Flags, lanes: Lanes) -> None:
    moves.count = store_where(moves.items, moves.count, are_legal, lanes)


@kernel
def copy_moves(target: Moves, source: Moves) -> None:
    """Spare lanes are blanked: another seat's moves, which name its cards, may lie there."""
    count = target.count = source.count
    for start in strides(count):
        store_lanes(target.items, start, load_or_fill(source.items, start, count, 0))
