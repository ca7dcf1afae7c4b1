"""A small Evolution bot that reads the view and the moves.

dinolab compare evolution examples/evolution_bot.py greedy --against greedy greedy greedy
"""

from typing import Any

from dinolab import Array, uniform
from dinolab.evolution import (
    NO_TRAIT,
    Context,
    Kind,
    Trait,
    View,
    card_of,
    food_of,
    kind_of,
    other_trait_of,
    place_of,
    prey_seat_of,
    trait_of,
)

# name: (default, low, high). `dinolab tune` searches between the last two.
PARAMETERS = {"herd": (3, 1, 6), "row": (2, 1, 6), "generosity": (1.0, -1.0, 1.0)}
FEEDERS = (Trait.FORAGING.value, Trait.LONG_NECK.value, Trait.COOPERATION.value)


def liking(view: View, move: int, params: Any) -> float:
    kind, row = kind_of(move), view.rows[view.seat]
    species = row.species[place_of(move)]
    if kind == Kind.FOOD:
        return float(params.generosity * food_of(card_of(move)))
    if kind == Kind.TRAIT and other_trait_of(move) == NO_TRAIT:
        trait = trait_of(card_of(move))
        return 9.0 if trait in FEEDERS else -1.0 if trait == Trait.CARNIVORE else 2.0
    if kind == Kind.POPULATE and species.population < params.herd:
        return 6.0
    if kind == Kind.SPECIATE and row.count < params.row:
        return 4.0
    if kind == Kind.GRAZE:
        return 9.0 if species.food == 0 else 4.0
    if kind == Kind.ATTACK and prey_seat_of(move) != view.seat:
        return 4.0
    return 0.0 if kind in (Kind.DONE, Kind.PASS) else -1.0


def choose(view: View, moves: Array[int], context: Context) -> int:
    best, highest = 0, -1e9
    for index in range(len(moves)):
        value = liking(view, moves[index], context.params) + uniform(context.stream) / 100
        if value > highest:
            best, highest = index, value
    return best
