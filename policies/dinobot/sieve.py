"""A priority list is a sieve: each criterion keeps only the options that do best on it."""

from typing import Any

from policies.dinobot.records import MAX_CRITERIA, Note, Workspace, note
from sim.jit import Array, generic, kernel
from sim.rng import below

LOWEST_RATING = -(1 << 62)


@generic
def rate(view: Any, context: Any, criterion: int, move: int) -> int:
    """How well a move does on a criterion. Higher is better."""
    raise NotImplementedError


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
    space.consulted[which] += space.count > 1
    for rank in range(priorities.count):
        before = space.count
        if before <= 1:
            return
        keep_best(view, moves, context, priorities.criteria[rank])
        space.narrowed[which * MAX_CRITERIA + rank] += space.count < before
        space.decided[which * MAX_CRITERIA + rank] += space.count == 1
        note(context, Note.STEP, which, rank)


@kernel
def keep_best(view: Any, moves: Array[int], context: Any, criterion: int) -> None:
    space = context.scratch
    best, kept = LOWEST_RATING, 0
    for place in range(space.count):
        option = space.options[place]
        rating = rate(view, context, criterion, moves[option])
        kept = 0 if rating > best else kept
        best = max(best, rating)
        space.options[kept] = option
        kept += rating == best
    space.count = kept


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
