"""Evolution's moves, each packed into one integer."""

from sim.evolution.cards import Cards, is_repeat
from sim.jit import Code, kernel
from sim.moves import Moves, offer


class Kind(Code):
    FOOD = 0
    POPULATE = 1
    GROW = 2
    SPECIATE = 3
    TRAIT = 4
    DONE = 5
    GRAZE = 6
    ATTACK = 7
    INTELLIGENCE = 8
    PASS = 9


class Side(Code):
    LEFT = 0
    RIGHT = 1


@kernel
def make_move(kind: int, place: int, card: int, detail: int) -> int:
    return kind | place << 4 | detail << 8 | card << 16


@kernel
def with_card(move: int, card: int) -> int:
    return move | card << 16


@kernel
def offer_with_each_card(moves: Moves, hand: Cards, move: int) -> None:
    for index in range(hand.count):
        if not is_repeat(hand, index):
            offer(moves, with_card(move, hand.cards[index]))


@kernel
def make_attack(place: int, prey_seat: int, prey_place: int) -> int:
    return make_move(Kind.ATTACK, place, 0, prey_seat << 4 | prey_place)


@kernel
def kind_of(move: int) -> int:
    """A move's `Kind`."""
    return move & 0xF


@kernel
def place_of(move: int) -> int:
    """Which of the mover's species acts, counted from the left."""
    return move >> 4 & 0xF


@kernel
def card_of(move: int) -> int:
    """The card that the move spends, or `NO_CARD`."""
    return move >> 16


@kernel
def side_of(move: int) -> int:
    """The end of the row at which `speciate` puts its species."""
    return move >> 8 & 0xFF


@kernel
def other_trait_of(move: int) -> int:
    """The trait that `trait` replaces or `intelligence` ignores, or `NO_TRAIT`."""
    return move >> 8 & 0xFF


@kernel
def prey_seat_of(move: int) -> int:
    """Whose species an attack is on."""
    return move >> 12 & 0xF


@kernel
def prey_place_of(move: int) -> int:
    """Where an attack's prey stands in its row."""
    return move >> 8 & 0xF
