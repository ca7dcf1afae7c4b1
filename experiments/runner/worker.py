"""Plays one chunk. This is all that runs on a worker."""

import dataclasses
import time
from threading import Event
from typing import Any

import numpy as np

from experiments.runner.chunk import OUTCOME, Chunk, encode
from experiments.runner.matchup import Matchup
from experiments.stats.intervals import Numbers
from policies.plugins.coded import PolicyFailure, code_of
from policies.slipping import slipping
from sim.batch import BATCH_GAMES, batch_class, batch_entry
from sim.jit.records import untouched
from sim.match import Prompt, table_class

# Compiled code cannot be interrupted, so it returns about this often.
SLICE_SECONDS = 0.05
FIRST_SLICE = {True: 20_000, False: 2}  # decisions, by whether every policy is light


class Halted(Exception):
    """The run was stopped, and this chunk is no longer wanted."""


class AgentFailed(Exception):
    """Its arguments: the matchup's key, the game, the slot, the seat, and any known faults."""


class Dealer:
    """Everything that one thread needs to play a matchup's games."""

    def __init__(self, matchup: Matchup, halt: Event | None = None) -> None:
        self.matchup, self.halt = matchup, halt
        self.entry = batch_entry(matchup.game)
        self.minds = [policy.start(matchup.rulebook) for policy in matchup.lineup]
        self.table, self.prompt = untouched(table_class(matchup.game)), untouched(Prompt)
        self.batch = batch_class(matchup.game)(
            schedule=matchup.schedule(), keeps_tallies=matchup.keeps_tallies
        )
        self._seated = [
            slipping(mind, matchup.game) if matchup.opens_at_random else mind for mind in self.minds
        ]
        for slot, mind in enumerate(self._seated):
            self.batch.lineup[slot] = mind.agent()
        self.slice = FIRST_SLICE[matchup.is_light]

    def play(self, start: int, games: int) -> bool:
        """Play at most `BATCH_GAMES`, and say whether every policy answered as it should."""
        batch = self.batch
        batch.first_game, batch.games, batch.finished = start, games, 0
        while batch.finished < games:
            if self.halt and self.halt.is_set():
                raise Halted
            batch.budget, began = self.slice, time.perf_counter()
            if self.entry(batch, self.table, self.matchup.rulebook.record, self.prompt) != 1:
                raise RuntimeError(
                    f"the kernel failed in: {self.matchup.how_to_repeat(self.number)}"
                )
            if self.table.progress.has_failed:
                return False
            if batch.budget == 0:
                speed_up = SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
                self.slice = max(int(self.slice * min(speed_up, 4)), 1)
        return True

    @property
    def number(self) -> int:
        """Of the game in play."""
        return int(self.batch.first_game + self.batch.finished)

    def outcomes(self) -> Numbers:
        return np.frombuffer(self.batch.outcomes, OUTCOME, self.batch.games)

    def tallies(self) -> Numbers:
        """By game; each of the game's measures is a run of columns."""
        return np.frombuffer(self.batch.tallies, np.int32).reshape(BATCH_GAMES, -1)[
            : self.batch.games
        ]

    def failure(self) -> AgentFailed:
        seat = self.table.progress.to_move
        slot = self.batch.outcomes[self.batch.finished].slot[seat]
        return AgentFailed(self.matchup.key, self.number, slot, seat, self.minds[slot].faults)


def play_chunk(
    matchup: Matchup, start: int, stop: int, wants_file: bool, halt: Event | None = None
) -> Chunk:
    dealer, rotations = Dealer(matchup, halt), matchup.rotations
    chunk = Chunk(start, matchup.seats, rotations, np.zeros(stop - start, OUTCOME))
    tally: dict[str, Any] = {}
    began, step = time.perf_counter(), BATCH_GAMES // rotations * rotations
    for first in range(start, stop, step):
        games = min(step, stop - first)
        if not dealer.play(first, games):
            raise dealer.failure()
        chunk.outcomes[first - start : first - start + games] = dealer.outcomes()
        if matchup.keeps_tallies:
            for name, sums in _tally_sums(dealer, chunk).items():
                tally[name] = tally.get(name, 0) + sums
    chunk.seconds = time.perf_counter() - began
    pairs = zip(matchup.lineup, dealer.minds, strict=True)
    chunk.extras["counts"] = [policy.counts(mind) for policy, mind in pairs]
    if matchup.keeps_tallies:
        chunk.extras["tally"] = {name: sums.tolist() for name, sums in tally.items()}
    if wants_file:
        chunk.encoded = encode(chunk, matchup.labels)
    return chunk


def _tally_sums(dealer: Dealer, chunk: Chunk) -> dict[str, Numbers]:
    """For each column of the tally, the sums over blocks that its interval needs."""
    values = chunk.by_block(dealer.tallies())
    rounds = np.array(dealer.matchup.game.tally_rounds(dealer.matchup.rulebook.record))
    # A round's measure counts only the games that reached that round.
    reached = chunk.by_block(dealer.outcomes()["length"][:, None] >= np.arange(rounds.max() + 1))
    counted = reached[:, rounds]
    return {
        "sums": values.sum(axis=0),
        "squares": np.einsum("ij,ij->j", values, values),
        "games": reached.sum(axis=0)[rounds],
        "games_squared": np.einsum("ij,ij->j", reached, reached)[rounds],
        "products": np.einsum("ij,ij->j", values, counted),
    }


def explained(failure: AgentFailed, matchup: Matchup) -> Exception:
    """Plays the game again with the plug-in traced, here where its source is.

    Neither compiled code nor code that was sent to a worker keeps its lines.
    """
    _, number, slot, seat, faults = failure.args
    culprit, command = matchup.lineup[slot], matchup.how_to_repeat(number)
    if not code_of(culprit):
        return RuntimeError(f"{culprit.label} failed in: {command}")
    lineup = (*matchup.lineup[:slot], culprit.traced(), *matchup.lineup[slot + 1 :])
    again = Dealer(dataclasses.replace(matchup, lineup=lineup))
    again.play(number, 1)
    fault = (again.minds[slot].faults or faults or ["failed, but only when compiled"])[0]
    return PolicyFailure(
        f"the policy {culprit.label} {fault}\n"
        f"That was game {number}, at seat {seat}. To see it again:\n  {command}"
    )
