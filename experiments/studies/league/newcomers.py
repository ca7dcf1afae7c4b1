"""Seats a policy that joins a league, where its games tell the most."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from experiments.stats.intervals import Numbers

Seating = tuple[int, ...]

PORTIONS = 50  # in which a fresh league's games are weighed out
SAFETY = 0.92  # of a fresh league's variances, since these are only foreseen


def first_seatings(newcomer: int, players: int) -> list[Seating]:
    """It meets each of the others equally often, which gives a first idea of its strength."""
    return [
        (*sorted((first + seat) % newcomer for seat in range(players - 1)), newcomer)
        for first in range(newcomer if newcomer != players - 1 else 1)
    ]


def _information(tables: Sequence[Seating], strengths: Numbers) -> Numbers:
    """For each table, what one game tells of the logarithms of the strengths."""
    weights = (
        np.array([np.bincount(table, minlength=len(strengths)) for table in tables]) * strengths
    )
    chances = weights / weights.sum(axis=1, keepdims=True)
    told: Numbers = chances[:, :, None] * (np.eye(len(strengths)) - chances[:, None, :])
    return told


def _variances(information: Numbers, strengths: Numbers) -> Numbers:
    """Of the ratings, which are measured from the mean strength."""
    from_the_mean = np.eye(len(strengths)) - strengths / strengths.sum()
    # Adding a constant fixes the free scale, and the ratings do not depend on it.
    inverse = np.linalg.inv(information + 1 + 1e-9 * np.eye(len(strengths)))
    variances: Numbers = np.einsum("ij,...jk,ik->...i", from_the_mean, inverse, from_the_mean)
    return variances


def further_games(
    played: Sequence[tuple[Seating, int]], fresh: Sequence[Seating], games: int, strengths: Numbers
) -> Counter[Seating]:
    """The fewest that make every rating as sure as `games` at the `fresh` tables would.

    The newcomer is the last policy. It may hold several seats, against those nearest to it.
    """
    newcomer, players = len(strengths) - 1, len(fresh[0])
    tables = {
        (*sorted(pair[seat % 2] for seat in range(players - own)), *[newcomer] * own): None
        for own in range(1, players)
        for pair in combinations_with_replacement(range(newcomer), 2)
    }
    candidates, portion, chosen = list(tables), max(games // PORTIONS, 1), Counter[Seating]()
    wanted = SAFETY * _variances(_information(fresh, strengths).mean(axis=0) * games, strengths)
    seated, counts = zip(*played, strict=True)
    known = np.tensordot(counts, _information(seated, strengths), 1)
    gains = _information(candidates, strengths) * portion
    while (_variances(known, strengths) > wanted).any() and chosen.total() < games:
        shortfalls = np.maximum(_variances(known + gains, strengths) / wanted - 0.9, 0)
        best = int((shortfalls**2).sum(axis=1).argmin())
        known = known + gains[best]
        chosen[candidates[best]] += portion
    return chosen
