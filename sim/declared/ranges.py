"""Checks that each number of a state lies in the range that its author declared."""

from typing import Any

from sim.declared.fields import Holds
from sim.declared.tables import Place
from sim.errors import InputError
from sim.jit import faster, kernel, peek


@kernel
def check_ranges(state: Any, rules: Any) -> None:
    """A field may also keep the value that it had before the set-up."""
    for index in range(rules.tables.ranged.count):
        place = rules.tables.ranged.items[index]
        value, low, high = peek(state, place.offset), place.low, place.high
        if place.holds != Holds.NUMBER and place.holds != Holds.WORD:
            low, high = 0, (state.seats if place.holds == Holds.SEAT else rules.card_count) - 1
        if not low <= value <= high and value != place.blank and place.owner < state.seats:
            refuse(rules, place, value, low, high)


@kernel
def refuse(rules: Any, place: Place, value: int, low: int, high: int) -> None:
    name = rules.field_names[place.offset]
    raise InputError(f"{name} has become {value:,}, but its range is {low:,} to {high:,}")


@faster(refuse)
def refuse_without_words(rules: Any, place: Place, value: int, low: int, high: int) -> None:
    raise ValueError
