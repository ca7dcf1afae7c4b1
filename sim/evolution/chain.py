"""What is still to happen in a chain of meals and effects. What was added last happens first."""

from typing import Annotated

from sim.evolution.state import Species
from sim.jit import Array, Code, Int8, Int16, Int32, Record, kernel, record

# Own traits could set each other off for ever, so their effects stop at these counts.
MOST_EFFECTS_IN_A_CHAIN, MOST_EFFECTS_IN_A_ROUND = 50, 1000
MOST_LINKS = 5 * MOST_EFFECTS_IN_A_CHAIN + 6  # three meals for an effect, and two moments


class Source(Code):
    LAKE = 0
    BANK_PLANTS = 1
    BANK_MEAT = 2


class Happening(Code):
    MEAL = 0
    COOPERATION = 1
    MOMENT = 2  # at which the species' own traits may act


@record
class Link(Record):
    happening: Int8
    seat: Int8
    place: Int8
    kind: Int8  # a meal's source, or which moment
    number: Int8  # a meal's amount, or the first effect that is yet to be tried


@record
class Fight(Record):
    attacker_seat: Int8
    attacker_place: Int8
    prey_seat: Int8
    prey_place: Int8
    ignored: Int32
    prey: Species  # as it was before the attack


@record
class Chain(Record):
    count: Int16
    effects_done: Int16
    links: Annotated[Array[Link], MOST_LINKS]


@kernel
def add_link(chain: Chain, happening: int, seat: int, place: int, kind: int, number: int) -> None:
    link = chain.links[chain.count]
    link.happening, link.seat, link.place, link.kind, link.number = (
        happening,
        seat,
        place,
        kind,
        number,
    )
    chain.count += 1
