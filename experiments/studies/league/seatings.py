"""Seats the entrants of a league."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

MOST_SEATINGS = 300


def balanced_seatings(count: int, players: int) -> list[tuple[int, ...]]:
    """Line-ups in which every policy holds equally many seats, and meets every other."""
    if count < players:
        everyone = list(range(count)) * (players // count)
        extras = combinations(range(count), players % count)
        return [tuple(sorted([*everyone, *extra])) for extra in extras]
    if math.comb(count, players) <= MOST_SEATINGS:
        return list(combinations(range(count), players))
    # Too many to play all: for each distance round a circle, one line-up and all its shifts.
    draws, tables = _draws(count), []
    for distance in range(1, count // 2 + 1):
        others = [one for one in range(1, count) if one != distance]
        base = [0, distance, *(others[one] for one in _sample(draws, len(others), players - 2))]
        tables += [tuple((one + shift) % count for one in base) for shift in range(count)]
    return tables


def _draws(seed: int) -> Iterator[int]:
    """Numbers of 32 bits. NumPy promises never to change this stream, unlike a `Generator`'s."""
    bits = np.random.PCG64(seed)
    while True:
        yield from reversed(divmod(int(bits.random_raw()), 2**32))


def _sample(draws: Iterator[int], among: int, size: int) -> list[int]:
    """Floyd's sample, shuffled. Stored leagues rely on every draw, so it must never change."""
    chosen: list[int] = []
    for last in range(among - size, among):
        drawn = next(draws) * (last + 1) >> 32
        chosen.append(last if drawn in chosen else drawn)
    for last in range(size - 1, 0, -1):
        drawn = next(draws) * (last + 1) >> 32
        chosen[last], chosen[drawn] = chosen[drawn], chosen[last]
    return chosen
