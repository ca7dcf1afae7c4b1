"""A run of finished games, in memory and as a Parquet file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from experiments.stats.intervals import Numbers
from sim.batch import Outcome
from sim.outcomes import PAYOFF, TOGETHER, Terms

if TYPE_CHECKING:
    import pyarrow as pa

WHOLE_WIN = 60  # divisible by any number of winners, so that shares add up as whole numbers
OUTCOME = np.dtype(Outcome)
BY_SEAT = ("slot", "score", "rank")
BY_GAME = ("length", "decisions", "lead_changes", "halfway_leader")
USUAL_COLUMNS = ("game", "deal", "seat", "policy", "win_share", *BY_SEAT, *BY_GAME)
METADATA_KEY = b"dinolab"


@dataclass
class Chunk:
    """Whole blocks of one matchup. Arrays are by game and seat unless they say otherwise."""

    start: int
    terms: Terms
    rotations: int
    outcomes: Numbers
    seconds: float = 0.0
    # `counts`: for each slot, what its policy counted. `tally`: the sums of each of the game's
    # measures over blocks, and of their squares.
    extras: dict[str, Any] = field(default_factory=dict)
    # Further columns of its rows: measures, and what its bots noted.
    columns: dict[str, Numbers] = field(default_factory=dict)
    encoded: bytes | None = None
    decisions: bytes | None = None  # as Parquet

    @property
    def seats(self) -> int:
        return self.terms.seats

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def stop(self) -> int:
        return self.start + self.games

    def part(self, start: int, stop: int) -> "Chunk":
        outcomes = self.outcomes[start - self.start : stop - self.start]
        return Chunk(start, self.terms, self.rotations, outcomes)

    def by_seat(self, name: str) -> Numbers:
        return self.outcomes[name][:, : self.seats]

    @cached_property
    def shares(self) -> Numbers:
        """Of `WHOLE_WIN`."""
        wins = np.ascontiguousarray(self.by_seat("rank").T) == 1  # NumPy is slow on short rows
        sides = wins[[team[0] for team in self.terms.teams]] if self.terms.teams else wins
        sharing = np.int32(1) if self.terms.outcome == TOGETHER else sides.sum(0, dtype=np.int32)
        shares: Numbers = wins * (WHOLE_WIN // sharing)
        return shares.T

    @property
    def values(self) -> Numbers:
        """What counts: the stakes, or else the shares."""
        return self.by_seat("score") if self.terms.outcome == PAYOFF else self.shares

    def side_scores(self) -> Numbers:
        """By game and side: its best."""
        scores = self.by_seat("score")
        if not self.terms.teams:
            return scores
        return np.stack([scores[:, team].max(axis=1) for team in self.terms.teams], axis=1)

    def by_slot(self, values: Numbers) -> Numbers:
        """Rearrange values from seats to the slots that sat there."""
        arranged, games = np.empty_like(values, order="F"), np.arange(self.games)
        for seat, slots in enumerate(self.by_seat("slot").T):
            arranged[games, slots] = values[:, seat]
        return arranged

    def by_block(self, values: Numbers) -> Numbers:
        """Sum over the games of each block."""
        sums: Numbers = values[:: self.rotations].astype(np.int64)
        for rotation in range(1, self.rotations):
            sums += values[rotation :: self.rotations]
        return sums

    def first_slot_values(self) -> Numbers:
        """By block."""
        sums = self.by_block(self.values[self.by_seat("slot") == 0])
        return sums if self.terms.outcome == PAYOFF else sums.astype(np.int16)

    def digested(self) -> bytes:
        """The bytes that the digest takes for these games."""
        columns = [column for name in BY_SEAT for column in self.by_seat(name).T]
        columns += [self.outcomes["length"], self.outcomes["decisions"]]
        return np.stack(columns, dtype="<i4").T.tobytes()

    def table(self, labels: Sequence[str]) -> "pa.Table":
        """One row for each game and seat."""
        import pyarrow as pa

        names = list(dict.fromkeys(labels))
        named = np.array([names.index(label) for label in labels], dtype=np.int8)
        numbers = np.arange(self.start, self.stop, dtype=np.int64).repeat(self.seats)
        columns = {
            "game": numbers,
            "deal": numbers // self.rotations,
            "seat": np.tile(np.arange(self.seats, dtype=np.int8), self.games),
            "policy": pa.DictionaryArray.from_arrays(named[self.by_seat("slot").ravel()], names),
            "win_share": self.shares.ravel() / WHOLE_WIN,
            **{name: self.by_seat(name).ravel() for name in BY_SEAT},
            **{name: self.outcomes[name].repeat(self.seats) for name in BY_GAME},
            **{name: values.ravel() for name, values in sorted(self.columns.items())},
        }
        facts = {"seats": self.seats, "rotations": self.rotations, "seconds": self.seconds}
        facts |= self.terms.fields()
        return pa.table(
            columns, metadata={METADATA_KEY: json.dumps({**facts, "extras": self.extras})}
        )


def encode(chunk: Chunk, labels: Sequence[str]) -> bytes:
    return _parquet(chunk.table(labels))


def with_zeros(content: bytes, names: Sequence[str]) -> bytes:
    """A chunk's file with these further columns."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    table = pq.read_table(pa.BufferReader(content))
    for name in names:
        table = table.append_column(name, pa.array(np.zeros(len(table))))
    return _parquet(table)


def _parquet(table: "pa.Table") -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    sink = pa.BufferOutputStream()
    counted = dict.fromkeys(("game", "deal"), "DELTA_BINARY_PACKED")
    others = [name for name in table.column_names if name not in counted]
    pq.write_table(table, sink, use_dictionary=others, column_encoding=counted)
    return bytes(sink.getvalue())


def decode(content: bytes) -> Chunk:
    import pyarrow as pa
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(content))
    facts = json.loads(file.schema_arrow.metadata[METADATA_KEY])
    table, seats = file.read(["game", *BY_SEAT, *BY_GAME], use_threads=False), facts["seats"]
    outcomes = np.zeros(len(table) // seats, OUTCOME)
    for name in BY_SEAT:
        outcomes[name][:, :seats] = table[name].to_numpy().reshape(-1, seats)
    for name in BY_GAME:
        outcomes[name] = table[name].to_numpy()[::seats]
    start, terms = table["game"][0].as_py(), Terms.read(seats, facts)
    return Chunk(start, terms, facts["rotations"], outcomes, facts["seconds"], facts["extras"])
