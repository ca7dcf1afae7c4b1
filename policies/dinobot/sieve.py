"""A priority list is a sieve: each criterion keeps only the options that do best on it."""

from typing import Any

from policies.dinobot.records import MAX_CRITERIA, Note, Workspace, note
from sim.jit import Array, generic, kernel, outlined
from sim.jit.lanes import (
    LANES,
    Flags,
    Lanes,
    first_lanes,
    greater,
    highest,
    lane_numbers,
    load_lanes,
    store_where,
    strides,
    where,
)
from sim.rng import below

LOWEST_RATING = -(1 << 31)


@generic
def rate(view: Any, context: Any, criterion: int, move: int) -> int:
    """How well a move does on a criterion. Higher is better."""
    raise NotImplementedError


@generic
def rate_options(view: Any, moves: Array[int], context: Any, criterion: int) -> None:
    """Write the rating of every option. A game may give this a body that rates many at once."""


@rate_options.of(None)
def rate_one_by_one(view: Any, moves: Array[int], context: Any, criterion: int) -> None:
    space = context.scratch
    for place in range(space.count):
        space.ratings[place] = rate(view, context, criterion, moves[space.options[place]])


@kernel
def add_options(space: Workspace, start: int, are_options: Flags, moves: Lanes) -> None:
    """Of the sixteen moves from `start` on."""
    count = space.count
    store_where(space.moves, count, are_options, moves)
    space.count = store_where(space.options, count, are_options, start + lane_numbers())


@kernel
def add_option(space: Workspace, index: int) -> None:
    space.options[space.count] = index
    space.count += 1


@kernel
def add_option_if(space: Workspace, index: int, is_option: bool) -> None:
    space.options[space.count] = index
    space.count += is_option


@outlined
def sift(view: Any, moves: Array[int], context: Any, which: int) -> None:
    """Narrow the options by one list, until the list ends or one option is left."""
    space, priorities = context.scratch, context.params.lists[which]
    space.consulted[which] += space.count > 1
    for rank in range(priorities.count):
        before = space.count
        if before <= 1:
            return
        rate_options(view, moves, context, priorities.criteria[rank])
        keep_best(space)
        space.narrowed[which * MAX_CRITERIA + rank] += space.count < before
        space.decided[which * MAX_CRITERIA + rank] += space.count == 1
        note(context, Note.STEP, which, rank)


@kernel
def keep_best(space: Workspace) -> None:
    most, kept = load_ratings(space, 0), 0
    for start in range(LANES, space.count, LANES):
        most = greater(most, load_ratings(space, start))
    best = highest(most)
    for start in strides(space.count):
        is_best = load_ratings(space, start) == best
        store_where(space.moves, kept, is_best, load_lanes(space.moves, start))
        kept = store_where(space.options, kept, is_best, load_lanes(space.options, start))
    space.count = kept


@kernel
def load_ratings(space: Workspace, start: int) -> Lanes:
    return where(first_lanes(space.count - start), load_lanes(space.ratings, start), LOWEST_RATING)


@kernel
def draw_option(context: Any) -> int:
    """What the sieve leaves is drawn at random."""
    note(context, Note.LEFT, 0, 0)
    return int(context.scratch.options[below(context.stream, context.scratch.count)])


@kernel
def only_option(context: Any, index: int) -> int:
    context.scratch.count = 0
    add_option(context.scratch, index)
    note(context, Note.LEFT, 0, 0)
    return index
