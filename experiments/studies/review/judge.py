"""Weighs moves from the mover's view, by playing them out in games imagined from it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from experiments.stats.intervals import Numbers
from policies.loading import varied
from policies.policy import Policy
from sim.outcomes import WIN
from sim.rulebook import Rulebook

# The search that finds the better move, and the fresh playouts that then weigh it.
SEARCH = {"budget": 16, "width": 4, "horizon": 1}
WEIGHINGS = 12
TO_THE_END = 1000


class Judge:
    """Rates moves by playouts. Every answer depends only on the view and the key."""

    def __init__(
        self, rulebook: Rulebook, search: Policy, best: Policy, habit: Policy, outcome: str
    ) -> None:
        """`best` guides the search, and `habit` is what it lapses into at a low skill."""
        self._search = varied(search, SEARCH).start(rulebook)
        self._advisers = [self._search, best.start(rulebook), habit.start(rulebook)]
        # Only a race is judged by the lead after a round. A stake may be settled at the very end.
        self._is_race = outcome == WIN
        space = self._search.context.scratch
        self._outcomes, self._taken = map(np.ctypeslib.as_array, (space.outcomes, space.taken))

    def losses(self, view: Any, moves: Sequence[int], played: int, key: int) -> tuple[int, Numbers]:
        """The better move, and the losses to it of the one played, of `best`'s and `habit`'s."""
        params = self._search.context.params
        params.appraisals, params.horizon = 0, SEARCH["horizon"] if self._is_race else TO_THE_END
        better, *others = (moves[instance.ask(view, moves, key)] for instance in self._advisers)
        weighed = list(dict.fromkeys([better, played, *others]))
        values = np.zeros(1)
        if len(weighed) > 1:
            self._play_out(view, weighed, WEIGHINGS, key + 1)
            ends = self._outcomes if self._is_race else self._taken
            values = ends[: len(weighed) * WEIGHINGS].reshape(-1, WEIGHINGS).mean(axis=1)
        return better, values[0] - values[[weighed.index(one) for one in (played, *others)]]

    def final_values(self, view: Any, moves: Sequence[int], times: int, key: int) -> Numbers:
        """By move and imagined game: the mover's stake, or its share of the win."""
        self._search.context.params.horizon = TO_THE_END
        self._play_out(view, moves, times, key)
        return self._taken[: len(moves) * times].reshape(-1, times).copy()

    def _play_out(self, view: Any, moves: Sequence[int], times: int, key: int) -> None:
        self._search.context.params.appraisals = times
        self._search.ask(view, moves, key)
