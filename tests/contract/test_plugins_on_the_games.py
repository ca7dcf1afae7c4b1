"""What a plug-in sees of each game, and what it cannot do to it."""

from pathlib import Path

import pytest

import dinolab
from dinolab import below
from policies.loading import load_policy
from sim.catalog import find_game

OTHERS = ["random"] * 3


def at_random(view, moves, context):
    return below(context.stream, len(moves))


def digest(game, policy, games=200, **options):
    return dinolab.run(game, policy, *OTHERS, games=games, **options).digest


EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_a_compiled_plug_in_that_plays_at_random_plays_the_same_games_as_random(game):
    assert not load_policy(find_game(game), at_random).holds_the_gil
    assert digest(game, at_random) == digest(game, "random:gift=none")


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_nothing_hidden_is_in_the_view_or_the_context(game):
    def names(cls, prefix=""):
        cls = getattr(cls, "_type_", cls) if hasattr(cls, "_length_") else cls
        for name, inner in getattr(cls, "_fields_", []):
            yield prefix + name
            yield from names(inner, f"{prefix}{name}.")

    policy = load_policy(find_game(game), at_random)
    context = dict(policy._plugin_state_class()._fields_)["context"]
    reachable = [*names(policy.game.view), *names(context)]
    assert [name for name in reachable if name.endswith("position")] == ["stream.position"]
    secrets = [
        name for name in reachable if name.split(".")[-1] in ("deck", "hand", "state", "set_aside")
    ]
    assert set(secrets) <= {"hand", "trial.seen.hand", "rules.deck"}


def test_writing_to_the_view_the_moves_or_the_rules_changes_no_game():
    def vandal(view, moves, context):
        choice = below(context.stream, len(moves))
        view.lake, view.bag, view.hand.count, context.rules.max_size = 99, 99, 0, 1
        for seat in range(view.seats):
            view.rows[seat].count = 0
        for index in range(len(moves)):
            moves[index] = 0
        return choice

    assert digest("evolution", vandal) == digest("evolution", at_random)


@pytest.mark.parametrize("game", ["evolution", "megafauna"])
def test_the_worked_examples_compile_and_beat_random(game):
    bot = EXAMPLES / f"{game}_bot.py"
    assert not load_policy(find_game(game), bot).holds_the_gil
    assert dinolab.run(game, bot, *OTHERS, games=400).policies.low[0] > 0.5
