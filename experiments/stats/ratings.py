"""Ratings by the first-place form of Plackett-Luce: a seat wins in proportion to its strength."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from experiments.stats.intervals import ALPHA, Estimate, Numbers

AVERAGE_RATING = 1500  # of a policy with the mean strength
POINTS_PER_TENFOLD = 400
RESAMPLES = 1000
PRIOR_WINS = 0.5  # Jeffreys' prior, which keeps a policy that never wins finite
MOST_STEPS = 200


@dataclass(frozen=True)
class TableResults:
    """The games of one line-up."""

    policies: Sequence[int]  # the policy in each slot
    wins: Numbers  # by block and slot, in games; a tie splits the win


def fit_strengths(seats: Numbers, games: Numbers, wins: Numbers) -> Numbers:
    """Maximum likelihood by Newton's method, for each row of `wins` at once.

    `seats` is by table and policy, `games` by table, and `wins` by resample and policy.
    """
    wins = wins * games.sum() / wins.sum(axis=1, keepdims=True)
    logs = np.log(wins / (games @ seats))
    identity = np.eye(seats.shape[1])
    for _ in range(MOST_STEPS):
        chances = seats * np.exp(logs - logs.max(axis=1, keepdims=True))[:, None, :]
        chances /= chances.sum(axis=2, keepdims=True)
        weighted = chances * games[:, None]
        expected = weighted.sum(axis=1)
        curvature = expected[:, :, None] * identity - weighted.transpose(0, 2, 1) @ chances
        # The ridge fixes the free overall scale, and the clip keeps early steps stable.
        step = np.linalg.solve(curvature + 1e-6 * identity, (wins - expected)[:, :, None])[:, :, 0]
        step -= step.mean(axis=1, keepdims=True)
        logs += step / np.maximum(np.abs(step).max(axis=1, keepdims=True), 1)
        if np.abs(step).max() < 1e-7:
            break
    strengths: Numbers = np.exp(logs - logs.max(axis=1, keepdims=True))
    return strengths


def fit_ratings(tables: Sequence[TableResults], count: int, seed: int) -> list[Estimate]:
    """A rating for each policy, with an interval from resampling each table's blocks."""
    random = np.random.default_rng(seed)
    seats = np.array([np.bincount(table.policies, minlength=count) for table in tables])
    games = np.array([table.wins.sum() for table in tables])
    wins = np.zeros((1 + RESAMPLES, count))
    for table in tables:
        patterns, times = np.unique(table.wins, axis=0, return_counts=True)
        blocks = len(table.wins)
        drawn = random.multinomial(blocks, times / blocks, RESAMPLES)
        # Resampling n blocks understates their variance by (n - 1) / n.
        spread = (drawn - times) * np.sqrt(blocks / max(blocks - 1, 1))
        by_slot = np.maximum(np.vstack([times, times + spread]) @ patterns, 0)
        for slot, policy in enumerate(table.policies):
            wins[:, policy] += by_slot[:, slot]
    # Each table also has one imagined game that all its seats share, so that every policy has
    # both won and lost. In a resample its shares are drawn at random.
    for table_seats in seats:
        present = (table_seats > 0) / (seats > 0).sum(axis=0)
        wins[0] += PRIOR_WINS * present
        wins[1:] += random.gamma(PRIOR_WINS * present, size=(RESAMPLES, count)) + 1e-4 * present
    games = games + PRIOR_WINS * ((seats > 0) / (seats > 0).sum(axis=0)).sum(axis=1)
    strengths = fit_strengths(seats, games, wins)
    relative = strengths / strengths.mean(axis=1, keepdims=True)
    ratings = AVERAGE_RATING + POINTS_PER_TENFOLD * np.log10(np.maximum(relative, 1e-30))
    low, high = np.quantile(ratings[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return [
        Estimate(float(value), float(min(value, below)), float(max(value, above)))
        for value, below, above in zip(ratings[0], low, high, strict=True)
    ]


def circles(beats: Numbers) -> list[tuple[int, ...]]:
    """For each group of policies that all beat each other round a circle, its shortest circle."""
    found: list[tuple[int, ...]] = []
    for start in range(len(beats)):
        if any(start in circle for circle in found):
            continue
        paths: list[tuple[int, ...]] = [(start,)]
        seen = {start}
        for path in paths:  # breadth first: the list grows as it is read
            if len(path) > 2 and beats[path[-1], start]:
                found.append(path)
                break
            beaten = [int(other) for other in np.flatnonzero(beats[path[-1]]) if other not in seen]
            seen.update(beaten)
            paths += [(*path, other) for other in beaten]
    return found
