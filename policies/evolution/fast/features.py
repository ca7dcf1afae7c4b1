"""What the learned player notices of the opponents' species, sixteen at a time."""

from typing import Any

from policies.evolution import hunting
from policies.evolution.fast.changes import SpeciesLanes
from policies.evolution.hunting import Memo, prey_rating
from policies.evolution.reading import rivals_of
from sim.evolution.fast.defences import is_within_reach, neighbours_help, strength, wards
from sim.evolution.rules import Rules
from sim.evolution.species import lacks
from sim.evolution.state import Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.jit import count_members, faster, kernel, members, outlined
from sim.jit.lanes import (
    as_set,
    greater,
    highest,
    lane_numbers,
    load_lanes,
    load_or_fill,
    side_by_side,
    store_lanes,
    strides,
    where,
)


@faster(hunting.rate_prey)
@outlined
def rate_prey(view: View, rules: Rules, attacker: Species, memo: Memo) -> int:
    if not memo.is_filled:
        fill_memo(view, memo)
    reach, any_prey, count, sizes = strength(attacker, rules), 0, 0, lane_numbers() * 0
    for start in strides(memo.count):
        size, traits = load_or_fill(memo.size, start, memo.count, 0), load_lanes(memo.traits, start)
        population, food = load_lanes(memo.population, start), load_lanes(memo.food, start)
        prey: Any = SpeciesLanes(size, population, food, 0, traits, 0)
        is_beside_larger = load_lanes(memo.is_beside_larger, start) != 0
        is_warned = load_lanes(memo.is_warned, start) != 0
        is_prey = wards(attacker, prey, is_beside_larger, is_warned, rules) == 0
        is_prey = is_prey & is_within_reach(prey, reach, rules, 0)
        is_hornless = is_prey & lacks(prey, Trait.HORNS)
        any_prey, count = any_prey | as_set(is_prey), count + count_members(as_set(is_hornless))
        sizes = greater(sizes, where(is_hornless, size, 0))
    return prey_rating(any_prey != 0, count, highest(sizes))


@kernel
def fill_memo(view: View, memo: Memo) -> None:
    count = 0
    for seat in members(rivals_of(view)):
        every = side_by_side(view.rows[seat].species)
        is_beside_larger, is_warned = neighbours_help(view.rows[seat])
        store_lanes(memo.size, count, every.size)
        store_lanes(memo.population, count, every.population)
        store_lanes(memo.food, count, every.food)
        store_lanes(memo.traits, count, every.traits)
        store_lanes(memo.is_beside_larger, count, where(is_beside_larger, 1, 0))
        store_lanes(memo.is_warned, count, where(is_warned, 1, 0))
        count += view.rows[seat].count
    memo.is_filled, memo.count = True, count
