"""How much of the outcome goes with the deal.

Each deal is played several times. A player that never draws at random would repeat one game, and
the deal would seem to decide all, so every seat's first choice is made at random.
"""

import numpy as np

from experiments.stats.intervals import Estimate, Moments, mean_interval, squarable
from experiments.storage.chunk import Chunk


class Luck:
    def __init__(self, seats: int, rotations: int) -> None:
        self._rotations, self._games, self._squares = rotations, 0, 0
        self._seat_totals, self._within_deal = np.zeros(seats, object), Moments()

    def add(self, chunk: Chunk) -> None:
        values = squarable(chunk.values, self._rotations)
        by_deal = values.reshape(-1, self._rotations, chunk.seats)
        sums, squares = by_deal.sum(axis=1), (by_deal**2).sum(axis=(1, 2))
        # How much each seat's value varies between the games of one deal, times the block's size.
        self._within_deal.add(self._rotations * squares - (sums**2).sum(axis=1))
        self._seat_totals += sums.sum(axis=0).tolist()
        self._squares += int(squares.sum())
        self._games += chunk.games

    def share_of_the_deal(self) -> Estimate:
        """Of the variance in what counts, beyond what the seat explains."""
        total = self._squares / self._games - sum((self._seat_totals / self._games) ** 2)
        within = mean_interval(self._within_deal, self._rotations * (self._rotations - 1))
        rest = within.scaled(1 / total if total > 0 else np.nan)
        return Estimate(1 - rest.value, 1 - rest.high, 1 - rest.low).as_share()
