"""A declared game's actions and observations."""

from collections.abc import Sequence
from typing import Any

from sim.declared.fields import NOBODY, Holds, SeenBy
from sim.declared.layout import Layout
from sim.declared.moves import DeclaredMove, argument_of, kind_of
from sim.declared.tables import action_count, observed_leaves, offset_from, pile_at
from sim.encoding import Encoding
from sim.jit import Array, kernel, peek

LARGEST_CELL = 2**15 - 1


def encoding_of(layout: Layout, moves: Sequence[DeclaredMove], rules: Any) -> Encoding:
    """A per-seat field has a part for each seat, counted to the left from the one that looks."""
    parts = []
    for leaf in observed_leaves(layout):
        shape = leaf.shape
        is_open = shape.seen_by == SeenBy.ALL or (shape.seen_by == SeenBy.OWNER and leaf.owner == 0)
        cells = 1 + (rules.card_count if is_open and shape.holds >= Holds.CARD else 0)
        parts.append((leaf.name + (f"+{leaf.owner}" if leaf.owner != NOBODY else ""), cells))
    actions = [(move.name, action_count(move, layout, rules.card_count)) for move in moves]
    return Encoding(actions, parts)


@kernel
def counted_from(view: Any, seat: int) -> int:
    """0 for the seat that looks, 1 for the next, and so on."""
    return seat if seat < 0 else int((seat - view.seat + view.seats) % view.seats)


@kernel
def number_action(view: Any, rules: Any, move: int) -> int:
    kind, number = rules.tables.kinds[kind_of(move)], 0
    for place in range(kind.count):
        argument, value = kind.arguments[place], argument_of(move, place)
        if argument.holds == Holds.SEAT:
            value = counted_from(view, value)
        number = number * argument.size + value - argument.low
    return int(kind.first_action + number)


@kernel
def write_observation(view: Any, rules: Any, row: Array[int]) -> None:
    """A card or a pile is its number of cards and then, if they show, its copies of each kind."""
    cell = 0
    for index in range(rules.tables.observed.count):
        place = rules.tables.observed.items[index]
        is_open = place.seen_by == SeenBy.ALL or (
            place.seen_by == SeenBy.OWNER and place.owner == 0
        )
        if place.owner < view.seats:
            offset = offset_from(view, place)
            value = peek(view, offset)
            if place.holds == Holds.PILE:
                pile = pile_at(rules, view, offset)
                row[cell] = pile.count
                for slot in range(pile.count if is_open else 0):
                    row[cell + 1 + pile.items[slot]] += 1
            elif place.holds == Holds.CARD:
                row[cell] = 0 if value == place.blank else 1
                if value >= 0:
                    row[cell + 1 + value] = 1
            elif place.holds == Holds.SEAT:
                row[cell] = counted_from(view, value)
            else:
                row[cell] = max(-LARGEST_CELL, min(value, LARGEST_CELL))
        cell += 1 + (rules.card_count if is_open and place.holds >= Holds.CARD else 0)
