"""The policy `greedy`. Each game's `estimate.py` says what a move gains."""

from typing import Annotated, Any

from policies.policy import Mind, Policy, game_module, start_built_in
from sim.jit import Array, Float, Record, generic, kernel, record
from sim.moves import MAX_MOVES
from sim.rng import Stream, below
from sim.rulebook import Rulebook


@record
class Gains(Record):
    of_move: Annotated[Array[Float], MAX_MOVES]
    notes: Annotated[Array[Float], 512]  # for the estimate's own use


@generic
def estimate_gains(view: Any, moves: Array[int], rules: Any, gains: Gains) -> None:
    """Write how much each move adds to the mover's expected lead, in points."""


@kernel
def greedy_choice(view: Any, moves: Array[int], rules: Any, gains: Gains, stream: Stream) -> int:
    estimate_gains(view, moves, rules, gains)
    best, ties = gains.of_move[0], 0
    for index in range(len(moves)):
        best = max(best, gains.of_move[index])
    for index in range(len(moves)):
        ties += gains.of_move[index] == best
    chosen, passed_over = -1, below(stream, ties)
    while passed_over >= 0:
        chosen += 1
        passed_over -= gains.of_move[chosen] == best
    return chosen


@kernel
def choose_greedily(view: Any, moves: Array[int], context: Any) -> int:
    return greedy_choice(view, moves, context.rules, context.scratch, context.stream)


class Greedy(Policy):
    """Takes the move that most improves a plain estimate of its lead in score."""

    kind = "greedy"

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> Mind:
        package = str(game_module(self.game, "greedy").__package__)
        return start_built_in(
            self, rulebook, compiled, choose_greedily, scratch=Gains, packages=[package]
        )
