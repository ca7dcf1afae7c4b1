"""Times one build of Dinolab: for each line that it reads, it plays that load and prints its speed.

It uses only names that every release has, so that an earlier one can run it too.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import cache

import numpy as np

from experiments.learning import VectorEnv
from policies.loading import load_policy
from sim.batch import batch_class, batch_entry, make_schedule
from sim.catalog import find_game
from sim.jit.records import untouched
from sim.match import Prompt, table_class
from sim.rulebook import load_rules

GAMES, VECTOR_BATCH = 200, 4096  # in a turn


@cache
def player(load: str) -> Callable[[], object]:
    """A load is a game, the policy of all four seats or else "vector", and the rules."""
    name, policy, rules = json.loads(load)
    if policy == "vector":
        environment, random = VectorEnv(name, VECTOR_BATCH, rules=rules), np.random.default_rng(0)
        environment.reset(seed=0)
        return lambda: [environment.step(environment.random_actions(random)) for _ in range(5)]
    game = find_game(name)
    rulebook, batch = (
        load_rules(game, rules),
        batch_class(game)(make_schedule(0, 4, 1), games=GAMES),
    )
    minds = [load_policy(game, policy).start(rulebook) for _ in range(4)]
    entry, table, prompt = batch_entry(game), untouched(table_class(game)), untouched(Prompt)

    def play() -> None:
        for slot, mind in enumerate(minds):
            batch.lineup[slot] = mind.agent()
        batch.first_game, batch.finished, batch.budget = batch.first_game + GAMES, 0, 2**40
        entry(batch, table, rulebook.record, prompt)

    return play


def main() -> None:
    for load in sys.stdin:
        play, began = player(load), time.thread_time()
        play()
        print(1 / (time.thread_time() - began), flush=True)


if __name__ == "__main__":
    main()
