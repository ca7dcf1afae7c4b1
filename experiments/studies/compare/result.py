"""The result of `compare`."""

from typing import Literal

import pandas as pd

from experiments.framework.result import Result
from experiments.reporting.layout import POINTS, RATE, Curves, Dots, Exhibit, with_interval
from experiments.stats.intervals import Estimate


class Comparison(Result):
    """Whether A wins more than B."""

    verdict: Literal["better", "worse", "equivalent", "undecided"]
    """Of A, against B."""
    difference: float
    """A's win rate minus B's."""
    low: float
    """The lower end of its 95% interval."""
    high: float
    """The upper end."""
    margin: float
    """A difference too small to matter."""
    is_as_required: bool | None = None
    """Whether what `require` asked was shown."""
    policies: pd.DataFrame
    """`policy`, `win_rate`, `low`, `high`."""
    looks: pd.DataFrame
    """The `difference`, `low` and `high` after each number of `games`."""

    def _title(self) -> str:
        first, second = self.policies["policy"]
        return f"{self.game_title}: {first} compared with {second}"

    def _exhibits(self) -> list[Exhibit]:
        return [
            Exhibit(
                "policies",
                "Win rate against the same field",
                self.policies,
                {"win_rate": RATE},
                Dots("policy", "win_rate", "win rate"),
                "These intervals ignore the pairing and the early stop. Trust the difference.",
                is_main=True,
            ),
            Exhibit(
                "looks",
                "The difference as games were played",
                self.looks,
                {"difference": POINTS},
                Curves("games", "difference", "difference in win rate, points", reference=0),
                "The band holds the true difference at every look at once.",
            ),
        ]


def finding(verdict: str, names: list[str], difference: Estimate, margin: float, games: int) -> str:
    first, second = names
    opening = {
        "better": f"{first} is better than {second}",
        "worse": f"{first} is worse than {second}",
        "equivalent": f"{first} and {second} are equivalent, within ±{100 * margin:g} points",
        "undecided": "Undecided, so more games are needed",
    }[verdict]
    return f"{opening}: {with_interval(*difference, POINTS)} of win rate, after {games:,} games."
