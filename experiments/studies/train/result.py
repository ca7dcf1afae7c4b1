"""The result of `train`."""

from collections import Counter

import pandas as pd

from experiments.framework.headline import headline_of
from experiments.framework.result import Result, WinRate
from experiments.reporting.layout import WHOLE, Curves, Exhibit
from experiments.stats.intervals import Estimate
from sim.outcomes import TOGETHER, Terms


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
        headline, even = self._headline, self._even(1 + len(self.against))
        axis = f"{headline.name} {_company(self.outcome, self.against)}"
        chart = Curves("games", headline.column, axis, reference=even, x_axis="games of training")
        formats = headline.formats | {"games": WHOLE}
        text = "" if even is None else "The dashed line is an even share."
        return [
            Exhibit(
                "progress", "The learning curve", self.progress, formats, chart, text, is_main=True
            )
        ]


def _field(names: list[str]) -> str:
    return " and ".join(
        f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()
    )


def _company(outcome: str, names: list[str]) -> str:
    return f"{'with' if outcome == TOGETHER else 'against'} {_field(names)}" if names else "alone"


def findings(terms: Terms, trained: Estimate, against: list[str], best: object) -> list[str]:
    headline, company = headline_of(terms.outcome), _company(terms.outcome, against)
    if terms.teams:
        partners = [against[slot - 1] for slot in terms.sides[0][1:]]
        rivals = [name for slot, name in enumerate(against, 1) if slot not in terms.sides[0]]
        company = f"with {_field(partners)} against {_field(rivals)}"
    found = [
        f"The trained player {headline.verb} {headline.text(trained)} {company}"
        f"{headline.even_text(terms.even)}."
    ]
    return [*found, f"Name {best} wherever a policy goes."] if best else found
