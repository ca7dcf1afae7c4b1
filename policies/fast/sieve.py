"""Dinobot's sieve, sixteen options at a time."""

from typing import Any

from policies.dinobot import sieve
from policies.dinobot.records import Workspace
from sim.jit import Array, as_written, faster, generic, kernel
from sim.jit.lanes import (
    LANES,
    Flags,
    Lanes,
    first_lanes,
    greater,
    highest,
    lane_numbers,
    load_lanes,
    load_or_fill,
    store_where,
    strides,
)

LOWEST_RATING = -(1 << 31)

# A game whose criteria can be asked in lanes gives this a body for its view.
rate_in_lanes = generic(sieve.rate_options)
rate_in_lanes.of(None)(as_written(sieve.rate_options))


@faster(sieve.rate_options)
def rate_options(view: Any, context: Any, criterion: int) -> None:
    rate_in_lanes(view, context, criterion)


@kernel
def add_options(space: Workspace, start: int, are_options: Flags, moves: Lanes) -> None:
    """Add the flagged ones of the sixteen moves from `start` on."""
    count = space.count
    store_where(space.moves, count, are_options, moves)
    space.count = store_where(space.options, count, are_options, start + lane_numbers())


@faster(sieve.add_every_option)
def add_every_option(space: Workspace, moves: Array[int], count: int) -> None:
    for start in strides(count):
        add_options(space, start, first_lanes(count - start), load_lanes(moves, start))


@faster(sieve.keep_best)
def keep_best(space: Workspace) -> None:
    count, kept = space.count, 0
    most = load_or_fill(space.ratings, 0, count, LOWEST_RATING)
    for start in range(LANES, count, LANES):
        most = greater(most, load_or_fill(space.ratings, start, count, LOWEST_RATING))
    best = highest(most)
    for start in strides(count):
        stays = load_or_fill(space.ratings, start, count, LOWEST_RATING) == best
        store_where(space.moves, kept, stays, load_lanes(space.moves, start))
        kept = store_where(space.options, kept, stays, load_lanes(space.options, start))
    space.count = kept
