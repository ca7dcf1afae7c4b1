"""Drives the compiled loop through batches of games, on one thread."""

import ctypes
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from experiments.execution.workers import stop_if_halted
from experiments.matchup import Matchup
from experiments.stats.intervals import Numbers
from experiments.storage.chunk import OUTCOME
from policies.plugins.batched import Batched, ModelSeat
from policies.plugins.notes import Notebook, take_notes
from policies.policy import Policy, PolicyInstance
from policies.random_opening import with_random_opening
from sim.batch import BATCH_GAMES, Schedule, batch_class, batch_entry
from sim.batched_inference import Lockstep, Region, sweep
from sim.errors import InputError
from sim.jit import fill
from sim.jit.entry import entry_point
from sim.jit.records import untouched
from sim.match import LOGGED_AT_A_TIME, Decision, Log, Prompt, match_class
from sim.rulebook import Rulebook

# Compiled code cannot be interrupted, so it returns about this often.
SLICE_SECONDS = 0.05
FIRST_SLICE = {True: 20_000, False: 2}  # decisions, by whether every policy is light
LOCKSTEP_GAMES = 1024


class AgentFailed(InputError):
    """Its arguments are the game's number, the slot, the seat, and any known faults."""


class BatchRunner:
    most_games = BATCH_GAMES

    def __init__(self, rulebook: Rulebook, is_light: bool) -> None:
        self.rulebook, self.entry = rulebook, batch_entry(rulebook.game)
        self.match, self.prompt = untouched(match_class(rulebook.game)), untouched(Prompt)
        self.batch = untouched(batch_class(rulebook.game))
        self.slice, self.games = FIRST_SLICE[is_light], 0
        self._log: Any = None
        self.decisions: list[Numbers] = []

    def seat(self, instances: Sequence[PolicyInstance], schedule: Schedule) -> None:
        self._seated, self.batch.schedule = instances, schedule
        fill(self.batch.lineup, (instance.agent() for instance in instances))

    def play(self, start: int, games: int) -> None:
        """Play at most `most_games`, from this number on."""
        self.games = games
        self.batch.first_game, self.batch.games, self.batch.finished = start, games, 0
        self._play_all()

    def _play_all(self) -> None:
        while self.batch.finished < self.games:
            self._play_a_slice(self.entry, self.batch, self.match)
            if self.match.progress.has_failed:
                raise self._failure(self.batch.finished, self.match)

    def _play_a_slice(self, entry: Any, *records: Any) -> None:
        stop_if_halted()
        self.batch.budget, began = min(self.slice, LOGGED_AT_A_TIME), time.perf_counter()
        if entry(*records, self.rulebook.record, self.prompt) != 1:
            raise RuntimeError(
                f"the kernel failed in game {self.batch.first_game + self.batch.finished}"
            )
        if self.batch.budget == 0:
            speed_up = SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
            self.slice = min(max(int(self.slice * min(speed_up, 4)), 1), LOGGED_AT_A_TIME)
        if self._log:
            self.decisions.append(
                np.frombuffer(self._log.decisions, np.dtype(Decision), self._log.count).copy()
            )
            self._log.count = 0

    def _failure(self, index: int, match: Any) -> AgentFailed:
        seat = match.progress.to_move
        slot = self.batch.outcomes[index].slot[seat]
        return AgentFailed(self.batch.first_game + index, slot, seat, self._seated[slot].faults)

    def outcomes(self) -> Numbers:
        return np.frombuffer(self.batch.outcomes, OUTCOME, self.games)

    def tallies(self) -> Numbers:
        """By game; each of the game's measures is a run of columns."""
        return np.frombuffer(self.batch.tallies, np.int32).reshape(BATCH_GAMES, -1)[: self.games]


