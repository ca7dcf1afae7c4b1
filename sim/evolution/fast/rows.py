"""A row's species side by side."""

import ctypes

from sim.evolution import play, species as plain
from sim.evolution.cards import NO_CARD, Cards, trait_of
from sim.evolution.extinction import close_gap, close_up, discard_traits
from sim.evolution.rules import Rules
from sim.evolution.scoring import score_evolution
from sim.evolution.state import MAX_ROW, MAX_TRAITS, Row, Species, State
from sim.evolution.traits import Trait
from sim.jit import copy, copy_start, faster, members
from sim.jit.lanes import as_set, first_lanes, side_by_side, summed

# Few rows are longer than this, and it is just half of the record.
USUAL_ROW = 6
USUAL_ROW_BYTES = ctypes.sizeof(Row) // 2


@faster(plain.places_with)
def places_with(row: Row, traits: int) -> int:
    return as_set(side_by_side(row.species).traits & traits != 0)


@faster(plain.room)
def room_of(species: Species, rules: Rules) -> int:
    """Of one species, or of a row side by side."""
    most_fat = plain.has(species, Trait.FAT_TISSUE) * species.size * rules.fat_per_size
    return plain.hunger(species) + most_fat - species.fat


@faster(plain.remove_trait)
def remove_trait(species: Species, trait: int) -> int:
    index = 0
    for place in range(MAX_TRAITS):
        index += place * (trait_of(species.cards[place]) == trait)
    card = species.cards[index]
    species.face_down -= index >= species.card_count - species.face_down
    species.card_count -= 1
    for place in range(MAX_TRAITS - 1):
        species.cards[place] = species.cards[place + (place >= index)]
    species.cards[MAX_TRAITS - 1] = NO_CARD
    species.traits &= ~(1 << trait)
    return card


@faster(plain.copy_row)
def copy_row(target: Row, source: Row) -> None:
    is_long = max(target.count, source.count) > USUAL_ROW
    copy_start(target, source, USUAL_ROW_BYTES)
    if is_long:
        copy(target, source)


@faster(plain.make_way)
def make_way(row: Row) -> None:
    for place in range(MAX_ROW - 1, 0, -1):
        copy(row.species[place], row.species[place - 1])


@faster(close_up)
def close_each_gap(row: Row) -> None:
    gaps = as_set((side_by_side(row.species).population == 0) & first_lanes(row.count))
    for closed, place in enumerate(members(gaps)):
        close_gap(row, place - closed)


@faster(discard_traits)
def discard_every_place(discards: Cards, species: Species) -> None:
    for index in range(MAX_TRAITS):  # the empty places land beyond the pile's count
        discards.cards[discards.count + index] = species.cards[index]
    discards.count += species.card_count


@faster(play.hide_new_traits)
def hide_new_traits(row: Row, shown: Row) -> None:
    for place in members(as_set(side_by_side(row.species).face_down > 0)):
        play.hide_new_traits_at(row, shown, place)


@faster(plain.population_of)
def population_of(row: Row) -> int:
    return summed(side_by_side(row.species).population)


@faster(plain.trait_count_of)
def trait_count_of(row: Row) -> int:
    return summed(side_by_side(row.species).card_count)


@faster(score_evolution)
def score_at_once(state: State, rules: Rules, seat: int) -> int:
    player = state.players[seat]
    every = side_by_side(player.row.species)
    return player.bag * rules.food_points + summed(
        every.fat * rules.food_points
        + every.population * rules.population_points
        + every.card_count * rules.trait_points
    )
