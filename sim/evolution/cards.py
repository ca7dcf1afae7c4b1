"""Cards, and the piles and hands that hold them. A card is a trait and a food number."""

from typing import Annotated

from sim.jit import Array, Code, Int16, Record, kernel, lowest_member, record
from sim.jit.lanes import (
    LANES,
    Flags,
    as_set,
    first_lanes,
    in_order,
    lane_numbers,
    load_lanes,
    load_or_fill,
    look_up,
    shifted,
    store_lanes,
    strides,
    where,
)

MAX_CARDS = 240
NO_CARD = 0
FACE_DOWN = -1  # how a view shows another player's unrevealed trait
FOOD_OFFSET = 128
AFTER_ALL_CARDS = 0x7FFF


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
    cards: Annotated[Array[Int16], MAX_CARDS + LANES]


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
def move_top(pile: Cards, count: int, target: Cards) -> None:
    """Pop this many cards, and push each. Spare lanes are blank, since a view copies them too."""
    for start in strides(count):
        taken = min(count - start, LANES)
        pile.count -= taken
        cards = look_up(load_lanes(pile.cards, pile.count), taken - 1 - lane_numbers())
        store_lanes(target.cards, target.count, where(first_lanes(taken), cards, NO_CARD))
        target.count += taken


@kernel
def sort_hand(hand: Cards) -> None:
    """Hands stay sorted, so that like cards lie together and the order of drawing is lost."""
    cards = hand.cards
    held = load_or_fill(cards, 0, hand.count, AFTER_ALL_CARDS)
    store_lanes(cards, 0, in_order(held))
    for place in range(LANES, hand.count):
        while place > 0 and cards[place - 1] > cards[place]:
            cards[place - 1], cards[place] = cards[place], cards[place - 1]
            place -= 1


@kernel
def take_from_hand(hand: Cards, card: int) -> None:
    """Take out one copy of a card that it holds."""
    hand.count -= 1
    for start in strides(hand.count):
        held = load_lanes(hand.cards, start)
        after = where(
            first_lanes(LANES - 1), look_up(held, lane_numbers() + 1), hand.cards[start + LANES]
        )
        store_lanes(hand.cards, start, where(held < card, held, after))


@kernel
def remove(pile: Cards, card: int) -> None:
    """Take out one copy of a card, if there is one, and keep the others in order."""
    for start in strides(pile.count):
        copies = as_set((load_lanes(pile.cards, start) == card) & first_lanes(pile.count - start))
        if copies:
            place = start + lowest_member(copies)
            for later in strides(pile.count - place):
                store_lanes(pile.cards, place + later, load_lanes(pile.cards, place + later + 1))
            pile.count -= 1
            return


@kernel
def different_cards(hand: Cards, start: int) -> Flags:
    """Cards alike in trait and number give one move, not two."""
    cards = load_lanes(hand.cards, start)
    before = shifted(cards, hand.cards[start - 1] if start > 0 else NO_CARD)
    return (cards != before) & first_lanes(hand.count - start)
