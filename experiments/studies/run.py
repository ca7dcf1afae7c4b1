"""Who wins?"""

from pathlib import Path
from typing import Unpack

import pandas as pd

from experiments.reporting.layout import NUMBER, RATE, Curves, Dots, Section
from experiments.reporting.result import Result
from experiments.runner.chunk import Chunk
from experiments.runner.folder import RESULT, how_to_finish, read_stored
from experiments.runner.lab import Request
from experiments.runner.store import ChunkStore
from experiments.studies.counts import MAX_GAMES, Count, blocks_for, game_count
from experiments.studies.standings import Standings
from experiments.studies.study import Options, Policies, Study
from sim.catalog import find_game
from sim.errors import InputError
from sim.files import Document

MOST_GAMES_HELD = 1_000_000  # in memory, by a run that has no folder


def seats_section(seats: pd.DataFrame, *, is_main: bool = True) -> Section:
    table = seats.drop(columns="seat").rename(columns={"name": "seat"})
    chart = Dots("seat", "win_rate", "win rate (dashed: an even share)", 1 / len(seats))
    return Section("seats", "Win rate by seat", table, {"win_rate": RATE}, chart, is_main=is_main)


def lengths_section(lengths: pd.DataFrame, game: str) -> Section:
    unit = f"{find_game(game).length_unit}s"
    chart = Curves("length", "share", "share of games", x_axis=unit)
    return Section("lengths", "Game length", lengths, {"share": RATE}, chart)


class RunResult(Result):
    kind = "run"
    tables = ("policies", "seats", "scores", "lengths")
    _held: list[Chunk] | None = None
    _labels: list[str]

    def rows(self) -> pd.DataFrame:
        """One row for each game and seat."""
        import pyarrow as pa

        chunks = self._held
        if self.folder:
            stored = ChunkStore(self.folder / "games").within(0, MAX_GAMES * 2, mend=False)
            chunks = [one.read() for one in stored]
        if chunks is None:
            raise InputError(
                f"a run of over {MOST_GAMES_HELD:,} games keeps its rows only with out="
            )
        rows: pd.DataFrame = pa.concat_tables(
            chunk.table(self._labels) for chunk in chunks
        ).to_pandas()
        return rows

    def _title(self) -> str:
        return f"{find_game(self.game).title}: {self.games:,} games, {len(self.seats)} players"

    def _sections(self) -> list[Section]:
        even = 1 / len(self.seats)
        return [
            Section(
                "policies",
                "Win rate by policy",
                self.policies,
                {"win_rate": RATE, "mean_score": NUMBER},
                Dots("policy", "win_rate", "win rate per seat held (dashed: an even share)", even),
                is_main=True,
            ),
            seats_section(self.seats),
            Section(
                "scores",
                "Final scores",
                self.scores,
                {"share": RATE},
                Curves("score", "share", "share of its games", "policy"),
            ),
            lengths_section(self.lengths, self.game),
        ]


def _fields(standings: Standings, games_per_second: float) -> Document:
    return {
        "games": standings.games,
        "decisions": standings.decisions,
        "games_per_second": games_per_second,
        "digest": standings.digest,
        "policies": standings.policy_rows(),
        "seats": standings.seat_rows(),
        "scores": standings.score_rows(),
        "lengths": standings.lengths.rows("length"),
    }


def run(
    game: str, *policies: Policies, games: Count = 10_000, **options: Unpack[Options]
) -> RunResult:
    """Play a line-up, one policy for each seat, with the seats rotating on shared deals."""
    asked = game_count(games)
    study = Study("run", game, options)
    lineup = study.load(*policies)
    labels = [policy.label for policy in lineup]
    rotations = len(lineup) if len(set(labels)) > 1 else 1
    matchup, blocks = study.matchup(lineup, rotations=rotations), blocks_for(asked, rotations)
    study.note_rounding(asked, blocks * rotations)
    standings = Standings(study.game, labels, rotations)
    held: list[Chunk] | None = None if study.folder or asked > MOST_GAMES_HELD else []
    with study.open(blocks * rotations, labels, {"rotations": rotations}) as lab:
        for _, chunk in lab.chunks([Request(matchup, 0, blocks)]):
            standings.add(chunk)
            if held is not None:
                held.append(Chunk(chunk.start, chunk.seats, rotations, chunk.outcomes))
        if reused := standings.games - lab.games_played:
            study.notes.append(f"{reused:,} of the games were already in the folder.")
        speed = standings.games / standings.seconds
        if lab.games_played:
            speed = lab.games_played / lab.seconds_playing
        study.notes.append(
            f"{speed:,.{0 if speed >= 10 else 2}f} games a second. Digest {standings.digest[:16]}."
        )
        result = study.finish(RunResult, _fields(standings, speed) | {"finished": True}, [])
    result._held, result._labels = held, labels
    return result


def load_run(folder: Path, manifest: Document) -> RunResult:
    """Count the games that are there and sound, whatever the folder claims."""
    game, labels = find_game(manifest["game"]), [policy["label"] for policy in manifest["policies"]]
    standings = Standings(game, labels, manifest["question"]["rotations"])
    for stored in ChunkStore(folder / "games").within(0, manifest["games"], mend=False):
        standings.add(stored.read())
    finish = how_to_finish(folder, manifest)
    if standings.games == 0:
        raise InputError(f"{folder} is unfinished, and holds no games yet. {finish}")
    is_finished = standings.games == manifest["games"]
    fields = {
        "game": game.name,
        "seed": manifest["seed"],
        **_fields(standings, standings.games / standings.seconds),
        "findings": [],
        "notes": [game.notice] if game.notice else [],
        "command": manifest["command"],
    }
    if not is_finished:
        done = f"{standings.games:,} of {manifest['games']:,} games"
        fields["findings"] = [f"This run is unfinished: it has {done}. {finish}"]
    elif (folder / RESULT).is_file():
        saved = read_stored(folder / RESULT)["result"]
        if saved["digest"] == standings.digest:
            fields |= {key: saved[key] for key in ("games_per_second", "notes")}
    result = RunResult(fields | {"finished": is_finished}, folder)
    result._labels = labels
    return result
