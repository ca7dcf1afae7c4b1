"""Gives a study its games in order, from its folder where they are stored and otherwise fresh."""

import logging
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

import numpy as np

from experiments.runner.archive import Archive
from experiments.runner.chunk import Chunk
from experiments.runner.dealer import AgentFailed, dealer_for, has_batches
from experiments.runner.first_run import helped_to_compile
from experiments.runner.folder import OtherCode
from experiments.runner.matchup import Matchup
from experiments.runner.pool import Pool, Task
from experiments.runner.progress import ProgressBar
from experiments.runner.store import ChunkStore, Stored
from experiments.runner.worker import explained
from experiments.stats.intervals import Numbers
from policies.plugins.coded import code_of
from policies.policy import Policy
from sim.jit.entry import jit_is_on

# Chunks are sized by time: short at first, so that little is lost, and longer as a run goes on,
# so that it leaves fewer files. No result depends on where they are cut.
SHORTEST_CHUNK_SECONDS, LONGEST_CHUNK_SECONDS = 0.3, 3.0
SHARE_OF_ELAPSED = 1 / 20
MOST_GAMES_IN_CHUNK = 2**15
MOST_GAMES_IN_DETAIL = 2**11
FIRST_LIGHT_CHUNK = 512
RECHECK_SECONDS, RECHECK_GAMES = 2.0, 5000
REPEAT_SECONDS, MOST_REPEATED_BLOCKS = 0.5, 8

log = logging.getLogger("dinolab")


class Request(NamedTuple):
    """Blocks `first` up to `last` of a matchup."""

    matchup: Matchup
    first: int
    last: int

    @property
    def games(self) -> tuple[int, int]:
        return self.first * self.matchup.rotations, self.last * self.matchup.rotations


