"""A game's first run, in which several cores compile the game and its policies.

Numba compiles one thing at a time in a process. Each worker leaves its code in the cache.
"""

from experiments.execution.workers import Workers
from experiments.matchup import Matchup
from policies.plugins.coded import code_of
from policies.policy import Policy
from sim.batch import batch_entry
from sim.jit.cache import CacheMiss, without_compiling
from sim.rulebook import Rulebook

MOST_COMPILERS = 4


def compile_in_parallel(matchup: Matchup, jobs: int) -> None:
    built_in = {policy.kind: policy for policy in matchup.lineup if not code_of(policy)}
    if jobs > 1 and built_in.keys() - {"random"}:
        try:
            with without_compiling():
                batch_entry(matchup.game)
        except CacheMiss:
            tasks = [(matchup.rulebook, policy) for policy in [None, *built_in.values()]]
            list(Workers(min(jobs, MOST_COMPILERS), "processes").map(_compile, tasks))


def _compile(rulebook: Rulebook, policy: Policy | None) -> None:
    if policy:
        policy.start(rulebook)
    else:
        batch_entry(rulebook.game)
