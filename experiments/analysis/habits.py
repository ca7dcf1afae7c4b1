"""What a Dinobot is like at the table: the work that it takes, its swings, and what it does."""

import math
from collections import Counter

import pandas as pd

from experiments.reporting.layout import NUMBER, RATE, Exhibit
from experiments.stats.intervals import Moments
from experiments.storage.chunk import Chunk
from sim.files import Document

DID = "did."


class Habits:
    def __init__(self, slot: int = 0) -> None:
        self._slot, self._scores = slot, Moments()
        self.counts: Counter[str] = Counter()
        self.games = self.turns = 0

    def add(self, chunk: Chunk) -> None:
        counts = chunk.extras["counts"][self._slot]
        self.counts.update(counts)
        self.games += chunk.games
        if "actions_read" in counts:  # which the first release did not count
            self.turns += int(chunk.outcomes["length"].sum())
        self._scores.add(chunk.by_seat("score")[chunk.by_seat("slot") == self._slot])

    @property
    def lookups(self) -> int:
        return self.counts["actions_read"] + self.counts["lines_read"]

    @property
    def done(self) -> dict[str, int]:
        return {key.removeprefix(DID): n for key, n in self.counts.items() if key.startswith(DID)}

    def row(self, policy: str) -> Document:
        turns = self.turns or math.nan
        return {
            "policy": policy,
            "effort": self.lookups / turns,
            "actions": self.counts["actions_read"] / turns,
            "criteria": self.counts["lines_read"] / turns,
            "mean_score": self._scores.mean,
            "swing": math.sqrt(self._scores.variance),
        }

    def mix_rows(self, policy: str) -> list[Document]:
        total = sum(self.done.values()) or math.nan
        return [
            {"policy": policy, "action": word, "share": n / total} for word, n in self.done.items()
        ]


def habit_fields(by_policy: dict[str, Habits]) -> Document:
    return {
        "habits": [habits.row(name) for name, habits in by_policy.items()],
        "mix": [row for name, habits in by_policy.items() for row in habits.mix_rows(name)],
    }


def habit_exhibits(habits: pd.DataFrame, mix: pd.DataFrame, unit: str) -> list[Exhibit]:
    if habits.empty or mix.empty:
        return []
    names = list(habits["policy"])
    shares = mix.pivot_table("share", "action", "policy", sort=False, dropna=False)
    return [
        Exhibit(
            "habits",
            "At the table",
            habits,
            dict.fromkeys(habits.columns[1:], NUMBER),
            text=f"Effort is the actions and criteria that a person looks up in a {unit}. "
            "Swing is the standard deviation of the bot's final score.",
            is_main=True,
        ),
        Exhibit(
            "mix",
            "Its mix of actions",
            shares[names].reset_index().rename_axis(columns=None),
            dict.fromkeys(names, RATE),
            is_main=True,
        ),
    ]
