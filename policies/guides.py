"""What search asks of its guide, and greedy's answers. Each takes the guide's own space first."""

from typing import Annotated, Any

from policies.greedy import Gains, estimate_gains, greedy_choice
from sim.jit import Array, Float, Int32, Record, generic, record
from sim.outcomes import IS_TOGETHER, has_terms, lead_of
from sim.rng import Stream, below

MAX_WIDTH = 64
# Moves that greedy rates alike are often one move with different cards, so few are worth trying.
MOST_ALIKE = 2
TRIED = -1e30
POINT_BESIDE_A_WIN = 1e-6  # against the game, points only choose among moves that win as often


@record
class Candidates(Record):
    count: Int32
    index: Annotated[Array[Int32], MAX_WIDTH]
    total: Annotated[Array[Float], MAX_WIDTH]
    trust: Annotated[Array[Float], MAX_WIDTH]  # added to each playout, for the guide's opinion


@generic
def shortlist(
    guide: Any, view: Any, moves: Array[int], context: Any, width: int, candidates: Candidates
) -> None:
    """Its favourites, best first."""


@generic
def guided_choice(guide: Any, view: Any, moves: Array[int], rules: Any, stream: Stream) -> int:
    raise NotImplementedError


@generic
def has_played_enough(guide: Any, is_own_turn: bool, moves: int) -> bool:
    """Whether it can judge a playout that has come to its horizon."""
    raise NotImplementedError


@generic
def judge(guide: Any, state: Any, rules: Any, seat: int, view: Any, is_over: bool) -> float:
    """How well a playout has gone for a seat. `view` is space to use."""
    raise NotImplementedError


@shortlist.of(Gains)
def greedy_favourites(
    guide: Gains, view: Any, moves: Array[int], context: Any, width: int, candidates: Candidates
) -> None:
    gains = guide.of_move
    estimate_gains(view, moves, context.rules, guide)
    last_gain, alike = TRIED, 0
    start = below(context.stream, len(moves))  # so that ties fall at random
    for _ in range(len(moves)):
        best = start
        for step in range(len(moves)):
            index = (start + step) % len(moves)
            best = index if gains[index] > gains[best] else best
        alike = alike + 1 if gains[best] == last_gain else 1
        last_gain, gains[best] = gains[best], TRIED
        if alike <= MOST_ALIKE:
            candidates.index[candidates.count] = best
            candidates.count += 1
            if candidates.count == width:
                return


@guided_choice.of(Gains)
def play_greedily(guide: Gains, view: Any, moves: Array[int], rules: Any, stream: Stream) -> int:
    return greedy_choice(view, moves, rules, guide, stream)


@has_played_enough.of(Gains)
def at_any_time(guide: Gains, is_own_turn: bool, moves: int) -> bool:
    return True


@judge.of(Gains)
def by_the_scores(
    guide: Gains, state: Any, rules: Any, seat: int, view: Any, is_over: bool
) -> float:
    lead = lead_of(state, rules, seat)
    if has_terms(state, IS_TOGETHER):  # a game that goes on is taken to be an even chance
        won = 1.0 if lead > 0 else 0.0
        return (won if is_over else 0.5) + POINT_BESIDE_A_WIN * lead
    return lead
