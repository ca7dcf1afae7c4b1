"""A declared game's moves: how each is packed, listed and played.

Compiled code cannot loop over a list of functions, so each kind of move gets closures of its own,
and these are joined in pairs.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_type_hints

from sim.declared.fields import Holds, Shape, shape_of
from sim.declared.layout import Layout
from sim.declared.piles import KINDS_IN_A_SET, kinds_in
from sim.errors import InputError, located
from sim.jit import Int32, Record, generic, kernel, members, part_at, record
from sim.moves import Moves, offer
from sim.rng import Stream, below

KIND_BITS, ARGUMENT_BITS, MAX_ARGUMENTS = 7, 8, 3
LARGEST_ARGUMENT = (1 << ARGUMENT_BITS) - 1
NO_MOVE = -1

Function = Callable[..., Any]


@kernel
def kind_of(move: int) -> int:
    """Which of a declared game's moves this is, counted from 0 in the order of their declaring."""
    return move & (1 << KIND_BITS) - 1


@kernel
def argument_of(move: int, place: int) -> int:
    """A move's argument, counted from 0."""
    return move >> KIND_BITS + place * ARGUMENT_BITS & LARGEST_ARGUMENT


@dataclass(frozen=True)
class DeclaredMove:
    name: str
    sentence: str
    arguments: dict[str, Shape]
    play: Function
    when: Function | None
    gain: Function | None
    is_simultaneous: bool
    is_secret: bool


def arguments_of(function: Function) -> dict[str, Shape]:
    """Those that follow the state, the rules and the seat."""
    names = list(inspect.signature(function).parameters)
    if not 3 <= len(names) <= 3 + MAX_ARGUMENTS:
        raise InputError(f"it must take (state, rules, seat), and up to {MAX_ARGUMENTS} arguments")
    hints, shapes = get_type_hints(function, include_extras=True), {}
    for name in names[3:]:
        with located(name):
            shapes[name] = shape = shape_of(hints.get(name, int))
            is_small = 0 <= shape.low <= shape.high <= LARGEST_ARGUMENT
            if shape.holds not in (Holds.SEAT, Holds.CARD) and not is_small:
                raise InputError(
                    "an argument is a Seat, a Card, a Code, a bool, or a number in a range within "
                    f"0 to {LARGEST_ARGUMENT}, as in Annotated[int, kit.between(1, 6)]"
                )
    return shapes


@record
class Sample(Record):
    """One of the moves that are offered to it, at random."""

    count: Int32
    move: Int32
    stream: Stream


@generic
def collect(moves: Any, move: int) -> None:
    """Take note of a legal move."""


collect.of(Moves)(offer)


@collect.of(Sample)
def keep_by_chance(sample: Sample, move: int) -> None:
    sample.count += 1
    if below(sample.stream, sample.count) == 0:
        sample.move = move


def unpacking(function: Function, count: int) -> Function:
    """The function, as one that takes its arguments packed in a move."""
    forms: list[Function] = [
        lambda state, rules, seat, move: function(state, rules, seat),
        lambda state, rules, seat, move: function(state, rules, seat, argument_of(move, 0)),
        lambda state, rules, seat, move: function(
            state, rules, seat, argument_of(move, 0), argument_of(move, 1)
        ),
        lambda state, rules, seat, move: function(
            state, rules, seat, argument_of(move, 0), argument_of(move, 1), argument_of(move, 2)
        ),
    ]
    return kernel(forms[count])


def by_kind(functions: Sequence[Function], first: int = 0) -> Function:
    """One function that calls the one for a move's kind."""
    if len(functions) == 1:
        return functions[0]
    middle = first + len(functions) // 2
    earlier = by_kind(functions[: middle - first], first)
    later = by_kind(functions[middle - first :], middle)

    @kernel
    def either(state: Any, rules: Any, seat: int, move: int) -> Any:
        if kind_of(move) < middle:
            return earlier(state, rules, seat, move)
        return later(state, rules, seat, move)

    return either


def player_of(move: DeclaredMove) -> Function:
    """Whatever the author's function returns is dropped, so that all kinds have one type."""
    function = unpacking(move.play, len(move.arguments))

    @kernel
    def play(state: Any, rules: Any, seat: int, move: int) -> None:
        function(state, rules, seat, move)

    return play


def in_turn(listers: Sequence[Function]) -> Function:
    if len(listers) == 1:
        return listers[0]
    earlier, later = in_turn(listers[: len(listers) // 2]), in_turn(listers[len(listers) // 2 :])

    @kernel
    def both(state: Any, rules: Any, seat: int, moves: Any) -> None:
        earlier(state, rules, seat, moves)
        later(state, rules, seat, moves)

    return both


def lister_of(kind: int, move: DeclaredMove, layout: Layout) -> Function:
    """Offers the move with all the values of its arguments that `when` allows."""
    is_legal = unpacking(move.when, len(move.arguments)) if move.when else _always
    is_simultaneous = move.is_simultaneous

    @kernel
    def offer_if_legal(state: Any, rules: Any, seat: int, moves: Any, move: int) -> None:
        if is_legal(state, rules, seat, move):
            collect(moves, move)

    offer_all: Function = offer_if_legal
    for place, shape in reversed(list(enumerate(move.arguments.values()))):
        shift = KIND_BITS + place * ARGUMENT_BITS
        if shape.pile:
            offer_all = _with_each_card(offer_all, shift, layout, shape.pile)
        else:
            offer_all = _with_each_value(offer_all, shift, shape)

    @kernel
    def list_kind(state: Any, rules: Any, seat: int, moves: Any) -> None:
        if is_simultaneous or state.engine.choosers == 0:
            offer_all(state, rules, seat, moves, kind)

    return list_kind


@kernel
def _always(state: Any, rules: Any, seat: int, move: int) -> bool:
    return True


def _with_each_value(inner: Function, shift: int, shape: Shape) -> Function:
    is_seat, is_card, is_rival = (
        shape.holds == Holds.SEAT,
        shape.holds == Holds.CARD,
        shape.is_rival,
    )
    low, high = max(shape.low, 0), shape.high

    @kernel
    def with_each_value(state: Any, rules: Any, seat: int, moves: Any, move: int) -> None:
        end = state.seats if is_seat else rules.card_count if is_card else high + 1
        for value in range(low, end):
            is_in_play = not is_card or rules.cards[value].copies > 0
            if is_in_play and not (is_rival and value == seat):
                inner(state, rules, seat, moves, move | value << shift)

    return with_each_value


def _with_each_card(inner: Function, shift: int, layout: Layout, name: str) -> Function:
    leaf = layout.pile_named(name)
    offset, stride = leaf.offset, leaf.stride

    @kernel
    def with_each_card(state: Any, rules: Any, seat: int, moves: Any, move: int) -> None:
        pile = part_at(rules.tables.pile, state, offset + seat * stride)
        for first in range(0, rules.card_count, KINDS_IN_A_SET):
            for card in members(kinds_in(pile, first)):
                inner(state, rules, seat, moves, move | first + card << shift)

    return with_each_card
