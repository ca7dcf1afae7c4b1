"""Cards, and the piles and hands that hold them. A card is a trait and a food number."""

from typing import Annotated

from sim.jit import Array, Int16, Record, kernel, record

MAX_CARDS = 240
SPARE_PLACES = 16  # beyond a pile's count they may hold anything
NO_CARD = 0
FACE_DOWN = -1  # how a view shows another player's unrevealed trait
FOOD_OFFSET = 128


@record
class Cards(Record):
    count: Int16
    cards: Annotated[Array[Int16], MAX_CARDS + SPARE_PLACES]


@kernel
def make_card(trait: int, food: int) -> int:
    return (trait << 8) + food + FOOD_OFFSET


@kernel
def trait_of(card: int) -> int:
    """A card's trait."""
    return card >> 8


@kernel
def food_of(card: int) -> int:
    """A card's food number."""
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
    for _ in range(count):
        push(target, pop(pile))


@kernel
def copy_hand(target: Cards, hand: Cards) -> None:
    target.count = hand.count
    for index in range(hand.count):
        target.cards[index] = hand.cards[index]


@kernel
def sort_hand(hand: Cards) -> None:
    """Hands stay sorted, so that like cards lie together and the order of drawing is lost."""
    for place in range(1, hand.count):
        sink(hand.cards, place)


@kernel
def sink(cards: Array[int], place: int) -> None:
    while place > 0 and cards[place - 1] > cards[place]:
        cards[place - 1], cards[place] = cards[place], cards[place - 1]
        place -= 1


@kernel
def take_from_hand(hand: Cards, card: int) -> None:
    remove(hand, card)


@kernel
def remove(pile: Cards, card: int) -> None:
    """Take out one copy of a card, if there is one, and keep the others in order."""
    for place in range(pile.count):
        if pile.cards[place] == card:
            pile.count -= 1
            for later in range(place, pile.count):
                pile.cards[later] = pile.cards[later + 1]
            return


@kernel
def is_repeat(hand: Cards, index: int) -> bool:
    """Cards alike in trait and number give one move, not two."""
    return index > 0 and hand.cards[index] == hand.cards[index - 1]
