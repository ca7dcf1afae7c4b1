"""Cards, and the piles and hands that hold them. A card is a trait and a food number."""

from typing import Annotated

from sim.jit import Array, Code, Int16, Record, kernel, record

MAX_CARDS = 240
NO_CARD = 0
FACE_DOWN = -1  # how a view shows another player's unrevealed trait
FOOD_OFFSET = 128


class Trait(Code):
    AMBUSH = 1
    BURROWING = 2
    CARNIVORE = 3
    CLIMBING = 4
    COOPERATION = 5
    DEFENSIVE_HERDING = 6
    FAT_TISSUE = 7
    FERTILE = 8
    FORAGING = 9
    HARD_SHELL = 10
    HORNS = 11
    INTELLIGENCE = 12
    LONG_NECK = 13
    PACK_HUNTING = 14
    SCAVENGER = 15
    SYMBIOSIS = 16
    WARNING_CALL = 17
    BLANK = 18


NO_TRAIT = 0
TRAITS = len(Trait)


@record
class Cards(Record):
    count: Int16
    cards: Annotated[Array[Int16], MAX_CARDS]


@kernel
def make_card(trait: int, food: int) -> int:
    return (trait << 8) + food + FOOD_OFFSET


@kernel
def trait_of(card: int) -> int:
    return card >> 8


@kernel
def food_of(card: int) -> int:
    return (card & 0xFF) - FOOD_OFFSET


@kernel
def push(pile: Cards, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1


@kernel
def pop(pile: Cards) -> int:
    pile.count -= 1
    return pile.cards[pile.count]


@kernel
def add_to_hand(hand: Cards, card: int) -> None:
    """Hands stay sorted, so that like cards lie together and the order of drawing is lost."""
    place = hand.count
    hand.count += 1
    while place > 0 and hand.cards[place - 1] > card:
        hand.cards[place] = hand.cards[place - 1]
        place -= 1
    hand.cards[place] = card


@kernel
def remove(pile: Cards, card: int) -> None:
    """Take out one copy of a card, if there is one, and keep the others in order."""
    kept, is_found = 0, False
    for place in range(pile.count):
        other = pile.cards[place]
        pile.cards[kept] = other
        kept += is_found | (other != card)
        is_found |= other == card
    pile.count = kept


@kernel
def is_repeat(hand: Cards, place: int) -> bool:
    """Cards alike in trait and number give one move, not two."""
    return place > 0 and hand.cards[place] == hand.cards[place - 1]
