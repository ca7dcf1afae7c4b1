"""Finds the bonuses under which a player wins a given share of games."""

from collections.abc import Callable, Sequence

from sim.files import Document
from sim.levels import FEWEST_POINTS, MOST_POINTS, Bonuses

# For each look: its share of the study's games. Each rung that is tried takes about 8, 3 and 1.
ROUGH, CLOSE, FINAL = 0.002, 0.01, 0.03
GOOD_ENOUGH = 0.01  # off target, at which the plainest bonus is taken
RUNGS_TRIED = 3
FIRST_STEP = 4  # points

# The player's win rate against a bonus, from this share of the games.
Rate = Callable[[Document, float], float]


def find_levels(bonuses: Bonuses, targets: Sequence[float], rate: Rate) -> list[Document]:
    """Each level has all that the last one has, so that it is harder for any player.

    Points make up what a rung of the ladder leaves. They move in steps that may be too coarse, so
    the rungs nearby are tried too.
    """

    def bonus(rung: int, points: int) -> Document:
        return {**bonuses.ladder[rung], bonuses.points: points}

    def miss(choice: tuple[int, int], share: float, target: float) -> float:
        return abs(rate(bonus(*choice), share) - target)

    def closest(rung: int, target: float, fewest: int) -> tuple[int, int]:
        """The rough look may be a few points off, so a close one walks on from there."""
        rough = _most_points(lambda points: rate(bonus(rung, points), ROUGH) >= target)
        choice = rung, max(rough, fewest)
        for _ in range(FIRST_STEP):
            points = choice[1] + (1 if rate(bonus(*choice), CLOSE) > target else -1)
            step = (choice[0], min(max(points, fewest), MOST_POINTS))
            if miss(step, CLOSE, target) >= miss(choice, CLOSE, target):
                break
            choice = step
        return choice

    found: list[Document] = []
    rungs, points = range(len(bonuses.ladder)), 0
    for target in targets:
        beatable = [rung for rung in rungs if rate(bonus(rung, points), ROUGH) >= target]
        best = max(beatable, default=rungs[0])
        nearby = [rung for rung in (best, best - 1, best + 1, best + 2) if rung in rungs]
        misses = {}
        for rung in nearby[:RUNGS_TRIED]:
            choice = closest(rung, target, points if found else FEWEST_POINTS)
            misses[choice] = miss(choice, FINAL, target)
            if misses[choice] <= GOOD_ENOUGH:
                break
        lowest, points = min(misses, key=misses.__getitem__)
        found.append(bonus(lowest, points))
        rungs = range(lowest, rungs.stop)
    return found


def _most_points(is_beatable: Callable[[int], bool]) -> int:
    """The most for which this holds, by doubling and then by halving."""
    low, high, step = 0, 0, FIRST_STEP
    while is_beatable(high) and high < MOST_POINTS:
        low, high, step = high, min(high + step, MOST_POINTS), 2 * step
    while not is_beatable(low) and low > FEWEST_POINTS:
        low, high, step = max(low - step, FEWEST_POINTS), low, 2 * step
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if is_beatable(middle) else (low, middle)
    return low