class MatchupRunner(BatchRunner):
    """Seats a matchup's policies, and keeps what it asks for."""

    def __init__(self, matchup: Matchup) -> None:
        super().__init__(matchup.rulebook, matchup.is_light)
        self.matchup = matchup
        self.instances = instances = [self._started(*pair) for pair in enumerate(matchup.lineup)]
        if matchup.opens_at_random:
            instances = [with_random_opening(instance, matchup.game) for instance in instances]
        self.seat(instances, matchup.schedule())
        self.batch.keeps_tallies = matchup.keeps_tallies or matchup.keeps_measures
        self._notebooks = {
            slot: untouched(Notebook) for slot, one in enumerate(self.instances) if one.can_note
        }
        for slot, book in self._notebooks.items():
            self.instances[slot].context.context.notebook = ctypes.addressof(book)
        if matchup.keeps_decisions:
            self._log = untouched(Log)
            self.match.log = ctypes.addressof(self._log)

    def _started(self, slot: int, policy: Policy) -> PolicyInstance:
        return policy.start(self.rulebook)

    def play(self, start: int, games: int) -> None:
        for book in self._notebooks.values():
            book.first_game = start
        super().play(start, games)

    def notes(self) -> dict[str, Numbers]:
        """By name, game and seat."""
        slots, found = self.outcomes()["slot"][:, : self.matchup.seats], dict[str, Numbers]()
        for slot, book in self._notebooks.items():
            for name, sums in take_notes(book, self.games).items():
                found.setdefault(name, np.zeros(slots.shape))[slots == slot] = sums
        return found


class LockstepRunner(MatchupRunner):
    """Plays them side by side, for a line-up with a batched policy."""

    most_games = LOCKSTEP_GAMES

    def __init__(self, matchup: Matchup) -> None:
        self._model_seats: dict[int, ModelSeat] = {}
        super().__init__(matchup)
        self._matches = untouched(type(self.match) * self.most_games)
        self._lockstep = lockstep = Lockstep(play_batch=self.entry.address)
        for slot, model_seat in self._model_seats.items():
            lockstep.questions_of[slot] = model_seat.questions
        lasting = [part for instance in self._seated for part in instance.lasting]
        regions = [Region(ctypes.addressof(part), ctypes.sizeof(part)) for part in lasting]
        lockstep.region_count, lockstep.memory_size = (
            fill(lockstep.regions, regions),
            sum(one.size for one in regions),
        )
        first = b"".join(map(bytes, lasting))
        self._memories = np.frombuffer(bytearray(first * self.most_games or 1), np.uint8)
        lockstep.memories = self._memories.ctypes.data
        classes: list[Any] = [
            Lockstep,
            type(self.batch),
            type(self.match),
            matchup.game.rules,
            Prompt,
        ]
        self._sweep = entry_point(
            sweep, classes, title=f"games side by side in {matchup.game.title}"
        )

    def _started(self, slot: int, policy: Policy) -> PolicyInstance:
        if not isinstance(policy, Batched) or self.matchup.opens_at_random:
            return super()._started(slot, policy)
        self._model_seats[slot] = ModelSeat(
            policy, self.matchup.rulebook, self.most_games, compiled=True
        )
        return self._model_seats[slot].instance

    def _play_all(self) -> None:
        lockstep, matches = self._lockstep, self._matches
        is_over, has_begun = map(np.ctypeslib.as_array, (lockstep.is_over, lockstep.has_begun))
        lockstep.games, is_over[:], has_begun[:] = self.games, False, False
        for index in range(self.games if self._log else 0):
            matches[index].log = self.match.log
        while not is_over[: self.games].all():
            lockstep.next = 0
            while lockstep.next < self.games:
                self._play_a_slice(self._sweep, lockstep, self.batch, matches[0])
                if lockstep.next < self.games and matches[lockstep.next].progress.has_failed:
                    raise self._failure(lockstep.next, matches[lockstep.next])
            for model_seat in self._model_seats.values():
                if (failed := model_seat.answer_all()) is not None:
                    raise self._failure(failed, matches[failed])


def has_batches(matchup: Matchup) -> bool:
    return any(isinstance(policy, Batched) for policy in matchup.lineup)


def runner_for(matchup: Matchup) -> MatchupRunner:
    return (LockstepRunner if has_batches(matchup) else MatchupRunner)(matchup)
