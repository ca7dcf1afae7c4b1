"""The result of `league`."""

import pandas as pd

from experiments.framework.result import Result
from experiments.reporting.layout import RATE, STAKE, WHOLE, Dots, Exhibit, Heat
from experiments.stats.ratings import AVERAGE_RATING
from sim.outcomes import PAYOFF


class League(Result):
    """How many policies rank."""

    players: int
    """Seats at each table."""
    policies: pd.DataFrame
    """Best first: `policy`, `rating`, `low`, `high`, `win_rate`. Or by `mean_score`."""
    entered: list[str] = []
    """The policies in the order that they entered."""
    head_to_head: pd.DataFrame
    """How often a `policy` finished `ahead` of an `opponent`, with `low` and `high`.

    Of a payoff, its `lead` in score instead.
    """
    circles: list[list[str]]
    """Policies that each beat the next, while the last beats the first."""

    def _title(self) -> str:
        return f"{self.game_title}: a league of {len(self.policies)} policies, {self.games:,} games"

    def _of_stakes(self) -> list[Exhibit]:
        return [
            Exhibit(
                "ratings",
                "Mean score by policy",
                self.policies,
                {"mean_score": STAKE},
                Dots("policy", "mean_score", "mean score per seat held"),
                "Each met the others equally often, so this depends on who else is in the league.",
                is_main=True,
            ),
            Exhibit(
                "head_to_head",
                "Head to head",
                self.head_to_head,
                {"lead": STAKE},
                Heat("policy", "opponent", "lead", "the policy's score less the opponent's", 0),
                "In games that both played.",
            ),
        ]

    def _exhibits(self) -> list[Exhibit]:
        if self.outcome == PAYOFF:
            return self._of_stakes()
        by_name = self.policies.drop(columns="win_rate").set_index("policy")
        versions = by_name.loc[self.entered or by_name.index].reset_index()
        return [
            Exhibit(
                "ratings",
                "Ratings",
                self.policies,
                {"rating": WHOLE, "win_rate": RATE},
                Dots("policy", "rating", "rating"),
                "At one table, 400 points more means ten times as many wins. "
                f"A policy of the league's mean strength has {AVERAGE_RATING}.",
                is_main=True,
            ),
            Exhibit(
                "head_to_head",
                "Head to head",
                self.head_to_head,
                {"ahead": RATE},
                Heat(
                    "policy", "opponent", "ahead", "games in which the policy finished ahead", 0.5
                ),
                "In games that both played; a tie counts half.",
            ),
            Exhibit(
                "versions",
                "Ratings by version",
                versions,
                {"rating": WHOLE},
                Dots("policy", "rating", "rating"),
                "In the order that they entered.",
            ),
        ]


def findings(loops: list[list[str]]) -> list[str]:
    return [
        f"Results go round in a circle: {' beats '.join([*loop, loop[0]])}. "
        "One rating misleads for these, so read the head-to-head table."
        for loop in loops
    ]
