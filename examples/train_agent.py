"""Trains a small Evolution agent on the observations of `VectorEnv`, then judges it with `compare`.

    python examples/train_agent.py

The agent is one matrix from the observation to the kinds of move, such as "grow" or "attack", and
plays the first legal action of the kind that it picks. It learns by REINFORCE, from its lead in
score at the end of each game, and then plays as a batched policy.
"""

from typing import Any

import numpy as np

import dinolab
from dinolab.learning import VectorEnv

FIELD = ["random"] * 3
LEARNING_RATE = 0.001


class Agent:
    def __init__(self, env: VectorEnv) -> None:
        self.starts = np.array([*env.action_parts.values()])[:-1]  # of each kind's actions
        self.weights = np.zeros((env.observation_size, len(self.starts)))

    def features(self, observations: Any) -> Any:
        return np.tanh(observations / 4)  # so that no count drowns the rest

    def ratings(self, observations: Any, masks: Any) -> Any:
        is_legal = np.logical_or.reduceat(masks, self.starts, axis=1)
        return np.where(is_legal, self.features(observations) @ self.weights, -np.inf)

    def first_actions(self, kinds: Any, masks: Any) -> Any:
        return (masks & (np.arange(masks.shape[1]) >= self.starts[kinds, None])).argmax(axis=1)


def train(rounds: int = 40, batch: int = 128, seed: int = 0) -> Agent:
    env, random = VectorEnv("evolution", batch, against=FIELD), np.random.default_rng(seed)
    agent = Agent(env)
    for number in range(rounds):
        step, leads, moves = env.reset(seed * rounds + number), np.full(batch, np.nan), []
        while (is_playing := np.isnan(leads)).any():
            ratings = agent.ratings(step.observations, step.masks)
            kinds = (ratings + random.gumbel(size=ratings.shape)).argmax(axis=1)
            chances = np.exp(ratings - ratings.max(axis=1, keepdims=True))
            surprises = np.eye(len(agent.starts))[kinds] - chances / chances.sum(axis=1)[:, None]
            moves.append((agent.features(step.observations), surprises * is_playing[:, None]))
            step = env.step(agent.first_actions(kinds, step.masks))
            scores = step.scores[step.done & is_playing]
            leads[step.done & is_playing] = scores[:, 0] - scores[:, 1:].mean(axis=1)
        advantages = (leads - leads.mean())[:, None] / leads.std()
        for features, surprises in moves:
            agent.weights += LEARNING_RATE * features.T @ (surprises * advantages)
    return agent


def judge(agent: Agent) -> dinolab.Comparison:
    @dinolab.batched
    def trained(observations: Any, masks: Any) -> Any:
        return agent.first_actions(agent.ratings(observations, masks).argmax(axis=1), masks)

    return dinolab.compare("evolution", trained, "random", FIELD)


if __name__ == "__main__":
    print(judge(train()))
