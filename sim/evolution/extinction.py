"""Losing population, and dying out.

A species that dies out leaves a gap, which every rule looks past. The rows close up once all that
a move set off is over, so that until then a place stands for one species.
"""

from sim.evolution.cards import push, sort_hand
from sim.evolution.deal import draw
from sim.evolution.rules import Rules
from sim.evolution.species import is_gone
from sim.evolution.state import Player, Row, Species, State
from sim.jit import clear, contains, copy, kernel, only, outlined

NOWHERE = -1


@kernel
def lose_population(owner: Player, species: Species, loss: int) -> None:
    """Food above a population goes to the bag."""
    species.population = max(species.population - loss, 0)
    surplus = max(species.food - species.population, 0)
    owner.bag += surplus
    species.food -= surplus


@outlined
def go_extinct(state: State, rules: Rules, owner: Player, species: Species, cause: int) -> None:
    owner.bag += species.food + species.fat
    traits = species.card_count
    for index in range(traits):
        push(state.discards, species.cards[index])
    clear(species)
    state.has_gaps = True
    draw(state, rules, owner.hand, traits)
    sort_hand(owner.hand)
    state.tally.events[cause] += 1


@kernel
def neighbour(row: Row, place: int, step: int) -> int:
    """The place of the next species to the left (-1) or the right (1), or `NOWHERE`."""
    place += step
    while 0 <= place < row.count:
        if not is_gone(row.species[place]):
            return place
        place += step
    return NOWHERE


@kernel
def close_rows(state: State) -> None:
    if state.has_gaps:
        close_every_row(state)


@outlined
def close_every_row(state: State) -> None:
    state.has_gaps = False
    mover, kept = state.players[state.to_move].row, 0
    for place in range(mover.count):  # what Intelligence ignores goes with its species
        ignored, state.ignored.traits[place] = state.ignored.traits[place], 0
        if not is_gone(mover.species[place]):
            state.ignored.traits[kept] = ignored
            kept += 1
    for seat in range(state.seats):
        close_up(state.players[seat].row)


@kernel
def close_up(row: Row) -> None:
    kept = resting = 0
    for place in range(row.count):
        if is_gone(row.species[place]):
            continue
        if kept < place:
            copy(row.species[kept], row.species[place])
            clear(row.species[place])
        if contains(row.resting, place):
            resting |= only(kept)
        kept += 1
    row.count, row.resting = kept, resting
