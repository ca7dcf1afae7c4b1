"""A small Megafauna bot that tries each move on an imagined game.

dinolab compare megafauna examples/megafauna_bot.py greedy --against greedy greedy greedy
"""

from typing import Any

from dinolab import Array, try_move, uniform
from dinolab.megafauna import Colour, Context, View, species_of

# name: (default, low, high). `dinolab tune` searches between the last two.
PARAMETERS = {"newborn": (0.6, 0.0, 1.0), "blue": (0.7, 0.0, 2.0), "size": (0.1, 0.0, 1.0)}
SHAPES = 5


def outlook(trial: Any, seat: int, params: Any) -> float:
    """Its lead in the imagined game, and what its species promise."""
    seats = trial.seen.seats
    value = 0.0
    for other in range(seats):
        value += trial.scores[other] if other == seat else -trial.scores[other] / (seats - 1)
    for shape in range(SHAPES):
        species = species_of(trial.seen, seat, shape)
        if species.living > 0:
            value += params.newborn * species.newborns + params.size * min(species.size, 3)
            value += params.blue * min(species.organs[Colour.BLUE], 2)
    return value


def choose(view: View, moves: Array[int], context: Context) -> int:
    best, highest = 0, -1e9
    for index in range(len(moves)):
        trial = try_move(moves[index], context)
        value = outlook(trial, view.seat, context.params) + uniform(context.stream) / 100
        if value > highest:
            best, highest = index, value
    return best
