"""One player's derived organs, picked out of everyone's, so that they can be compared at once."""

from typing import Annotated, Any

from sim.jit import Array, Int16, Int32, Record, count_members, kernel, record
from sim.jit.lanes import LANES, as_set, lane_numbers, load_lanes, strides
from sim.megafauna.names import SHAPES
from sim.megafauna.rules import MAX_DECK, Rules
from sim.megafauna.state import World
from sim.moves import offer_if

SHAPE_BITS = 3
SHAPE_MASK = (1 << SHAPE_BITS) - 1


@record
class OwnOrgans(Record):
    """From the oldest, each as its kind of card and its species' shape."""

    count: Int32
    items: Annotated[Array[Int16], 2 * MAX_DECK + LANES]


@kernel
def make_organ(shape: int, card: int) -> int:
    return card << SHAPE_BITS | shape & SHAPE_MASK


@kernel
def shape_and_card(organ: int) -> tuple[int, int]:
    return organ & SHAPE_MASK, organ >> SHAPE_BITS


@kernel
def list_own_organs(world: World, rules: Rules, seat: int, own: Any) -> None:
    for index in range(world.derived_count):
        organ = world.derived[index]
        shape = organ.species - seat * SHAPES
        offer_if(
            own, (shape >= 0) & (shape < SHAPES), make_organ(shape, rules.cards[organ.card].kind)
        )


@kernel
def comes_again(own: OwnOrgans, index: int) -> bool:
    """Whether its species has a newer card just like it."""
    later = 0
    for start in strides(own.count):
        places = start + lane_numbers()
        is_alike = load_lanes(own.items, start) == own.items[index]
        later |= as_set(is_alike & (places > index) & (places < own.count))
    return later != 0


@kernel
def older_than(own: OwnOrgans, shape: int, card: int) -> int:
    """How many organs a species had before the first card of this kind, which it must have."""
    older = 0
    for start in strides(own.count):
        organs = load_lanes(own.items, start)
        alike = as_set(organs == make_organ(shape, card))
        older += count_members(as_set(organs & SHAPE_MASK == shape) & ~alike & alike - 1)
        if alike:
            break
    return older
