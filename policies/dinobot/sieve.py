"""A priority list is a sieve: each criterion keeps only the options that do best on it."""

import math
from typing import Any

from policies.dinobot.conditions import check
from policies.dinobot.records import MAX_LINES, Line, Note, Rating, Way, Workspace, note
from sim.jit import Array, call_at, contains, count_members, generic, kernel, members, outlined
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
from sim.match import NO_ANSWER
from sim.rng import below

LOWEST_RATING = -(1 << 31)


def _rate(number: int, view: Any, context: Any, move: int) -> int:
    """How well a move does on the criterion of this number. Higher is better."""
    raise NotImplementedError


def _rate_sixteen(number: int, view: Any, context: Any, start: int) -> None:
    """Write the ratings of the options from `start` on."""


rate, rate_sixteen = generic(_rate, on=1), generic(_rate_sixteen, on=1)


@kernel
def rate_options(view: Any, context: Any, line: Line) -> None:
    """Write the rating of every option that stands."""
    space = context.scratch
    if line.way == Way.BY_ADDRESS:
        rate_by_address(view, context, line.criterion)
        return
    for start in strides(space.count):
        if line.way == Way.AT_ONCE:
            rate_sixteen(line.criterion, view, context, start)
            continue
        for lane in members(space.standing[start // LANES]):
            move = space.moves[start + lane]
            space.ratings[start + lane] = rate(line.criterion, view, context, move)


@kernel
def rate_by_address(view: Any, context: Any, criterion: int) -> None:
    """The user's own may give any number, so the best become 1 and the rest 0."""
    space, sheet, rating, best = context.scratch, context.params, Rating(), -math.inf
    for index in range(space.count):
        if contains(space.standing[index // LANES], index % LANES):
            rating.criterion, rating.move = criterion, space.moves[index]
            answer = call_at(sheet.own_entry, view, rating, sheet.own_shell)
            space.has_failed |= answer == NO_ANSWER or rating.value != rating.value
            space.own_ratings[index], best = rating.value, max(best, rating.value)
    for index in range(space.count):
        space.ratings[index] = space.own_ratings[index] == best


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
def add_option(space: Workspace, moves: Array[int], index: int) -> None:
    space.options[space.count], space.moves[space.count] = index, moves[index]
    space.count += 1


@outlined
def sift(view: Any, context: Any, which: int) -> None:
    """Narrow the options by one list, until the list ends or one option is left."""
    space, priorities = context.scratch, context.params.lists[which]
    left = space.count
    if left <= 1:
        return
    space.consulted[which] += 1
    note(context, Note.CONSULTS, which, left)
    let_all_stand(space)
    for rank in range(priorities.count):
        line = priorities.lines[rank]
        if line.condition.count and not check(
            view, context, line.condition, Note.LINE_BARRED, which, rank
        ):
            continue
        space.lines_read += 1
        rate_options(view, context, line)
        before, left = left, keep_best(space)
        space.narrowed[which * MAX_LINES + rank] += left < before
        space.decided[which * MAX_LINES + rank] += left == 1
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
    if context.scratch.has_failed:
        return -1
    note(context, Note.LEFT, 0, 0)
    return int(context.scratch.options[below(context.stream, context.scratch.count)])


@kernel
def only_option(context: Any, index: int) -> int:
    context.scratch.count, context.scratch.options[0] = 1, index
    note(context, Note.LEFT, 0, 0)
    return index
