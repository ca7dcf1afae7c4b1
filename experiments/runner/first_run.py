"""A game's first run: other cores compile the policies while this one compiles the game.

Numba compiles one thing at a time in a process. The helpers leave their code in the cache, whose
locks keep anything from being compiled twice. If one fails, its work is simply done here.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from experiments.runner.matchup import Matchup
from policies.loading import load_policy, policy_names
from sim.batch import batch_entry
from sim.catalog import find_game
from sim.jit.cache import before_compiling
from sim.rulebook import load_rules


@contextmanager
def helped_to_compile(matchup: Matchup, jobs: int) -> Iterator[None]:
    game = matchup.game

    def start_helpers() -> None:
        built_in = [] if game.file else policy_names(game)
        kinds = sorted({policy.kind for policy in matchup.lineup} & {*built_in} - {"random"})
        count = min(jobs - 1, len(kinds))
        for first in range(count):
            helper = subprocess.Popen(
                [sys.executable, "-m", __name__, game.name, *kinds[first::count]],
                cwd=Path(__file__).parents[2],  # so that it imports this Dinolab
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            helpers.enter_context(helper)
            helpers.callback(helper.kill)

    with ExitStack() as helpers:
        with before_compiling(start_helpers):
            batch_entry(game)
        yield


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _compile(name: str, *kinds: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    game = find_game(name)
    for kind in kinds:
        load_policy(game, kind).start(load_rules(game))


if __name__ == "__main__":
    _compile(*sys.argv[1:])
