"""Plays a batch's games side by side, so that a model can answer for many of them at once.

The agent at a model's seat writes down the question and declines to answer, which pauses that
game. Once the model has answered, the agent gives that move.
"""

from typing import Annotated, Any

from sim.batch import BATCH_GAMES
from sim.encoding import NO_ACTION, action_of, observe
from sim.game import MAX_SEATS
from sim.jit import (
    Array,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    call_with,
    clear,
    compose,
    copy_bytes,
    kernel,
    nth,
    record,
    record_at,
)
from sim.match import NO_ANSWER, Prompt
from sim.rulebook import Rulebook

MOST_REGIONS = 1024


@record
class Questions(Record):
    """The questions that wait for one seat's model, and its answers."""

    game: Int32  # that is being played, as its place in the batch
    count: Int32  # of the questions that wait
    askers: Annotated[Array[Int32], BATCH_GAMES]
    answers: Annotated[Array[Int32], BATCH_GAMES]  # by game: 1 + an action, or 0


def model_seat_class(rulebook: Rulebook) -> Any:
    """Its observation and its mask are only the first of their arrays, which lie elsewhere."""
    cells, actions = rulebook.encoding.cells, rulebook.encoding.action_count
    fields = {
        "questions": Questions,
        "rules": rulebook.game.rules,
        "observations": Int64,
        "masks": Int64,
        "observation": compose("Observation", {"cells": Annotated[Array[Int16], cells]}),
        "mask": compose("Mask", {"cells": Annotated[Array[Int8], actions]}),
    }
    return compose("ModelSeat", fields)


def queue_question(view: Any, prompt: Prompt, box: Any) -> int:
    questions, moves = box.questions, prompt.moves
    if questions.answers[questions.game]:
        wanted, questions.answers[questions.game] = questions.answers[questions.game] - 1, 0
        for index in range(moves.count):
            if action_of(view, box.rules, moves.items[index]) == wanted:
                return 1 + index
    observation = nth(record_at(box.observation, box.observations), questions.count)
    mask = nth(record_at(box.mask, box.masks), questions.count)
    clear(observation)
    clear(mask)
    observe(view, box.rules, observation.cells)
    for index in range(moves.count):
        action = action_of(view, box.rules, moves.items[index])
        if action != NO_ACTION:
            mask.cells[action] = 1
    questions.askers[questions.count] = questions.game
    questions.count += 1
    return NO_ANSWER


@record
class Region(Record):
    address: Int64
    size: Int64


@record
class Lockstep(Record):
    """All games share the same instances, so what those remember is put away between turns."""

    play_batch: Int64  # its entry
    games: Int32
    next: Int32  # the game at which this sweep goes on
    questions_of: Annotated[Array[Int64], MAX_SEATS]  # by slot: an address, or 0
    region_count: Int32
    regions: Annotated[Array[Region], MOST_REGIONS]
    memories: Int64  # an address
    memory_size: Int64  # for each game
    has_begun: Annotated[Array[Int8], BATCH_GAMES]
    is_over: Annotated[Array[Int8], BATCH_GAMES]


def sweep(lockstep: Lockstep, batch: Any, matches: Any, rules: Any, prompt: Prompt) -> int:
    """Play each game on to its next question. It stops early like `play_batch`."""
    while lockstep.next < lockstep.games:
        index, match = lockstep.next, nth(matches, lockstep.next)
        if not lockstep.is_over[index]:
            waiting = count_questions(lockstep, index)
            batch.finished, batch.games, batch.is_in_play = (
                index,
                index + 1,
                lockstep.has_begun[index] > 0,
            )
            exchange(lockstep, index, False)
            if call_with(lockstep.play_batch, batch, match, rules, prompt) != 1:
                return 0
            exchange(lockstep, index, True)
            lockstep.has_begun[index], lockstep.is_over[index] = True, batch.finished > index
            if count_questions(lockstep, index) > waiting:
                match.progress.has_failed = False
            elif not lockstep.is_over[index]:
                break
        lockstep.next += 1
    return 1


@kernel
def count_questions(lockstep: Lockstep, game: int) -> int:
    """Returns how many questions wait."""
    waiting = 0
    for slot in range(MAX_SEATS):
        if lockstep.questions_of[slot]:
            questions = record_at(Questions, lockstep.questions_of[slot])
            questions.game, waiting = game, waiting + questions.count
    return waiting


@kernel
def exchange(lockstep: Lockstep, game: int, is_leaving: bool) -> None:
    kept = lockstep.memories + game * lockstep.memory_size
    for number in range(lockstep.region_count):
        region = lockstep.regions[number]
        if is_leaving:
            copy_bytes(kept, region.address, region.size)
        else:
            copy_bytes(region.address, kept, region.size)
        kept += region.size
