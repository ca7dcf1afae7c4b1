"""Who finished ahead of whom."""

from collections import defaultdict
from itertools import permutations

import numpy as np

from experiments.stats.intervals import ALPHA, Moments, Numbers, holm, p_value, rate_interval
from experiments.storage.chunk import Chunk
from sim.files import Document


class HeadToHead:
    """For each ordered pair of policies, how often the first finished ahead."""

    # A block's score is scaled to this, whatever number of seats the two hold at its table.
    PAIRINGS = 72

    def __init__(self, players: int) -> None:
        self.most = 2 * players * self.PAIRINGS
        self.ahead: dict[tuple[int, int], Moments] = defaultdict(Moments)

    def add(self, table: tuple[int, ...], chunk: Chunk) -> None:
        ranks = chunk.by_slot(chunk.by_seat("rank"))
        for first, second in permutations(set(table), 2):
            own, other = (ranks[:, np.equal(table, one)] for one in (first, second))
            halves = (1 + np.sign(other[:, None, :] - own[:, :, None])).sum(axis=(1, 2))
            weight = self.PAIRINGS // (own.shape[1] * other.shape[1])
            self.ahead[first, second].add(chunk.by_block(halves) * weight)

    def beats(self, count: int) -> Numbers:
        """Who is clearly ahead of whom, corrected for the number of pairs."""
        pairs = [pair for pair in self.ahead if self.ahead[pair].mean > self.most / 2]
        chances = [p_value(self.ahead[pair], self.most / 2, self.PAIRINGS) for pair in pairs]
        beats = np.zeros((count, count), bool)
        for pair, chance in zip(pairs, holm(chances), strict=True):
            beats[pair] = chance < ALPHA
        return beats

    def rows(self, names: list[str], order: list[int]) -> list[Document]:
        return [
            {"policy": names[first], "opponent": names[second]}
            | rate_interval(self.ahead[first, second], self.most).named("ahead")
            for first, second in permutations(order, 2)
        ]