class Lab:
    def __init__(
        self, pool: Pool, progress: ProgressBar, archive: Archive, has_other_code: bool = False
    ) -> None:
        self.pool, self.progress, self.archive = pool, progress, archive
        self.has_other_code = has_other_code
        self.keeps_games = True  # a search turns it off while it tries its candidates
        self.warnings: list[str] = []
        self._rechecked: set[str] = set()
        self._repeated: set[frozenset[str]] = set()
        self._speeds: dict[object, float] = {}  # games a second, on one worker
        self._began = time.perf_counter()
        self.games_played = 0
        self.seconds_playing = 0.0

    def chunks(self, requests: Sequence[Request]) -> Iterator[tuple[int, Chunk]]:
        """Every chunk of every request, in order, with the request's index."""
        for index, chunk in self._in_order(requests):
            if self.keeps_games:
                self.archive.count(requests[index].matchup, chunk)
            yield index, chunk

    def _in_order(self, requests: Sequence[Request]) -> Iterator[tuple[int, Chunk]]:
        stored: deque[tuple[int, Stored]] = deque()
        gaps: list[tuple[int, int, int]] = []
        for index, request in enumerate(requests):
            reached, stop = request.games
            for one in self._stored(request):
                gaps += [(index, reached, one.start)] * (reached < one.start)
                stored.append((index, one))
                reached = one.stop
            gaps += [(index, reached, stop)] * (reached < stop)

        def stored_before(index: int, start: int) -> Iterator[tuple[int, Chunk]]:
            while stored and (stored[0][0], stored[0][1].start) < (index, start):
                owner, one = stored.popleft()
                self.progress.advance(one.stop - one.start, were_stored=True)
                yield owner, one.read()

        with closing(self._played(requests, gaps)) as played:
            for index, chunk in played:
                yield from stored_before(index, chunk.start)
                yield index, chunk
        yield from stored_before(len(requests), 0)

    def first_slot_wins(self, requests: Sequence[Request]) -> list[Numbers]:
        """For each request, the share of the wins that its first policy took in each block."""
        parts: list[list[Numbers]] = [[] for _ in requests]
        for index, chunk in self.chunks(requests):
            parts[index].append(chunk.first_slot_wins())
        return [np.concatenate(part) for part in parts]

    def _store_of(self, matchup: Matchup) -> ChunkStore | None:
        return self.archive.store_of(matchup) if self.keeps_games else None

    def _stored(self, request: Request) -> list[Stored]:
        matchup, store = request.matchup, self._store_of(request.matchup)
        found = list(store.within(*request.games, mend=True)) if store else []
        if found and self.doubts(matchup.lineup) and matchup.key not in self._rechecked:
            self.recheck(
                (self._replayed(matchup, one) for one in found),
                f"the games in {found[0].path.parent} come out differently now: the code of "
                "Dinolab or of a plug-in has changed, or a plug-in does not repeat. They can "
                "still be reported; to play on, choose another --out.",
            )
            self._rechecked.add(matchup.key)
        return found

    def doubts(self, policies: Iterable[Policy]) -> bool:
        """Whether stored games need checking. Only its play tells that a plug-in is the same."""
        return self.has_other_code or any(map(code_of, policies))

    def _replayed(self, matchup: Matchup, stored: Stored) -> tuple[int, bool]:
        most = -(-RECHECK_GAMES // matchup.rotations) * matchup.rotations
        [again] = self._again(matchup, [(stored.start, min(stored.stop, stored.start + most))])
        return again.games, again.digested() == stored.read().part(
            again.start, again.stop
        ).digested()

    def recheck(self, replays: Iterable[tuple[int, bool]], refusal: str) -> None:
        """Stored games may be joined to new ones only if this code still plays them alike.

        Each replay gives its number of games, and whether they came out the same.
        """
        began, checked = None, 0
        for games, is_same in replays:
            if not is_same:
                raise OtherCode(refusal)
            began = began or time.perf_counter()  # the first may have had to compile
            checked += games
            if checked >= RECHECK_GAMES or time.perf_counter() - began > RECHECK_SECONDS:
                break
        if checked and self.has_other_code and not self._rechecked:
            log.warning(
                "This folder was begun by other code. %s of its games were played again, and "
                "came out the same.",
                f"{checked:,}",
            )

    def _played(
        self, requests: Sequence[Request], gaps: list[tuple[int, int, int]]
    ) -> Generator[tuple[int, Chunk], None, None]:
        if not gaps:
            return
        matchups = [requests[index].matchup for index, _, _ in gaps]
        kinds = list({_kind(matchup): matchup for matchup in matchups}.values())
        for matchup in kinds:
            if _kind(matchup) not in self._speeds:  # else it has been played already
                with helped_to_compile(matchup, self.pool.jobs):
                    dealer_for(matchup)  # compiles once, before any worker starts
        self.progress.begin()
        owners: deque[int] = deque()
        tasks = self._tasks(requests, gaps, owners)
        last_arrival = None
        samples: dict[frozenset[str], tuple[Matchup, Chunk]] = {}
        played = self.pool.play(tasks, kinds, self._store_of(kinds[0]) is not None)
        with closing(played) as chunks, _explaining_failures(matchups):
            for chunk in chunks:
                index, now = owners.popleft(), time.perf_counter()
                matchup = requests[index].matchup
                if store := self._store_of(matchup):
                    store.write(chunk)
                bots = frozenset(bot.stamp for bot in map(code_of, matchup.lineup) if bot)
                if bots and (bots not in samples or chunk.games > samples[bots][1].games):
                    samples[bots] = matchup, chunk
                self._speeds[_kind(matchup)] = chunk.games / max(chunk.seconds, 1e-6)
                self.games_played += chunk.games
                # The clock starts with the first chunk's play, which leaves out workers' start-up.
                self.seconds_playing += now - last_arrival if last_arrival else chunk.seconds
                last_arrival = now
                self.progress.advance(chunk.games)
                yield index, chunk
        for bots in samples.keys() - self._repeated:
            self._repeated.add(bots)
            self._check_repeats(*samples[bots])

    def _again(self, matchup: Matchup, ranges: Iterable[tuple[int, int]]) -> list[Chunk]:
        tasks = [(matchup, start, stop) for start, stop in ranges]
        with _explaining_failures([matchup]):
            return list(self.pool.play(tasks, [matchup], wants_files=False))

    def _check_repeats(self, matchup: Matchup, chunk: Chunk) -> None:
        """Play a chunk's last blocks again, each alone, so that none follows what it followed."""
        size = matchup.rotations
        affordable = int(REPEAT_SECONDS * self._speeds[_kind(matchup)] / size)
        blocks = max(min(affordable, MOST_REPEATED_BLOCKS), 1)
        starts = range(chunk.stop - size, chunk.start - 1, -size)[:blocks]
        for again in self._again(matchup, [(start, start + size) for start in starts]):
            if again.digested() != chunk.part(again.start, again.stop).digested():
                names = " or ".join(
                    dict.fromkeys(one.label for one in matchup.lineup if code_of(one))
                )
                self.warnings.append(
                    f"{names} does not repeat: a game that was played twice came out differently, "
                    "so this result depends on more than its seed. Keep state in context.memory, "
                    "draw from context.stream, and read files when the bot is loaded."
                )
                log.warning("%s", self.warnings[-1])
                return

    def _tasks(
        self, requests: Sequence[Request], gaps: list[tuple[int, int, int]], owners: deque[int]
    ) -> Iterator[Task]:
        left = sum(stop - start for _, start, stop in gaps)
        for index, start, stop in gaps:
            matchup = requests[index].matchup
            while start < stop:
                games = min(self._chunk_games(matchup, left), stop - start)
                owners.append(index)
                yield matchup, start, start + games
                start, left = start + games, left - games

    def _chunk_games(self, matchup: Matchup, left: int) -> int:
        speed = self._speeds.get(_kind(matchup))
        if speed is None:
            is_quick = jit_is_on() and matchup.is_light
            games = float(FIRST_LIGHT_CHUNK if is_quick else 1)
        else:
            seconds = (time.perf_counter() - self._began) * SHARE_OF_ELAPSED
            seconds = min(max(seconds, SHORTEST_CHUNK_SECONDS), LONGEST_CHUNK_SECONDS)
            # Near the end chunks shrink, so that no worker is left waiting for another.
            fair_share = max(left / (2 * self.pool.jobs), speed * SHORTEST_CHUNK_SECONDS / 10)
            games = min(speed * seconds, fair_share, MOST_GAMES_IN_CHUNK)
        if has_batches(matchup):  # few games make a model slow, and so would stay few
            games = max(games, FIRST_LIGHT_CHUNK)
        if matchup.keeps_decisions or matchup.keeps_measures:
            games = min(games, MOST_GAMES_IN_DETAIL)
        return max(int(games) // matchup.rotations, 1) * matchup.rotations


@contextmanager
def _explaining_failures(matchups: Sequence[Matchup]) -> Iterator[None]:
    try:
        yield
    except AgentFailed as failure:
        matchup = next(one for one in matchups if one.key == failure.args[0])
        raise explained(failure, matchup) from None


def _kind(matchup: Matchup) -> object:
    """Alike for matchups that play at about the same speed."""
    return tuple(policy.kind if policy.is_light else policy.label for policy in matchup.lineup)
