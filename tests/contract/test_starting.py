"""`make test` runs this first, because one process compiles a game's entry points fastest."""

import subprocess
import sys

import pytest

from checks.twins import step_entry
from experiments.learning import VectorEnv
from experiments.runner import first_run
from policies.loading import load_policy
from policies.plugins.trial import trial_entry
from sim.batch import batch_entry
from sim.catalog import find_game
from sim.rulebook import load_rules

pytestmark = pytest.mark.compiled
BUILT_IN = ["random", "dinobot", "greedy", "search", "expert", "expert:skill=5"]


def first_move(view, moves, context):
    return 0


@pytest.mark.parametrize("name", ["evolution", "megafauna"])
def test_whatever_is_started_again_reuses_its_machine_code(name):
    """Every chunk starts its policies afresh, and loading the code outlasts a short chunk."""
    game = find_game(name)
    for entry in (batch_entry, trial_entry, step_entry):
        assert entry(game) is entry(game)
    for source in [*BUILT_IN, first_move]:
        policy, rulebook = load_policy(game, source), load_rules(game, None)
        first, second = policy.start(rulebook), policy.start(rulebook)
        assert first.entry is second.entry
        assert type(first.context) is type(second.context)
        assert first.context is not second.context
    assert VectorEnv(name, 1).reset().masks.any()


def test_a_helper_leaves_its_code_in_the_cache_unless_its_parent_has_ended(tmp_path, monkeypatch):
    monkeypatch.setenv("DINOLAB_CACHE", str(tmp_path))
    command = [sys.executable, "-m", first_run.__name__, "evolution"]
    subprocess.run([*command, "dinobot"], stdin=subprocess.DEVNULL, check=True)
    assert not list(tmp_path.glob("kernels/*/code"))
    with subprocess.Popen([*command, "random"], stdin=subprocess.PIPE) as helper:
        assert helper.wait() == 0
    assert len(list(tmp_path.glob("kernels/*/code"))) == 1
