"""Everything that one thread needs to play a matchup's games."""

import ctypes
import time
from threading import Event
from typing import Any

import numpy as np

from experiments.runner.chunk import OUTCOME
from experiments.runner.matchup import Matchup
from experiments.stats.intervals import Numbers
from policies.plugins.batched import Batched, Mailbox
from policies.plugins.notes import Notebook, take_notes
from policies.policy import Mind, Policy
from policies.slipping import slipping
from sim.batch import BATCH_GAMES, batch_class, batch_entry
from sim.crowd import Crowd, Region, sweep
from sim.jit import fill
from sim.jit.entry import entry_point
from sim.jit.records import untouched
from sim.match import LOGGED_AT_A_TIME, Decision, Log, Prompt, table_class

# Compiled code cannot be interrupted, so it returns about this often.
SLICE_SECONDS = 0.05
FIRST_SLICE = {True: 20_000, False: 2}  # decisions, by whether every policy is light
CROWD_GAMES = 1024


class Halted(Exception):
    """The run was stopped, and this chunk is no longer wanted."""


class AgentFailed(Exception):
    """Its arguments: the matchup's key, the game, the slot, the seat, and any known faults."""


class Dealer:
    most_games = BATCH_GAMES

    def __init__(self, matchup: Matchup, halt: Event | None = None) -> None:
        self.matchup, self.halt = matchup, halt
        self.entry = batch_entry(matchup.game)
        self.minds = [self._started(slot, policy) for slot, policy in enumerate(matchup.lineup)]
        self.table, self.prompt = untouched(table_class(matchup.game)), untouched(Prompt)
        self.batch = untouched(batch_class(matchup.game))
        self.batch.schedule = matchup.schedule()
        self.batch.keeps_tallies = matchup.keeps_tallies or matchup.keeps_measures
        self._seated = [
            slipping(mind, matchup.game) if matchup.opens_at_random else mind for mind in self.minds
        ]
        fill(self.batch.lineup, (mind.agent() for mind in self._seated))
        self._notebooks = {
            slot: untouched(Notebook) for slot, one in enumerate(self.minds) if one.can_note
        }
        for slot, book in self._notebooks.items():
            self.minds[slot].context.context.notebook = ctypes.addressof(book)
        self._log = untouched(Log) if matchup.keeps_decisions else None
        self.table.log = ctypes.addressof(self._log) if self._log else 0
        self.decisions: list[Numbers] = []
        self.slice, self.games = FIRST_SLICE[matchup.is_light], 0

    def _started(self, slot: int, policy: Policy) -> Mind:
        return policy.start(self.matchup.rulebook)

    def play(self, start: int, games: int) -> None:
        """At most `most_games`."""
        batch, self.games = self.batch, games
        batch.first_game, batch.games, batch.finished = start, games, 0
        for book in self._notebooks.values():
            book.first_game = start
        self._play_all()

    def _play_all(self) -> None:
        while self.batch.finished < self.games:
            self._play_a_slice(self.entry, self.batch, self.table)
            if self.table.progress.has_failed:
                raise self._failure(self.batch.finished, self.table)

    def _play_a_slice(self, entry: Any, *records: Any) -> None:
        if self.halt and self.halt.is_set():
            raise Halted
        self.batch.budget, began = min(self.slice, LOGGED_AT_A_TIME), time.perf_counter()
        if entry(*records, self.matchup.rulebook.record, self.prompt) != 1:
            number = self.batch.first_game + self.batch.finished
            raise RuntimeError(f"the kernel failed in: {self.matchup.how_to_repeat(number)}")
        if self.batch.budget == 0:
            speed_up = SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
            self.slice = min(max(int(self.slice * min(speed_up, 4)), 1), LOGGED_AT_A_TIME)
        if self._log:
            self.decisions.append(
                np.frombuffer(self._log.decisions, np.dtype(Decision), self._log.count).copy()
            )
            self._log.count = 0

    def _failure(self, index: int, table: Any) -> AgentFailed:
        seat = table.progress.to_move
        slot, number = self.batch.outcomes[index].slot[seat], self.batch.first_game + index
        return AgentFailed(self.matchup.key, number, slot, seat, self.minds[slot].faults)

    def outcomes(self) -> Numbers:
        return np.frombuffer(self.batch.outcomes, OUTCOME, self.games)

    def tallies(self) -> Numbers:
        """By game; each of the game's measures is a run of columns."""
        return np.frombuffer(self.batch.tallies, np.int32).reshape(BATCH_GAMES, -1)[: self.games]

    def notes(self) -> dict[str, Numbers]:
        """By name, game and seat."""
        slots, found = self.outcomes()["slot"][:, : self.matchup.seats], dict[str, Numbers]()
        for slot, book in self._notebooks.items():
            for name, sums in take_notes(book, self.games).items():
                found.setdefault(name, np.zeros(slots.shape))[slots == slot] = sums
        return found


class CrowdDealer(Dealer):
    """Plays them side by side, for a line-up with a batched policy."""

    most_games = CROWD_GAMES

    def __init__(self, matchup: Matchup, halt: Event | None = None) -> None:
        self._mailboxes: dict[int, Mailbox] = {}
        super().__init__(matchup, halt)
        self._tables = untouched(type(self.table) * self.most_games)
        self._crowd = crowd = Crowd(play_batch=self.entry.address)
        for slot, mailbox in self._mailboxes.items():
            crowd.posts[slot] = mailbox.post
        lasting = [part for mind in self._seated for part in mind.lasting]
        regions = [Region(ctypes.addressof(part), ctypes.sizeof(part)) for part in lasting]
        crowd.region_count, crowd.memory_size = (
            fill(crowd.regions, regions),
            sum(one.size for one in regions),
        )
        first = b"".join(map(bytes, lasting))
        self._memories = np.frombuffer(bytearray(first * self.most_games or 1), np.uint8)
        crowd.memories = self._memories.ctypes.data
        classes: list[Any] = [Crowd, type(self.batch), type(self.table), matchup.game.rules, Prompt]
        self._sweep = entry_point(
            sweep, classes, title=f"games side by side in {matchup.game.title}"
        )

    def _started(self, slot: int, policy: Policy) -> Mind:
        if not isinstance(policy, Batched) or self.matchup.opens_at_random:
            return super()._started(slot, policy)
        self._mailboxes[slot] = Mailbox(
            policy, self.matchup.rulebook, self.most_games, compiled=True
        )
        return self._mailboxes[slot].mind

    def _play_all(self) -> None:
        crowd, tables = self._crowd, self._tables
        is_over, has_begun = map(np.ctypeslib.as_array, (crowd.is_over, crowd.has_begun))
        crowd.games, is_over[:], has_begun[:] = self.games, False, False
        for index in range(self.games if self._log else 0):
            tables[index].log = self.table.log
        while not is_over[: self.games].all():
            crowd.next = 0
            while crowd.next < self.games:
                self._play_a_slice(self._sweep, crowd, self.batch, tables[0])
                if crowd.next < self.games and tables[crowd.next].progress.has_failed:
                    raise self._failure(crowd.next, tables[crowd.next])
            for mailbox in self._mailboxes.values():
                if (failed := mailbox.deliver()) is not None:
                    raise self._failure(failed, tables[failed])


def has_batches(matchup: Matchup) -> bool:
    return any(isinstance(policy, Batched) for policy in matchup.lineup)


def dealer_for(matchup: Matchup, halt: Event | None = None) -> Dealer:
    return (CrowdDealer if has_batches(matchup) else Dealer)(matchup, halt)
