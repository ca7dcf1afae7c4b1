"""Where candidates play."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from experiments.planning.study import Study
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.lab import Lab, Request
from experiments.stats.intervals import Moments, Numbers
from experiments.tuning.ledger import Ledger
from policies.loading import varied
from policies.policy import Policy
from sim.files import Document


class Arena:
    """Plays candidates against every field, on the same deals. Each field weighs the same."""

    def __init__(self, study: Study, lab: Lab, policy: Policy, fields: list[list[Policy]]) -> None:
        self.study, self.lab, self.policy, self.fields = study, lab, policy, fields
        self.seats = [1 + len(field) for field in fields]
        self.scale = math.lcm(*self.seats)
        self.most = len(fields) * self.scale * WHOLE_WIN

    def wins(self, candidates: Sequence[Document], first: int, last: int) -> list[Numbers]:
        players = [varied(self.policy, candidate) for candidate in candidates]
        requests = [
            Request(self.study.matchup([player, *field]), first, last)
            for player in players
            for field in self.fields
        ]
        played = iter(self.lab.first_slot_wins(requests))
        totals: list[Any] = [
            sum(next(played).astype(int) * (self.scale // seats) for seats in self.seats)
            for _ in players
        ]
        return totals

    def judge(self, candidates: Sequence[Document], first: int, last: int) -> list[Moments]:
        return [Moments.of(wins) for wins in self.wins(candidates, first, last)]

    def replays(self, ledger: Ledger) -> Iterator[tuple[int, bool]]:
        """Plays stored stages again. For each: its games, and whether they came out the same."""
        for candidate, first, last in ledger.stages():
            [again] = self.judge([candidate], first, last)
            is_same = ledger.recall(candidate, first, last) == [again.total, again.squares]
            yield (last - first) * sum(self.seats), is_same
