import pytest

from policies.loading import load_policy
from sim.catalog import find_game
from sim.rulebook import load_rules

pytestmark = pytest.mark.compiled


def first_move(view, moves, context):
    return 0


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
@pytest.mark.parametrize("source", ["random", "dinobot", "greedy", "search", first_move])
def test_a_policy_started_again_reuses_its_machine_code(game, source):
    """Every chunk starts its policies afresh, and loading the code outlasts a short chunk."""
    game = find_game(game)
    policy, rulebook = load_policy(game, source), load_rules(game, None)
    first, second = policy.start(rulebook), policy.start(rulebook)
    assert first.entry is second.entry
    assert type(first.context) is type(second.context)
    assert first.context is not second.context
