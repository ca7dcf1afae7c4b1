"""Adds up what a player's moves cost, with intervals across its games."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from experiments.stats.intervals import Estimate, Numbers, critical_value
from policies.expert.policy import FULL_SKILL
from sim.files import Document


def _ratio(above: Numbers, below: Numbers) -> Estimate:
    """Of two sums over the same games, by the delta method."""
    games, ratio = len(above), above.sum() / below.sum() if below.sum() else np.nan
    if games < 2 or np.isnan(ratio):
        return Estimate(ratio, np.nan, np.nan)
    error = np.std(above - ratio * below, ddof=1) * np.sqrt(games) / abs(below.sum())
    return Estimate(ratio, *(ratio + sign * critical_value(games) * error for sign in (-1, 1)))


class Mistakes:
    def __init__(self, rows: Sequence[Document], games: Sequence[int], worth_of_one: float) -> None:
        self._rows, self._games = pd.DataFrame(rows).assign(moves=1), list(games)
        self._rows[["cost", "cost_of_best", "cost_of_habit"]] *= worth_of_one
        self._rows["excess"] = self._rows["cost"] - self._rows["cost_of_best"]
        self._seats = (
            self._rows.groupby("game")["seat"]
            .nunique()
            .reindex(self._games, fill_value=0)
            .to_numpy()
        )

    def _by_game(self, rows: pd.DataFrame, column: str) -> Numbers:
        return rows.groupby("game")[column].sum().reindex(self._games, fill_value=0).to_numpy()

    def _per_game(self, rows: pd.DataFrame, column: str) -> Estimate:
        return _ratio(self._by_game(rows, column), self._seats)

    def _by_phase(self) -> list[Document]:
        found = [
            {"phase": phase}
            | self._per_game(rows, "cost").named("loss")
            | {"moves": len(rows) / self._seats.sum()}
            for phase, rows in self._rows.groupby("phase")
        ]
        return sorted(found, key=lambda row: -row["loss"])

    def _by_kind(self) -> list[Document]:
        """Ranked by what the judge would not have lost. Hard kinds of move cost everyone."""
        found, phases = [], self._rows.groupby("kind")["phase"].nunique().to_dict()
        for (phase, kind), rows in self._rows.groupby(["phase", "kind"]):
            contrasts = rows[rows["contrast"] != ""].groupby("contrast")["excess"].sum()
            found.append(
                {"phase": phase, "kind": f"{kind} ({phase})" if phases[kind] > 1 else kind}
                | self._per_game(rows, "excess").named("excess")
                | {
                    "loss": self._per_game(rows, "cost").value,
                    "moves": len(rows) / self._seats.sum(),
                    "mostly": contrasts.idxmax() if (contrasts > 0).any() else "",
                }
            )
        return sorted(found, key=lambda row: (-row["excess"], -row["loss"]))

    def fields(self, *, has_skills: bool) -> Document:
        own, best, habit, moves = (
            self._by_game(self._rows, column)
            for column in ("cost", "cost_of_best", "cost_of_habit", "moves")
        )
        # A lower skill plays by habit that much more often, so its loss lies in between.
        skill = (
            _ratio(habit - own, habit - best).scaled(FULL_SKILL)
            if (habit - best).sum() > 0
            else None
        )
        mean = _ratio(own, moves)
        return {
            "moves": int(moves.sum()),
            **mean.named("mean_loss"),
            "by_phase": self._by_phase(),
            "by_kind": self._by_kind(),
            "skill": skill.named("skill") if skill and has_skills else None,
        }
