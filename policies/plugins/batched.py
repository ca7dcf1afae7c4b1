"""A model that answers for many games at once."""

import ctypes
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np

from policies.plugins.policy import Plugin
from policies.policy import PolicyInstance
from sim.batched_inference import model_seat_class, queue_question
from sim.errors import quoted
from sim.jit.entry import Entry, entry_point
from sim.jit.records import untouched
from sim.match import NO_ANSWER, Prompt, Sight
from sim.rulebook import Rulebook
from sim.user_code import described

_ONE_AT_A_TIME = Lock()  # few models may be called from two threads


class ModelSeat:
    """Gathers one seat's questions from up to `games` games."""

    def __init__(self, policy: "Batched", rulebook: Rulebook, games: int, compiled: bool) -> None:
        game, encoding, self._policy = rulebook.game, rulebook.encoding, policy
        self.box = box = untouched(model_seat_class(rulebook))
        self._observations = np.zeros((games, encoding.cells), np.int16)
        self._masks = np.zeros((games, encoding.action_count), np.bool_)
        box.rules = rulebook.record
        box.observations, box.masks = self._observations.ctypes.data, self._masks.ctypes.data
        self._askers, self._answers = map(
            np.ctypeslib.as_array, (box.questions.askers, box.questions.answers)
        )
        classes, title = [game.view, Prompt, type(box)], f"the observing of {game.title}"
        entry = entry_point(
            queue_question, classes, title=title, compiled=compiled, checked=bool(game.file)
        )
        self.instance = PolicyInstance(entry, box, policy.role(rulebook), sight=Sight.READ_ONLY)

    @property
    def questions(self) -> int:
        return ctypes.addressof(self.box.questions)

    def answer_all(self) -> int | None:
        """Have the model answer. If it fails, return the game that it failed in."""
        count, self.box.questions.count = self.box.questions.count, 0
        if count == 0:
            return None
        rows = (self._observations[:count], self._masks[:count])
        observations, masks = (np.broadcast_to(one, one.shape) for one in rows)  # read-only
        try:
            with _ONE_AT_A_TIME, self._policy.bot.in_scope():
                actions = np.asarray(self._policy.function(observations, masks))
        except (Exception, SystemExit) as error:
            return self._failed(0, f"raised {described(error)}")
        if actions.shape != (count,) or actions.dtype.kind not in "iu":
            given = f"{actions.shape} of {actions.dtype}"
            return self._failed(
                0, f"must answer one whole number for each of {count} rows, not {given}"
            )
        within = actions.clip(0, masks.shape[1] - 1).astype(np.intp)
        is_legal = masks[np.arange(count), within] & (within == actions)
        if not is_legal.all():
            row = int(is_legal.argmin())
            return self._failed(
                row, f"answered {quoted(int(actions[row]))}, which its mask forbids"
            )
        self._answers[self._askers[:count]] = within + 1
        return None

    def _failed(self, row: int, fault: str) -> int:
        self.instance.faults.append(fault)
        return int(self._askers[row])


@dataclass(frozen=True, kw_only=True)
class Batched(Plugin):
    """A function of yours from observations and masks to actions."""

    @property
    def holds_the_gil(self) -> bool:
        return False

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> PolicyInstance:
        """For wherever games are played one at a time."""
        model_seat = ModelSeat(self, rulebook, 1, compiled)
        inner = model_seat.instance

        def answer(view: Any, prompt: Prompt, box: Any) -> int:
            inner.entry(view, prompt, box)
            return inner.entry(view, prompt, box) if model_seat.answer_all() is None else NO_ANSWER

        entry = Entry(answer, [rulebook.game.view, Prompt, type(model_seat.box)])
        return PolicyInstance(entry, model_seat.box, inner.role, inner.faults, model_seat)
