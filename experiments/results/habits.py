"""The tables that `tune`, `solo` and `ablate` show of a Dinobot at the table."""

import pandas as pd

from experiments.reporting.layout import NUMBER, RATE, Exhibit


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
