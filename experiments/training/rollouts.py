"""Plays training games on one thread, and adds up what they teach."""

import ctypes
from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from experiments.execution.batch_runner import AgentFailed, BatchRunner
from experiments.execution.reusable import Reusable
from experiments.training.optimiser import PAST_SELVES, Nets, Snapshot
from experiments.training.population import CURRENT, Population, TrainingSeat
from policies.expert.gradients import Gradients, learn_from
from policies.expert.net import LEAD_TOGETHER, WIN, ActorCritic, buffers_class
from policies.expert.training_policy import TrainingParams, Trajectory, choose_and_record
from policies.expert.weights import rows_of
from policies.plugins.coded import PolicyFailure
from policies.policy import PolicyInstance, start_kernel
from sim.batch import make_schedule
from sim.jit import compose
from sim.jit.entry import entry_point
from sim.jit.records import untouched
from sim.outcomes import PAYOFF, TOGETHER, Terms, terms_of
from sim.rng import root_key
from sim.rulebook import Rulebook


def play_rollouts(reusable: "Reusable[Rollouts]", snapshot: Snapshot, numbers: range) -> Nets:
    """The gradients that these games give."""
    with reusable.borrowed() as rollouts:
        return rollouts.play(snapshot, numbers)


def _reward(terms: Terms, lead: float, ranks: Sequence[int], seat: int) -> float:
    """What the guide's `expected_reward` gives at a game's end."""
    if terms.outcome == PAYOFF:
        return lead
    if terms.outcome == TOGETHER:
        return LEAD_TOGETHER * lead + (ranks[seat] == 1) - 0.5
    sharing = [ranks[side[0]] for side in terms.sides].count(1)
    return lead + WIN * ((ranks[seat] == 1) / sharing - 1 / len(terms.sides))


class Rollouts:
    def __init__(self, rulebook: Rulebook, population: Population, seed: int) -> None:
        self._rulebook, self._population = rulebook, population
        self._seed = root_key(seed, "training")  # so that no study with this seed shares its deals
        self._schedule = make_schedule(self._seed, 0, 1)
        self._runner = BatchRunner(rulebook, all(rival.is_light for rival in population.rivals))
        self._learn = entry_point(
            learn_from, [Trajectory, ActorCritic, Gradients], title="the trainer"
        )
        self._nets = {age: untouched(ActorCritic) for age in [CURRENT, *range(len(PAST_SELVES))]}
        self._gradients: Gradients = untouched(Gradients)
        self._instance = cache(self._new_instance)
        for rival in [None, *range(len(population.rivals))]:
            self._instance(0, rival)

    def _new_instance(self, place: int, rival: int | None) -> PolicyInstance:
        if rival is not None:
            return self._population.rivals[rival].start(self._rulebook)
        fields = {"buffers": buffers_class(self._rulebook), "state": self._rulebook.game.state}
        space = compose("TrainingSpace", {**fields, "trajectory": Trajectory})
        params = TrainingParams(state=ctypes.addressof(self._runner.match.state))
        return start_kernel("training", self._rulebook, choose_and_record, params, scratch=space)

    def play(self, snapshot: Snapshot, numbers: range) -> Nets:
        self._gradients.entropy_bonus = snapshot.entropy_bonus
        for actor_critic, nets in zip(self._nets.values(), snapshot.selves, strict=True):
            actor_critic.big_lead = snapshot.big_lead
            for name, rows in nets.items():
                rows_of(getattr(actor_critic, name))[: len(rows)] = rows
        for number in numbers:
            self._play_one(number, self._population.table(Random(self._seed + number)))
        gradients = {}
        for name, rows in snapshot.selves[0].items():
            sums = rows_of(getattr(self._gradients, name), np.int32)[: len(rows)]
            gradients[name], sums[:] = sums.copy(), 0
        return gradients

    def _play_one(self, number: int, seats: list[TrainingSeat]) -> None:
        instances = [self._seated(place, seat) for place, seat in enumerate(seats)]
        self._schedule.seats = len(seats)
        self._runner.seat(instances, self._schedule)
        try:
            self._runner.play(number, 1)
        except AgentFailed as failure:
            _, _, place, faults = failure.args
            label = self._population.rivals[seats[place].rival].label
            fault = faults[0] if faults else "failed; `run` will say where"
            raise PolicyFailure(f"the policy {label} {fault}") from None
        outcome, actor_critic = self._runner.batch.outcomes[0], self._nets[CURRENT]
        scores, ranks = outcome.score[: len(seats)], outcome.rank[: len(seats)]
        terms = terms_of(self._rulebook.game, len(seats))
        for place, (seat, instance) in enumerate(zip(seats, instances, strict=True)):
            if seat.rival is None and seat.age == CURRENT:
                lead = terms.lead(scores, place) / actor_critic.big_lead
                self._gradients.reward = _reward(terms, lead, ranks, place)
                self._learn(instance.context.scratch.trajectory, actor_critic, self._gradients)

    def _seated(self, place: int, seat: TrainingSeat) -> PolicyInstance:
        instance = self._instance(place, seat.rival)
        if seat.rival is None:
            instance.context.params.actor_critic = ctypes.addressof(self._nets[seat.age])
            instance.context.params.is_learning = seat.age == CURRENT
        instance.role = seat.role
        return instance
