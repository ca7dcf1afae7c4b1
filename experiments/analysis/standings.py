"""Adds up a matchup's chunks: who won, from which seat, with what scores, and how soon."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import numpy as np

from experiments.stats.intervals import Estimate, Moments, Numbers, mean_interval, rate_interval
from experiments.storage.chunk import WHOLE_WIN, Chunk
from sim.files import Document

MOST_VALUES = 300


class Histogram:
    """How often each value occurs, with the sums over blocks that its intervals need."""

    def __init__(self) -> None:
        self.totals: Counter[int] = Counter()
        self.squares: Counter[int] = Counter()
        self.blocks = self.in_block = 0

    def add(self, values: Numbers) -> None:
        """`values` has one row for each block."""
        self.blocks, self.in_block = self.blocks + len(values), values.shape[1]
        # The square of a value's count in a block is the number of ordered pairs that have it.
        columns = np.ascontiguousarray(values.T)  # NumPy is slow on short rows
        alike = np.zeros(columns.shape, np.uint8)  # a block has at most 36 values
        for column in columns:
            alike += columns == column
        lowest = int(columns.min())
        offsets = columns.ravel().astype(np.intp) - lowest
        totals, squares = np.bincount(offsets), np.bincount(offsets, weights=alike.ravel())
        for offset in np.flatnonzero(totals):
            self.totals[lowest + int(offset)] += int(totals[offset])
            self.squares[lowest + int(offset)] += int(squares[offset])

    @property
    def mean(self) -> float:
        return sum(value * times for value, times in self.totals.items()) / self.totals.total()

    def rows(self, name: str) -> list[Document]:
        """Values that never occurred are listed too, unless they are very many."""
        span = range(min(self.totals), max(self.totals))
        between = dict.fromkeys(span, 0) if len(span) <= MOST_VALUES else {}
        return [
            {name: value}
            | rate_interval(Moments(self.blocks, times, self.squares[value]), self.in_block).named(
                "share"
            )
            for value, times in sorted((between | dict(self.totals)).items())
        ]


class Standings:
    def __init__(self, seat_names: Sequence[str], labels: Sequence[str], rotations: int) -> None:
        self.seat_names, self.rotations, self._labels = seat_names, rotations, labels
        self.slots = {
            name: [slot for slot, label in enumerate(labels) if label == name] for name in labels
        }
        self.wins = {name: Moments() for name in self.slots}
        self.scores = {name: Histogram() for name in self.slots}
        self.seat_wins = [Moments() for _ in labels]
        self._seated = {
            (name, seat): Moments() for name in self.slots for seat in range(len(labels))
        }
        self.length, self.lengths = Moments(), Histogram()
        self.games = self.decisions = 0
        self.seconds = 0.0
        self._digest = hashlib.sha256()

    def add(self, chunk: Chunk) -> None:
        """The digest needs the chunks in order."""
        wins, scores = (
            chunk.by_block(chunk.by_slot(chunk.shares)),
            chunk.by_slot(chunk.by_seat("score")),
        )
        for name, slots in self.slots.items():
            self.wins[name].add(wins[:, slots].sum(axis=1))
            self.scores[name].add(scores[:, slots].reshape(len(wins), -1))
        for moments, column in zip(self.seat_wins, chunk.by_block(chunk.shares).T, strict=True):
            moments.add(column)
        kinds = np.array([self.slots[label][0] for label in self._labels], np.int8)
        seated, shares = kinds[chunk.by_seat("slot").T], chunk.shares.T
        for (name, seat), moments in self._seated.items():
            moments.add(chunk.by_block(shares[seat] * (seated[seat] == self.slots[name][0])))
        self.length.add(chunk.by_block(chunk.outcomes["length"]))
        self.lengths.add(chunk.outcomes["length"].reshape(len(wins), -1))
        self.games += chunk.games
        self.decisions += int(chunk.outcomes["decisions"].sum(dtype=np.int64))
        self.seconds += chunk.seconds
        self._digest.update(chunk.digested())

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    def rate_of(self, name: str) -> Estimate:
        """For each seat that it holds."""
        rate = rate_interval(self.wins[name], self.rotations * WHOLE_WIN)
        return rate.scaled(1 / len(self.slots[name]))

    def policy_by_seat(self) -> list[Document]:
        return [
            {"policy": name, "seat": seat, "name": self.seat_names[seat]}
            | rate_interval(wins, games * WHOLE_WIN).named("win_rate")
            for (name, seat), wins in self._seated.items()
            if (games := self._games_at(name, seat))
        ]

    def _games_at(self, name: str, seat: int) -> int:
        """In each block."""
        return len(self.slots[name]) if self.rotations > 1 else int(seat in self.slots[name])

    def policy_rows(self) -> list[Document]:
        rows = []
        for name, slots in self.slots.items():
            rate = self.rate_of(name)
            if len(self.slots) == 1:  # it takes every win, so its rate is known exactly
                rate = rate._replace(low=rate.value)
            row = {"policy": name, "seats": len(slots), **rate.named("win_rate")}
            rows.append(row | {"mean_score": self.scores[name].mean})
        return rows

    def seat_rows(self) -> list[Document]:
        return [
            {"seat": seat, "name": self.seat_names[seat]}
            | rate_interval(moments, self.rotations * WHOLE_WIN).named("win_rate")
            for seat, moments in enumerate(self.seat_wins)
        ]

    def score_rows(self) -> list[Document]:
        return [
            {"policy": name} | row
            for name, scores in self.scores.items()
            for row in scores.rows("score")
        ]

    def mean_length(self) -> Document:
        return mean_interval(self.length, self.rotations).named("length")

    def run_fields(self, games_per_second: float) -> Document:
        return {
            "games": self.games,
            "decisions": self.decisions,
            "games_per_second": games_per_second,
            "digest": self.digest,
            "finished": True,
            "policies": self.policy_rows(),
            "seats": self.seat_rows(),
            "policy_by_seat": self.policy_by_seat(),
            "scores": self.score_rows(),
            "lengths": self.lengths.rows("length"),
        }
