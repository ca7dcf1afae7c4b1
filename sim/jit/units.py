"""A layer of a small net, in whole numbers. Sums wrap, and so are the same on every processor."""

from typing import Annotated, TypeVar

import numpy as np

from sim.jit.records import Array, Int16, Int32, Record, record

UNITS = 64


@record
class Units(Record):
    values: Annotated[Array[Int16], UNITS]


@record
class WideUnits(Record):
    values: Annotated[Array[Int32], UNITS]


SomeUnits = TypeVar("SomeUnits", Units, WideUnits)


def add_units(total: SomeUnits, other: SomeUnits) -> None:
    np.ctypeslib.as_array(total.values)[:] += np.ctypeslib.as_array(other.values)


def rectified_dot(units: Units, weights: Units) -> int:
    """The sum of the units that are above zero, each times its weight."""
    active = np.ctypeslib.as_array(units.values).clip(0).astype(np.int32)
    return int((active * np.ctypeslib.as_array(weights.values)).sum(dtype=np.int32))
