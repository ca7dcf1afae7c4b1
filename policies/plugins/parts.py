"""What a plug-in may borrow: the built-in policies, the learner's encoding, and moves as text.

A kernel cannot return an array, so `compiling.py` has Numba compile those that do with the bot.
"""

from typing import Annotated, Any

import numpy as np

from sim import encoding
from sim.game import MAX_SEATS
from sim.jit import (
    Array,
    Float,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    call_at,
    clear,
    first_items,
    kernel,
    record,
    record_at,
)
from sim.match import Agent, Prompt
from sim.moves import MAX_MOVES

MOST_BOTS = 8
MOST_CELLS = 8192
LONGEST_TEXT = 256  # bytes


@record
class Part(Record):
    """One of a plug-in's `BOTS`. Each use has its own instances, so that none disturbs another."""

    chooser: Agent
    rater: Agent
    values: Int64  # the address of the rater's
    players: Annotated[Array[Agent], MAX_SEATS]


@record
class Parts(Record):
    count: Int64
    bots: Annotated[Array[Part], MOST_BOTS]
    prompt: Prompt


@record
class PartsState(Record):
    """What the parts must know of the game in play."""

    key: Int64
    has_chosen: Annotated[Array[Int8], MOST_BOTS]
    has_rated: Annotated[Array[Int8], MOST_BOTS]


@record
class Values(Record):
    of_move: Annotated[Array[Float], MAX_MOVES]


@record
class Observed(Record):
    cells: Annotated[Array[Int16], MOST_CELLS]


@record
class Spelling(Record):
    move: Int64
    length: Int32
    letters: Annotated[Array[Int32], LONGEST_TEXT]


@kernel
def put_question(agent: Agent, is_first: bool, view: Any, moves: Array[int], context: Any) -> int:
    prompt = record_at(Parts, context.parts).prompt
    prompt.is_new_game, prompt.key, prompt.number = is_first, context.parts_state.key, context.game
    prompt.moves.count = len(moves)
    for index in range(len(moves)):
        prompt.moves.items[index] = moves[index]
    return call_at(agent.entry, view, prompt, agent.context) - 1


@kernel
def can_ask(bot: int, moves: Array[int], context: Any) -> bool:
    return 0 <= bot < record_at(Parts, context.parts).count and 0 < len(moves) <= MAX_MOVES


@kernel
def hand_over(bot: int, view: Any, moves: Array[int], context: Any) -> int:
    """The index that one of `context.bots` picks among these moves, which may be only some."""
    if not can_ask(bot, moves, context):
        return -1
    is_first, context.parts_state.has_chosen[bot] = not context.parts_state.has_chosen[bot], True
    chooser = record_at(Parts, context.parts).bots[bot].chooser
    return put_question(chooser, is_first, view, moves, context)


def rated(bot: int, view: Any, moves: Array[int], context: Any) -> Any:
    parts = record_at(Parts, context.parts)
    if not can_ask(bot, moves, context) or parts.bots[bot].values == 0:
        return first_items(record_at(Values, context.parts).of_move, 0)
    is_first, context.parts_state.has_rated[bot] = not context.parts_state.has_rated[bot], True
    put_question(parts.bots[bot].rater, is_first, view, moves, context)
    return first_items(record_at(Values, parts.bots[bot].values).of_move, len(moves))


def rate_moves(bot: int, view: Any, moves: Array[int], context: Any) -> Any:
    """An array of what greedy, an expert or search thinks of each move. Higher is better.

    `bot` is one of `context.bots`. Its next rating overwrites the array. Other bots give none.
    """
    return np.array(rated(bot, view, moves, context))


def observed(view: Any, context: Any) -> Any:
    clear(context.observed)
    encoding.observe(view, context.rules, context.observed.cells)
    return first_items(context.observed.cells, context.observed_cells)


def observe(view: Any, context: Any) -> Any:
    """The 16-bit numbers that `VectorEnv` gives for this view. The next call overwrites them."""
    return np.array(observed(view, context), np.int16)


@kernel
def action_of(move: int, view: Any, context: Any) -> int:
    """A legal move's action in `VectorEnv`, or -1 if it has none."""
    return encoding.action_of(view, context.rules, move)


def spell(move: int, context: Any) -> Any:
    context.spelling.move = move
    call_at(context.spelling_entry, context.spelling, context.spelling, context.parts)
    return first_items(context.spelling.letters, context.spelling.length)


def move_text(move: int, context: Any) -> str:
    """A move as `play` and `position` spell it. It is for messages: it runs at Python's speed."""
    return "".join([chr(letter) for letter in spell(move, context)])
