"""The result of one line-up's games."""

import logging
from pathlib import Path
from typing import Self

import pandas as pd

from experiments.analysis.standings import Standings
from experiments.framework.result import Result
from experiments.reporting.layout import NUMBER, RATE, Curves, Dots, Exhibit
from experiments.storage.archive import RUN_GAMES, Archive
from experiments.storage.chunk_store import ChunkStore
from experiments.storage.decisions import DECISIONS
from experiments.storage.folder import MANIFEST, RESULT, blaming, how_to_finish, read_result
from experiments.storage.manifest import Manifest
from sim.errors import InputError


def seats_exhibit(seats: pd.DataFrame, *, is_main: bool = True) -> Exhibit:
    table = seats.drop(columns="seat").rename(columns={"name": "seat"})
    chart = Dots("seat", "win_rate", "win rate (dashed: an even share)", 1 / len(seats))
    return Exhibit("seats", "Win rate by seat", table, {"win_rate": RATE}, chart, is_main=is_main)


def lengths_exhibit(lengths: pd.DataFrame, unit: str) -> Exhibit:
    chart = Curves("length", "share", "share of games", x_axis=f"{unit}s")
    return Exhibit("lengths", "Game length", lengths, {"share": RATE}, chart)


class RunResult(Result):
    """Who won, from which seat, with what scores, and how soon."""

    decisions: int
    """Moves made, in all the games."""
    games_per_second: float
    """Of play alone, without compiling."""
    digest: str
    """A hash of every game's outcome, in order."""
    finished: bool
    """False for a folder that lacks some of its games."""
    policies: pd.DataFrame
    """`policy`, the `seats` that it held, `win_rate` for each, `low`, `high`, `mean_score`."""
    seats: pd.DataFrame
    """By seat: `seat`, `name`, `win_rate`, `low`, `high`."""
    policy_by_seat: pd.DataFrame
    """The `win_rate` of each `policy` at each `seat` that it held, with `name`, `low`, `high`."""
    scores: pd.DataFrame
    """How often each `policy` made each `score`: `share`, `low`, `high`."""
    lengths: pd.DataFrame
    """How often each `length` occurs: `share`, `low`, `high`."""

    @classmethod
    def stored_in(cls, folder: Path, manifest: Manifest) -> Self:
        """It counts the games that are there and sound, whatever the folder claims."""
        with blaming(folder / MANIFEST):
            rotations = manifest.question["rotations"]
        standings = Standings(manifest.about.seat_names, manifest.labels, rotations)
        for stored in ChunkStore(folder / RUN_GAMES).within(0, manifest.games, mend=False):
            standings.add(stored.read())
        finish = how_to_finish(folder, manifest)
        if standings.games == 0:
            raise InputError(f"{folder} is unfinished: it has no file in {RUN_GAMES}/. {finish}")
        is_finished = standings.games == manifest.games
        fields = manifest.result_fields() | standings.run_fields(
            standings.games / standings.seconds
        )
        if not is_finished:
            done = f"{standings.games:,} of {manifest.games:,} games in {RUN_GAMES}/"
            fields["findings"] = [f"This run is unfinished: it has {done}. {finish}"]
        elif (folder / RESULT).is_file():
            try:
                with blaming(folder / RESULT):
                    saved = read_result(folder, manifest)["result"]
                    if saved["digest"] == standings.digest:
                        fields |= {
                            key: saved[key] for key in ("games_per_second", "notes", "command")
                        }
            except InputError as error:
                logging.getLogger("dinolab").warning(
                    "%s. The games themselves were counted.", error
                )
        arm = {"name": "", "start": 0, "stop": manifest.games} if is_finished else {"name": ""}
        return cls(fields | {"finished": is_finished}, Archive(folder, manifest, {RUN_GAMES: arm}))

    def decision_rows(self) -> pd.DataFrame:
        """Of a run with `decisions`: `game`, `step`, `seat`, `move`, and the mover's `score`."""
        if self.folder is None or not (self.folder / DECISIONS).is_dir():
            raise InputError("this run kept no decisions: give it decisions=True and out=")
        return pd.read_parquet(self.folder / DECISIONS)

    def _title(self) -> str:
        return f"{self.game_title}: {self.games:,} games, {len(self.seats)} players"

    def _exhibits(self) -> list[Exhibit]:
        even = 1 / len(self.seats)
        return [
            Exhibit(
                "policies",
                "Win rate by policy",
                self.policies,
                {"win_rate": RATE, "mean_score": NUMBER},
                Dots("policy", "win_rate", "win rate per seat held (dashed: an even share)", even),
                is_main=True,
            ),
            seats_exhibit(self.seats),
            Exhibit(
                "policy_by_seat",
                "Win rate by policy and seat",
                self.policy_by_seat.drop(columns="seat").rename(columns={"name": "seat"}),
                {"win_rate": RATE},
                Dots("policy", "win_rate", "win rate (dashed: an even share)", even, group="seat"),
            ),
            Exhibit(
                "scores",
                "Final scores",
                self.scores,
                {"share": RATE},
                Curves("score", "share", "share of its games", "policy"),
            ),
            lengths_exhibit(self.lengths, self.length_unit),
        ]
