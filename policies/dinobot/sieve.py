"""A priority list is a sieve: each criterion keeps only the options that do best on it."""

import math
from typing import Any

from policies.dinobot.conditions import check
from policies.dinobot.records import MAX_LINES, Note, Rating, Workspace, note
from sim.jit import Array, call_at, generic, kernel, outlined
from sim.match import NO_ANSWER
from sim.rng import below


def _rate(number: int, view: Any, context: Any, move: int) -> int:
    """How well a move does on the criterion of this number. Higher is better."""
    raise NotImplementedError


rate = generic(_rate, on=1)


@kernel
def rate_options(view: Any, context: Any, criterion: int) -> None:
    space = context.scratch
    for index in range(space.count):
        space.ratings[index] = rate(criterion, view, context, space.moves[index])


@kernel
def rate_by_own_criterion(view: Any, context: Any, criterion: int) -> None:
    """Rate the best options 1 and the rest 0, since the user's criterion may give any number."""
    space, sheet, rating, best = context.scratch, context.params, Rating(), -math.inf
    for index in range(space.count):
        rating.criterion, rating.move = criterion, space.moves[index]
        answer = call_at(sheet.own_entry, view, rating, sheet.own_shell)
        if answer == NO_ANSWER or math.isnan(rating.value):
            space.has_failed = True
        space.own_ratings[index], best = rating.value, max(best, rating.value)
    for index in range(space.count):
        space.ratings[index] = 1 if space.own_ratings[index] == best else 0


@kernel
def add_every_option(space: Workspace, moves: Array[int], count: int) -> None:
    for index in range(count):
        add_option(space, moves, index)


@kernel
def add_option(space: Workspace, moves: Array[int], index: int) -> None:
    space.options[space.count], space.moves[space.count] = index, moves[index]
    space.count += 1


@outlined
def sift(view: Any, context: Any, which: int) -> None:
    """Narrow the options by one list, until the list ends or one option is left."""
    space, priorities = context.scratch, context.params.lists[which]
    if space.count <= 1:
        return
    space.consulted[which] += 1
    note(context, Note.CONSULTS, which, space.count)
    for rank in range(priorities.count):
        line, before = priorities.lines[rank], space.count
        if line.condition.count and not check(
            view, context, line.condition, Note.LINE_BARRED, which, rank
        ):
            continue
        space.lines_read += 1
        if line.is_own:
            rate_by_own_criterion(view, context, line.criterion)
        else:
            rate_options(view, context, line.criterion)
        keep_best(space)
        note(context, Note.STEP, which, rank)
        space.narrowed[which * MAX_LINES + rank] += 1 if space.count < before else 0
        if space.count == 1:
            space.decided[which * MAX_LINES + rank] += 1
            return


@kernel
def keep_best(space: Workspace) -> None:
    """Drop every option that is rated below another."""
    best, kept = max(space.ratings[: space.count]), 0
    for index in range(space.count):
        if space.ratings[index] == best:
            space.options[kept], space.moves[kept] = space.options[index], space.moves[index]
            kept += 1
    space.count = kept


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
