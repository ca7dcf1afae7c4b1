import copy
import pickle

import numpy as np
import pytest

import dinolab
from dinolab import below
from dinolab.learning import VectorEnv, pettingzoo_env
from tests.lab import PIG


def test_a_steps_slots_outlast_the_next_step():
    env = VectorEnv(PIG, 2)
    kept = env.reset().slots
    assert (list(kept), list(env.step([1, 1]).slots)) == ([0, 0], [1, 1])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_reset_asks_the_opponents_in_the_same_order():
    asked = []

    def recorder(view, moves, context):
        asked.append(view.gathered)
        return int(view.rolls > 1)

    env, orders = VectorEnv(PIG, 8, players=2, against=[recorder]), []
    for _ in range(2):
        asked.clear()
        env.reset(seed=0)
        orders.append(asked.copy())
    assert orders[0] == orders[1] != orders[0][::-1]


def test_an_illegal_action_moves_no_game():
    env = VectorEnv(PIG, 3)
    with pytest.raises(dinolab.InputError, match="reset"):
        env.step([0, 0, 0])
    step = env.reset(seed=0)
    before = step.observations.copy()
    actions = np.zeros(3, int)
    for wrong in (-1, env.actions):
        with pytest.raises(dinolab.InputError, match="not legal in game 2"):
            env.step([*actions[:2].tolist(), wrong])
    with pytest.raises(dinolab.InputError, match="3 whole numbers"):
        env.step([0.5] * 3)
    assert (step.observations == before).all()
    assert (env.step(actions).observations != before).any()


def rolled(env):
    return b"".join(
        env.step(np.full(env.batch, turn % 3 // 2)).observations.tobytes() for turn in range(40)
    )


def finished(env):
    seen = []
    for turn, _ in enumerate(env.agent_iter()):
        observation, reward, is_over, _, _ = env.last()
        seen.append((observation["observation"].tolist(), reward))
        env.step(None if is_over else turn % 3 // 2)
    return seen


def counting(view, moves, context):
    context.memory[0] += 1
    return int(context.memory[0] + below(context.stream, 2)) % 3 // 2


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_exactly_as_its_original(clone):
    env = clone(VectorEnv(PIG, 8, against=["random", counting]))
    env.reset(seed=1)
    rolled(env)
    assert rolled(clone(env)) == rolled(env)
    table = clone(pettingzoo_env(PIG))
    table.reset(seed=1)
    table.step(0)
    assert finished(clone(table)) == finished(table)


def test_a_reset_without_a_seed_goes_on_to_new_games_that_follow_from_the_last_seed():
    def games(*seeds):
        env = VectorEnv(PIG, 8)
        return [env.reset(seed) and rolled(env) for seed in seeds]

    assert games(7, None, None) == games(7, None, None)
    assert len({*games(7, None, None), *games(None), *games(None)}) == 5
    tables = [pettingzoo_env(PIG) for _ in range(2)]
    first, second = (table.reset() or finished(table) for table in tables)
    assert first != second


def test_an_option_that_an_environment_cannot_honour_is_refused():
    with pytest.raises(TypeError, match="against"):
        pettingzoo_env(PIG, against=["random"])
    with pytest.raises(dinolab.InputError, match="needs batch=1"):
        VectorEnv(PIG, 2, restarts=False)
