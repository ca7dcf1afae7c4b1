"""An evolutionary search: settings play a few games, and the best and their neighbours more."""

import math
from collections.abc import Callable, Sequence
from random import Random

from experiments.studies.rebalance.evaluator import Reading
from experiments.studies.rebalance.goals import Goal
from experiments.studies.rebalance.search_space import SearchSpace, Setting

ROUGH_TRIALS, CLOSE_TRIALS = 200, 25
SHORTLIST = 5
FIRST_DRAWS, PARENTS = 25, 6
MOST_PROPOSALS = 20 * ROUGH_TRIALS  # it proposes some twice
PROPOSED_SHARE = 0.75  # of the rough trials; the rest pick among neighbours
MISSED = 1.0  # any setting that misses a goal has a larger loss, and any other a smaller

# Takes a setting and whether to look closely. None if the rules are not legal.
Measure = Callable[[Setting, bool], list[Reading] | None]


def miss(goals: Sequence[Goal], readings: Sequence[Reading], *, surely: bool) -> float:
    by_key = {goal.key: goal for goal in goals}
    excesses = (by_key[one.goal].excess(one.estimate, surely=surely) for one in readings)
    return math.hypot(*(max(excess, 0) for excess in excesses))


class RulesSearch:
    def __init__(
        self, space: SearchSpace, goals: Sequence[Goal], measure: Measure, seed: int
    ) -> None:
        self._space, self._goals, self._measure, self._seed = space, goals, measure, seed
        self.rough: dict[Setting, float] = {}  # losses
        self._close: dict[Setting, float] = {}
        self.ever_met: set[str] = set()  # the goals that some setting seemed to meet

    def best(self) -> Setting:
        if self._loss(self._space.start, is_close=True) >= MISSED:
            self._propose()
            for setting in sorted(self.rough, key=self.rough.__getitem__)[:SHORTLIST]:
                self._loss(setting, is_close=True)
            while len(self._close) < CLOSE_TRIALS and (near := self._next_neighbour()):
                self._loss(near, is_close=True)
        return self._leader()

    def _leader(self) -> Setting:
        return min(self._close, key=self._close.__getitem__)

    def _loss(self, setting: Setting, *, is_close: bool) -> float:
        """A close look wants whole intervals inside the ranges, as the last check will."""
        losses = self._close if is_close else self.rough
        if setting not in losses:
            readings = self._measure(setting, is_close)
            losses[setting] = math.inf
            if readings is not None:
                missed = miss(self._goals, readings, surely=is_close)
                losses[setting] = MISSED + missed if missed else self._space.size(setting)
                for goal in self._goals:
                    if not miss([goal], [r for r in readings if r.goal == goal.key], surely=False):
                        self.ever_met.add(goal.key)
        return losses[setting]

    def _propose(self) -> None:
        """It draws only with `random()`, whose stream Python promises to keep."""
        draw, keys = Random(self._seed).random, self._space.all
        settings = math.prod(len(key.values) for key in keys)
        self._loss(self._space.start, is_close=False)
        for proposal in range(MOST_PROPOSALS):
            if len(self.rough) >= min(PROPOSED_SHARE * ROUGH_TRIALS, settings):
                return
            # Far moves come first, and then ever nearer ones from the best so far.
            best = sorted(self.rough, key=self.rough.__getitem__)[:PARENTS]
            setting = list(best[int(draw() ** 2 * len(best))])
            is_far = proposal < FIRST_DRAWS or draw() < 0.1
            for number, key in enumerate(keys):
                last = len(key.values) - 1
                if draw() > (0.7 if is_far else 1.5 / len(keys)):
                    continue
                if is_far or not key.is_ordered:
                    setting[number] = int(draw() * len(key.values))
                elif draw() < 0.15:
                    setting[number] = key.start
                else:
                    step = (1 + int(draw() ** 3 * last / 2)) * (1 if draw() < 0.5 else -1)
                    setting[number] = min(max(setting[number] + step, 0), last)
            self._loss(tuple(setting), is_close=False)

    def _next_neighbour(self) -> Setting | None:
        """Of the leader, the likeliest to beat it. Once the goals are met, only a smaller can."""
        leader, size = self._leader(), self._space.size
        untried = [
            setting
            for setting in self._space.neighbours(leader)
            if setting not in self._close
            and (self._close[leader] >= MISSED or size(setting) < size(leader))
        ]
        for setting in sorted(untried, key=size):
            if len(self.rough) < ROUGH_TRIALS:
                self._loss(setting, is_close=False)
        return min(untried, key=lambda one: (self.rough.get(one, MISSED), size(one)), default=None)
