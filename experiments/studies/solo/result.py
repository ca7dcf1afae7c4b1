"""The result of `solo`."""

from itertools import groupby, pairwise

import pandas as pd

from experiments.analysis.habits import habit_exhibits
from experiments.framework.result import Result
from experiments.reporting.layout import RATE, Dots, Exhibit, with_interval, written
from sim.files import Document

ON_TARGET = 0.025


class Solo(Result):
    """One Dinobot with three levels, measured on deals that the search never saw."""

    policy: str
    """The Dinobot, whose deck and lists are unchanged."""
    player: str
    """Who stood in for the person."""
    bots: int
    """Copies of the Dinobot at the table."""
    seat: int | None
    """The player's, or None for each in turn."""
    best: str | None
    """The path of a policy file that takes `:level=easy`."""
    best_toml: str
    """That file's text."""
    levels: pd.DataFrame
    """By `level`: its `bonus`, its `target`, and the player's `win_rate`, `low`, `high`."""
    by_seat: pd.DataFrame
    """The player's `win_rate` by `level` and `seat`, with `name`, `low`, `high`."""
    by_player: pd.DataFrame
    """The `win_rate` of weaker and stronger `player`s by `level`, with `low`, `high`."""
    habits: pd.DataFrame
    """By `policy`: the `effort` of a turn in `actions` and `criteria`, `mean_score`, `swing`."""
    mix: pd.DataFrame
    """By `policy` and `action`: its `share` of what the bot did."""

    def _title(self) -> str:
        bots = f"{self.bots} of {self.policy}" if self.bots > 1 else self.policy
        return f"{self.game_title}: three levels of {bots} for {self.player}, {self.games:,} games"

    def _exhibits(self) -> list[Exhibit]:
        axis, rate = "the player's win rate", {"win_rate": RATE}
        seats = self.by_seat.drop(columns="seat").rename(columns={"name": "seat"})
        return [
            Exhibit("levels", "The levels", self.levels, rate | {"target": RATE}, is_main=True),
            Exhibit(
                "by_seat",
                "By the player's seat",
                seats,
                rate,
                Dots("seat", "win_rate", axis, group="level"),
                is_main=True,
            ),
            Exhibit(
                "by_player",
                "For weaker and stronger players",
                self.by_player,
                rate,
                Dots("player", "win_rate", axis, group="level"),
                is_main=True,
            ),
            *habit_exhibits(self.habits, self.mix, self.length_unit),
        ]


def findings(fields: Document) -> list[str]:
    found = []
    for row in fields["levels"]:
        rate = with_interval(row["win_rate"], row["low"], row["high"], RATE)
        line = f"At {row['level']} ({row['bonus']}), the player wins {rate}."
        if abs(row["win_rate"] - row["target"]) > ON_TARGET:
            is_unclear = row["low"] <= row["target"] <= row["high"]
            line += f" That misses {written(row['target'], RATE)}"
            line += (
                ", perhaps by chance." if is_unclear else "; more games may find a nearer bonus."
            )
        found.append(line)
    return [*found, _of_the_seats(fields), _of_the_order(fields["by_player"])]


def _of_the_seats(fields: Document) -> str:
    easy, normal, hard = fields["levels"]
    rows = [row for row in fields["by_seat"] if row["level"] == normal["level"]]
    worst, *_, best = sorted(rows, key=lambda row: row["win_rate"])
    if best["low"] <= worst["high"]:
        return "At normal, no seat is clearly better for the player."
    line = "At normal, the player wins " + " and ".join(
        f"{written(row['win_rate'], RATE)} from {row['name']}" for row in (best, worst)
    )
    if best["win_rate"] - worst["win_rate"] > (easy["win_rate"] - hard["win_rate"]) / 2:
        return f"{line}. That is more than a whole level, so fit each seat with --seat."
    return f"{line}."


def _of_the_order(rows: list[Document]) -> str:
    by_player = groupby(sorted(rows, key=lambda row: row["player"]), lambda row: row["player"])
    unclear = [
        player
        for player, own in by_player
        if any(easier["low"] <= harder["high"] for easier, harder in pairwise(own))
    ]
    if unclear:
        return f"The levels are not shown to keep their order for {', '.join(unclear)}."
    return "The levels keep their order for every weaker and stronger player that was tried."
