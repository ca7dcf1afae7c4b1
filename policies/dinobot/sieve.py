"""A priority list is a sieve: each criterion keeps only the options that do best on it."""

from typing import Any

from policies.dinobot.records import MAX_CRITERIA, Note, Workspace, note
from sim.jit import Array, count_members, generic, kernel, members, outlined
from sim.jit.lanes import (
    LANES,
    Flags,
    Lanes,
    as_flags,
    as_set,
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
    """Write the rating of every option that stands. A game may rate many at once."""


@rate_options.of(None)
def rate_one_by_one(view: Any, moves: Array[int], context: Any, criterion: int) -> None:
    space = context.scratch
    for start in strides(space.count):
        for lane in members(space.standing[start // LANES]):
            move = moves[space.options[start + lane]]
            space.ratings[start + lane] = rate(view, context, criterion, move)


@kernel
def add_options(space: Workspace, start: int, are_options: Flags, moves: Lanes) -> None:
    """Of the sixteen moves from `start` on."""
    count = space.count
    store_where(space.moves, count, are_options, moves)
    space.count = store_where(space.options, count, are_options, start + lane_numbers())


@kernel
def add_every_option(space: Workspace, moves: Array[int], count: int) -> None:
    for start in strides(count):
        add_options(space, start, first_lanes(count - start), load_lanes(moves, start))


@kernel
def add_option(space: Workspace, index: int) -> None:
    space.options[space.count] = index
    space.count += 1


@kernel
def add_option_if(space: Workspace, index: int, is_option: bool) -> None:
    space.options[space.count] = index
    space.count += is_option


@kernel
def sift(view: Any, moves: Array[int], context: Any, which: int) -> None:
    """Narrow the options by one list, until the list ends or one option is left."""
    space, priorities = context.scratch, context.params.lists[which]
    left = space.count
    if left <= 1:
        return
    space.consulted[which] += 1
    let_all_stand(space)
    for rank in range(priorities.count):
        rate_options(view, moves, context, priorities.criteria[rank])
        before, left = left, keep_best(space)
        space.narrowed[which * MAX_CRITERIA + rank] += left < before
        space.decided[which * MAX_CRITERIA + rank] += left == 1
        if space.is_watched:
            note_step(context, which, rank)
        if left == 1:
            break
    close_up(space)


@outlined
def note_step(context: Any, which: int, rank: int) -> None:
    close_up(context.scratch)
    let_all_stand(context.scratch)
    note(context, Note.STEP, which, rank)


@kernel
def let_all_stand(space: Workspace) -> None:
    for start in strides(space.count):
        space.standing[start // LANES] = (1 << min(space.count - start, LANES)) - 1


@kernel
def close_up(space: Workspace) -> None:
    kept = 0
    for start in strides(space.count):
        stands = as_flags(space.standing[start // LANES])
        store_where(space.moves, kept, stands, load_lanes(space.moves, start))
        kept = store_where(space.options, kept, stands, load_lanes(space.options, start))
    space.count = kept


@kernel
def keep_best(space: Workspace) -> int:
    """Returns how many options still stand."""
    most, left = load_ratings(space, 0), 0
    for start in range(LANES, space.count, LANES):
        most = greater(most, load_ratings(space, start))
    best = highest(most)
    for start in strides(space.count):
        kept = space.standing[start // LANES] = as_set(load_ratings(space, start) == best)
        left += count_members(kept)
    return left


@kernel
def load_ratings(space: Workspace, start: int) -> Lanes:
    stands = as_flags(space.standing[start // LANES])
    return where(stands, load_lanes(space.ratings, start), LOWEST_RATING)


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
