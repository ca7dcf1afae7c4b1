"""The policy `greedy`. Each game says what a move gains."""

from dataclasses import replace
from typing import Annotated, Any

from policies.policy import Policy, PolicyInstance, start_built_in
from sim.errors import InputError
from sim.game import Game
from sim.jit import Array, Float, Int32, Record, generic, kernel, record
from sim.moves import MAX_MOVES
from sim.rng import Stream, below
from sim.rulebook import Rulebook


@record
class Gains(Record):
    of_move: Annotated[Array[Float], MAX_MOVES]
    notes: Annotated[Array[Float], 1024]  # for the estimate's own use
    best_moves: Annotated[Array[Int32], MAX_MOVES]


@generic
def estimate_gains(view: Any, moves: Array[int], rules: Any, gains: Gains) -> None:
    """Write how much each move adds to the mover's expected `lead_of`, in points."""


def load_estimate(game: Game) -> None:
    if game.view not in estimate_gains.bodies:
        if game.greedy is None:
            raise InputError(f"{game.name} has no greedy: it needs a body for estimate_gains")
        estimate_gains.of(game.view)(game.greedy())


@kernel
def greedy_choice(view: Any, moves: Array[int], rules: Any, gains: Gains, stream: Stream) -> int:
    """One of the moves that gain most, at random."""
    estimate_gains(view, moves, rules, gains)
    ties = list_best_moves(gains, len(moves))
    return gains.best_moves[below(stream, ties)]


@kernel
def list_best_moves(gains: Gains, count: int) -> int:
    """Fill `best_moves` with those that gain most, and return how many there are."""
    best, ties = max(gains.of_move[:count]), 0
    for index in range(count):
        if gains.of_move[index] == best:
            gains.best_moves[ties] = index
            ties += 1
    return ties


@kernel
def choose_greedily(view: Any, moves: Array[int], context: Any) -> int:
    return greedy_choice(view, moves, context.rules, context.scratch, context.stream)


class Greedy(Policy):
    """Takes the move that most improves a plain estimate of its lead in score."""

    kind = "greedy"
    values_are = "the points that it expects a move to gain at once"

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> PolicyInstance:
        load_estimate(self.game)
        return start_built_in(self, rulebook, compiled, choose_greedily, scratch=Gains)

    def start_rating(self, rulebook: Rulebook, *, compiled: bool = True) -> PolicyInstance:
        instance = self.start(rulebook, compiled=compiled)
        return replace(instance, values=instance.context.scratch.of_move)
