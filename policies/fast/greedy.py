"""Greedy's choice, sixteen moves at a time."""

import math

from policies import greedy
from policies.greedy import Gains
from sim.jit import faster, kernel
from sim.jit.lanes import (
    LANES,
    Lanes,
    greater,
    highest,
    lane_numbers,
    load_or_fill,
    store_where,
    strides,
)


@faster(greedy.list_best_moves)
def list_best_moves(gains: Gains, count: int) -> int:
    most, ties = load_gains(gains, 0, count), 0
    for start in range(LANES, count, LANES):
        most = greater(most, load_gains(gains, start, count))
    best = highest(most)
    for start in strides(count):
        is_best = load_gains(gains, start, count) == best
        ties = store_where(gains.best_moves, ties, is_best, start + lane_numbers())
    return ties


@kernel
def load_gains(gains: Gains, start: int, count: int) -> Lanes:
    return load_or_fill(gains.of_move, start, count, -math.inf)
