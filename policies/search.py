"""The policy `search`: Monte-Carlo search over games imagined from its view.

It takes the moves that greedy rates highest and plays each out in the same imagined games, with
greedy at every seat. It drops the worse half and goes on until one is left (sequential halving).
"""

from typing import Annotated, Any

from policies.greedy import Gains, estimate_gains, greedy_choice
from policies.policy import Mind, Policy, load_part, start_built_in
from sim.game import apply, duration, imagine, look, next_decision, score
from sim.jit import Array, Float, Int32, Record, compose, copy, kernel, record
from sim.moves import Moves
from sim.rng import Stream, below, next_key
from sim.rulebook import Rulebook
from sim.schema import Section, whole

MAX_WIDTH = 64
MAX_BUDGET = 100_000
# Moves that greedy rates alike are often one move with different cards, so few are worth trying.
MOST_ALIKE = 2
TRIED = -1e30


class SearchSettings(Section):
    budget: int = whole(1, MAX_BUDGET, 64)
    width: int = whole(2, MAX_WIDTH, 8)
    horizon: int = whole(1, 1000, 2)


@record
class SearchParams(Record):
    budget: Int32  # playouts for each decision
    width: Int32  # moves tried
    horizon: Int32  # rounds played out, the current one included


@record
class Candidates(Record):
    count: Int32
    index: Annotated[Array[Int32], MAX_WIDTH]
    total: Annotated[Array[Float], MAX_WIDTH]


@kernel
def choose_by_search(view: Any, moves: Array[int], context: Any) -> int:
    space, candidates, playout = context.scratch, Candidates(), Stream()
    shortlist(view, moves, context, candidates)
    halvings = 0
    while 1 << halvings < candidates.count:
        halvings += 1
    while candidates.count > 1:
        for _ in range(max(1, context.params.budget // (halvings * candidates.count))):
            imagine(view, context.rules, context.stream, space.imagined)
            key = next_key(context.stream)
            for rank in range(candidates.count):
                playout.position = key
                move = moves[candidates.index[rank]]
                candidates.total[rank] += play_out(context, view.seat, move, playout)
        keep_better_half(candidates)
    return candidates.index[0]


@kernel
def shortlist(view: Any, moves: Array[int], context: Any, candidates: Candidates) -> None:
    """Greedy's favourites, best first."""
    gains = context.scratch.gains.of_move
    estimate_gains(view, moves, context.rules, context.scratch.gains)
    width = min(context.params.width, max(context.params.budget, 2))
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


@kernel
def play_out(context: Any, seat: int, move: int, stream: Stream) -> float:
    """The seat's lead over the others' mean score, at the horizon."""
    space, rules = context.scratch, context.rules
    state, moves = space.state, space.moves
    copy(state, space.imagined)
    horizon = duration(state) + context.params.horizon
    apply(state, rules, move)
    mover = next_decision(state, rules, moves)
    while moves.count > 0 and duration(state) < horizon:
        choice = 0
        if moves.count > 1:
            look(state, rules, mover, space.seen)
            choice = greedy_choice(
                space.seen, moves.items[: moves.count], rules, space.gains, stream
            )
        apply(state, rules, moves.items[choice])
        mover = next_decision(state, rules, moves)
    total = 0
    for other in range(state.seats):
        total += score(state, rules, other)
    own = score(state, rules, seat)
    return float(own - (total - own) / (state.seats - 1))


@kernel
def keep_better_half(candidates: Candidates) -> None:
    """An insertion sort, which keeps greedy's order among equals."""
    index, total = candidates.index, candidates.total
    for rank in range(1, candidates.count):
        while rank > 0 and total[rank] > total[rank - 1]:
            index[rank], index[rank - 1] = index[rank - 1], index[rank]
            total[rank], total[rank - 1] = total[rank - 1], total[rank]
            rank -= 1
    candidates.count = (candidates.count + 1) // 2


class Search(Policy):
    """Plays its likeliest moves out in imagined games, and takes the one that ends best."""

    kind = "search"
    is_light = False

    def start(self, rulebook: Rulebook, *, compiled: bool = True) -> Mind:
        game = self.game
        load_part(game, "greedy", estimate_gains)
        fields = {"imagined": game.state, "state": game.state, "seen": game.view}
        space = compose("SearchSpace", {**fields, "moves": Moves, "gains": Gains})
        params = SearchParams(**self.settings)
        return start_built_in(self, rulebook, compiled, choose_by_search, params, scratch=space)
