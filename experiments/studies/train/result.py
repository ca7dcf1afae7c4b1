"""The result of `train`."""

from collections import Counter

import pandas as pd

from experiments.framework.result import Result, WinRate
from experiments.reporting.layout import RATE, WHOLE, Curves, Exhibit, with_interval, written
from experiments.stats.intervals import Estimate


class Training(Result):
    """A learned player, measured on deals that it never trained on."""

    start: str | None
    """The player that it started from, if any."""
    against: list[str]
    """The other seats when it was measured."""
    is_best_reply: bool
    """Whether it trained against those alone."""
    best: str | None
    """The path of its policy file."""
    weights_digest: str
    """Alike for two trainings that learned the same weights."""
    trained: WinRate
    """At the end."""
    progress: pd.DataFrame
    """The learning curve: its `win_rate` after each number of `games`, with `low` and `high`."""

    def _title(self) -> str:
        aim = f"a reply to {_field(self.against)}" if self.is_best_reply else "a player"
        start = f" from {self.start}" if self.start else ""
        return f"{self.game_title}: training {aim}{start}, {self.games:,} games"

    def _basis(self, exhibit: Exhibit) -> str:
        return f"{super()._basis(exhibit)} The last rests on {self.table_games['rates']:,} others."

    def _exhibits(self) -> list[Exhibit]:
        axis, even = f"win rate against {_field(self.against)}", 1 / (1 + len(self.against))
        chart = Curves("games", "win_rate", axis, reference=even, x_axis="games of training")
        formats = {"win_rate": RATE, "games": WHOLE}
        text = "The dashed line is an even share."
        return [
            Exhibit(
                "progress", "The learning curve", self.progress, formats, chart, text, is_main=True
            )
        ]


def _field(names: list[str]) -> str:
    return " and ".join(
        f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()
    )


def findings(trained: Estimate, against: list[str], best: object) -> list[str]:
    found = [
        f"The trained player wins {with_interval(*trained, RATE)} against {_field(against)}, "
        f"where {written(1 / (1 + len(against)), RATE)} would be even."
    ]
    return [*found, f"Name {best} wherever a policy goes."] if best else found
