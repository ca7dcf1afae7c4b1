"""The result of `bench`."""

import pandas as pd

from experiments.framework.result import Result
from experiments.reporting.layout import NUMBER, WHOLE, Exhibit


class Bench(Result):
    """How fast this machine plays. It spans games, and has no field about one."""

    cores: int
    """That Dinolab may use."""
    machine: str
    """Its processor's kind, and Python's version."""
    speeds: pd.DataFrame
    """By `game` and `policy`: `games_per_second`, `decisions_per_second`, `all_cores`."""

    def rows(self) -> pd.DataFrame:
        """One row for each game and policy."""
        return self.speeds

    def _basis(self, exhibit: Exhibit) -> str:
        return "Each policy holds every seat, up to four."

    def _rules_note(self) -> list[str]:
        return []

    def _title(self) -> str:
        return f"Speed on this machine: {self.cores} cores, {self.machine}"

    def _exhibits(self) -> list[Exhibit]:
        table = self.speeds
        formats = {"games_per_second": NUMBER, "decisions_per_second": WHOLE, "all_cores": NUMBER}
        return [
            Exhibit(
                "speeds", "One core, and games a second on all cores", table, formats, is_main=True
            )
        ]
