"""Piles of cards: decks, hands, discards and rows. A card is the number of its kind."""

from typing import NoReturn

from sim.jit import Array, kernel
from sim.jit.records import ItemsInUse

NO_CARD = -1
KINDS_IN_A_SET = 63  # which fit the bits of a signed number
MAX_KINDS = 2 * KINDS_IN_A_SET
MAX_BACKS = 100
LARGEST_PILE = 2000


class Pile:
    """Cards in order, with the top one last."""

    count: int
    items: Array[int]
    cards = ItemsInUse()  # from the bottom to the top

    def __len__(self) -> NoReturn:
        raise TypeError("use a pile's count, has(card) or cards")

    __iter__ = __len__

    @kernel
    def top(self) -> int:
        """`NO_CARD` if it is empty."""
        return self.items[self.count - 1] if self.count else NO_CARD

    @kernel
    def copies(self, card: int) -> int:
        found = 0
        for one in self.cards:
            if one == card:
                found += 1
        return found

    @kernel
    def has(self, card: int) -> bool:
        return self.copies(card) > 0

    @kernel
    def add(self, card: int) -> None:
        """Put a card on top."""
        if card < 0:
            raise ValueError("only a card can be added to a pile")
        if self.count == len(self.items):
            raise IndexError("a pile is full: raise the game's most_cards")
        self.items[self.count] = card
        self.count += 1

    @kernel
    def draw(self) -> int:
        """Take the top card off."""
        if self.count == 0:
            raise IndexError("a card is drawn from an empty pile")
        self.count -= 1
        card = self.items[self.count]
        self.items[self.count] = 0
        return card

    @kernel
    def remove(self, card: int) -> int:
        """Take one copy out, and return it."""
        for place in range(self.count):
            if self.items[place] == card:
                for later in range(place + 1, self.count):
                    self.items[later - 1] = self.items[later]
                self.draw()
                return card
        raise ValueError("a card is removed from a pile that does not hold it")

    @kernel
    def deal(self, target: "Pile", count: int) -> None:
        """Move so many cards from the top to another pile."""
        for _ in range(count):
            target.add(self.draw())

    @kernel
    def empty_into(self, target: "Pile") -> None:
        self.deal(target, self.count)

    @kernel
    def swap(self, other: "Pile") -> None:
        """Exchange all the cards of two piles."""
        for place in range(max(self.count, other.count)):
            self.items[place], other.items[place] = other.items[place], self.items[place]
        self.count, other.count = other.count, self.count


@kernel
def kinds_in(pile: Pile, first: int) -> int:
    """The set of its kinds among the `KINDS_IN_A_SET` from this one on."""
    found = 0
    for card in pile.cards:
        if first <= card < first + KINDS_IN_A_SET:
            found |= 1 << (card - first)
    return found
