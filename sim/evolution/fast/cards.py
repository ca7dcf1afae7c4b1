"""Piles and hands, sixteen cards at a time."""

from sim.evolution import cards as plain
from sim.evolution.cards import NO_CARD, Cards, sink
from sim.evolution.moves import offer_with_each_card, with_card
from sim.jit import faster, lowest_member
from sim.jit.lanes import (
    LANES,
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
from sim.moves import Moves, offer_where

AFTER_ALL_CARDS = 0x7FFF


@faster(plain.copy_hand)
def copy_hand(target: Cards, hand: Cards) -> None:
    target.count = hand.count
    for start in strides(hand.count):
        store_lanes(target.cards, start, load_lanes(hand.cards, start))


@faster(plain.move_top)
def move_top(pile: Cards, count: int, target: Cards) -> None:
    """Spare lanes are blank, since a view copies them too."""
    for start in strides(count):
        taken = min(count - start, LANES)
        pile.count -= taken
        cards = look_up(load_lanes(pile.cards, pile.count), taken - 1 - lane_numbers())
        store_lanes(target.cards, target.count, where(first_lanes(taken), cards, NO_CARD))
        target.count += taken


@faster(plain.sort_hand)
def sort_hand(hand: Cards) -> None:
    cards = hand.cards
    held = load_or_fill(cards, 0, hand.count, AFTER_ALL_CARDS)
    store_lanes(cards, 0, in_order(held))
    for place in range(LANES, hand.count):
        sink(cards, place)


@faster(plain.take_from_hand)
def take_from_hand(hand: Cards, card: int) -> None:
    hand.count -= 1
    for start in strides(hand.count):
        held = load_lanes(hand.cards, start)
        after = where(
            first_lanes(LANES - 1), look_up(held, lane_numbers() + 1), hand.cards[start + LANES]
        )
        store_lanes(hand.cards, start, where(held < card, held, after))


@faster(plain.remove)
def remove(pile: Cards, card: int) -> None:
    for start in strides(pile.count):
        copies = as_set((load_lanes(pile.cards, start) == card) & first_lanes(pile.count - start))
        if copies:
            place = start + lowest_member(copies)
            for later in strides(pile.count - place):
                store_lanes(pile.cards, place + later, load_lanes(pile.cards, place + later + 1))
            pile.count -= 1
            return


@faster(offer_with_each_card)
def offer_with_different_cards(moves: Moves, hand: Cards, move: int) -> None:
    for start in strides(hand.count):
        cards = load_lanes(hand.cards, start)
        before = shifted(cards, hand.cards[start - 1] if start > 0 else NO_CARD)
        offer_where(
            moves, (cards != before) & first_lanes(hand.count - start), with_card(move, cards)
        )
