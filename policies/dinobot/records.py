"""A Dinobot's sheet, its memory, and the notes that it keeps on its own play."""

from typing import Annotated, Any

from sim.jit import Array, Bool, Code, Int8, Int16, Int32, Int64, Record, kernel, record
from sim.jit.lanes import LANES
from sim.moves import MAX_MOVES

MAX_CARDS = 30
MAX_CARD_ACTIONS = 8
MAX_LISTS = 8
MAX_CRITERIA = 16
MAX_SWITCHES = 4
TRACE_LENGTH = 2 * MAX_MOVES

NO_ARROW = 0
NO_ACTION = -1
# Action 0 stands alone on its card and brings on a reshuffle, as Medea does.
SPECIAL_ACTION = 0


@record
class ActionCard(Record):
    arrow: Int8
    count: Int8
    actions: Annotated[Array[Int8], MAX_CARD_ACTIONS]


@record
class Priorities(Record):
    count: Int8
    criteria: Annotated[Array[Int8], MAX_CRITERIA]


@record
class Sheet(Record):
    deck_size: Int8
    actions_in_deck: Int32  # a set
    switches: Annotated[Array[Int8], MAX_SWITCHES]
    deck: Annotated[Array[ActionCard], MAX_CARDS]
    lists: Annotated[Array[Priorities], MAX_LISTS]


@record
class Memory(Record):
    discarded: Int32  # a set of cards
    must_reshuffle: Bool
    next_action: Int8
    turn: Int16  # the last one for which it has drawn
    card: ActionCard


class Note(Code):
    """A note in the trace is its kind, two numbers, a count, and that many options."""

    DREW = 0
    SKIPPED = 1
    DOES = 2
    RULE = 3
    STEP = 4
    LEFT = 5


@record
class Workspace(Record):
    count: Int32
    is_watched: Bool
    trace_length: Int32
    # For each list, how often it had several options; for each of its criteria, how often
    # that cut some of them, and how often it left just one.
    consulted: Annotated[Array[Int64], MAX_LISTS]
    narrowed: Annotated[Array[Int64], MAX_LISTS * MAX_CRITERIA]
    decided: Annotated[Array[Int64], MAX_LISTS * MAX_CRITERIA]
    options: Annotated[Array[Int32], MAX_MOVES]  # indices into the moves
    moves: Annotated[Array[Int32], MAX_MOVES]  # the options themselves, for `add_options`
    standing: Annotated[Array[Int32], MAX_MOVES // LANES]  # of each sixteen, those still in
    ratings: Annotated[Array[Int32], MAX_MOVES]
    trace: Annotated[Array[Int32], TRACE_LENGTH]


@kernel
def note(context: Any, kind: int, first: int, second: int) -> None:
    """Keep a reason, with the options that stand, if anyone is watching."""
    if context.scratch.is_watched:
        write_note(context.scratch, kind, first, second)


@kernel
def write_note(space: Workspace, kind: int, first: int, second: int) -> None:
    count = space.count if kind >= Note.RULE else 0
    start = space.trace_length
    if start + 4 + count > TRACE_LENGTH:
        return
    space.trace[start], space.trace[start + 1] = kind, first
    space.trace[start + 2], space.trace[start + 3] = second, count
    for index in range(count):
        space.trace[start + 4 + index] = space.options[index]
    space.trace_length = start + 4 + count
