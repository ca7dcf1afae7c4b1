"""Who finished ahead of whom."""

from collections import defaultdict
from itertools import permutations

import numpy as np

from experiments.stats.intervals import (
    ALPHA,
    Moments,
    Numbers,
    holm,
    mean_interval,
    p_value,
    rate_interval,
)
from experiments.storage.chunk import Chunk
from sim.files import Document


class HeadToHead:
    """For each ordered pair of policies, how often the first finished ahead."""

    # A block's score is scaled to this, whatever number of seats the two hold at its table.
    PAIRINGS = 72

    def __init__(self, players: int) -> None:
        self.players, self.most = players, 2 * players * self.PAIRINGS
        self.even, self.step = self.most / 2, self.PAIRINGS
        self.ahead: dict[tuple[int, int], Moments] = defaultdict(Moments)

    def add(self, table: tuple[int, ...], chunk: Chunk) -> None:
        figures = self._figures(chunk)
        for first, second in permutations(set(table), 2):
            own, other = (figures[:, np.equal(table, one)] for one in (first, second))
            leads = self._leads(own[:, :, None] - other[:, None, :]).sum(axis=(1, 2))
            weight = self.PAIRINGS // (own.shape[1] * other.shape[1])
            self.ahead[first, second].add(chunk.by_block(leads) * weight)

    def _figures(self, chunk: Chunk) -> Numbers:
        return -chunk.by_slot(chunk.by_seat("rank"))

    def _leads(self, gaps: Numbers) -> Numbers:
        """In halves of a game."""
        halves: Numbers = 1 + np.sign(gaps)
        return halves

    def _estimate(self, sums: Moments) -> Document:
        return rate_interval(sums, self.most).named("ahead")

    def beats(self, count: int) -> Numbers:
        """Who is clearly ahead of whom, corrected for the number of pairs."""
        pairs = [pair for pair in self.ahead if self.ahead[pair].mean > self.even]
        chances = [p_value(self.ahead[pair], self.even, self.step) for pair in pairs]
        beats = np.zeros((count, count), bool)
        for pair, chance in zip(pairs, holm(chances), strict=True):
            beats[pair] = chance < ALPHA
        return beats

    def rows(self, names: list[str], order: list[int]) -> list[Document]:
        return [
            {"policy": names[first], "opponent": names[second]}
            | self._estimate(self.ahead[first, second])
            for first, second in permutations(order, 2)
        ]


class StakeHeadToHead(HeadToHead):
    """The same for a payoff: how much more the first scored."""

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.even = 0

    def _figures(self, chunk: Chunk) -> Numbers:
        return chunk.by_slot(chunk.values).astype(np.int64)

    def _leads(self, gaps: Numbers) -> Numbers:
        self.step = max(self.step, self.PAIRINGS * int(gaps.max()))
        return gaps

    def _estimate(self, sums: Moments) -> Document:
        return mean_interval(sums, self.players * self.PAIRINGS).named("lead")
