"""A player's row as one card would change it, for sixteen changes at once.

A trial is one change to the row, as one species feels it.
"""

from typing import Annotated, Any, NamedTuple

from policies.evolution.plays import CHANGES, GROWN, NO_CHANGE, POPULATED, SPECIATED
from policies.evolution.reading import traits_in_hand
from sim.evolution.moves import Side
from sim.evolution.rules import Rules
from sim.evolution.state import MAX_ROW, Row
from sim.evolution.traits import TRAIT_NUMBERS, Trait
from sim.evolution.view import View
from sim.jit import Array, Int32, Record, kernel, record
from sim.jit.lanes import (
    LANES,
    Lanes,
    as_flags,
    first_lanes,
    lane_numbers,
    look_up,
    side_by_side,
    where,
)
from sim.moves import offer, offer_if, offer_where

# Places are lanes, in a ring, so the last lane lies left of the row.
LEFT_OF_ROW = LANES - 1
MAX_TRIALS = (MAX_ROW + 1) * (SPECIATED + 2) + LANES


@record
class Trials(Record):
    count: Int32
    items: Annotated[Array[Int32], MAX_TRIALS]


class SpeciesLanes(NamedTuple):
    """Sixteen species side by side. An empty place has size 0."""

    size: Lanes
    population: Lanes
    food: Lanes
    fat: Lanes
    traits: Lanes
    card_count: Lanes


@kernel
def make_trial(change: int, place: int, felt_at: int) -> int:
    return change | place << 6 | felt_at << 10


@kernel
def change_in(trial: int) -> int:
    return trial & CHANGES - 1


@kernel
def changed_place(trial: int) -> int:
    return trial >> 6 & 0xF


@kernel
def felt_place(trial: int) -> int:
    return trial >> 10 & 0xF


@kernel
def list_trials(view: View, rules: Rules, trials: Any) -> None:
    """Each species unchanged, then every change that its hand could make, with its trials in turn.

    Only a Warning Call and a new species on the right are felt by the neighbours.
    """
    row, in_hand = view.rows[view.seat], traits_in_hand(view)
    places = lane_numbers()
    offer_where(trials, first_lanes(row.count), make_trial(NO_CHANGE, places, places))
    for place in range(row.count):
        changes = in_hand | row.species[place].traits | 1 << POPULATED | 1 << GROWN
        for start in range(1, GROWN + 1, LANES):
            is_tried = as_flags((changes & ~(1 << Trait.WARNING_CALL)) >> start)
            offer_where(trials, is_tried, make_trial(start + lane_numbers(), place, place))
        if changes >> Trait.WARNING_CALL & 1:
            is_near = (places >= place - 1) & (places <= min(place + 1, row.count - 1))
            offer_where(trials, is_near, make_trial(Trait.WARNING_CALL, place, places))
    if row.count < rules.max_in_row:
        left, right = SPECIATED + Side.LEFT, SPECIATED + Side.RIGHT
        offer(trials, make_trial(left, LEFT_OF_ROW, LEFT_OF_ROW))
        offer_if(trials, row.count > 0, make_trial(right, row.count, row.count - 1))
        offer(trials, make_trial(right, row.count, row.count))


@kernel
def species_at(row: Row, places: Lanes) -> SpeciesLanes:
    every = side_by_side(row.species)
    return SpeciesLanes(
        look_up(every.size, places),
        look_up(every.population, places),
        look_up(every.food, places),
        look_up(every.fat, places),
        look_up(every.traits, places),
        look_up(every.card_count, places),
    )


@kernel
def changed_species(row: Row, rules: Rules, trials: Lanes, step: int) -> SpeciesLanes:
    """The species that feels each change, or with a step of 1 or -1 its neighbour."""
    place = felt_place(trials) + step & LANES - 1
    change = where(place == changed_place(trials), change_in(trials), NO_CHANGE)
    is_new, old = change >= SPECIATED, species_at(row, place)
    trait = where((change != NO_CHANGE) & (change < TRAIT_NUMBERS), 1 << change, 0)
    return SpeciesLanes(
        old.size + (change == GROWN) + is_new * rules.start_size,
        old.population + (change == POPULATED) + is_new * rules.start_population,
        old.food,
        old.fat,
        old.traits ^ trait,
        old.card_count + (trait & ~old.traits != 0) - (trait & old.traits != 0),
    )
