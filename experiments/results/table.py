"""The finished games of a `table`."""

import pandas as pd

from experiments.reporting.layout import Exhibit
from experiments.results.run import RunResult


class TableResult(RunResult):
    """Like a run's result, with the games listed."""

    played: pd.DataFrame
    """By `game`: its `scores`, its `winners`, and the `undos` and `hints` that make it `helped`."""

    def _exhibits(self) -> list[Exhibit]:
        text = "A game counts as helped if it had an undo or a hint."
        return [
            Exhibit("played", "The games", self.played, text=text, is_main=True),
            *super()._exhibits(),
        ]
