"""Plays games a second time, to see that stored games and users' bots repeat."""

import logging
import time
from collections.abc import Iterable, Sequence

from experiments.execution.play_chunk import play_chunks
from experiments.execution.workers import Workers
from experiments.matchup import Matchup
from experiments.storage.chunk import Chunk
from experiments.storage.chunk_store import Stored
from policies.plugins.coded import code_of
from policies.policy import Policy
from sim.errors import InputError

RECHECK_SECONDS, RECHECK_GAMES = 2.0, 5000
REPEAT_SECONDS, MOST_REPEATED_BLOCKS = 0.5, 8

log = logging.getLogger("dinolab")


class Verifier:
    def __init__(self, workers: Workers, has_other_code: bool) -> None:
        self._workers, self._has_other_code = workers, has_other_code
        self._rechecked: set[str] = set()
        self._repeated: set[frozenset[str]] = set()
        self.warnings: list[str] = []

    def doubts(self, policies: Iterable[Policy]) -> bool:
        """Whether stored games need checking. A plug-in may rest on a library that changed."""
        return self._has_other_code or any(map(code_of, policies))

    def check_stored(self, matchup: Matchup, files: Sequence[Stored]) -> None:
        if files and self.doubts(matchup.lineup) and matchup.key not in self._rechecked:
            most = -(-RECHECK_GAMES // matchup.rotations) * matchup.rotations
            parts = (one.read().part(one.start, min(one.stop, one.start + most)) for one in files)
            self.recheck(
                ((part.games, self._repeats(matchup, [part])) for part in parts),
                f"the games in {files[0].path.parent} come out differently now: the code of "
                "Dinolab or of a plug-in has changed, or a plug-in does not repeat. They can "
                "still be reported; to play on, choose another --out.",
            )
            self._rechecked.add(matchup.key)

    def recheck(self, replays: Iterable[tuple[int, bool]], refusal: str) -> None:
        """Stored games may be joined to new ones only if this code still plays them alike.

        Each replay gives its number of games, and whether they came out the same.
        """
        began, checked = None, 0
        for games, is_same in replays:
            if not is_same:
                raise InputError(refusal)
            began = began or time.perf_counter()  # the first may have had to compile
            checked += games
            if checked >= RECHECK_GAMES or time.perf_counter() - began > RECHECK_SECONDS:
                break
        if checked and self._has_other_code and not self._rechecked:
            log.warning(
                "This folder was begun by other code. %s of its games were played again, and "
                "came out the same.",
                f"{checked:,}",
            )

    def check_bots(self, matchup: Matchup, chunk: Chunk) -> None:
        """Play a chunk's last blocks again, each alone, so that none follows what it followed."""
        if not matchup.bots or matchup.bots in self._repeated:
            return
        self._repeated.add(matchup.bots)
        size = matchup.rotations
        affordable = int(REPEAT_SECONDS * chunk.games / max(chunk.seconds, 1e-6) / size)
        starts = range(chunk.stop - size, chunk.start - 1, -size)
        starts = starts[: max(min(affordable, MOST_REPEATED_BLOCKS), 1)]
        if not self._repeats(matchup, [chunk.part(start, start + size) for start in starts]):
            names = " or ".join(dict.fromkeys(one.label for one in matchup.lineup if code_of(one)))
            self.warnings.append(
                f"{names} does not repeat: a game that was played twice came out differently, "
                "so this result depends on more than its seed. Keep state in context.memory, "
                "draw from context.stream, and read files when the bot is loaded."
            )
            log.warning("%s", self.warnings[-1])

    def _repeats(self, matchup: Matchup, chunks: Sequence[Chunk]) -> bool:
        tasks = [(matchup, chunk.start, chunk.stop, False) for chunk in chunks]
        again = play_chunks(self._workers, tasks, [matchup])
        return [one.digested() for one in again] == [one.digested() for one in chunks]
