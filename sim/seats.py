"""Counting round the table. Each takes a state or a view, for its number of seats."""

from typing import Any

from sim.jit import kernel


@kernel
def seat_after(table: Any, seat: int) -> int:
    return seat_in_turn(table, seat, 1)


@kernel
def seat_in_turn(table: Any, start: int, turn: int) -> int:
    """The seat that comes `turn` places after `start`."""
    seat: int = start + turn - table.seats * (start + turn >= table.seats)
    return seat


@kernel
def seats_after(view: Any, seat: int) -> int:
    """How many places after the viewer a seat comes."""
    places: int = seat - view.seat + view.seats * (seat < view.seat)
    return places
