"""The weights in training, and the step that they take after each batch of games (Adam)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from experiments.stats.intervals import Numbers
from policies.expert.features import Vocabulary
from policies.expert.lesson import Lesson
from policies.expert.net import ONE, ActorCritic
from policies.expert.weights import NETS, Facts, Weights, rows_of
from sim.jit import copy
from sim.jit.records import untouched
from sim.jit.units import UNITS

# Steps shrink with the number taken, never with the budget, so a longer training extends a shorter.
FIRST_STEP, STEPS_TO_SLOW_DOWN = 0.004, 500
HEAD_START = 1500  # a player that has learned before starts with steps as small as after so many
LAST_LAYER_SHARE = 0.25
# The reward for keeping options open. With less, Evolution's pupils never discover carnivores.
LASTING_CURIOSITY, EARLY_CURIOSITY, STEPS_TO_SETTLE = 0.007, 0.008, 2000
MOMENTUM, SCALE_MEMORY = 0.8, 0.99
NOISE = 3000  # a slope this small moves its weight by less than a whole step
LARGEST_WEIGHT = 4.0
FIRST_ROWS, FIRST_LAST_LAYER = 0.03, 0.15  # standard deviations
# What ships is the mean of the latest weights, over about this share of the steps.
AVERAGED_SHARE = 0.1
PAST_SELVES = (128, 512, 2048)  # the steps after which each is renewed


class Pupil:
    def __init__(
        self, facts: Facts, vocabulary: Vocabulary, start: Weights | None, seed: int
    ) -> None:
        self.facts, self.steps = facts, 0
        self._steps_before = HEAD_START if start else 0
        ends = np.cumsum([0, 1 + vocabulary.size, 1 + vocabulary.view_size]).tolist()
        self._parts = dict(zip(NETS, map(slice, ends, ends[1:]), strict=True))
        if start:
            values = np.concatenate(list(start.nets.values())) / ONE
        else:
            bits = np.random.PCG64(seed).random_raw((ends[-1], UNITS)) / 2.0**64
            values = (bits - 0.5) * 12**0.5 * FIRST_ROWS
            values[ends[:-1]] *= FIRST_LAST_LAYER / FIRST_ROWS
        self._values = values.astype(np.float32)
        self._average = self._values.copy()
        self._momentum, self._scale = np.zeros_like(self._values), np.zeros_like(self._values)
        self._is_known = np.full(ends[-1], start is not None)
        self.actor_critic: ActorCritic = untouched(ActorCritic)
        self.actor_critic.big_lead = facts.big_lead
        self.past_selves: list[ActorCritic] = [untouched(ActorCritic) for _ in PAST_SELVES]
        self._publish()

    @property
    def _age(self) -> int:
        return self._steps_before + self.steps

    @property
    def curiosity(self) -> float:
        return LASTING_CURIOSITY + EARLY_CURIOSITY / (1 + self._age / STEPS_TO_SETTLE)

    def learn(self, lessons: Sequence[Lesson]) -> None:
        """Take one step up the lessons' slopes, and wipe them."""
        self.steps += 1
        size = FIRST_STEP / (1 + self._age / STEPS_TO_SLOW_DOWN) ** 0.5
        unbiased = (1 - SCALE_MEMORY**self.steps) ** 0.5
        for name, part in self._parts.items():
            first, *others = (
                rows_of(getattr(lesson, name), np.int32)[: part.stop - part.start]
                for lesson in lessons
            )
            for other in others:
                first += other
                other.fill(0)
            seen = np.flatnonzero(first.any(axis=1))
            slopes, first[seen] = first[seen].astype(np.float32), 0
            self._step(part.start + seen, slopes, size, unbiased)
        self._average += (self._values - self._average) / (1 + AVERAGED_SHARE * self.steps)
        self._publish()

    def _step(self, rows: Numbers, slopes: Numbers, size: float, unbiased: float) -> None:
        """Only the rows that the games used."""
        momentum = self._momentum[rows] = MOMENTUM * self._momentum[rows] + (1 - MOMENTUM) * slopes
        scale = self._scale[rows] = (
            SCALE_MEMORY * self._scale[rows] + (1 - SCALE_MEMORY) * slopes**2
        )
        steps = size * momentum / (np.sqrt(scale) / unbiased + NOISE)
        steps[:1] *= LAST_LAYER_SHARE
        self._values[rows] = np.clip(self._values[rows] + steps, -LARGEST_WEIGHT, LARGEST_WEIGHT)
        self._is_known[rows] = True

    def _publish(self) -> None:
        whole = np.rint(self._values * ONE)
        for name, part in self._parts.items():
            rows_of(getattr(self.actor_critic, name))[: part.stop - part.start] = whole[part]
        for past, period in zip(self.past_selves, PAST_SELVES, strict=True):
            if self.steps % period == 0:
                copy(past, self.actor_critic)

    def weights(self) -> Weights:
        """Features that it never met count for nothing."""
        whole = np.rint(self._average * ONE * self._is_known[:, None]).astype(np.int16)
        return Weights.of(self.facts, {name: whole[part] for name, part in self._parts.items()})

    def arrays(self) -> dict[str, Any]:
        """All that it remembers but its steps, to be saved, or filled and then `resume`d."""
        past = {f"past_{age}": rows_of(one.chooser) for age, one in enumerate(self.past_selves)}
        own = ("values", "average", "momentum", "scale", "is_known")
        return past | {name: getattr(self, f"_{name}") for name in own}

    def resume(self, steps: int) -> None:
        self.steps = steps
        self._publish()
