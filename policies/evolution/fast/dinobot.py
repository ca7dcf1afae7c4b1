"""Dinobot's options and criteria, sixteen moves at a time."""

from typing import Any

from policies.dinobot.records import Workspace
from policies.dinobot.registry import Criterion, criterion_call, marked_in, switch
from policies.evolution import criteria, dinobot
from policies.evolution.fast.changes import SpeciesLanes, species_at
from policies.evolution.judging import STAPLES, lake_share
from policies.evolution.own_traits import and_their_likes
from policies.evolution.reading import hunters_in, largest_prey
from policies.fast.sieve import add_options, rate_in_lanes
from sim.evolution.cards import trait_of
from sim.evolution.moves import Kind, card_of, kind_of, other_trait_of, place_of
from sim.evolution.rules import Rules
from sim.evolution.species import has, lacks
from sim.evolution.state import Species
from sim.evolution.traits import NO_TRAIT, Trait
from sim.evolution.view import View
from sim.jit import Array, contains, faster, kernel, members, only
from sim.jit.lanes import (
    Lanes,
    as_set,
    first_lanes,
    lane_numbers,
    lesser,
    load_lanes,
    look_up,
    side_by_side,
    sizes_of,
    store_lanes,
    strides,
    summed,
    where,
)

CRITERIA = {name: kernel(one) for name, one in marked_in(vars(criteria), Criterion).items()}
AT_ONCE = sum(only(number) for number, one in enumerate(CRITERIA.values()) if one.mark.is_at_once)


def _rating(name: str, is_at_once: bool, template: str) -> Any:
    """A function that rates by the criterion of a number, among those of one sort."""
    cases = {
        number: template.format(criterion_call(word, one.mark))
        for number, (word, one) in enumerate(CRITERIA.items())
        if one.mark.is_at_once == is_at_once
    }
    return kernel(switch(name, "view, context, move", cases, CRITERIA))


rate_one = _rating("rate_one", False, "int({})")
rate_sixteen = _rating("rate_sixteen", True, "0 * move + {}")  # which makes numbers of flags


@rate_in_lanes.of(View)
def rate_options(view: View, context: Any, criterion: int) -> None:
    space = context.scratch
    if contains(AT_ONCE, criterion):
        for start in strides(space.count):
            moves = load_lanes(space.moves, start)
            store_lanes(space.ratings, start, rate_sixteen(criterion, view, context, moves))
    else:
        for index in range(space.count):
            space.ratings[index] = rate_one(criterion, view, context, space.moves[index])


@faster(criteria.mover)
def movers(view: View, moves: Lanes) -> SpeciesLanes:
    return species_at(view.rows[view.seat], place_of(moves))


@faster(criteria.most_staples)
def most_staples(view: View, rules: Rules, moves: Lanes) -> Lanes:
    return sizes_of(movers(view, moves).traits & and_their_likes(rules, STAPLES))


@faster(criteria.most_newborns)
def most_newborns(view: View, context: Any, moves: Lanes) -> Lanes:
    is_eager = context.params.switches.hunt != 0
    return look_up(spare_food_of_each(view, context.rules, is_eager), place_of(moves))


@faster(dinobot.add_plays)
def add_plays(space: Workspace, moves: Array[int], kind: int, places: int, traits: int) -> None:
    if places == 0:
        return
    for start in strides(len(moves)):
        move = load_lanes(moves, start)
        is_wanted = (kind_of(move) == kind) & first_lanes(len(moves) - start)
        is_useful = contains(places, place_of(move)) & contains(traits, trait_of(card_of(move)))
        is_replacing = (other_trait_of(move) != NO_TRAIT) & (kind == Kind.TRAIT)
        add_options(space, start, is_wanted & is_useful & ~is_replacing, move)


@faster(dinobot.places_to_populate)
def places_to_populate(view: View, context: Any) -> int:
    switches, are_there = context.params.switches, first_lanes(view.rows[view.seat].count)
    spare = spare_food_of_each(view, context.rules, switches.hunt != 0)
    return as_set(are_there & (spare >= 1 - switches.breed))


@kernel
def staple_food_of_each(species: Species, rules: Rules) -> Lanes:
    return (
        has(species, Trait.FORAGING) * rules.foraging_plants
        + has(species, Trait.LONG_NECK) * rules.long_neck_plants
        + has(species, Trait.COOPERATION) * rules.cooperation_food
        + sizes_of(species.traits & and_their_likes(rules, STAPLES) & rules.own_traits)
    )


@kernel
def spare_food_of_each(view: View, rules: Rules, is_eager: bool) -> Lanes:
    row = view.rows[view.seat]
    every = side_by_side(row.species)
    grazers = every.population * lacks(every, Trait.CARNIVORE)
    staples = staple_food_of_each(every, rules)
    growth = lake_share(view, rules) + staples + summed(staples - grazers)
    for place in members(hunters_in(row)):
        hunter = row.species[place]
        meat = rules.max_population if is_eager else largest_prey(view, rules, hunter, 0)
        growth = where(lane_numbers() == place, meat + 1 - hunter.population, growth)
    return lesser(growth, rules.max_population - every.population)
