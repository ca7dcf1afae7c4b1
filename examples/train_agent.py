"""Trains a small Evolution agent on the vectorised API, then judges it with `compare`.

    python examples/train_agent.py

The agent has one weight for each kind of move on each species, and for each trait that it could
play. It learns by REINFORCE, from its lead in score at the end of each game.
"""

from typing import Any

import numpy as np

import dinolab
from dinolab import uniform
from dinolab.evolution import NO_TRAIT, Kind, card_of, kind_of, other_trait_of, place_of, trait_of
from dinolab.learning import VectorEnv

FIELD = ["random"] * 3
KINDS, PLACES, TRAITS = 10, 12, 19
WEIGHTS = KINDS * PLACES + 2 * TRAITS
LEARNING_RATE = 0.02


def feature(move: Any) -> Any:
    """Which weight rates a move. It works on one move in a plug-in and on arrays of them alike."""
    is_trait = kind_of(move) == Kind.TRAIT
    of_trait = KINDS * PLACES + 2 * trait_of(card_of(move)) + (other_trait_of(move) != NO_TRAIT)
    return is_trait * of_trait + (1 - is_trait) * (kind_of(move) * PLACES + place_of(move))


def train(steps: int = 2000, batch: int = 256, seed: int = 0) -> Any:
    env, random = VectorEnv("evolution", batch, against=FIELD), np.random.default_rng(seed)
    step, games = env.reset(seed), np.arange(batch)
    weights, gradients, usual_lead = np.zeros(WEIGHTS), np.zeros((batch, WEIGHTS)), 0.0
    for _ in range(steps):
        features, is_legal = feature(step.moves), step.actions >= 0
        chances = np.exp(weights[features]) * is_legal
        chances /= chances.sum(axis=1, keepdims=True)
        chosen = np.argmax(chances.cumsum(axis=1) > random.random((batch, 1)) * 0.999, axis=1)
        np.add.at(gradients, (games[:, None], features), -chances)
        gradients[games, features[games, chosen]] += 1
        step = env.step(step.actions[games, chosen])
        if step.done.any():
            scores = step.scores[step.done]
            leads = (scores[:, 0] - scores[:, 1:].mean(axis=1)) / 10
            weights += LEARNING_RATE * (leads - usual_lead) @ gradients[step.done]
            usual_lead += 0.05 * (leads.mean() - usual_lead)
            gradients[step.done] = 0
    return weights


def judge(weights: Any) -> dinolab.Comparison:
    def trained(view: Any, moves: Any, context: Any) -> int:
        best, highest = 0, -np.inf
        for index in range(len(moves)):
            noise = -np.log(-np.log(uniform(context.stream) + 1e-300))  # samples as in training
            if weights[feature(moves[index])] + noise > highest:
                best, highest = index, weights[feature(moves[index])] + noise
        return best

    return dinolab.compare("evolution", trained, "random", FIELD)


if __name__ == "__main__":
    print(judge(train()))
