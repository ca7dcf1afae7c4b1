"""Finds what a move would give away, by playing it and its alternatives on copies of a state."""

import ctypes
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sim.errors import InputError
from sim.game import apply, look, next_decision
from sim.jit import Record, clear, copy
from sim.jit.records import untouched
from sim.moves import Moves
from sim.rng import Stream

MOST_ALTERNATIVES = 12  # that are tried, nearest first in the list of moves


def streams_in(part: Any) -> Iterator[Stream]:
    if isinstance(part, Stream):
        yield part
    elif isinstance(part, Record):
        for name, *_ in part._fields_:
            yield from streams_in(getattr(part, name))
    elif isinstance(part, ctypes.Array) and issubclass(part._type_, Record | ctypes.Array):
        for item in part:
            yield from streams_in(item)


def share_chance(state: Any, source: Any) -> None:
    """Give a state the dice and the shuffles that another has yet to come."""
    for stream, given in zip(streams_in(state), streams_in(source), strict=True):
        copy(stream, given)


def on_the_table(state: Any) -> bytes:
    """All of a state but its chance and its tally."""
    same = type(state).from_buffer_copy(state)
    for part in (same.tally, *streams_in(same)):
        clear(part)
    return bytes(same)


def seen_by(view_class: Any, state: Any, rules: Any, seat: int) -> bytes:
    view = view_class()
    look(state, rules, seat, view)
    return bytes(view)


def after(state: Any, rules: Any, move: int) -> Any:
    """A copy of the state, at the next decision."""
    later = type(state).from_buffer_copy(state)
    apply(later, rules, move)
    next_decision(later, rules, untouched(Moves))
    return later


def moves_mistaken_for(view_class: Any, state: Any, rules: Any, move: int) -> list[int]:
    """Other legal moves that would change the game, though some rival would see the same."""
    listed = untouched(Moves)
    seat = next_decision(state, rules, listed)
    moves, found = list(listed.items[: listed.count]), []
    rivals = [one for one in range(state.seats) if one != seat]
    nearest = sorted(range(len(moves)), key=lambda place: abs(place - moves.index(move)))
    with suppress(InputError):  # a fault is reported when its move is played
        played = after(state, rules, move)
        views = {one: seen_by(view_class, played, rules, one) for one in rivals}
        for place in nearest[1 : 1 + MOST_ALTERNATIVES]:
            other = after(state, rules, moves[place])
            is_alike = any(seen_by(view_class, other, rules, one) == views[one] for one in rivals)
            if is_alike and on_the_table(other) != on_the_table(played):
                found.append(moves[place])
    return found
