"""Sixteen numbers at once, for rules that would otherwise branch on each species, card or move.

As Python these are small NumPy arrays. Compiled, they are the processor's vectors, of 32-bit
integers or of floats. Arithmetic and comparisons work lane by lane, with plain numbers too.
A comparison gives flags, which combine with `&`, `|` and `~`.
"""

import ctypes
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from sim.jit.kernels import kernel
from sim.jit.records import Array, Record

LANES = 16
Lanes: TypeAlias = Any
Flags: TypeAlias = Any
SomeRecord = TypeVar("SomeRecord", bound=Record)

_NUMBERS = np.arange(LANES, dtype=np.int32)
_NUMBERS.flags.writeable = False
_BITS = 1 << _NUMBERS


def lane_numbers() -> Lanes:
    """0 to 15."""
    return _NUMBERS


@kernel
def first_lanes(count: int) -> Flags:
    return lane_numbers() < count


def strides(count: int) -> Iterator[int]:
    """0, 16, 32 and so on: where to load lanes to cover `count` items. It always gives 0."""
    return iter(range(0, max(count, 1), LANES))


def load_lanes(array: Array[Any], start: int) -> Lanes:
    """The items from `start` on. Lanes past the array's end hold anything."""
    return _padded(array[start : start + LANES])


@kernel
def load_or_fill(array: Array[Any], start: int, count: int, filler: float) -> Lanes:
    """The items from `start` on, of an array that has `count`. Spare lanes hold `filler`."""
    return where(first_lanes(count - start), load_lanes(array, start), filler)


def gather(array: Array[Any], indices: Lanes) -> Lanes:
    """The items at these indices, which must all be in the array, even in spare lanes."""
    return np.ctypeslib.as_array(array)[indices] + 0 * _NUMBERS


def store_lanes(array: Array[Any], start: int, lanes: Lanes) -> None:
    """The array must have room for all sixteen."""
    cast(Any, array)[start : start + LANES] = lanes.tolist()


def store_where(array: Array[int], start: int, flags: Flags, lanes: Lanes) -> int:
    """Write the flagged lanes one after another, and return where they end.

    The array must have room for all sixteen, and what follows the end may be overwritten.
    """
    kept = lanes[flags].tolist()
    cast(Any, array)[start : start + len(kept)] = kept
    return start + len(kept)


def side_by_side(records: Array[SomeRecord]) -> SomeRecord:
    """Up to sixteen records as one, whose integer fields read as lanes. Spare lanes are zero.

    So a rule that is written for one record, without branches, also judges them all at once.
    """
    return cast(SomeRecord, _Columns(records))


def shifted(lanes: Lanes, first: int) -> Lanes:
    """Each lane takes the value of the lane before it, and lane 0 takes `first`."""
    return _padded([first, *lanes[:-1].tolist()])


def look_up(table: Lanes, indices: Lanes) -> Lanes:
    """The lanes of `table` at these indices, of which only the low four bits count."""
    return table[indices & LANES - 1]


def in_order(lanes: Lanes) -> Lanes:
    """From the lowest."""
    return np.sort(lanes)


def where(condition: Flags, when_true: Any, when_false: Any) -> Any:
    """Chooses without a branch: between lanes by flags, or between two values by one bool."""
    if np.ndarray in (type(condition), type(when_true), type(when_false)):
        return np.where(condition, when_true, when_false)
    return when_true if condition else when_false


@kernel
def lesser(first: Lanes, second: Lanes) -> Lanes:
    return where(first < second, first, second)


@kernel
def greater(first: Lanes, second: Lanes) -> Lanes:
    return where(first > second, first, second)


def sizes_of(sets: Lanes) -> Lanes:
    """How many bits are set, in lanes that are not negative."""
    return np.bitwise_count(sets).astype(np.int32)


def as_set(flags: Flags) -> int:
    """The numbers of the flagged lanes, as a mask."""
    return int(_BITS.dot(flags))


def as_flags(mask: int) -> Flags:
    return _BITS & (mask & (1 << LANES) - 1) != 0


def highest(lanes: Lanes) -> Any:
    return max(lanes.tolist())


def summed(lanes: Lanes) -> int:
    return int(sum(lanes.tolist()))


def united(lanes: Lanes) -> int:
    """The union of sixteen sets."""
    return int(np.bitwise_or.reduce(lanes))


def _padded(items: Any) -> Lanes:
    lanes = np.zeros(LANES, np.float64 if isinstance(items[0], float) else np.int32)
    lanes[: len(items)] = items
    return lanes


_dtype_of = cache(np.dtype)


class _Columns:
    def __init__(self, records: Any) -> None:
        self._records: Any = np.frombuffer(
            ctypes.string_at(records, ctypes.sizeof(records)), _dtype_of(records._type_)
        )

    def __getattr__(self, name: str) -> Lanes:
        column = vars(self)[name] = _padded(self._records[name])
        return column
