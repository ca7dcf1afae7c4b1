"""A test that may be looked at as often as one likes: a normal-mixture confidence sequence."""

import math
from collections.abc import Iterator

from experiments.stats.intervals import ALPHA, Estimate, Moments, padded_variance

FIRST_LOOK = 24  # blocks; fewer would not estimate the variance well enough
GROWTH = 1.12
# The sequence is narrowest, at about three standard errors, where blocks x precision is this.
NARROWEST_AT = 8.2
# It is made narrowest where a typical game would resolve a gap of this many margins.
TUNED_GAP = 2.0
TYPICAL_GAME_VARIANCE = 0.3


def looks(most_blocks: int) -> Iterator[int]:
    """The numbers of blocks at which to look. Only the last depends on the budget."""
    blocks = FIRST_LOOK
    while blocks < most_blocks:
        yield blocks
        blocks = max(math.ceil(blocks * GROWTH), blocks + FIRST_LOOK // 2)
    yield most_blocks


def running_interval(
    differences: Moments, games_in_block: int, step: int, margin: float, *, is_rate: bool = True
) -> Estimate:
    """Holds the true difference at every look at once, with 95% confidence.

    `step` is one game's worth. A rate is a share of that, and anything else has no bounds.
    """
    blocks, most = differences.blocks, games_in_block * (step if is_rate else 1)
    tuned_blocks = 9 * TYPICAL_GAME_VARIANCE / games_in_block / (TUNED_GAP * margin) ** 2
    information = NARROWEST_AT * blocks / tuned_blocks
    errors = math.sqrt(2 * (1 + 1 / information) * math.log(math.sqrt(1 + information) / ALPHA))
    half_width = errors * math.sqrt(padded_variance(differences, step) / blocks) / most
    mean = differences.mean / most
    if blocks < FIRST_LOOK:
        return Estimate(mean, -1.0, 1.0) if is_rate else Estimate(mean, math.nan, math.nan)
    estimate = Estimate(mean, mean - half_width, mean + half_width)
    return estimate.within(-1, 1) if is_rate else estimate


def verdict_of(difference: Estimate, margin: float) -> str:
    if difference.low > 0:
        return "better"
    if difference.high < 0:
        return "worse"
    return "equivalent" if -margin < difference.low and difference.high < margin else "undecided"
