"""Plays training games on one thread, and adds up what they teach."""

import ctypes
from collections.abc import Iterator
from functools import cache
from random import Random
from threading import Event

from experiments.training.population import PUPIL, Population, Seat
from experiments.training.pupil import Pupil
from policies.expert.apprentice import Journal, Schooling, choose_and_record
from policies.expert.lesson import Lesson, learn_from
from policies.expert.net import WIN, ActorCritic, buffers_class
from policies.plugins.coded import PolicyFailure
from policies.policy import Mind, start_kernel
from sim.batch import batch_class, batch_entry, make_schedule
from sim.jit import compose
from sim.jit.entry import entry_point
from sim.jit.records import untouched
from sim.match import Prompt, table_class
from sim.rng import root_key
from sim.rulebook import Rulebook

DECISIONS_AT_A_TIME = {True: 20_000, False: 8}  # between looks at Ctrl-C, by whether all are light


class Sparring:
    def __init__(self, rulebook: Rulebook, population: Population, pupil: Pupil, seed: int) -> None:
        game = rulebook.game
        self._rulebook, self._population, self._pupil = rulebook, population, pupil
        self._seed = root_key(seed, "training")  # so that no study with this seed shares its deals
        self._play = batch_entry(game)
        self._learn = entry_point(learn_from, [Journal, ActorCritic, Lesson], title="the trainer")
        self._table, self._prompt = untouched(table_class(game)), untouched(Prompt)
        self._batch = batch_class(game)(schedule=make_schedule(self._seed, 0, 1))
        self._slice = DECISIONS_AT_A_TIME[all(rival.is_light for rival in population.rivals)]
        self._mind = cache(self._new_mind)
        self.lesson: Lesson = untouched(Lesson)
        for rival in [None, *range(len(population.rivals))]:
            self._mind(0, rival)  # compiles here, and not in a thread

    def _new_mind(self, place: int, rival: int | None) -> Mind:
        if rival is not None:
            return self._population.rivals[rival].start(self._rulebook)
        fields = {"buffers": buffers_class(self._rulebook), "state": self._rulebook.game.state}
        space = compose("Homework", {**fields, "journal": Journal})
        schooling = Schooling(state=ctypes.addressof(self._table.state))
        return start_kernel(
            "apprentice", self._rulebook, choose_and_record, schooling, scratch=space
        )

    def play(self, numbers: Iterator[int], halt: Event) -> None:
        """The threads share `numbers`."""
        self.lesson.curiosity = self._pupil.curiosity
        for number in numbers:
            seats = self._population.table(Random(self._seed + number))
            minds = [self._seated(place, seat) for place, seat in enumerate(seats)]
            batch = self._batch
            batch.schedule.seats, batch.first_game, batch.games = len(seats), number, 1
            batch.finished = 0
            while not batch.finished:
                if halt.is_set():
                    return
                batch.budget = self._slice
                if self._play(batch, self._table, self._rulebook.record, self._prompt) != 1:
                    raise RuntimeError(f"the kernel failed in training game {number}")
                if self._table.progress.has_failed:
                    raise self._failure(seats, minds)
            self._teach(seats, minds)

    def _seated(self, place: int, seat: Seat) -> Mind:
        mind = self._mind(place, seat.rival)
        if seat.rival is None:
            actor_critic = (
                self._pupil.actor_critic if seat.age == PUPIL else self._pupil.past_selves[seat.age]
            )
            mind.context.params.actor_critic = ctypes.addressof(actor_critic)
            mind.context.params.is_learning = seat.age == PUPIL
        mind.role = seat.role
        self._batch.lineup[place] = mind.agent()
        return mind

    def _teach(self, seats: list[Seat], minds: list[Mind]) -> None:
        outcome, actor_critic = self._batch.outcomes[0], self._pupil.actor_critic
        scores, ranks = outcome.score[: len(seats)], outcome.rank[: len(seats)]
        for seat, mind, points, rank in zip(seats, minds, scores, ranks, strict=True):
            if seat.rival is None and seat.age == PUPIL:
                lead = points - (sum(scores) - points) / (len(seats) - 1)
                share = (rank == 1) / ranks.count(1) - 1 / len(seats)
                self.lesson.reward = lead / actor_critic.big_lead + WIN * share
                self._learn(mind.context.scratch.journal, actor_critic, self.lesson)

    def _failure(self, seats: list[Seat], minds: list[Mind]) -> Exception:
        place = self._table.progress.to_move
        rival = seats[place].rival
        if rival is None:
            return RuntimeError("the pupil gave no legal move")
        fault = (minds[place].faults or ["failed; `run` will say where"])[0]
        return PolicyFailure(f"the policy {self._population.rivals[rival].label} {fault}")
