"""The baseline for `train`: PPO in JAX on `VectorEnv`, against three greedy players.

    python -m benchmarks.ppo GAME RATE MOST_SECONDS

It prints the seconds that it learned for and the win rate that it reached. Compiling and testing
are off the clock. Its reward is `train`'s: the lead in score, and a share of the win.
"""

import json
import sys
import time
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from dinolab.learning import VectorEnv

FIELD = ["greedy"] * 3
GAMES, STEPS, MINIBATCH, EPOCHS, HIDDEN = 256, 32, 1024, 2, 128
LEARNING_RATE, LAMBDA, CLIP, ENTROPY, BIG_LEAD = 2e-3, 0.9, 0.2, 0.005, 25
TEST_GAMES, SECONDS_BETWEEN_TESTS = 800, 10
OPTIMISER = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(LEARNING_RATE))


def new_net(inputs: int, actions: int) -> Any:
    shapes = [(inputs, HIDDEN, 1.4), (HIDDEN, HIDDEN, 1.4), (HIDDEN, actions + 1, 0.01)]
    return [
        (jax.nn.initializers.orthogonal(gain)(jax.random.key(n), (rows, width)), jnp.zeros(width))
        for n, (rows, width, gain) in enumerate(shapes)
    ]


def forward(net: Any, observations: Any, masks: Any) -> Any:
    cells = jnp.sign(observations) * jnp.log1p(jnp.abs(observations.astype(jnp.float32)))
    for weights, biases in net[:-1]:
        cells = jax.nn.relu(cells @ weights + biases)
    out = cells @ net[-1][0] + net[-1][1]
    return jax.nn.log_softmax(jnp.where(masks, out[:, :-1], -1e9)), out[:, -1]


def sample(net: Any, observations: Any, masks: Any, draws: Any) -> Any:
    logs, values = forward(net, observations, masks)
    totals = jnp.exp(logs).cumsum(axis=1)
    actions = (totals > draws[:, None] * totals[:, -1:]).argmax(axis=1)
    actions = jnp.where(masks[jnp.arange(GAMES), actions], actions, logs.argmax(axis=1))
    return actions, logs[jnp.arange(GAMES), actions], values, logs.argmax(axis=1)


def loss(net: Any, batch: Any) -> Any:
    observations, masks, actions, old_logs, advantages, returns = batch
    logs, values = forward(net, observations, masks)
    ratios = jnp.exp(logs[jnp.arange(MINIBATCH), actions] - old_logs)
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = jnp.minimum(ratios * advantages, ratios.clip(1 - CLIP, 1 + CLIP) * advantages)
    entropy = -(jnp.exp(logs) * logs).sum(axis=1)
    return (0.5 * (values - returns) ** 2 - gain - ENTROPY * entropy).mean()


def improve(net: Any, moments: Any, batch: Any) -> Any:
    updates, moments = OPTIMISER.update(jax.grad(loss)(net, batch), moments)
    return optax.apply_updates(net, updates), moments


act, learn = jax.jit(sample), jax.jit(improve)


def win_rate(net: Any, env: VectorEnv) -> float:
    """Each of the batch counts for the same number of games, or short ones would weigh more."""
    step, played, won = env.reset(1), np.zeros(GAMES), 0.0
    while (is_counted := played < TEST_GAMES // GAMES).any():
        step = env.step(np.asarray(act(net, step.observations, step.masks, np.zeros(GAMES))[3]))
        won += step.rewards[step.done & is_counted, 0].sum()
        played += step.done
    return float(won / (TEST_GAMES // GAMES * GAMES))


def gather(net: Any, env: VectorEnv, step: Any, random: np.random.Generator) -> Any:
    rows, outcomes = [], []
    for _ in range(STEPS):
        seen = step.observations.copy(), step.masks.copy()
        actions, logs, values, _ = map(np.asarray, act(net, *seen, random.random(GAMES)))
        step = env.step(actions)
        lead = (step.scores[:, 0] - step.scores[:, 1:].mean(axis=1)) / BIG_LEAD
        rows.append((*seen, actions, logs))
        outcomes.append((values, step.done * (lead + 0.5 * step.rewards[:, 0]), ~step.done))
    after, advantage = np.asarray(act(net, step.observations, step.masks, np.zeros(GAMES))[2]), 0
    for index, (values, rewards, goes_on) in reversed(list(enumerate(outcomes))):
        advantage = rewards + goes_on * (after + LAMBDA * advantage) - values
        rows[index], after = (*rows[index], advantage, advantage + values), values
    return [np.concatenate(column) for column in zip(*rows, strict=True)], step


def main() -> None:
    game, wanted, most = sys.argv[1], float(sys.argv[2]), float(sys.argv[3])
    env, judge = (VectorEnv(game, GAMES, against=FIELD) for _ in range(2))
    net, random = new_net(env.observation_size, env.actions), np.random.default_rng(0)
    step, moments, rate = env.reset(0), OPTIMISER.init(net), 0.0
    spent: list[float] = []  # by update; the first compiles
    tested = 0.0
    while rate < wanted and tested < most:
        began = time.perf_counter()
        columns, step = gather(net, env, step, random)
        for _ in range(EPOCHS):
            for part in random.permutation(GAMES * STEPS).reshape(-1, MINIBATCH):
                net, moments = learn(net, moments, [column[part] for column in columns])
        jax.block_until_ready(net)
        spent.append(time.perf_counter() - began)
        if sum(spent[1:]) >= tested + SECONDS_BETWEEN_TESTS:
            tested, rate = sum(spent[1:]), win_rate(net, judge)
            print(f"{tested:.0f} s: {rate:.1%}", file=sys.stderr)
    print(json.dumps([tested, rate]))


if __name__ == "__main__":
    main()
