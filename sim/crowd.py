"""Plays a batch's games side by side, so that a model can answer for many of them at once.

The model's seats get a mailbox as their agent. It writes down the question and declines to answer,
which pauses that game; once the model has answered, it gives that move.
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
class Post(Record):
    """What one seat's mailbox shares with the crowd."""

    game: Int32  # that is being played, as its place in the batch
    count: Int32  # of the questions that wait
    askers: Annotated[Array[Int32], BATCH_GAMES]
    answers: Annotated[Array[Int32], BATCH_GAMES]  # by game: 1 + an action, or 0


def mailbox_class(rulebook: Rulebook) -> Any:
    """Its observation and its mask are only the first of their arrays, which lie elsewhere."""
    cells, actions = rulebook.encoding.cells, rulebook.encoding.action_count
    fields = {
        "post": Post,
        "rules": rulebook.game.rules,
        "observations": Int64,
        "masks": Int64,
        "observation": compose("Observation", {"cells": Annotated[Array[Int16], cells]}),
        "mask": compose("Mask", {"cells": Annotated[Array[Int8], actions]}),
    }
    return compose("Mailbox", fields)


def answer_by_post(view: Any, prompt: Prompt, box: Any) -> int:
    post, moves = box.post, prompt.moves
    if post.answers[post.game]:
        wanted, post.answers[post.game] = post.answers[post.game] - 1, 0
        for index in range(moves.count):
            if action_of(view, box.rules, moves.items[index]) == wanted:
                return 1 + index
    observation = nth(record_at(box.observation, box.observations), post.count)
    mask = nth(record_at(box.mask, box.masks), post.count)
    clear(observation)
    clear(mask)
    observe(view, box.rules, observation.cells)
    for index in range(moves.count):
        action = action_of(view, box.rules, moves.items[index])
        if action != NO_ACTION:
            mask.cells[action] = 1
    post.askers[post.count] = post.game
    post.count += 1
    return NO_ANSWER


@record
class Region(Record):
    address: Int64
    size: Int64


@record
class Crowd(Record):
    """All games share the same minds, so what those remember is put away between turns."""

    play_batch: Int64  # its entry
    games: Int32
    next: Int32  # the game at which this sweep goes on
    posts: Annotated[Array[Int64], MAX_SEATS]  # by slot: an address, or 0
    region_count: Int32
    regions: Annotated[Array[Region], MOST_REGIONS]
    memories: Int64  # an address
    memory_size: Int64  # for each game
    has_begun: Annotated[Array[Int8], BATCH_GAMES]
    is_over: Annotated[Array[Int8], BATCH_GAMES]


def sweep(crowd: Crowd, batch: Any, tables: Any, rules: Any, prompt: Prompt) -> int:
    """Play each game on to its next question. It stops early like `play_batch`."""
    while crowd.next < crowd.games:
        index, table = crowd.next, nth(tables, crowd.next)
        if not crowd.is_over[index]:
            waiting = address_posts(crowd, index)
            batch.finished, batch.games, batch.is_in_play = (
                index,
                index + 1,
                crowd.has_begun[index] > 0,
            )
            exchange(crowd, index, False)
            if call_with(crowd.play_batch, batch, table, rules, prompt) != 1:
                return 0
            exchange(crowd, index, True)
            crowd.has_begun[index], crowd.is_over[index] = True, batch.finished > index
            if address_posts(crowd, index) > waiting:
                table.progress.has_failed = False
            elif not crowd.is_over[index]:
                break
        crowd.next += 1
    return 1


@kernel
def address_posts(crowd: Crowd, game: int) -> int:
    """Returns how many questions wait."""
    waiting = 0
    for slot in range(MAX_SEATS):
        if crowd.posts[slot]:
            post = record_at(Post, crowd.posts[slot])
            post.game, waiting = game, waiting + post.count
    return waiting


@kernel
def exchange(crowd: Crowd, game: int, is_leaving: bool) -> None:
    kept = crowd.memories + game * crowd.memory_size
    for number in range(crowd.region_count):
        region = crowd.regions[number]
        if is_leaving:
            copy_bytes(kept, region.address, region.size)
        else:
            copy_bytes(region.address, kept, region.size)
        kept += region.size
