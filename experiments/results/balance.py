"""The result of `balance`."""

from typing import Any

import pandas as pd

from experiments.analysis.worth import Claim
from experiments.reporting.layout import (
    NUMBER,
    POINTS,
    RATE,
    Curves,
    Dots,
    Exhibit,
    with_interval,
    written,
)
from experiments.results.result import Result
from experiments.results.run import lengths_exhibit, seats_exhibit

MOST_FINDINGS = 6
MOST_OF_A_KIND = 3
PAIRS_DRAWN = 20


class Balance(Result):
    """Whether the seats are even, and what each thing is worth."""

    policy: str
    """Held every seat."""
    players: int
    """Seats at the table."""
    seat_advantage: bool
    """Whether any seat is clearly off an even share."""
    seats: pd.DataFrame
    """By seat: `seat`, `name`, `win_rate`, `low`, `high`."""
    worth: pd.DataFrame
    """By `group` and `name`: `worth`, `low`, `high`, and a pair's `synergy`."""
    skill: pd.DataFrame
    """How far skill and the deal decide: `measure`, `value`, `low`, `high`."""
    race: pd.DataFrame
    """How close the games were: `measure`, `value`, `low`, `high`."""
    lengths: pd.DataFrame
    """How often each `length` occurs: `share`, `low`, `high`."""
    measures: pd.DataFrame
    """The game's own counts: `measure`, `label`, `value`, `low`, `high`."""
    groups: dict[str, str]
    """What each group of `worth` does to a seat."""
    measure_kinds: dict[str, dict[str, Any]]
    """For each measure: its `title` and `unit`, and whether it `is_series`."""

    def _title(self) -> str:
        players = f"{self.players} {self.policy} players"
        return f"{self.game_title}: balance with {players}, {self.games:,} games"

    def _exhibits(self) -> list[Exhibit]:
        groups, measures = set(self.worth.get("group", ())), set(self.measures.get("measure", ()))
        return [
            seats_exhibit(self.seats),
            *(
                self._worth_exhibit(group, text)
                for group, text in self.groups.items()
                if group in groups
            ),
            Exhibit(
                "skill",
                "Skill and luck",
                self.skill,
                {"value": RATE},
                Dots("measure", "value", "share"),
                "The deal's share is how much of the variance in who wins goes with the shuffle, "
                "found by playing each deal several times. Players who never vary make it high.",
                is_main=True,
                headings={"value": "share"},
            ),
            *self._race_exhibits(),
            lengths_exhibit(self.lengths, self.length_unit),
            *(self._measure_exhibit(name) for name in self.measure_kinds if name in measures),
        ]

    def _worth_exhibit(self, group: str, text: str) -> Exhibit:
        rows = self.worth[self.worth["group"] == group].drop(columns="group")
        rows = rows.dropna(axis="columns", how="all").sort_values("worth", ascending=False)
        is_combined = "synergy" in rows
        if is_combined:
            text += (
                " Synergy is what the pair adds beyond its parts. "
                f"The plot shows the best {PAIRS_DRAWN}."
            )
        formats = {"worth": POINTS} | ({"synergy": POINTS} if is_combined else {})
        chart = Dots("name", "worth", "change in win rate, points", 0, PAIRS_DRAWN)
        title = f"Worth of each {group} (by intervention)"
        return Exhibit(f"worth_{group}", title, rows, formats, chart, text, is_main=not is_combined)

    def _race_exhibits(self) -> list[Exhibit]:
        is_share = self.race["measure"].str.startswith("share")
        title = "Ties and comebacks (observed)"
        return [
            Exhibit(
                "race",
                "The race (observed)",
                self.race[~is_share],
                {"value": NUMBER},
                is_main=True,
                headings={"value": "mean"},
            ),
            Exhibit(
                "race_shares",
                title,
                self.race[is_share],
                {"value": RATE},
                is_main=True,
                headings={"value": "share"},
            ),
        ]

    def _measure_exhibit(self, name: str) -> Exhibit:
        kind = self.measure_kinds[name]
        unit, rows = kind["unit"], self.measures[self.measures["measure"] == name]
        rows = rows.drop(columns="measure").assign(label=rows["label"].str.replace("_", " "))
        chart: Dots | Curves = Dots("label", "value", unit, 0)
        if kind["is_series"]:
            rows = rows.assign(label=rows["label"].astype(int))
            chart = Curves("label", "value", unit, x_axis=self.length_unit)
        label = self.length_unit if kind["is_series"] else name.replace("_", " ")
        headings = {"label": f"kind of {label}" if label == unit else label, "value": unit}
        formats = {"value": RATE if unit.startswith("share") else NUMBER}
        return Exhibit(name, f"{kind['title']} (observed)", rows, formats, chart, headings=headings)


def _sentence(claim: Claim) -> str:
    if claim.kind == "seat":
        edge = "an advantage" if claim.effect > 0 else "a disadvantage"
        return (
            f"{claim.name.capitalize()} has {edge}: "
            f"it wins {with_interval(*claim.estimate, RATE)}, where "
            f"{written(claim.reference, RATE)} would be even."
        )
    if claim.is_synergy:
        return (
            f"The {claim.kind} {claim.name} is worth {'more' if claim.effect > 0 else 'less'} than "
            f"its parts, by {with_interval(*claim.estimate, POINTS)} of win rate."
        )
    return (
        f"The {claim.kind} {claim.name} is {'stronger' if claim.effect > 0 else 'weaker'} than the "
        f"others: it is worth {with_interval(*claim.estimate, POINTS)} of win rate, against their "
        f"mean of {written(claim.reference, POINTS)}."
    )


def findings(proven: list[Claim]) -> list[str]:
    """The largest effects first, and only a few of each kind."""
    shown: list[Claim] = []
    for claim in sorted(proven, key=lambda claim: (-round(abs(claim.effect), 9), -claim.effect)):
        if sum(other.kind == claim.kind for other in shown) < MOST_OF_A_KIND:
            shown.append(claim)
    found = [_sentence(claim) for claim in shown[:MOST_FINDINGS]]
    if not any(claim.kind == "seat" for claim in proven):
        found.append("No seat has a clear advantage.")
    return found
